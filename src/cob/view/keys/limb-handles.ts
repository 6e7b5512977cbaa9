// The handles by which a foot or a hand is dragged, with its limb following.
import { Matrix4, Plane, Ray, Vector3 } from 'three';
import type { Point } from '../../../common/maths';
import type { Drag, Pointer } from '../../../render/pointer-tools';
import type { Gesture, State, Store } from '../../../store';
import { legsOf, limbWith, soleInPose, transformed, type Limb, type Take } from '../../core';
import { beginLimbDrag, poseAtPlayhead } from '../../model/keys/actions';
import { drawnPieces } from '../gizmo';

/** A foot moves in the plane of its stride, unless the camera sees that more nearly edge on than this. */
const LEAST_FACING = 0.35;
/** A foot that comes this near to the ground is put on it. */
const GROUND_SNAP_PIXELS = 4;
const DRAG_PIXELS = 3;

export interface LimbHandle {
  readonly limb: Limb;
  readonly isLeg: boolean;
  /** On the level, in metres. */
  readonly point: Point;
}

/** One for each foot, and one for the chosen piece if that is the lower part of an arm. */
export function limbHandlesOf(state: State, take: Take): LimbHandle[] {
  const { model } = take.sim.rig;
  const { matrixOf } = drawnPieces(state, take);
  const legs = legsOf(model);
  const chosen = limbWith(model, state.ui.bench.piece ?? -1);
  const arms = chosen && !legs.includes(chosen) && chosen.pieces.length > 1 ? [chosen] : [];
  return [...legs, ...arms].map((limb) => ({
    limb,
    isLeg: legs.includes(limb),
    point: transformed(matrixOf(limb.end), limb.sole),
  }));
}

export function dragLimb(store: Store, take: Take, press: Pointer, handle: LimbHandle, gesture: Gesture): Drag {
  const { limb, isLeg } = handle;
  // This may move the unit and the camera, so it comes before anything is measured.
  const moveTo = beginLimbDrag(store, limb, gesture);
  const body = new Matrix4().fromArray(drawnPieces(store.getState(), take).matrixOf(-1));
  const toModel = body.clone().invert();
  const start = new Vector3().copy(soleInPose(take.sim.rig.model, limb, poseAtPlayhead(store.getState())));
  function rayOf(pointer: Pointer): Ray {
    const [origin, direction] = pointer.ray();
    return new Ray(new Vector3().copy(origin), new Vector3().copy(direction)).applyMatrix4(toModel);
  }
  const { x, y, z } = rayOf(press).direction;
  const facing = Math.abs(x) > LEAST_FACING ? 0 : Math.abs(y) > Math.abs(z) ? 1 : 2;
  const plane = new Plane().setFromNormalAndCoplanarPoint(new Vector3().setComponent(facing, 1), start);
  const grabbed = rayOf(press).intersectPlane(plane, new Vector3()) ?? start;
  const snapElmos =
    (GROUND_SNAP_PIXELS * press.metersPerPixelAt(start.clone().applyMatrix4(body))) / body.getMaxScaleOnAxis();
  let last = press;
  return {
    update(pointer) {
      if (pointer.screen.distanceTo(last.screen) < (last === press ? DRAG_PIXELS : 0.5)) return;
      last = pointer;
      const target = rayOf(pointer).intersectPlane(plane, new Vector3())?.sub(grabbed).add(start);
      if (!target) return;
      target
        .sub(start)
        .clampLength(0, 4 * limb.lengthElmos + take.sim.rig.model.radiusElmos)
        .add(start);
      if (isLeg && target.y < limb.restSole.y + snapElmos) target.y = limb.restSole.y;
      moveTo(target);
    },
  };
}
