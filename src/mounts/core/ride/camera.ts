import { directionOf, type CameraPose } from '../../../common/camera';
import { TICK_SECONDS } from '../../../common/clock';
import { clamp, lerp, pointAlong, wrapAngle, type Point } from '../../../common/maths';
import { atan2Degrees, exp } from '../../../common/portable-maths';
import { surfaceAt, type Terrain } from '../../../terrain/core';
import type { Attack, CameraPreset } from '../tables/columns';
import { CENTIMETERS_PER_METER } from '../tables/tuning';

export const MAX_LOOK_PITCH_DEGREES = 55;
const CLEARANCE_METERS = 0.7;
/** Per tick, toward the heading and toward where the user looks. */
const FOLLOW_SHARE = 0.06;
const LOOK_SHARE = 0.35;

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
  return { x: eye.x, y, z: eye.z, yawDegrees, pitchDegrees: Math.max(pitchDegrees - tiltDegrees, -89) };
}
