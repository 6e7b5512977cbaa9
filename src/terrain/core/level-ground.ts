import { distanceBetween, length, type Place } from '../../common/maths';
import { ovalRoute } from '../../common/route';
import { groundAt, halfExtentOf, waterAt, type Terrain } from './terrain';

const CANDIDATES_A_SIDE = 41;
/** Places within a radius of 1. */
const AROUND = [1, 0.66, 0.33].flatMap((share) => ovalRoute({ x: 0, z: 0 }, share, share));

/** How badly a place suits a unit: its unevenness as a slope, plus a heavy charge for water. */
function unsuitability(terrain: Terrain, centre: Place, radiusMeters: number): number {
  const centreMeters = groundAt(terrain, centre);
  const around = AROUND.map(({ x, z }) => ({ x: centre.x + x * radiusMeters, z: centre.z + z * radiusMeters }));
  return [centre, ...around].reduce((sum, place) => {
    const groundMeters = groundAt(terrain, place);
    return (
      sum + Math.abs(groundMeters - centreMeters) / radiusMeters + (waterAt(terrain, place) > groundMeters ? 5 : 0)
    );
  }, 0);
}

/** The flattest dry ground with room of this radius, near the middle by preference and away from trees and what is taken. */
export function findLevelGround(
  terrain: Terrain,
  radiusMeters: number,
  taken: readonly Place[] = [],
  trees: readonly Place[] = [],
): Place {
  const half = halfExtentOf(terrain);
  const reachX = Math.max(half.x - 1.5 * radiusMeters, 0);
  const reachZ = Math.max(half.z - 1.5 * radiusMeters, 0);
  let best = { place: { x: 0, z: 0 }, cost: Infinity };
  for (let index = 0; index < CANDIDATES_A_SIDE * CANDIDATES_A_SIDE; index++) {
    const across = (2 * (index % CANDIDATES_A_SIDE)) / (CANDIDATES_A_SIDE - 1) - 1;
    const down = (2 * Math.floor(index / CANDIDATES_A_SIDE)) / (CANDIDATES_A_SIDE - 1) - 1;
    const place = { x: across * reachX, z: down * reachZ };
    const crowding = taken.some((other) => distanceBetween(place, other) < 2 * radiusMeters) ? 1000 : 0;
    const least = length(across, down) + crowding;
    const cost = least < best.cost ? least + unsuitability(terrain, place, radiusMeters) : Infinity;
    if (cost >= best.cost) continue;
    const shaded =
      cost + trees.reduce((count, tree) => count + Number(distanceBetween(place, tree) < 1.5 * radiusMeters), 0) / 2;
    if (shaded < best.cost) best = { place, cost: shaded };
  }
  return best.place;
}
