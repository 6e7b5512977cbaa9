import { directionOf, type CameraPose } from '../../../common/camera';
import { TICK_SECONDS } from '../../../common/clock';
import { clamp, lerp, pointAlong, unitVector, wrapAngle, type Point } from '../../../common/maths';
import { atan2Degrees, exp } from '../../../common/portable-maths';
import { distanceInSpace } from '../../../common/vectors';
import { metersToSolid, solidsOf, type Prop } from '../../../placement/core';
import { surfaceAt, type Terrain } from '../../../terrain/core';
import type { Attack, CameraPreset } from '../tables/columns';
import { CENTIMETERS_PER_METER } from '../tables/tuning';
import type { Ground } from './footing';

export const MAX_LOOK_PITCH_DEGREES = 55;
const CLEARANCE_METERS = 0.7;
/** Per tick, toward the heading and toward where the user looks. */
const FOLLOW_SHARE = 0.06;
const LOOK_SHARE = 0.35;
/** The camera stays this far in front of a wall. */
const WALL_CLEARANCE_METERS = 0.4;
/** Per tick, how much of the boom the camera wins back once a wall is out of the way. */
const RECOVERY_SHARE = 0.025;

/** How far the user has turned the camera from where its preset puts it. */
export interface Look {
  readonly lookYawDegrees: number;
  readonly lookPitchDegrees: number;
}

/** A boom from a pivot at the rider. Each field blends linearly between ticks. */
export interface Boom extends Point, Look {
  /** The heading that it trails. */
  readonly headingDegrees: number;
  readonly pitchDegrees: number;
  readonly meters: number;
  readonly sideMeters: number;
  readonly heightMeters: number;
  /** How far out along it the camera is. Below 1, a prop is in the way. */
  readonly clearShare: number;
}

export interface BoomGoal {
  readonly pivot: Point;
  readonly headingDegrees: number;
  readonly look: Look;
  readonly preset: CameraPreset;
  /** A larger animal is seen from farther off. */
  readonly scale: number;
}

export function boomAt({ pivot, headingDegrees, look, preset, scale }: BoomGoal): Boom {
  return {
    x: pivot.x,
    y: pivot.y,
    z: pivot.z,
    headingDegrees,
    lookYawDegrees: look.lookYawDegrees,
    lookPitchDegrees: look.lookPitchDegrees,
    pitchDegrees: clamp(preset.Pitch, -30, 30),
    meters: (clamp(preset.Distance, 50, 10_000) * scale) / CENTIMETERS_PER_METER,
    sideMeters: (clamp(preset.OffsetSide, -2000, 2000) * scale) / CENTIMETERS_PER_METER,
    heightMeters: (clamp(preset.Height, -2000, 2000) * scale) / CENTIMETERS_PER_METER,
    clearShare: 1,
  };
}

/** The share of the way to its preset that the camera goes in a tick. */
export function blendShareOf({ BlendSeconds }: CameraPreset): number {
  return 1 - exp(-TICK_SECONDS / Math.max(BlendSeconds, 1e-3));
}

export function tickBoom(boom: Boom, goal: BoomGoal): Boom {
  const to = boomAt(goal);
  const share = blendShareOf(goal.preset);
  return {
    x: lerp(boom.x, to.x, 0.5),
    y: lerp(boom.y, to.y, 0.15),
    z: lerp(boom.z, to.z, 0.5),
    headingDegrees: boom.headingDegrees + wrapAngle(to.headingDegrees - boom.headingDegrees, 360) * FOLLOW_SHARE,
    lookYawDegrees: boom.lookYawDegrees + wrapAngle(to.lookYawDegrees - boom.lookYawDegrees, 360) * LOOK_SHARE,
    lookPitchDegrees: lerp(boom.lookPitchDegrees, to.lookPitchDegrees, LOOK_SHARE),
    pitchDegrees: lerp(boom.pitchDegrees, to.pitchDegrees, share),
    meters: lerp(boom.meters, to.meters, share),
    sideMeters: lerp(boom.sideMeters, to.sideMeters, share),
    heightMeters: lerp(boom.heightMeters, to.heightMeters, share),
    clearShare: boom.clearShare,
  };
}

export function limitedLook(look: Look, attack: Attack): Look {
  return {
    lookYawDegrees: clamp(wrapAngle(look.lookYawDegrees, 360), attack.MinCamAngleH, attack.MaxCamAngleH),
    lookPitchDegrees: clamp(look.lookPitchDegrees, attack.MinCamAngleV, attack.MaxCamAngleV),
  };
}

export function yawOfBoom(boom: Boom): number {
  return boom.headingDegrees + boom.lookYawDegrees;
}

/** Behind the rider and to one side, and high enough to see over any rise between them. */
export function chaseCamera(terrain: Terrain, boom: Boom): CameraPose {
  const yawDegrees = yawOfBoom(boom);
  const pitchDegrees = boom.pitchDegrees + boom.lookPitchDegrees;
  const pivot = { x: boom.x, y: boom.y + boom.heightMeters, z: boom.z };
  const beside = pointAlong(pivot, directionOf(yawDegrees + 90, 0), boom.sideMeters);
  const eye = pointAlong(beside, directionOf(yawDegrees, pitchDegrees), -boom.meters);
  let { y } = eye;
  for (let share = 0.25; share <= 1; share += 0.125) {
    const between = { x: lerp(pivot.x, eye.x, share), z: lerp(pivot.z, eye.z, share) };
    y = Math.max(y, pivot.y + (surfaceAt(terrain, between) + CLEARANCE_METERS - pivot.y) / share);
  }
  // Lifted over a hill, it tilts down to keep the rider in view.
  const tiltDegrees = y > pivot.y ? atan2Degrees(y - Math.max(eye.y, pivot.y), boom.meters) : 0;
  const pose = { x: eye.x, y, z: eye.z, yawDegrees, pitchDegrees: Math.max(pitchDegrees - tiltDegrees, -89) };
  if (boom.clearShare === 1) return pose;
  const along = (axis: keyof Point): number => lerp(boom[axis], pose[axis], boom.clearShare);
  return { ...pose, x: along('x'), y: along('y'), z: along('z') };
}

/** The camera comes in at once when a prop gets between it and the rider, and goes back out slowly. */
export function boomClearOfWalls(ground: Ground, boom: Boom, excepted?: readonly Prop[]): Boom {
  const solids = solidsOf(ground);
  if (!solids && boom.clearShare === 1) return boom;
  const eye = chaseCamera(ground.terrain, { ...boom, clearShare: 1 });
  const beyond = pointAlong(eye, unitVector(boom, eye), WALL_CLEARANCE_METERS);
  const clearMeters = solids ? metersToSolid(solids, boom, beyond, excepted) - WALL_CLEARANCE_METERS : Infinity;
  const share = Math.min(clearMeters / distanceInSpace(boom, eye), boom.clearShare + RECOVERY_SHARE);
  return { ...boom, clearShare: clamp(share, 0, 1) };
}
