// What bench/lurches.js measures. Times are processor time.
import { readFileSync } from 'node:fs';
import { nextRandom } from '../src/common/random';
import {
  facetSlopes,
  flyGridOf,
  isPastLimit,
  mendOf,
  mendProblemOf,
  refreshed,
  reportLurches,
  solveMend,
  STOCK_RULES,
} from '../src/flight/core';
import { airspaceOf } from '../src/flight/model';
import { buildLayer, createTerrain, generateTerrain, grownRect, rectBetween, setVertex } from '../src/terrain/core';
import { againstBruteForce } from '../tests/support/mends';
import { openInto, openStore } from '../tests/support/store';
import { spread } from './common.js';

const MODELS = ['article', 'engine'];
const LIMIT = 0.5;

function timed(work) {
  const start = process.cpuUsage();
  const result = work();
  return { result, ms: Math.round(process.cpuUsage(start).user / 1000) };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function mended(airspace, area) {
  const problem = mendProblemOf(airspace, area, LIMIT);
  return mendOf(airspace, problem, solveMend(problem));
}

export function largestMap() {
  const recipe = { columns: 481, rows: 481, cellMeters: 2, landform: 'mountains', seed: 1, climate: 'meadow' };
  const terrain = generateTerrain({ ...recipe, reliefMeters: 60, purpose: 'warcraft' });
  const props = Array.from({ length: 20_000 }, (_, index) => {
    const [x, z] = spread(index).map((share) => 480 * share);
    return { kind: 'fir', x, z, headingDegrees: 0, scale: 1 };
  });
  for (const model of MODELS) {
    const airspace = { terrain, props, rules: { ...STOCK_RULES, model } };
    const first = timed(() => refreshed(flyGridOf(airspace)));
    const edits = Array.from({ length: 21 }, (_, index) => {
      const edited = { ...airspace, terrain: setVertex(terrain, { column: 20 * index + 9, row: 200 }, 80, 'none') };
      return timed(() => reportLurches(refreshed(flyGridOf(edited, first.result)), LIMIT)).ms;
    });
    const { extent } = reportLurches(first.result, LIMIT).lurches[0];
    const one = timed(() => mended(airspace, grownRect(extent, 6)));
    const { firstColumn, firstRow } = extent;
    const widest = timed(() =>
      mended(airspace, grownRect(rectBetween(firstColumn, firstRow, firstColumn, firstRow), 32)),
    );
    const outcome = ({ ms, result }) =>
      `${ms} ms (${result.slopeBefore.toFixed(2)} to ${result.slopeAfter.toFixed(2)})`;
    console.log(
      `${model}: nodes ${first.ms} ms, the list after an edit ${median(edits)} ms, one mend ${outcome(one)}, 64 × 64 ${outcome(widest)}`,
    );
  }
}

export function bruteForce() {
  const random = { seed: 1 };
  for (const model of MODELS) {
    const outcomes = [];
    while (outcomes.length < 100) {
      const [west, east] = [0, 1].map(() => Math.round(400 * nextRandom(random)));
      const unitsAt = (column, row) =>
        (row === 8 && { 8: west, 9: east }[column]) || Math.round(60 * nextRandom(random));
      const terrain = createTerrain(
        buildLayer({ columns: 17, rows: 17 }, (column, row) => unitsAt(column, row) / 64),
        2,
      );
      const airspace = { terrain, props: [], rules: { ...STOCK_RULES, model } };
      const outcome = againstBruteForce(airspace, { column: 8, row: 8 }, 0.05 + 0.3 * nextRandom(random));
      if (outcome.best > 0 && outcome.best < Infinity) outcomes.push(outcome);
    }
    const near = outcomes.filter(({ ours, best }) => ours <= 1.03 * best).length;
    const missed = outcomes.filter(({ ours }) => Number.isNaN(ours)).length;
    const worst = Math.max(...outcomes.map(({ ours, best }) => ours / best || 1));
    console.log(
      `${model}: of 100, ${near} within 3% of brute force, ${missed} not found; at worst ${worst.toFixed(2)} times`,
    );
  }
}

/** Mends each map's worst lurch of each cause, as a click in the list does. */
export async function realMaps(paths) {
  const tallies = {};
  for (const path of paths) {
    const store = openStore();
    const { id } = store.getState().level;
    await openInto(store, { name: 'map.w3x', bytes: new Uint8Array(readFileSync(path)) }).catch(() => undefined);
    if (store.getState().level.id === id) continue;
    for (const model of MODELS) {
      const airspace = { ...airspaceOf(store.getState().level), rules: { ...STOCK_RULES, model } };
      const { lurches } = reportLurches(refreshed(flyGridOf(airspace)), LIMIT);
      for (const { cause, extent, facet } of new Map(
        lurches.toReversed().map((lurch) => [lurch.cause, lurch]),
      ).values()) {
        const { terrain } = mended(airspace, grownRect(extent, 6));
        const [slope] = facetSlopes(
          { ...airspace, terrain },
          rectBetween(facet.column, facet.row, facet.column, facet.row),
        );
        const tally = (tallies[`${model}, ${cause}`] ??= { tried: 0, mended: 0 });
        tally.tried++;
        if (!isPastLimit(slope, LIMIT)) tally.mended++;
      }
    }
  }
  console.table(tallies);
}
