// The dope sheet shows the unit's own script, in a take that starts the clip. The user's take is put by meanwhile.
import { cosDegrees, sinDegrees } from '../../../common/portable-maths';
import { updateSim, updateUi, type State, type Stop, type Store } from '../../../store';
import {
  frameInClip,
  lastFrameFor,
  parkTake,
  resumeTake,
  stanceOfUnit,
  type Clip,
  type Order,
  type ParkedTake,
  type RecordedFrame,
  type Take,
} from '../../core';
import { updateBench, type BenchUi } from '../bench-ui';
import { shownMetersOf } from '../between-ticks';
import { changeTake, showTake, takeOf } from '../take';
import { seekBench } from '../transport';
import { clipOnSheet, NOTHING_SELECTED, updateSheet } from './sheet-ui';

/** Many scripts settle their pieces in the first second or so, which must be over before the clip starts. */
const START_FRAME = 60;
/** A loop plays for about this long before the unit is put back. */
const LOOP_FRAMES = 360;
/** A clip that does not loop holds its last pose for this long before it plays again. */
const HOLD_FRAMES = 15;

interface Preview {
  /** As it was when the take was made. */
  readonly clip: Clip;
  readonly ownTake: ParkedTake;
  readonly ownBench: Pick<BenchUi, 'loop' | 'breakpoints'>;
}

/** By the take's orders, which keep their identity while it is parked, replayed or moved to another index. */
const previews = new WeakMap<Take['orders'], Preview>();

/** The frame of the take in which the clip is at its frame 0. */
const firstFrameOf = (clip: Clip): number => START_FRAME + clip.blendFrames;

function ordersFor({ trigger, elmosPerSecond, name }: Clip): Take['orders'] {
  const orders = new Map<number, Order[]>();
  if (trigger === 'moving') return orders.set(START_FRAME, [{ kind: 'walk', isOn: true, elmosPerSecond }]);
  if (trigger === 'called') return orders.set(START_FRAME, [{ kind: 'call', name, args: [] }]);
  return orders.set(0, [{ kind: 'activate', isOn: false }]).set(START_FRAME, [{ kind: 'activate', isOn: true }]);
}

function timingOf(clip: Clip): string {
  return [clip.name, clip.trigger, clip.elmosPerSecond, clip.frames, clip.isLoop, clip.blendFrames].join();
}

function putTake(store: Store, parked: ParkedTake, bench: Partial<BenchUi>): void {
  updateSim(store, 'cob', (sim, { level }) => {
    const { index, sim: running } = sim.take!;
    sim.take = resumeTake(parked, index, running.unit, level.terrain);
    sim.units[index] = sim.take.sim;
  });
  updateBench(store, bench);
  showTake(store);
}

function frameOfClip(clip: Clip, take: Take): number {
  return frameInClip(clip, Math.max(take.sim.frame - firstFrameOf(clip), 0));
}

function startPreview(store: Store, take: Take, clip: Clip): void {
  const earlier = previews.get(take.orders);
  const { loop, breakpoints } = store.getState().ui.bench;
  const orders = ordersFor(clip);
  previews.set(orders, { ownTake: parkTake(take), ownBench: { loop, breakpoints }, ...earlier, clip });
  const first = firstFrameOf(clip);
  const playable = Math.min(LOOP_FRAMES, lastFrameFor(take.sim.rig) - first);
  const loopFrames = clip.isLoop
    ? clip.frames * Math.max(Math.floor(playable / clip.frames), 1) - 1
    : clip.frames + HOLD_FRAMES;
  const parked = {
    ...parkTake(take),
    orders,
    breaks: [],
    startMeters: earlier ? take.startMeters : take.sim.travelledMeters,
    presentFrame: first + (earlier ? frameInClip(clip, frameOfClip(earlier.clip, take)) : 0),
    furthestFrame: first + clip.frames,
  };
  putTake(store, parked, { loop: [first, first + loopFrames], breakpoints: [], pose: {} });
}

function fitPreview(store: Store): void {
  const take = takeOf(store.getState());
  if (!take) return;
  const clip = clipOnSheet(store.getState());
  const preview = previews.get(take.orders);
  if (clip && (!preview || timingOf(preview.clip) !== timingOf(clip))) startPreview(store, take, clip);
  else if (preview && !clip) putTake(store, preview.ownTake, preview.ownBench);
}

/** On a bend of its route the camera turns with the unit, so that a side view stays one. */
function turnCameraWithUnit(store: Store): Stop {
  let last: { index: number; headingDegrees: number } | undefined;
  return store.subscribe(
    ({ ui }) => ui.bench.followed,
    (foot) => {
      const state = store.getState();
      const take = takeOf(state);
      const before = last;
      last = undefined;
      if (!take || !foot) return;
      const { headingDegrees } = stanceOfUnit(take.sim, state.level.terrain, shownMetersOf(state, take.sim));
      last = { index: take.index, headingDegrees };
      if (before?.index !== take.index || !state.ui.sheet.isOpen || !state.ui.bench.follows) return;
      const { camera } = state.ui;
      const turnDegrees = headingDegrees - before.headingDegrees;
      const east = camera.x - foot.x;
      const south = camera.z - foot.z;
      const x = foot.x + east * cosDegrees(turnDegrees) - south * sinDegrees(turnDegrees);
      const z = foot.z + east * sinDegrees(turnDegrees) + south * cosDegrees(turnDegrees);
      updateUi(store, { camera: { ...camera, x, z, yawDegrees: camera.yawDegrees + turnDegrees } });
    },
  );
}

/** Keeps the take in step with the clip on the sheet, from now on. */
export function followSheet(store: Store): void {
  turnCameraWithUnit(store);
  // The camera's follower starts from the present heading.
  const { followed } = store.getState().ui.bench;
  updateBench(store, { followed: followed && { ...followed } });
  store.subscribe(
    ({ ui }) => ui.bench.unitIndex,
    () => updateSheet(store, NOTHING_SELECTED),
  );
  // Whatever turns to a tab or a line, such as a command from Ctrl+K, is about the code.
  store.subscribe(
    ({ ui }) => ui.bench.lineToReveal ?? ui.bench.tab,
    () => updateSheet(store, { isOpen: false }),
  );
  store.subscribe(() => fitPreview(store));
  fitPreview(store);
}

/** The frame of the clip that the unit is showing. */
export function playheadOf(state: State): number {
  const take = takeOf(state);
  const clip = clipOnSheet(state);
  return take && clip ? frameOfClip(clip, take) : 0;
}

/** Stops the clock at a frame of the clip's first cycle. Any order that the user has given meanwhile is taken back. */
export function showClipFrame(store: Store, frame: number): void {
  const clip = clipOnSheet(store.getState());
  const take = takeOf(store.getState());
  if (!clip || !take) return;
  const orderCount = (orders: Take['orders']): number => [...orders.values()].flat().length;
  if (orderCount(take.orders) !== orderCount(ordersFor(clip))) startPreview(store, take, clip);
  const wanted = firstFrameOf(clip) + frameInClip(clip, frame);
  if (wanted !== takeOf(store.getState())!.sim.frame || !store.getState().ui.isPaused) seekBench(store, wanted);
  // Each edit plays the take again as far as it has been played, so later cycles are dropped.
  changeTake(store, ({ frames }) => void frames.splice(firstFrameOf(clip) + clip.frames + 1));
}

/** What the script did in each frame of the clip's first cycle. Empty while there is no preview. */
export function previewedFrames(state: State): readonly RecordedFrame[] {
  const take = takeOf(state);
  const clip = clipOnSheet(state);
  if (!take || !clip || !previews.has(take.orders)) return [];
  return take.frames.slice(firstFrameOf(clip), firstFrameOf(clip) + clip.frames + 1);
}

/** The user's own take with its loop, whether or not a preview has taken its place. */
export function ownTakeOf(state: State): { take: ParkedTake; loop: BenchUi['loop'] } | undefined {
  const take = takeOf(state);
  if (!take) return undefined;
  const preview = previews.get(take.orders);
  return preview
    ? { take: preview.ownTake, loop: preview.ownBench.loop }
    : { take: parkTake(take), loop: state.ui.bench.loop };
}
