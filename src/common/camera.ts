import { length, lerp, wrapAngle, type Point } from './maths';
import { atan2Degrees, cosDegrees, sinDegrees } from './portable-maths';

/** Yaw is clockwise from north; a pitch of −90 looks straight down. */
export interface CameraPose extends Point {
  readonly yawDegrees: number;
  readonly pitchDegrees: number;
}

export function directionOf(yawDegrees: number, pitchDegrees: number): Point {
  const horizontal = cosDegrees(pitchDegrees);
  return {
    x: sinDegrees(yawDegrees) * horizontal,
    y: sinDegrees(pitchDegrees),
    z: -cosDegrees(yawDegrees) * horizontal,
  };
}

export function lookingAt(eye: Point, target: Point): CameraPose {
  const east = target.x - eye.x;
  const up = target.y - eye.y;
  const north = eye.z - target.z;
  return { ...eye, yawDegrees: atan2Degrees(east, north), pitchDegrees: atan2Degrees(up, length(east, north)) };
}

/** The camera's right, up and forward directions. */
export function axesOf({ yawDegrees, pitchDegrees }: CameraPose): { right: Point; up: Point; forward: Point } {
  return {
    right: directionOf(yawDegrees + 90, 0),
    up: directionOf(yawDegrees, pitchDegrees + 90),
    forward: directionOf(yawDegrees, pitchDegrees),
  };
}

/** Half the view's height at a depth of one metre. */
export function tanHalfFov(fovDegrees: number): number {
  return sinDegrees(fovDegrees / 2) / cosDegrees(fovDegrees / 2);
}

export function metersPerPixelAt(depthMeters: number, fovDegrees: number, viewHeightPixels: number): number {
  return (2 * tanHalfFov(fovDegrees) * depthMeters) / viewHeightPixels;
}

export function dot(a: Point, b: Point): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

/** It turns the shorter way round. */
export function poseBetween(from: CameraPose, to: CameraPose, share: number): CameraPose {
  const between = (key: keyof CameraPose): number => lerp(from[key], to[key], share);
  const yawDegrees = wrapAngle(from.yawDegrees + share * wrapAngle(to.yawDegrees - from.yawDegrees, 360), 360);
  return { x: between('x'), y: between('y'), z: between('z'), yawDegrees, pitchDegrees: between('pitchDegrees') };
}
