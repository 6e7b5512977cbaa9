// The workbench: its take, its orders and its camera.
import {
  beginTake,
  bulkOf,
  CLEARED_BENCH,
  dropOrders,
  lastFrameFor,
  orderTake,
  posed,
  reachMetersOf,
  seekTake,
  spawnUnit,
  stanceOfUnit,
  TICKS_PER_FRAME,
  type Job,
  type Machine,
  type Order,
  type Posture,
  type Take,
} from '../cob/core';
import { axesOf, halfViewSlope } from '../common/camera';
import { clamp, distanceBetween, pointAlong, type Point } from '../common/maths';
import { atan2Degrees } from '../common/portable-maths';
import { clampToLevel, groundAt } from '../terrain/core';
import { cameraOf, frameLevel, FREE_WIDTH_SHARE, lookAt } from './camera';
import { footOfUnit } from './between-ticks';
import { showSim, stepClock } from './clock';
import { horseAsTarget } from './sim';
import { lookOf } from './look';
import { flyGlobe } from './globe';
import { updateBench, updateUi, type State, type Store } from './store';
import { unitInFocus } from './units';

/** The toolbar and the status line, as shares of a usual window's height. */
const [ABOVE_SHARE, BELOW_SHARE] = [0.06, 0.05];

function withTake(store: Store, act: (take: Take, state: State) => void): void {
  const state = store.getState();
  if (!state.sim.take) return;
  act(state.sim.take, state);
  showSim(store);
}

/** Puts the unit in the middle of what the drawer and the panels leave free. */
function frameUnit(store: Store): void {
  const state = store.getState();
  const { level, sim, ui } = state;
  if (!sim.take) return;
  const [unit, slope] = [sim.take.sim, halfViewSlope(lookOf(state).fovDegrees)];
  const [foot, reachMeters] = [footOfUnit(state, unit), reachMetersOf(unit.unit.type)];
  const middle = { ...foot, y: foot.y + bulkOf(unit.rig.model).topMeters / 2 };
  const freeShare = Math.max(1 - ui.bench.drawerShare - ABOVE_SHARE - BELOW_SHARE, 0.2);
  lookAt(
    store,
    middle,
    stanceOfUnit(unit, level.terrain, unit.travelledMeters).headingDegrees,
    (1.15 * reachMeters) / (slope * freeShare),
  );
  const { camera } = store.getState().ui;
  updateUi(store, {
    camera: {
      ...camera,
      yawDegrees: camera.yawDegrees + atan2Degrees((1 - FREE_WIDTH_SHARE) * slope * ui.aspect, 1),
      pitchDegrees: Math.max(camera.pitchDegrees - atan2Degrees((1 - freeShare - 2 * ABOVE_SHARE) * slope, 1), -90),
    },
    returnCamera: null,
    bench: { ...ui.bench, followed: foot },
  });
}

export function frameAll(store: Store): void {
  if (store.getState().ui.mode === 'planet') flyGlobe(store, 'up');
  else (store.getState().sim.take ? frameUnit : frameLevel)(store);
}

/** Forgets the orders, and starts from Create where the unit stands. */
export function newTake(store: Store, first: readonly Order[] = []): void {
  const { level, sim } = store.getState();
  const focus = unitInFocus(store.getState());
  if (!focus) return;
  sim.take = beginTake(focus.index, focus.unit, level.terrain, sim.units[focus.index]?.travelledMeters ?? 0, first);
  updateBench(store, { loop: null });
  showSim(store);
}

function fitTake(store: Store): void {
  const state = store.getState();
  const { level, sim, ui } = state;
  const index = ui.editMode === 'script' ? unitInFocus(state)?.index : undefined;
  if (index === sim.take?.index) return;
  if (sim.take) {
    const { unit, travelledMeters } = sim.take.sim;
    sim.units[sim.take.index] = Object.assign(spawnUnit(unit, level, { travelledMeters }), { patrols: true });
  }
  // The new take is in place before any listener runs, this one included.
  const travelledMeters = sim.units[index ?? -1]?.travelledMeters ?? 0;
  sim.take =
    index === undefined
      ? null
      : beginTake(index, level.cob.units[index]!, level.terrain, travelledMeters, [{ kind: 'patrol', isOn: true }]);
  updateBench(store, CLEARED_BENCH);
  showSim(store);
  frameUnit(store);
}

/** From now on, the unit in focus has a take whenever the workbench is open. */
export function keepBenchFitted(store: Store): void {
  store.subscribe(() => fitTake(store));
}

export function giveOrder(store: Store, order: Order): void {
  withTake(store, (take, { level, ui }) => orderTake(take, level.terrain, order, ui.bench.breakpoints));
}

export function dropOrdersAt(store: Store, frame: number): void {
  withTake(store, (take, { level }) => dropOrders(take, level.terrain, frame));
}

export function seekBench(store: Store, frame: number): void {
  updateUi(store, { isPaused: true });
  withTake(store, (take, { level, ui }) =>
    seekTake(take, level.terrain, clamp(frame, 0, lastFrameFor(take.sim.rig)), ui.bench.breakpoints),
  );
}

/** To the next breakpoint of this frame, if there is one, and otherwise one frame on or at full speed. */
export function continueBench(store: Store, how: 'step' | 'play'): void {
  if ((store.getState().sim.take?.breaks.length ?? 0) > 1) withTake(store, ({ breaks }) => breaks.shift());
  else if (how === 'step') stepClock(store, TICKS_PER_FRAME);
  else updateUi(store, { isPaused: false });
}

/** What the unit aims at, or would. */
export function targetOf({ level, sim, ui }: State): Point | null {
  const unit = sim.take?.sim;
  if (unit?.job && !unit.patrols) return unit.job.target;
  return ui.bench.tracksHorse ? horseAsTarget(sim, level) : ui.bench.target;
}

export function moveTarget(store: Store, target: Point): void {
  updateBench(store, { target, tracksHorse: false });
  const unit = store.getState().sim.take?.sim;
  if (unit?.job && !unit.patrols) giveOrder(store, { kind: 'retarget', target });
}

/** The target if it is near, or else a place beside the unit that the camera can see. */
export function targetAtHand(state: State, take: Take): Point {
  const [foot, meters, known] = [footOfUnit(state, take.sim), reachMetersOf(take.sim.unit.type), targetOf(state)];
  if (known && (state.ui.bench.tracksHorse || distanceBetween(known, foot) < 20 * meters)) return known;
  const place = clampToLevel(state.level.terrain, pointAlong(foot, axesOf(cameraOf(state)).right, -2.6 * meters));
  return { x: place.x, y: groundAt(state.level.terrain, place) + meters, z: place.z };
}

export function toggleJob(store: Store, kind: Job['kind']): void {
  const state = store.getState();
  const { take } = state.sim;
  if (!take) return;
  const target = targetAtHand(state, take);
  updateBench(store, { target });
  giveOrder(store, { kind: 'job', job: take.sim.job?.kind === kind && !take.sim.patrols ? null : { kind, target } });
}

/** At a breakpoint, that is the machine as it was there. */
export function shownMachine({ breaks, sim }: Take): Machine {
  return breaks[0]?.machine ?? sim.machine;
}

export function shownPosture({ ui }: State, take: Take): Posture {
  return posed(take.sim.rig.model, shownMachine(take), ui.bench.pose);
}

/** Posing stops the clock, so that the rest of the unit holds still too. */
export function poseChannel(store: Store, channel: number, value: number): void {
  updateUi(store, { isPaused: true });
  updateBench(store, { pose: { ...store.getState().ui.bench.pose, [channel]: value } });
}
