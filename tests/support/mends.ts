import { facetGridOf, facetSlopes, mendOf, mendProblemOf, solveMend } from '../../src/flight/core';
import { editLayer, editRect, rectBetween, valueAt, wholeRect } from '../../src/terrain/core';

const TRIES_PER_RADIUS = 32;
const STEEPENING_UNITS = 32;

/**
 * Mends the area of an even vertex and the one east of it, on a dry map without cliffs, and tries every smaller pair of
 * moves on a grid. Gives both sums of squares in Warcraft units, or `ours: NaN` if the mend did not meet the limit.
 */
export function againstBruteForce(airspace, { column, row }, limit) {
  const { terrain } = airspace;
  const area = rectBetween(column, row, column + 1, row);
  const problem = mendProblemOf(airspace, area, limit);
  const mend = mendOf(airspace, problem, solveMend(problem));
  const ours = mend.leftovers.length > 0 ? NaN : mend.moveMeters.reduce((sum, meters) => sum + (64 * meters) ** 2, 0);

  const facets = wholeRect(facetGridOf(terrain));
  const ownFacet = (row / 2 - 1) * facets.columns + column / 2 - 1;
  const allowed = facetSlopes(airspace, facets).map((slope, at) => (at === ownFacet ? limit : Math.max(slope, limit)));
  const pairs = [column, column + 1].flatMap((x) =>
    [
      [x - 1, row],
      [x + 1, row],
      [x, row - 1],
      [x, row + 1],
    ].map((next) => [[x, row], next]),
  );

  function isAllowed(heightMeters) {
    const riseOn = (layer, [from, to]) => 64 * (valueAt(layer, ...to) - valueAt(layer, ...from));
    const isGentle = pairs.every((pair) => {
      const before = riseOn(terrain.heightMeters, pair);
      const after = riseOn(heightMeters, pair);
      return after >= Math.min(before, 0) - STEEPENING_UNITS && after <= Math.max(before, 0) + STEEPENING_UNITS;
    });
    const slopes = isGentle && facetSlopes({ ...airspace, terrain: { ...terrain, heightMeters } }, facets);
    return slopes && slopes.every((slope, at) => slope <= allowed[at] + 1e-6);
  }

  // Any smaller change lies within this distance of none.
  const radius = Number.isNaN(ours) ? 400 : Math.sqrt(ours);
  let best = Number.isNaN(ours) ? Infinity : ours;
  editLayer(terrain.heightMeters, (draft) => {
    for (let west = -TRIES_PER_RADIUS; west <= TRIES_PER_RADIUS; west++) {
      for (let east = -TRIES_PER_RADIUS; east <= TRIES_PER_RADIUS; east++) {
        const moves = [west, east].map((tries) => (tries * radius) / TRIES_PER_RADIUS);
        const cost = moves[0] ** 2 + moves[1] ** 2;
        if (cost >= best) continue;
        editRect(draft, area, (_, x) => valueAt(terrain.heightMeters, x, row) + moves[x - column] / 64);
        if (isAllowed(draft)) best = cost;
      }
    }
  });
  return { ours, best };
}
