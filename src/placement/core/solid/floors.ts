// What can be stood on.
import { distanceBetween, length, type Place, type Point } from '../../../common/maths';
import { cosDegrees } from '../../../common/portable-maths';
import { isNearSolid, type Solid } from './solids';
import { forTrianglesIn, nearestInPlan } from './triangles';

/** A steeper face is a wall. */
const STEEPEST_FLOOR_DEGREES = 40;
const LEAST_UPWARD = cosDegrees(STEEPEST_FLOOR_DEGREES);
/** A foot bears on whatever is this near, so that it does not drop between planks. */
const FOOT_METERS = 0.15;

/** A level face over or under a place. */
export interface Storey {
  readonly meters: number;
  /** False for the underside of something. */
  readonly facesUp: boolean;
}

function storeyOf(a: Point, b: Point, c: Point, place: Place): Storey | undefined {
  const x = (b.y - a.y) * (c.z - a.z) - (b.z - a.z) * (c.y - a.y);
  const y = (b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z);
  const z = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  if (Math.abs(y) <= LEAST_UPWARD * length(x, y, z)) return undefined;
  const nearest = nearestInPlan([a, b, c], place);
  const asideMeters = distanceBetween(nearest, place);
  if (asideMeters > FOOT_METERS) return undefined;
  // A face counts as lower by as much as it is aside. No floor is that steep, so the face underfoot wins on a slope.
  return { meters: a.y - (x * (nearest.x - a.x) + z * (nearest.z - a.z)) / y - asideMeters, facesUp: y > 0 };
}

/** The faces at a place that are level enough to stand on, between two heights, in no order. */
export function storeysAt(solids: readonly Solid[], place: Place, bottomMeters: number, topMeters: number): Storey[] {
  const column = {
    x: place.x,
    z: place.z,
    radiusMeters: FOOT_METERS,
    bottomMeters,
    topMeters: topMeters + FOOT_METERS,
  };
  const storeys: Storey[] = [];
  for (const solid of solids) {
    if (!isNearSolid(solid, place, FOOT_METERS)) continue;
    forTrianglesIn(solid, column, (a, b, c) => {
      const storey = storeyOf(a, b, c, place);
      if (storey && storey.meters >= bottomMeters && storey.meters <= topMeters) storeys.push(storey);
    });
  }
  return storeys;
}

/** The highest floor between two heights, or −Infinity. Either side of a face will do, as many models have but one. */
export function floorBetween(solids: readonly Solid[], place: Place, bottomMeters: number, topMeters: number): number {
  return storeysAt(solids, place, bottomMeters, topMeters).reduce(
    (top, { meters }) => Math.max(top, meters),
    -Infinity,
  );
}
