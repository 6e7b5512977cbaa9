// Posing on the dope sheet, and what its commands do to keys and pins.
import { InputError } from '../../../common/errors';
import type { Point } from '../../../common/maths';
import { notify, type Gesture, type State, type Store } from '../../../store';
import {
  bakeClip,
  channelOf,
  CHANNELS_PER_PIECE,
  drivenChannels,
  frameInClip,
  groundElmosPerFrame,
  isSamePlace,
  keysAt,
  keysOf,
  limbWith,
  matricesOfPose,
  mirrored,
  pieceNamed,
  pinHolding,
  reachFor,
  rigOf,
  shiftedKeys,
  sideOf,
  twinsOf,
  valuesOfPiece,
  withEase,
  withFootPinned,
  withKeyedValues,
  withKeys,
  withLoop,
  withoutKeys,
  withoutPin,
  type Clip,
  type Ease,
  type KeyedPose,
  type KeyPlace,
  type Limb,
  type PieceModel,
  type Pin,
  type PlacedKey,
} from '../../core';
import { updateBench } from '../bench-ui';
import { typeInFocus } from '../units';
import { addClips, blankClip, editClip } from './clips';
import { playheadOf, showClipFrame } from './preview';
import { clipInFocus, NOTHING_SELECTED, updateSheet } from './sheet-ui';

export const modelInFocus = (state: State): PieceModel => rigOf(typeInFocus(state)!).model;
const placeOf = ({ piece, frame }: KeyPlace): KeyPlace => ({ piece, frame });

/** What the keys and pins give at the playhead. */
export function poseAtPlayhead(state: State): KeyedPose {
  return bakeClip(modelInFocus(state), clipInFocus(state)!).poses[playheadOf(state)]!;
}

/** Stops the clock, and returns the frame at which it stands. */
export function holdPlayhead(store: Store): number {
  const frame = playheadOf(store.getState());
  showClipFrame(store, frame);
  return frame;
}

export function selectKeys(store: Store, places: readonly KeyPlace[]): void {
  updateSheet(store, { selectedKeys: places.map(placeOf), selectedPin: null });
}

function withPoseKeyed(model: PieceModel, clip: Clip, frame: number, pose: KeyedPose, pieces: readonly number[]): Clip {
  return pieces.reduce((result, piece) => {
    const { name } = model.pieces[piece]!;
    if (pieceNamed(model, name) !== piece)
      throw new InputError(`Two pieces are called ${name}, and a script reaches only the first.`);
    return withKeyedValues(result, name, frame, valuesOfPiece(pose, piece));
  }, clip);
}

function keyPieces(
  store: Store,
  stepName: string,
  pose: KeyedPose,
  pieces: readonly number[],
  gesture?: Gesture,
): void {
  const frame = holdPlayhead(store);
  const model = modelInFocus(store.getState());
  editClip(store, stepName, (clip) => withPoseKeyed(model, clip, frame, pose, pieces), gesture);
  selectKeys(
    store,
    pieces.map((piece) => ({ piece: model.pieces[piece]!.name, frame })),
  );
}

/** Sets one channel at the playhead, which keys its piece there. */
export function keyChannel(store: Store, channel: number, value: number, gesture?: Gesture): void {
  const state = store.getState();
  const model = modelInFocus(state);
  const { piece } = channelOf(channel);
  const { name } = model.pieces[piece]!;
  const pin = pinHolding(model, clipInFocus(state)!, piece, playheadOf(state));
  if (pin)
    throw new InputError(`The pin of ${pin.piece} poses ${name} in this frame. Drag the foot, or change its pin.`);
  keyPieces(store, `Pose ${name}`, poseAtPlayhead(state).with(channel, value), [piece], gesture);
}

/** Keys the chosen piece as it stands, or with none chosen every piece that moves. */
export function setKey(store: Store): void {
  const state = store.getState();
  const moving = drivenChannels(bakeClip(modelInFocus(state), clipInFocus(state)!).poses);
  const { piece } = state.ui.bench;
  const pieces = piece === null ? [...new Set(moving.map((channel) => channelOf(channel).piece))] : [piece];
  if (pieces.length === 0) notify(store, 'info', 'Choose a piece first: click it on the unit, or click its name.');
  else keyPieces(store, 'Set key', poseAtPlayhead(state), pieces);
}

/** Makes keys of a pose that was set by hand on the Pieces tab: at frame 0 of the clip in focus, or of a first one. */
export function keyManualPose(store: Store): void {
  const { pose: manual } = store.getState().ui.bench;
  const model = modelInFocus(store.getState());
  const channels = Object.keys(manual)
    .map(Number)
    .filter((channel) => channel < CHANNELS_PER_PIECE * model.pieces.length);
  const pieces = [...new Set(channels.map((channel) => channelOf(channel).piece))];
  const existing = clipInFocus(store.getState());
  const clip = existing ?? blankClip(store, 'Pose', 'called');
  const pose = bakeClip(model, clip).poses[0]!.map((value, channel) => manual[channel] ?? value);
  const keyed = withPoseKeyed(model, clip, 0, pose, pieces);
  if (existing) editClip(store, 'Set key', () => keyed);
  else addClips(store, 'Set key', [keyed]);
  updateBench(store, { pose: {} });
  updateSheet(store, { isOpen: true });
}

/**
 * Begins to move a limb's end at the playhead. The function that it returns takes the sole to a place in the model's
 * space. That keys the whole limb, or moves the footprint of a foot that is pinned.
 */
export function beginLimbDrag(store: Store, limb: Limb, gesture: Gesture): (target: Point) => void {
  const frame = holdPlayhead(store);
  const model = modelInFocus(store.getState());
  const start = clipInFocus(store.getState())!;
  const startPose = poseAtPlayhead(store.getState());
  const attitude = matricesOfPose(model, startPose)(limb.end);
  const pin = pinHolding(model, start, limb.end, frame);
  const stepName = `Move ${model.pieces[limb.end]!.name}`;
  return (target) => {
    if (!pin) keyPieces(store, stepName, reachFor(model, limb, startPose, target, attitude).pose, limb.pieces, gesture);
    else {
      const z = target.z + frameInClip(start, frame - pin.from) * groundElmosPerFrame(start);
      const pins = start.pins.map((other) => (other === pin ? { ...pin, x: target.x, z } : other));
      editClip(store, stepName, () => ({ ...start, pins }), gesture);
    }
  };
}

/** The leg that the chosen piece is part of. */
export function chosenLeg(state: State): Limb | undefined {
  return limbWith(modelInFocus(state), state.ui.bench.piece ?? -1);
}

/** Pins the chosen foot from the playhead on, or frees it if it is pinned there. */
export function togglePin(store: Store): void {
  const leg = chosenLeg(store.getState());
  if (!leg) {
    notify(store, 'info', 'Choose a foot first: click its handle on the unit.');
    return;
  }
  const frame = holdPlayhead(store);
  const model = modelInFocus(store.getState());
  const pin = pinHolding(model, clipInFocus(store.getState())!, leg.end, frame);
  if (pin) editClip(store, 'Unpin the foot', (clip) => withoutPin(clip, pin));
  else editClip(store, 'Pin the foot', (clip) => withFootPinned(model, clip, leg, frame));
  updateSheet(store, { selectedKeys: [], selectedPin: pin ? null : { piece: model.pieces[leg.end]!.name, frame } });
}

export function selectedPinOf(state: State): Pin | undefined {
  const { selectedPin } = state.ui.sheet;
  return clipInFocus(state)?.pins.find(
    ({ piece, from }) => selectedPin && isSamePlace(selectedPin, { piece, frame: from }),
  );
}

export function selectedKeysOf(state: State): PlacedKey[] {
  const clip = clipInFocus(state);
  return clip ? keysAt(clip, state.ui.sheet.selectedKeys) : [];
}

export function selectAllKeys(store: Store): void {
  selectKeys(store, keysOf(clipInFocus(store.getState())!));
}

export function deleteSelected(store: Store): void {
  const pin = selectedPinOf(store.getState());
  const keys = selectedKeysOf(store.getState());
  editClip(store, pin ? 'Unpin the foot' : 'Delete keys', (clip) =>
    pin ? withoutPin(clip, pin) : withoutKeys(clip, keys),
  );
  updateSheet(store, NOTHING_SELECTED);
}

/** Begins to move the selected keys in time. The function that it returns takes them, or copies, some frames from where they were. */
export function beginKeyDrag(store: Store, gesture: Gesture): (frames: number, copies: boolean) => void {
  const start = clipInFocus(store.getState())!;
  const keys = selectedKeysOf(store.getState());
  return (frames, copies) => {
    const shifted = shiftedKeys(start, keys, frames);
    editClip(
      store,
      copies ? 'Copy keys' : 'Move keys',
      () => withKeys(copies ? start : withoutKeys(start, keys), shifted),
      gesture,
    );
    selectKeys(store, shifted);
  };
}

export function copySelected(store: Store): void {
  updateSheet(store, { copiedKeys: selectedKeysOf(store.getState()) });
}

/** The earliest of the copied keys goes to the playhead. */
export function pasteKeys(store: Store): void {
  const frame = holdPlayhead(store);
  const state = store.getState();
  const clip = clipInFocus(state)!;
  const copied = state.ui.sheet.copiedKeys.filter(({ piece }) => pieceNamed(modelInFocus(state), piece) >= 0);
  if (copied.length === 0) throw new InputError('This unit has none of the pieces whose keys were copied.');
  const earliest = copied.reduce((least, key) => Math.min(least, key.frame), Infinity);
  const pasted = copied.map((key) => ({ ...key, frame: frameInClip(clip, key.frame - earliest + frame) }));
  editClip(store, 'Paste keys', () => withKeys(clip, pasted));
  selectKeys(store, pasted);
}

export function easeSelected(store: Store, ease: Ease): void {
  editClip(store, 'Ease keys', (clip) => withEase(clip, store.getState().ui.sheet.selectedKeys, ease));
}

/** The side that Mirror copies from: the only one that is animated, or else the chosen piece's, or else the left. */
export function sideToMirror(state: State): number {
  const model = modelInFocus(state);
  const { tracks, pins } = clipInFocus(state)!;
  const pieces = [...tracks, ...pins].map(({ piece }) => pieceNamed(model, piece)).filter((piece) => piece >= 0);
  const sides = [...new Set(pieces.map((piece) => sideOf(model, piece)))].filter((side) => side !== 0);
  const { piece } = state.ui.bench;
  if (sides.length === 1) return sides[0]!;
  return (piece !== null && piece < model.pieces.length && sideOf(model, piece)) || 1;
}

export function mirrorClip(store: Store): void {
  const model = modelInFocus(store.getState());
  if (twinsOf(model).every((twin, piece) => twin === piece))
    throw new InputError('No piece of this model has a twin on its other side, by name or by place.');
  editClip(store, 'Mirror', (clip) => mirrored(model, clip, sideToMirror(store.getState())));
}

export function toggleClipLoop(store: Store): void {
  const { isLoop } = clipInFocus(store.getState())!;
  editClip(store, isLoop ? 'Open the loop' : 'Close the loop', (clip) => withLoop(clip, !isLoop));
}

/** Makes the pose at the playhead the one to stop in, or goes back to stopping at rest. */
export function toggleStopPose(store: Store): void {
  const pose = poseAtPlayhead(store.getState());
  editClip(store, 'Set the stop pose', (clip, { pieces }) => {
    const posed = pieces.map(({ name }, piece) => ({ piece: name, values: valuesOfPiece(pose, piece) }));
    return { ...clip, stopPose: clip.stopPose.length > 0 ? [] : posed.filter(({ values }) => values.some(Boolean)) };
  });
}

/** The frames before and after the playhead that hold a key: of the chosen piece if it has any, or else of any piece. */
export function neighbouringKeyFrames(state: State): { before: number | undefined; after: number | undefined } {
  const clip = clipInFocus(state)!;
  const chosen = modelInFocus(state).pieces[state.ui.bench.piece ?? -1]?.name;
  const ends = clip.pins.flatMap(({ piece, from, frames }) =>
    [from, from + frames].map((frame) => ({ piece, frame: frameInClip(clip, frame) })),
  );
  const all = [...keysOf(clip), ...ends];
  const own = all.filter(({ piece }) => piece === chosen);
  const playhead = playheadOf(state);
  const frames = (own.length > 0 ? own : all)
    .map(({ frame }) => frame)
    .filter((frame) => frame !== playhead)
    .sort((a, b) => a - b);
  return {
    before: frames.findLast((frame) => frame < playhead) ?? (clip.isLoop ? frames.at(-1) : undefined),
    after: frames.find((frame) => frame > playhead) ?? (clip.isLoop ? frames[0] : undefined),
  };
}

export function showNeighbouringKey(store: Store, which: 'before' | 'after'): void {
  showClipFrame(store, neighbouringKeyFrames(store.getState())[which] ?? playheadOf(store.getState()));
}
