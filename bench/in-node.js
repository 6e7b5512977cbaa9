// The large dab, the whole fly grid and memory, all at 4097 × 4097.
import { nextRandom } from '../src/common/random';
import { flyGridOf, refreshed, STOCK_RULES } from '../src/flight/core';
import { MAX_HISTORY_BYTES } from '../src/store/history';
import { applyDabs, buildLayer, createTerrain } from '../src/terrain/core';
import { raiseBare } from './bare-array.js';
import { sculpt, storeOn } from './terrain-store.js';
import { CELL_METERS, gridOf, LIFT_METERS, race, rollingHeight, spread } from './common.js';

const SIDE = 4097;
const terrainOf = (heights) =>
  createTerrain(
    buildLayer({ columns: SIDE, rows: SIDE }, (column, row) => heights[row * SIDE + column]),
    CELL_METERS,
  );
const raise = (x, z, radiusMeters) => ({
  brush: 'raise',
  x,
  z,
  radiusMeters,
  strength: (4 * LIFT_METERS) / radiusMeters,
  falloff: 1,
});

export function largeDab() {
  const heights = gridOf(SIDE, rollingHeight);
  const store = storeOn(terrainOf(heights));
  const grid = { side: SIDE, heights, normals: new Uint8Array(2 * SIDE * SIDE) };
  const cellsFromCentre = (round) => spread(round).map((share) => 1500 * share);
  return race(
    {
      ours(round) {
        const [east, north] = cellsFromCentre(round);
        sculpt(store, raise(east * CELL_METERS, -north * CELL_METERS, 512 * CELL_METERS));
      },
      bare: (round) => raiseBare(grid, ...cellsFromCentre(round).map((cells) => 2048 + cells), 512),
    },
    101,
    60,
  );
}

function sumOf(heights) {
  let sum = 0;
  for (let index = 0; index < heights.length; index++) sum += heights[index];
  return sum;
}

export function flyGrid(isRough) {
  const random = { seed: 1 };
  const heights = gridOf(SIDE, isRough ? () => 40 * nextRandom(random) : rollingHeight);
  const terrain = terrainOf(heights);
  const results = [];
  const whole = (model) => () =>
    (results[0] = refreshed(flyGridOf({ terrain, props: [], rules: { ...STOCK_RULES, model } })));
  return race({ sum: () => (results[1] = sumOf(heights)), article: whole('article'), engine: whole('engine') }, 7, 2);
}

async function bytesInUse() {
  // Array buffers are freed a moment after the collection that finds them.
  for (let pass = 0; pass < 3; pass++) await new Promise((resolve) => setTimeout(resolve, 50, globalThis.gc()));
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** What the process holds for a level with heights alone, for one with water and paint everywhere, and for its history. */
export async function memory() {
  const empty = await bytesInUse();
  let store = storeOn(createTerrain(buildLayer({ columns: SIDE, rows: SIDE }, rollingHeight), CELL_METERS));
  const bare = (await bytesInUse()) - empty;
  store = storeOn(
    applyDabs(
      store.getState().level.terrain,
      ['paint', 'water'].map((brush) => ({ ...raise(0, 0, 9000), brush, strength: 1, targetMeters: -20 })),
    ),
  );
  const full = (await bytesInUse()) - empty;
  for (let round = 0; round < 150; round++) sculpt(store, raise(...spread(round).map((share) => 3000 * share), 1024));
  return {
    bare,
    full,
    history: (await bytesInUse()) - empty - full,
    steps: store.getState().history.earlier.length,
    cap: MAX_HISTORY_BYTES,
  };
}

export { dabUnderLayers } from './layers.js';
export { walkingUnits } from './units.js';
export { editLuaScript } from './lua-edit.js';
export { tenMinutesOfRiding } from './riding.js';
export { testRideOfOneKilometer } from './test-ride.js';
export { stockPlanet, twentyOctaves } from './planet.js';
export { parseLargestLevel } from './bsl.js';
export { dabUnderMoves } from './moves.js';
export { dragRoadPoint } from './paths.js';
export { levelFileWithProps, moveOneProp } from './props.js';

export { listLargeGame } from './game-list.js';
