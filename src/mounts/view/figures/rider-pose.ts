// A pose says where the hips, hands and feet are. Elbows and knees follow by IK, so any two poses can be blended.
import { Euler, Quaternion, Vector3, type Matrix4 } from 'three';
import { clamp, lerp, smoothstep } from '../../../common/maths';
import type { Triple } from '../../../render/shapes';

/** Left, then right. */
export type Pair<Value> = readonly [Value, Value];

/** A pose as it is written, in the space of the seat or the ground. Turns are radians forward, left and to the right side. */
export interface Draft {
  readonly hips: Triple;
  readonly turn?: Triple;
  readonly bend?: Triple;
  readonly gaze?: Triple;
  readonly hands: Pair<Triple>;
  readonly ankles: Pair<Triple>;
  /** How far the knees point outward, to clear a barrel. */
  readonly splay?: number;
  /** 1 with the reins in hand, 0 with them on the pommel. */
  readonly reins?: number;
  /** 1 with the weapon put away, 0 with it in hand. */
  readonly stowed?: number;
}

/** In the world. */
export interface Pose {
  readonly hips: Vector3;
  readonly facing: Quaternion;
  readonly bend: Vector3;
  readonly gaze: Vector3;
  readonly hands: Pair<Vector3>;
  readonly ankles: Pair<Vector3>;
  readonly splay: number;
  readonly reins: number;
  readonly stowed: number;
}

export type Key = readonly [share: number, pose: Pose];

const NONE: Triple = [0, 0, 0];

export function pairOf<Value>(on: (side: number, index: 0 | 1) => Value): Pair<Value> {
  return [on(1, 0), on(-1, 1)];
}

export function placed(space: Matrix4, draft: Draft): Pose {
  const at = (point: Triple): Vector3 => new Vector3(...point).applyMatrix4(space);
  const turn = new Quaternion().setFromEuler(new Euler(...(draft.turn ?? NONE), 'YXZ'));
  return {
    hips: at(draft.hips),
    facing: new Quaternion().setFromRotationMatrix(space).multiply(turn),
    bend: new Vector3(...(draft.bend ?? NONE)),
    gaze: new Vector3(...(draft.gaze ?? NONE)),
    hands: pairOf((_, index) => at(draft.hands[index])),
    ankles: pairOf((_, index) => at(draft.ankles[index])),
    splay: draft.splay ?? 0.1,
    reins: draft.reins ?? 0,
    stowed: draft.stowed ?? 0,
  };
}

export function mixPoses(from: Pose, to: Pose, share: number): Pose {
  const mix = (a: Vector3, b: Vector3): Vector3 => a.clone().lerp(b, share);
  return {
    hips: mix(from.hips, to.hips),
    facing: from.facing.clone().slerp(to.facing, share),
    bend: mix(from.bend, to.bend),
    gaze: mix(from.gaze, to.gaze),
    hands: pairOf((_, index) => mix(from.hands[index], to.hands[index])),
    ankles: pairOf((_, index) => mix(from.ankles[index], to.ankles[index])),
    splay: lerp(from.splay, to.splay, share),
    reins: lerp(from.reins, to.reins, share),
    stowed: lerp(from.stowed, to.stowed, share),
  };
}

/** Slows at each key without stopping there. */
export function playKeys(keys: readonly Key[], share: number): Pose {
  const index = clamp(
    keys.findLastIndex(([at]) => at <= share),
    0,
    keys.length - 2,
  );
  const [start, from] = keys[index]!;
  const [end, to] = keys[index + 1]!;
  return mixPoses(from, to, lerp(clamp((share - start) / (end - start), 0, 1), smoothstep(start, end, share), 0.5));
}
