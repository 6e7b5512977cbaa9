// Where a weapon is during an attack. The figure and the hit box both follow it, so what is seen is what hits.
import { axesOf, directionOf, dot } from '../../../common/camera';
import { clamp, length, lerp, pointAlong, smoothstep, wrapAngle, type Point } from '../../../common/maths';
import { cross, ORIGIN } from '../../../common/vectors';
import type { Attack, AttackMotion, Weapon } from '../tables/columns';
import { CENTIMETERS_PER_METER } from '../tables/tuning';
import type { Stand } from './snowplow';

const SHOULDER_METERS = { up: 0.5, side: 0.22 };
const REST = { yawDegrees: 20, pitchDegrees: 55, armMeters: 0.3 };

/** Right is 1 and left is −1. */
export type Side = 1 | -1;

export interface Aim {
  readonly side: Side;
  /** From straight ahead, toward that side. */
  readonly outDegrees: number;
  readonly pitchDegrees: number;
  /** 0 plays the low attack and 1 the high one. */
  readonly highShare: number;
}

/** Each pair is at the start of the blow and at its end. */
interface SwingPath {
  readonly lowDegrees: number;
  readonly highDegrees: number;
  readonly outDegrees: readonly [number, number];
  readonly upDegrees: readonly [number, number];
  readonly armMeters: readonly [number, number];
  readonly twistDegrees: number;
}

// prettier-ignore
const PATHS: Record<AttackMotion, SwingPath> = {
  Slash:    { lowDegrees: -32, highDegrees: 12, outDegrees: [65, -30], upDegrees: [12, -6], armMeters: [0.55, 0.58], twistDegrees: 90 },
  Backhand: { lowDegrees: -32, highDegrees: 12, outDegrees: [-30, 65], upDegrees: [8, -6], armMeters: [0.55, 0.58], twistDegrees: -90 },
  Chop:     { lowDegrees: -30, highDegrees: 10, outDegrees: [6, 0], upDegrees: [95, -25], armMeters: [0.5, 0.58], twistDegrees: 0 },
  Thrust:   { lowDegrees: -30, highDegrees: 5, outDegrees: [0, 0], upDegrees: [0, 0], armMeters: [-0.2, 0.58], twistDegrees: 0 },
  Couch:    { lowDegrees: -16, highDegrees: 2, outDegrees: [0, 0], upDegrees: [0, 0], armMeters: [0.2, 0.25], twistDegrees: 0 },
  Shoot:    { lowDegrees: 0, highDegrees: 0, outDegrees: [0, 0], upDegrees: [0, 0], armMeters: [0.58, 0.58], twistDegrees: 0 },
};

export interface Swing {
  readonly grip: Point;
  readonly direction: Point;
  readonly up: Point;
  /** How far the rider's chest turns to the right. */
  readonly twistDegrees: number;
}

export interface HitBox {
  readonly centre: Point;
  /** Along the weapon, across it, and toward its edge. */
  readonly axes: readonly Point[];
  readonly halfMeters: readonly number[];
}

/** `yawDegrees` counts from the mount's heading. The side holds until the camera is past its limit and within the other's. */
export function aimOf(attack: Attack, sideBefore: Side, yawDegrees: number, pitchDegrees: number): Aim {
  const outOn = (side: number): number => wrapAngle(side * yawDegrees, 360);
  const excessOn = (side: number): number =>
    Math.max(attack.MinAngleH - outOn(side), outOn(side) - attack.MaxAngleH, 0);
  const side = excessOn(sideBefore) > 0 && outOn(sideBefore) < 0 ? (-sideBefore as Side) : sideBefore;
  const limited = clamp(pitchDegrees, attack.MinAngleV, attack.MaxAngleV);
  return {
    side,
    outDegrees: clamp(outOn(side), attack.MinAngleH, attack.MaxAngleH),
    pitchDegrees: limited,
    highShare:
      attack.MaxAngleV > attack.MinAngleV ? (limited - attack.MinAngleV) / (attack.MaxAngleV - attack.MinAngleV) : 0.5,
  };
}

/** `seat` has the saddle's place and the mount's heading. `share` runs from 0 to 1 over the attack. */
export function swingOf(attack: Attack, aim: Aim, seat: Stand, share: number): Swing {
  const path = PATHS[attack.RiderAttack as AttackMotion];
  const blow = clamp((share - attack.HitStart) / Math.max(attack.HitEnd - attack.HitStart, 1e-6), 0, 1);
  // It winds up from the carry before the blow, and returns to it afterward.
  const raised = Math.min(
    smoothstep(-1e-6, Math.min(attack.HitStart, 0.35), share),
    smoothstep(1 + 1e-6, attack.HitEnd, share),
  );
  const aimedDegrees =
    attack.RiderAttack === 'Shoot' ? aim.pitchDegrees : lerp(path.lowDegrees, path.highDegrees, aim.highShare);
  const outDegrees = lerp(REST.yawDegrees, aim.outDegrees + lerp(...path.outDegrees, blow), raised);
  const pitchDegrees = lerp(REST.pitchDegrees, aimedDegrees + lerp(...path.upDegrees, blow), raised);
  const yawDegrees = seat.headingDegrees + aim.side * outDegrees;
  const { forward, up, right } = axesOf({ x: 0, y: 0, z: 0, yawDegrees, pitchDegrees });
  const chest = { x: seat.x, y: seat.y + SHOULDER_METERS.up, z: seat.z };
  const shoulder = pointAlong(chest, directionOf(seat.headingDegrees + 90, 0), aim.side * SHOULDER_METERS.side);
  const edge = -Math.sign(path.twistDegrees) * aim.side;
  return {
    grip: pointAlong(shoulder, forward, lerp(REST.armMeters, lerp(...path.armMeters, blow), raised)),
    direction: forward,
    up: edge === 0 ? up : pointAlong(ORIGIN, right, edge),
    twistDegrees: aim.side * outDegrees * 0.55 * raised,
  };
}

export function hitBoxOf({ grip, direction, up }: Swing, weapon: Weapon, attack: Attack): HitBox {
  const axes = [direction, cross(direction, up), up];
  const offsets = [weapon.CollisionOffsetX, weapon.CollisionOffsetY, weapon.CollisionOffsetZ];
  const extents = [weapon.CollisionExtentX, weapon.CollisionExtentY, weapon.CollisionExtentZ];
  return {
    centre: axes.reduce((point, axis, index) => pointAlong(point, axis, offsets[index]! / CENTIMETERS_PER_METER), grip),
    axes,
    halfMeters: extents.map((cm) => Math.abs(cm * attack.CollisionExtentScale) / CENTIMETERS_PER_METER),
  };
}

export function metersFromBox({ centre, axes, halfMeters }: HitBox, { x, y, z }: Point): number {
  const offset = { x: x - centre.x, y: y - centre.y, z: z - centre.z };
  const [along, across, up] = axes.map((axis, index) => Math.max(Math.abs(dot(offset, axis)) - halfMeters[index]!, 0));
  return length(along!, across!, up);
}
