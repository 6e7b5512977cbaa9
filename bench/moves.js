// What "Where units can go" adds to a dab, on a map of 8 × 8 and on one of 32 × 32.
import { moveMapOf, reachOf, TANK } from '../src/spring-map/core';
import { applyDabs, buildLayer, createTerrain } from '../src/terrain/core';
import { race, rollingHeight, spread } from './common.js';

const STARTS = [-200, 200].map((x) => ({ x, z: 0 }));

/** Each round dabs within the same 400 m, judges the cells again and finds what is cut off. The upload is left out. */
function sculptorOf(side) {
  let terrain = createTerrain(buildLayer({ columns: side, rows: side }, rollingHeight), 1, { seaMeters: -10 });
  let reach = reachOf(moveMapOf(terrain, TANK), STARTS);
  return (round) => {
    const [x, z] = spread(round).map((share) => 200 * share);
    terrain = applyDabs(terrain, [{ brush: 'raise', x, z, radiusMeters: 32, strength: 0.05, falloff: 1 }]);
    reach = reachOf(moveMapOf(terrain, TANK, reach.map), STARTS, reach);
  };
}

export function dabUnderMoves() {
  return race({ small: sculptorOf(513), large: sculptorOf(2049) }, 201, 50);
}
