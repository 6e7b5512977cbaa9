// The handles on the chosen piece: an arrow for each move and a ring for each turn, pointing the script's positive way.
import { Matrix4, Vector3 } from 'three';
import { tanHalfFov } from '../../common/camera';
import { cameraOf, depthOf, lensOf, type State } from '../../store';
import {
  bodyMatrixOf,
  channelOf,
  CHANNELS_PER_PIECE,
  pieceMatrices,
  applyPose,
  type Matrix,
  type Posture,
  type Take,
} from '../core';
import { frameShareOf, shownMachine, shownMetersOf } from '../model';
import { blendedPosture } from './bodies';

/** Of half the view's height. */
const ARM_SHARE = 0.2;
const RING_SHARE = 0.62;
const RING_STEPS = 40;

export interface Handle {
  readonly channel: number;
  /** An arrow from the pivot outward, or a ring in the order of a positive turn. */
  readonly points: readonly Vector3[];
  /** The elmos or degrees from one point to the next. */
  readonly step: number;
}

/** As it is drawn: between frames, and with any pose by hand. */
export function drawnPieces(state: State, take: Take): { posture: Posture; matrixOf: (piece: number) => Matrix } {
  const { sim } = take;
  const machine = shownMachine(take);
  const posture = applyPose(
    sim.rig.model,
    machine === sim.machine ? blendedPosture(sim, frameShareOf(state)) : machine,
    state.ui.bench.pose,
  );
  return {
    posture,
    matrixOf: pieceMatrices(sim.rig.model, posture, bodyMatrixOf(sim, state.level.terrain, shownMetersOf(state, sim))),
  };
}

function basisOf(axes: readonly (readonly number[])[]): Matrix4 {
  const [x, y, z] = axes.map((axis) => new Vector3().fromArray(axis));
  return new Matrix4().makeBasis(x!, y!, z!);
}

export function handlesOf(state: State, take: Take): Handle[] {
  const piece = state.ui.bench.piece ?? -1;
  const chosen = take.sim.rig.model.pieces[piece];
  if (!chosen || take.sim.isGone) return [];
  const { posture, matrixOf } = drawnPieces(state, take);
  const parent = new Matrix4().fromArray(matrixOf(chosen.parent));
  const pivot = new Vector3().fromArray(matrixOf(piece), 12);
  const armMeters = depthOf(cameraOf(state), pivot) * tanHalfFov(lensOf(state).fovDegrees) * ARM_SHARE;
  // A move is along the parent's axes. Turns apply as y, x, z, so each is about an axis that the earlier ones carry.
  const atRest = chosen.rest ? parent.clone().multiply(basisOf(chosen.rest.axes)) : parent;
  const afterY = atRest.clone().multiply(new Matrix4().makeRotationY(posture.rotations[3 * piece + 1]!));
  const afterX = afterY.clone().multiply(new Matrix4().makeRotationX(posture.rotations[3 * piece]!));

  return Array.from({ length: CHANNELS_PER_PIECE }, (_, index): Handle => {
    const channel = CHANNELS_PER_PIECE * piece + index;
    const { verb, axis, sign } = channelOf(channel);
    const frame = verb === 'move' ? parent : [afterY, atRest, afterX][axis]!;
    const along = (column: number): Vector3 =>
      new Vector3().setFromMatrixColumn(frame, column % 3).setLength(armMeters);
    const direction = along(axis).multiplyScalar(sign);
    if (verb === 'move')
      return { channel, points: [pivot, direction.add(pivot)], step: armMeters / frame.getMaxScaleOnAxis() };
    const spoke = along(axis + 1)
      .add(along(axis + 2))
      .setLength(armMeters * RING_SHARE);
    direction.normalize();
    const points = Array.from({ length: RING_STEPS + 1 }, (_, step) =>
      spoke
        .clone()
        .applyAxisAngle(direction, (2 * Math.PI * step) / RING_STEPS)
        .add(pivot),
    );
    return { channel, points, step: 360 / RING_STEPS };
  });
}
