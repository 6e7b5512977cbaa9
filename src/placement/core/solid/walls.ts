// What is in a body's way.
import { distanceBetween, lerp, type Place, type Point } from '../../../common/maths';
import { isNearSolid, type Solid } from './solids';
import { forTrianglesIn, nearestInPlan, type Column } from './triangles';

/** The point of a solid that is nearest to a body's axis. */
export interface Wall extends Place {
  readonly solid: Solid;
  readonly meters: number;
}

/** The part of a polygon above a height, or with a `side` of −1, below it. */
function cutAt(polygon: readonly Point[], y: number, side: 1 | -1): readonly Point[] {
  const isKept = (corner: Point): boolean => side * (corner.y - y) >= 0;
  if (polygon.every(isKept)) return polygon;
  const kept: Point[] = [];
  let from = polygon[polygon.length - 1]!;
  for (const to of polygon) {
    if (isKept(from) !== isKept(to)) {
      const share = (y - from.y) / (to.y - from.y);
      kept.push({ x: lerp(from.x, to.x, share), y, z: lerp(from.z, to.z, share) });
    }
    if (isKept(to)) kept.push(to);
    from = to;
  }
  return kept;
}

function isBeside({ x, z, radiusMeters }: Column, a: Point, b: Point, c: Point): boolean {
  return (
    Math.min(a.x, b.x, c.x) > x + radiusMeters ||
    Math.max(a.x, b.x, c.x) < x - radiusMeters ||
    Math.min(a.z, b.z, c.z) > z + radiusMeters ||
    Math.max(a.z, b.z, c.z) < z - radiusMeters
  );
}

/** The nearest thing inside the upright cylinder that fits a column. Any face counts, from either side. */
export function nearestWall(solids: readonly Solid[], column: Column): Wall | undefined {
  let wall: Wall | undefined;
  for (const solid of solids) {
    if (!isNearSolid(solid, column, column.radiusMeters)) continue;
    forTrianglesIn(solid, column, (a, b, c) => {
      if (isBeside(column, a, b, c)) return;
      const inside = cutAt(cutAt([a, b, c], column.bottomMeters, 1), column.topMeters, -1);
      if (inside.length === 0) return;
      const nearest = nearestInPlan(inside, column);
      const meters = distanceBetween(nearest, column);
      if (meters < (wall?.meters ?? column.radiusMeters)) wall = { x: nearest.x, z: nearest.z, solid, meters };
    });
  }
  return wall;
}
