import { length, pointAlong, type Point } from '../../common/maths';
import { distanceInSpace } from '../../common/vectors';
import { blendedAt } from './layer';
import { columnAt, halfExtentOf, MAX_HEIGHT_METERS, rowAt, type Terrain } from './terrain';

const PRECISION_CELLS = 1e-9;
const MAX_BISECTIONS = 64;

/** The stretch of a ray, in metres along it, that lies over the level. */
function stretchInside(terrain: Terrain, origin: Point, direction: Point, reachMeters: number): [number, number] {
  const half = halfExtentOf(terrain);
  const slabs = [
    [origin.x, direction.x, half.x],
    [origin.y, direction.y, 2 * MAX_HEIGHT_METERS],
    [origin.z, direction.z, half.z],
  ] as const;
  let enter = 0;
  let leave = reachMeters;
  for (const [from, step, bound] of slabs) {
    if (step === 0) {
      if (Math.abs(from) > bound) return [1, 0];
      continue;
    }
    const first = (-bound - from) / step;
    const second = (bound - from) / step;
    enter = Math.max(enter, Math.min(first, second));
    leave = Math.min(leave, Math.max(first, second));
  }
  return [enter, leave];
}

export function isInSight(terrain: Terrain, eye: Point, { x, y, z }: Point): boolean {
  const meters = distanceInSpace({ x, y, z }, eye);
  const direction = { x: (x - eye.x) / meters, y: (y - eye.y) / meters, z: (z - eye.z) / meters };
  return pickGround(terrain, eye, direction, meters) === undefined;
}

/** Where a ray first meets the ground from above. It marches half a cell at a time, then bisects. */
export function pickGround(
  terrain: Terrain,
  origin: Point,
  direction: Point,
  reachMeters = Infinity,
): Point | undefined {
  const { heightMeters, cellMeters } = terrain;
  const column = columnAt(terrain, origin.x);
  const row = rowAt(terrain, origin.z);
  const eastward = direction.x / cellMeters;
  const northward = -direction.z / cellMeters;
  const isAbove = (meters: number): boolean =>
    origin.y + direction.y * meters > blendedAt(heightMeters, column + eastward * meters, row + northward * meters);
  const [enter, leave] = stretchInside(terrain, origin, direction, reachMeters);
  // A ray that comes in below the ground has hit the level's side.
  if (!(enter < leave) || !isAbove(enter)) return undefined;
  // Straight down, this is infinite, and one step spans the whole stretch.
  const stepMeters = 0.5 / length(eastward, northward);
  for (let above = enter; above < leave; above += stepMeters) {
    let below = Math.min(above + stepMeters, leave);
    if (isAbove(below)) continue;
    for (let round = 0; round < MAX_BISECTIONS && below - above > PRECISION_CELLS * cellMeters; round++) {
      const middle = (above + below) / 2;
      if (isAbove(middle)) above = middle;
      else below = middle;
    }
    return pointAlong(origin, direction, below);
  }
  return undefined;
}
