import { Matrix4, Ray, Vector3 } from 'three';
import { wrapAngle, type Point } from '../../common/maths';
import { GRAB_PIXELS, type Drag, type Pointer, type PointerTool } from '../../render/pointer-tools';
import type { State, Store } from '../../store';
import { groundAt } from '../../terrain/core';
import { channelOf, channelValue, columnOf, FLOATS_PER_VERTEX, radiusMetersOf, type Take } from '../core';
import { isScriptMode, moveTarget, poseChannel, shownPosture, targetOf, updateBench } from '../model';
import { drawnPieces, handlesOf, type Handle } from './gizmo';

const SNAPS = { move: 0.5, turn: 5 };
const FINE_SNAPS = { move: 0.01, turn: 0.1 };
/** A handle that is seen end on would otherwise fly off at a touch. */
const LEAST_PIXELS_PER_STEP = { move: 20, turn: 4 };

/** The handle follows the pointer along the direction that it has where it was grabbed. */
export function dragHandle(
  store: Store,
  take: Take,
  press: Pointer,
  { channel, points, step }: Handle,
  write: (value: number) => void,
): Drag {
  const pixels = points.slice(1).map((to, index) => press.pixelsTo([points[index]!, to]));
  const at = pixels.indexOf(Math.min(...pixels));
  const { verb } = channelOf(channel);
  const along = press
    .screenOf(points[at + 1]!)
    .sub(press.screenOf(points[at]!))
    .clampLength(LEAST_PIXELS_PER_STEP[verb], Infinity);
  const start = channelValue(take.sim.rig.model, shownPosture(store.getState(), take), channel);
  let last = press;
  return {
    update(pointer) {
      if (pointer.screen.equals(last.screen)) return;
      last = pointer;
      const steps = pointer.screen.clone().sub(press.screen).dot(along) / (along.lengthSq() || 1);
      const value = start + step * steps;
      const snap = (pointer.isShiftHeld ? SNAPS : FINE_SNAPS)[verb];
      write(snap * Math.round((verb === 'turn' ? wrapAngle(value, 360) : value) / snap));
    },
  };
}

/** Over the ground at its present height, or with Shift up and down. */
function dragTarget(store: Store, press: Pointer, start: Point): Drag {
  const { terrain } = store.getState().level;
  const footOffset = press.screenOf({ ...start, y: groundAt(terrain, start) }).sub(press.screen);
  let last = press;
  return {
    update(pointer) {
      if (pointer.screen.equals(last.screen)) return;
      const target = targetOf(store.getState()) ?? start;
      const lift = pointer.isShiftHeld ? (last.screen.y - pointer.screen.y) * pointer.metersPerPixelAt(target) : 0;
      const place = pointer.isShiftHeld ? target : (pointer.groundAt(pointer.screen.clone().add(footOffset)) ?? target);
      last = pointer;
      moveTarget(store, {
        x: place.x,
        y: groundAt(terrain, place) + Math.max(target.y - groundAt(terrain, target) + lift, 0),
        z: place.z,
      });
    },
    cancel: () => moveTarget(store, start),
  };
}

/** The nearest piece that is seen under the pointer, or else one whose pivot is there. */
export function pieceUnder(state: State, take: Take, pointer: Pointer): number | undefined {
  const { matrixOf } = drawnPieces(state, take);
  const { pieces } = take.sim.rig.model;
  const [origin, direction] = pointer.ray().map((point) => new Vector3().copy(point));
  const a = new Vector3();
  const b = new Vector3();
  const c = new Vector3();
  const hit = new Vector3();
  let nearest = { piece: -1, elmos: Infinity };
  for (const [piece, { vertices, triangles }] of pieces.entries()) {
    const ray = new Ray(origin, direction).clone().applyMatrix4(new Matrix4().fromArray(matrixOf(piece)).invert());
    for (let at = 0; at < triangles.length && take.sim.machine.visible[piece]; at += 3) {
      for (const [corner, point] of [a, b, c].entries())
        point.fromArray(vertices, triangles[at + corner]! * FLOATS_PER_VERTEX);
      const elmos = ray.intersectTriangle(a, b, c, false, hit)?.distanceTo(ray.origin) ?? Infinity;
      if (elmos < nearest.elmos) nearest = { piece, elmos };
    }
  }
  const piece =
    nearest.piece >= 0
      ? nearest.piece
      : pieces.findIndex((_, index) => pointer.pixelsTo([columnOf(matrixOf(index), 3)]) < GRAB_PIXELS);
  return piece >= 0 && !take.sim.isGone ? piece : undefined;
}

export function handleUnder(handles: readonly Handle[], pointer: Pointer): Handle | undefined {
  return handles
    .map((handle) => ({ handle, pixels: pointer.pixelsTo(handle.points) }))
    .filter(({ pixels }) => pixels < GRAB_PIXELS / 2)
    .sort((a, b) => a.pixels - b.pixels)[0]?.handle;
}

export function createBenchTool(store: Store): PointerTool {
  return {
    isInHand: isScriptMode,
    press(press) {
      const state = store.getState();
      const { take } = state.sim.cob;
      const target = targetOf(state);
      if (!take) return undefined;
      const handle = handleUnder(handlesOf(state, take), press);
      if (handle) {
        const drag = dragHandle(store, take, press, handle, (value) => poseChannel(store, handle.channel, value));
        return { ...drag, cancel: () => updateBench(store, { pose: state.ui.bench.pose }) };
      }
      if (target && press.pixelsTo([target]) < GRAB_PIXELS) return dragTarget(store, press, target);
      const piece = pieceUnder(state, take, press);
      const ground = press.ground();
      updateBench(store, {
        piece: piece ?? null,
        ...(piece !== undefined && state.ui.bench.tab !== 'plot' && { tab: 'pieces' }),
      });
      // The first click beside the unit only lets go of the piece.
      if (piece !== undefined || state.ui.bench.piece !== null || !ground) return undefined;
      const placed = { ...ground, y: ground.y + radiusMetersOf(take.sim.unit.type) / 2 };
      moveTarget(store, placed);
      return dragTarget(store, press, placed);
    },
  };
}
