import { length, pointAlong, type Point } from '../../common/maths';
import { layerStatistics } from './statistics';
import { groundAt, halfExtentOf, type Terrain } from './terrain';

const BISECTIONS = 30;

/** The stretch of a ray, in metres along it, that lies inside the terrain's box. */
function stretchInside(terrain: Terrain, origin: Point, direction: Point, reachMeters: number): [number, number] {
  const half = halfExtentOf(terrain);
  const { min, max } = layerStatistics(terrain.heightMeters);
  const slabs = [
    [origin.x, direction.x, -half.x, half.x],
    [origin.y, direction.y, min - terrain.cellMeters, max + terrain.cellMeters],
    [origin.z, direction.z, -half.z, half.z],
  ] as const;
  let [enter, leave] = [0, reachMeters];
  for (const [from, step, low, high] of slabs) {
    if (step === 0) {
      if (from < low || from > high) return [1, 0];
      continue;
    }
    const [first, second] = [(low - from) / step, (high - from) / step];
    enter = Math.max(enter, Math.min(first, second));
    leave = Math.min(leave, Math.max(first, second));
  }
  return [enter, leave];
}

export function isInSight(terrain: Terrain, eye: Point, { x, y, z }: Point): boolean {
  const meters = length(x - eye.x, y - eye.y, z - eye.z);
  const hit = pickGround(
    terrain,
    eye,
    { x: (x - eye.x) / meters, y: (y - eye.y) / meters, z: (z - eye.z) / meters },
    meters,
  );
  return hit === undefined;
}

/** Where a ray first meets the ground from above. It marches half a cell at a time, then bisects. */
export function pickGround(
  terrain: Terrain,
  origin: Point,
  direction: Point,
  reachMeters = Infinity,
): Point | undefined {
  const isAbove = (meters: number): boolean => {
    const point = pointAlong(origin, direction, meters);
    return point.y > groundAt(terrain, point);
  };
  const [enter, leave] = stretchInside(terrain, origin, direction, reachMeters);
  // A ray that comes in below the ground has hit the level's side.
  if (!(enter < leave) || !isAbove(enter)) return undefined;
  // Straight down, this is infinite, and one step spans the whole stretch.
  const stepMeters = terrain.cellMeters / 2 / length(direction.x, direction.z);
  for (let above = enter; above < leave; above += stepMeters) {
    let below = Math.min(above + stepMeters, leave);
    if (isAbove(below)) continue;
    for (let round = 0; round < BISECTIONS; round++) {
      const middle = (above + below) / 2;
      if (isAbove(middle)) above = middle;
      else below = middle;
    }
    return pointAlong(origin, direction, below);
  }
  return undefined;
}
