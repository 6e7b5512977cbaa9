import { length, type Point } from './maths';

export const ORIGIN: Point = { x: 0, y: 0, z: 0 };

export function cross(a: Point, b: Point): Point {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

/** Height counts, as it does not in `distanceBetween`. */
export function distanceInSpace(a: Point, b: Point): number {
  return length(a.x - b.x, a.y - b.y, a.z - b.z);
}
