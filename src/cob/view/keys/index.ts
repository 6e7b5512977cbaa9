// The unit as the dope sheet shows it: ghosts, the paths of its feet, and handles that set keys.
import { GRAB_PIXELS, type PointerTool } from '../../../render/pointer-tools';
import type { Sketch } from '../../../render/sketch';
import type { Frame, Stage, View } from '../../../render/stage';
import type { State, Store } from '../../../store';
import {
  channelOf,
  framesOfPin,
  legsOf,
  pieceMatrices,
  pinHolding,
  transformed,
  type Clip,
  type Take,
} from '../../core';
import { clipOnSheet, isScriptMode, takeOf, updateBench } from '../../model';
import { keyChannel, playheadOf, previewedFrames } from '../../model/keys/actions';
import { drawGizmo } from '../bench-marks';
import { dragHandle, handleUnder, pieceUnder } from '../bench-tool';
import { drawnPieces, handlesOf, type Handle } from '../gizmo';
import { createGhostViews } from './ghosts';
import { dragLimb, limbHandlesOf } from './limb-handles';

/** A piece that a pin poses has no gizmo. A foot has only rings, since it is dragged by its sole. */
function freeHandlesOf(state: State, take: Take, clip: Clip): Handle[] {
  const { model } = take.sim.rig;
  const { piece } = state.ui.bench;
  if (piece === null || !state.ui.isPaused || pinHolding(model, clip, piece, playheadOf(state))) return [];
  const isFoot = legsOf(model).some(({ end }) => end === piece);
  return handlesOf(state, take).filter(({ channel }) => !isFoot || channelOf(channel).verb === 'turn');
}

/** Each foot's path through the cycle, with a dot for each frame, so that its timing can be read. */
function drawLimbs(sketch: Sketch, frame: Frame, take: Take, clip: Clip): void {
  const { model } = take.sim.rig;
  const body = drawnPieces(frame, take).matrixOf(-1);
  const matrices = previewedFrames(frame).map((posture) => pieceMatrices(model, posture, body));
  for (const { limb, point } of limbHandlesOf(frame, take)) {
    const path = matrices.map((matrixOf) => transformed(matrixOf(limb.end), limb.sole));
    const isChosen = limb.pieces.includes(frame.ui.bench.piece ?? -1);
    sketch.line(path, 'faint');
    for (const pin of clip.pins.filter(({ piece }) => piece === model.pieces[limb.end]!.name))
      sketch.line(
        framesOfPin(clip, pin).flatMap((at) => path[at] ?? []),
        'planted',
      );
    if (isChosen) for (const dot of path) sketch.handle(dot, 'round frame-dot');
    sketch.handle(point, `round limb ${pinHolding(model, clip, limb.end, playheadOf(frame)) ? 'chosen' : ''}`);
  }
}

export function createKeysView(stage: Stage): View {
  const ghosts = createGhostViews(stage);
  return (frame) => {
    for (const ghost of ghosts) ghost(frame);
    const take = takeOf(frame);
    const clip = clipOnSheet(frame);
    if (!take || !clip || !isScriptMode(frame.ui) || !frame.ui.isPaused) return;
    drawGizmo(stage.sketch, frame, freeHandlesOf(frame, take, clip));
    drawLimbs(stage.sketch, frame, take, clip);
  };
}

export function createKeysTool(store: Store): PointerTool['press'] {
  return (press, gesture) => {
    const state = store.getState();
    const take = takeOf(state);
    const clip = clipOnSheet(state);
    if (!take || !clip) return undefined;
    const limbs = state.ui.isPaused ? limbHandlesOf(state, take) : [];
    // From the side, one foot may hide the other. The chosen one goes first, and then the nearer.
    const [limb] = limbs
      .filter(({ point }) => press.pixelsTo([point]) < GRAB_PIXELS)
      .map((handle) => ({ handle, isChosen: handle.limb.pieces.includes(state.ui.bench.piece ?? -1) }))
      .sort(
        (a, b) =>
          Number(b.isChosen) - Number(a.isChosen) ||
          press.metersPerPixelAt(a.handle.point) - press.metersPerPixelAt(b.handle.point),
      );
    if (limb) {
      updateBench(store, { piece: limb.handle.limb.end });
      return dragLimb(store, take, press, limb.handle, gesture);
    }
    const handle = handleUnder(freeHandlesOf(state, take, clip), press);
    if (handle)
      return dragHandle(store, take, press, handle, (value) => keyChannel(store, handle.channel, value, gesture));
    updateBench(store, { piece: pieceUnder(state, take, press) ?? null });
    return undefined;
  };
}
