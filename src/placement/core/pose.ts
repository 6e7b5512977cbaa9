// Where a prop stands in the world. The view's shader does the same sums, so change them together.
import { unitVector, type Place, type Point } from '../../common/maths';
import { cosDegrees, sinDegrees } from '../../common/portable-maths';
import { cross, ORIGIN } from '../../common/vectors';
import { groundAt, type Terrain } from '../../terrain/core';
import type { Prop } from './placement';

/** Where the axes of a prop's shape point, as unit vectors. A shape faces +z, so `zAxis` lies along the heading. */
export interface PropPose {
  readonly origin: Point;
  readonly xAxis: Point;
  readonly yAxis: Point;
  readonly zAxis: Point;
  readonly scale: number;
}

const UP: Point = { x: 0, y: 1, z: 0 };

function groundNormalAt(terrain: Terrain, { x, z }: Place): Point {
  const step = terrain.cellMeters;
  const fall = (east: number, south: number): number =>
    groundAt(terrain, { x: x - east, z: z - south }) - groundAt(terrain, { x: x + east, z: z + south });
  return unitVector(ORIGIN, { x: fall(step, 0), y: 2 * step, z: fall(0, step) });
}

export function floorMetersOf(terrain: Terrain, prop: Prop): number {
  return (prop.fixedMeters ?? groundAt(terrain, prop)) + (prop.liftMeters ?? 0);
}

/** A tilted prop keeps its heading as seen from above. */
export function poseOf(terrain: Terrain, prop: Prop): PropPose {
  const yAxis = prop.isTilted ? groundNormalAt(terrain, prop) : UP;
  const east = sinDegrees(prop.headingDegrees);
  const south = -cosDegrees(prop.headingDegrees);
  const zAxis = unitVector(ORIGIN, { x: east, y: -(east * yAxis.x + south * yAxis.z) / yAxis.y, z: south });
  const origin = { x: prop.x, y: floorMetersOf(terrain, prop), z: prop.z };
  return { origin, xAxis: cross(yAxis, zAxis), yAxis, zAxis, scale: prop.scale };
}

/** A point of a prop's shape, in the world. */
export function pointInWorld({ origin, xAxis, yAxis, zAxis, scale }: PropPose, x: number, y: number, z: number): Point {
  const along = (axis: keyof Point): number =>
    origin[axis] + scale * (x * xAxis[axis] + y * yAxis[axis] + z * zAxis[axis]);
  return { x: along('x'), y: along('y'), z: along('z') };
}

/** A direction in the world, on the axes of a prop's shape. */
export function turnedIntoShape({ xAxis, yAxis, zAxis }: PropPose, x: number, y: number, z: number): Point {
  return {
    x: x * xAxis.x + y * xAxis.y + z * xAxis.z,
    y: x * yAxis.x + y * yAxis.y + z * yAxis.z,
    z: x * zAxis.x + y * zAxis.y + z * zAxis.z,
  };
}

/** The inverse of `pointInWorld`. */
export function pointInShape(pose: PropPose, x: number, y: number, z: number): Point {
  const { origin, scale } = pose;
  return turnedIntoShape(pose, (x - origin.x) / scale, (y - origin.y) / scale, (z - origin.z) / scale);
}
