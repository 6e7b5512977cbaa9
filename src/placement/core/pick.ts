// Which prop a ray meets first, by the triangles that are drawn.
import { dot } from '../../common/camera';
import type { Point } from '../../common/maths';
import { cross } from '../../common/vectors';
import type { Terrain } from '../../terrain/core';
import { keptByKind } from './footprint';
import type { Placement, Prop } from './placement';
import { floorMetersOf, pointInShape, poseOf, turnedIntoShape } from './pose';
import { isProtected } from './scatter';
import { isStockKind, radiusOf, shapeOf, type PropShape } from './shapes';
import { standsOn } from './standing';
import { stockMeshOf, variantOf } from './stock';

type Ray = readonly [origin: Point, direction: Point];

export interface PropHit {
  readonly index: number;
  readonly meters: number;
}

const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });

/** The same ray in the shape's own space. Distances along it stay those of the world. */
function rayInShape(terrain: Terrain, prop: Prop, [origin, { x, y, z }]: Ray): Ray {
  const pose = poseOf(terrain, prop);
  const { scale } = pose;
  return [pointInShape(pose, origin.x, origin.y, origin.z), turnedIntoShape(pose, x / scale, y / scale, z / scale)];
}

/** To the nearest triangle, from either side, by Möller and Trumbore's test. Infinity for a miss. */
function distanceToShape(
  { positions, indices }: Pick<PropShape, 'positions' | 'indices'>,
  [origin, direction]: Ray,
): number {
  function corner(at: number): Point {
    const first = 3 * indices[at]!;
    return { x: positions[first]!, y: positions[first + 1]!, z: positions[first + 2]! };
  }
  let nearest = Infinity;
  for (let at = 0; at < indices.length; at += 3) {
    const first = corner(at);
    const firstEdge = minus(corner(at + 1), first);
    const secondEdge = minus(corner(at + 2), first);
    const across = cross(direction, secondEdge);
    const determinant = dot(firstEdge, across);
    const offset = minus(origin, first);
    const u = dot(offset, across) / determinant;
    if (!(u >= 0 && u <= 1)) continue;
    const upward = cross(offset, firstEdge);
    const v = dot(direction, upward) / determinant;
    const distance = dot(secondEdge, upward) / determinant;
    if (v >= 0 && u + v <= 1 && distance > 0) nearest = Math.min(nearest, distance);
  }
  return nearest;
}

/** The ray's direction is a unit long. Unless told otherwise it passes through locked and hidden props. It ends after `maxMeters`. */
export function pickProp(
  terrain: Terrain,
  placement: Placement,
  ray: Ray,
  maxMeters: number,
  isPassedThrough = isProtected,
): PropHit | undefined {
  const [origin, direction] = ray;
  const stands = standsOn({ terrain, placement });
  const unitRadiusOf = keptByKind((kind) => radiusOf(shapeOf(placement, kind)));
  const entries: PropHit[] = [];
  placement.props.forEach((prop, index) => {
    const radiusMeters = prop.scale * unitRadiusOf(prop.kind);
    // Most are far to one side, which is known without the ground's height.
    const asideMeters = Math.abs((prop.x - origin.x) * direction.z - (prop.z - origin.z) * direction.x);
    if (asideMeters > radiusMeters || isPassedThrough(prop)) return;
    const offset = minus({ x: prop.x, y: floorMetersOf(terrain, prop), z: prop.z }, origin);
    const alongMeters = dot(offset, direction);
    const isMissed = dot(offset, offset) - alongMeters * alongMeters > radiusMeters * radiusMeters;
    if (!isMissed && alongMeters > -radiusMeters) entries.push({ index, meters: alongMeters - radiusMeters });
  });
  let hit: PropHit | undefined;
  for (const entry of entries.sort((a, b) => a.meters - b.meters)) {
    const limitMeters = hit?.meters ?? maxMeters;
    if (entry.meters > limitMeters) break;
    const prop = placement.props[entry.index]!;
    if (!stands(prop)) continue;
    const shape = isStockKind(prop.kind) ? stockMeshOf(prop.kind, variantOf(prop), 0) : shapeOf(placement, prop.kind);
    const meters = distanceToShape(shape, rayInShape(terrain, prop, ray));
    if (meters < limitMeters) hit = { index: entry.index, meters };
  }
  return hit;
}
