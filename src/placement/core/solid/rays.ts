// What a straight line meets: an arrow's flight, a bow's sight or a camera's boom.
import { Box3, DoubleSide, Ray, Vector3 } from 'three';
import { pointAlong, unitVector, type Point } from '../../../common/maths';
import { distanceInSpace } from '../../../common/vectors';
import type { Prop } from '../placement';
import { pointInShape, turnedIntoShape } from '../pose';
import { MAX_NEAR_METERS, solidsNear, type Solid, type Solids } from './solids';
import { treeOf } from './triangles';

function metersToHit({ pose, shape }: Solid, from: Point, direction: Point, farthestMeters: number): number {
  const ray = new Ray();
  ray.origin.copy(pointInShape(pose, from.x, from.y, from.z));
  ray.direction.copy(turnedIntoShape(pose, direction.x, direction.y, direction.z));
  if (!ray.intersectsBox(new Box3(new Vector3().copy(shape.min), new Vector3().copy(shape.max)))) return Infinity;
  const hit = treeOf(shape).raycastFirst(ray, DoubleSide, 0, farthestMeters / pose.scale);
  return hit ? hit.distance * pose.scale : Infinity;
}

/** How far from `from` the line to `to` first meets a solid, or Infinity. */
export function metersToSolid(solids: Solids, from: Point, to: Point, excepted?: readonly Prop[]): number {
  const totalMeters = distanceInSpace(from, to);
  const direction = unitVector(from, to);
  const lowestMeters = Math.min(from.y, to.y);
  for (let startMeters = 0; startMeters < totalMeters; startMeters += 2 * MAX_NEAR_METERS) {
    const endMeters = Math.min(startMeters + 2 * MAX_NEAR_METERS, totalMeters);
    const middle = pointAlong(from, direction, (startMeters + endMeters) / 2);
    let nearestMeters = Infinity;
    for (const solid of solidsNear(solids, middle, (endMeters - startMeters) / 2, excepted)) {
      if (solid.max.y < lowestMeters) continue;
      nearestMeters = Math.min(nearestMeters, metersToHit(solid, from, direction, endMeters));
    }
    if (nearestMeters < Infinity) return nearestMeters;
  }
  return Infinity;
}
