// Bringing an animation in as keys: from the unit's own script, or from a glTF.
import { extensionOf, type NamedBytes } from '../../../common/bytes';
import { InputError, quoted } from '../../../common/errors';
import { counted } from '../../../common/text';
import { notify, type State, type Store } from '../../../store';
import {
  beginTake,
  checkClipLength,
  clipOfPoses,
  findExtra,
  GLTF_EXTENSIONS,
  lastCycleOf,
  legsOf,
  poseOfPosture,
  readGltfAnimations,
  resumeTake,
  rigOf,
  seekTake,
  type Clip,
  type KeyedPose,
  type Order,
} from '../../core';
import { unitInFocus } from '../units';
import { addClips, blankClip } from './clips';
import { ownTakeOf } from './preview';
import { clipsInFocus } from './sheet-ui';

/** The walk is watched for this long, after it has had time to get into its stride. */
const WATCHED_FRAMES = { from: 90, to: 450 };
const WALK_NAME = /walk|run|mov/i;

const hasWalk = (clips: readonly Clip[]): boolean => clips.some(({ trigger }) => trigger === 'moving');

/** One cycle of what the script does while the unit walks. */
export function importPresentWalk(store: Store): void {
  const state = store.getState();
  const { unit, index } = unitInFocus(state)!;
  const { model } = rigOf(unit.type);
  const { terrain } = state.level;
  const blank = blankClip(store, 'Walk', 'moving');
  function posesAfter(orders: readonly Order[]): KeyedPose[] {
    const take = beginTake(index, { ...unit, elmosPerSecond: blank.elmosPerSecond }, terrain, 0, orders);
    seekTake(take, terrain, WATCHED_FRAMES.to);
    return take.frames.slice(WATCHED_FRAMES.from).map((frame) => poseOfPosture(model, frame));
  }
  const walking = posesAfter([{ kind: 'walk', isOn: true }]);
  const standing = posesAfter([]);
  // What the script does anyway, such as spinning a radar dish, is left to it.
  const isOfWalk = Array.from(walking[0]!, (_, channel) =>
    walking.some((pose, frame) => pose[channel] !== standing[frame]![channel]),
  );
  const poses = walking.map((pose) => pose.map((value, channel) => (isOfWalk[channel] ? value : 0)));
  const cycle = lastCycleOf(
    poses,
    legsOf(model).flatMap(({ pieces }) => pieces),
  );
  addClips(store, 'Keys from the walk', [clipOfPoses(model, blank, cycle, `The walk of ${unit.type.name}`)]);
}

/** The take's loop, or else all of it that has been played. */
function takeRangeOf(state: State): readonly [from: number, to: number] {
  const own = ownTakeOf(state);
  return own?.loop ?? [0, own?.take.furthestFrame ?? 0];
}

export function importTakeRange(store: Store): void {
  const state = store.getState();
  const { unit, index } = unitInFocus(state)!;
  const { model } = rigOf(unit.type);
  const [from, to] = takeRangeOf(state);
  const source = `The take from frame ${from} to ${to}`;
  checkClipLength(to - from, source, 'Choose a range of it with [ and ] under Code.');
  const take = resumeTake(
    { ...ownTakeOf(state)!.take, presentFrame: to, furthestFrame: to },
    index,
    unit,
    state.level.terrain,
  );
  const frames = take.frames.slice(from, to + 1);
  const isWalk = !hasWalk(clipsInFocus(state)) && frames.every(({ isMoving }) => isMoving);
  const blank = blankClip(store, isWalk ? 'Walk' : 'Take', isWalk ? 'moving' : 'called');
  const poses = frames.map((frame) => poseOfPosture(model, frame));
  addClips(store, 'Keys from the take', [clipOfPoses(model, blank, poses, source)]);
}

/** Every animation of the glTF among `files`. The others may hold its data. */
export function importGltfAnimations(store: Store, files: readonly NamedBytes[]): void {
  const file = files.find(({ name }) => GLTF_EXTENSIONS.includes(extensionOf(name)));
  const type = unitInFocus(store.getState())?.unit.type;
  if (!file || !type) throw new InputError('Choose a .glb, or a .gltf with its .bin, for a unit on the workbench.');
  const { model } = rigOf(type);
  const animations = readGltfAnimations(file, (name) => findExtra({ extras: files }, name), model);
  if (animations.length === 0) throw new InputError(`${file.name}: it has no animation.`);
  const added: Clip[] = [];
  const problems: string[] = [];
  for (const animation of animations) {
    const source = `${file.name}: the animation ${quoted(animation.name)}`;
    if (animation.leftOut.length > 0)
      problems.push(`${source} has what no piece can follow: ${animation.leftOut.slice(0, 4).join(', ')}.`);
    try {
      checkClipLength(animation.frames, source, 'Only the moves and turns of nodes that are named as pieces count.');
      const poses = Array.from({ length: animation.frames + 1 }, (_, frame) =>
        poseOfPosture(model, animation.postureAt(frame)),
      );
      const isWalk = WALK_NAME.test(animation.name) && !hasWalk([...clipsInFocus(store.getState()), ...added]);
      added.push(
        clipOfPoses(model, blankClip(store, animation.name, isWalk ? 'moving' : 'called', added), poses, source),
      );
    } catch (error) {
      // One animation that cannot be used must not keep the others out.
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
    }
  }
  const remarks = problems.slice(0, 3).join(' ');
  if (added.length === 0) throw new InputError(remarks);
  addClips(store, `Keys from ${file.name}`, added);
  notify(
    store,
    remarks ? 'warning' : 'info',
    `${file.name} gave ${counted(added.length, 'animation')}. ${remarks}`.trim(),
  );
}

export function importModelAnimations(store: Store): void {
  const { model, extras } = unitInFocus(store.getState())!.unit.type;
  importGltfAnimations(store, [...(model ? [model] : []), ...extras]);
}
