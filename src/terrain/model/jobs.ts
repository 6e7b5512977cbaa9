import { defineJob, type Purpose } from '../../store';
import {
  erodeBand,
  generateTerrain,
  madeFor,
  reshapeTerrain,
  settleAllLakes,
  waterGroundOf,
  withLakeTiles,
  withSectorRisen,
  type Recipe,
  type Reshape,
  type Terrain,
} from '../core';

export const GENERATE_TERRAIN = defineJob({
  id: 'terrain.generate',
  run: ({ onProgress }, recipe: Recipe) => generateTerrain(recipe, onProgress),
});

export const RESHAPE_TERRAIN = defineJob({
  id: 'terrain.reshape',
  run: ({ onProgress }, terrain: Terrain, reshape: Reshape, purpose: Purpose) => {
    const reshaped = reshapeTerrain(terrain, reshape, onProgress);
    // A crop leaves every bank as it was, and the new edge holds the lakes that it cuts.
    const settled =
      reshape.kind === 'crop' ? reshaped : withLakeTiles(reshaped, settleAllLakes(waterGroundOf(reshaped)));
    return madeFor(settled, purpose);
  },
});

/** Only starts a worker and gives it the terrain, which it keeps for `ERODE_BAND`. */
export const KEEP_TERRAIN = defineJob<[Terrain], undefined>({
  id: 'terrain.keep',
  keepsFirstArgument: true,
  run: () => undefined,
});

export const ERODE_BAND = defineJob({
  id: 'terrain.erodeBand',
  keepsFirstArgument: true,
  run: (_context, ...args: Parameters<typeof erodeBand>) => erodeBand(...args),
  transfers: (rises) => [rises.buffer],
});

export const RAISE_SECTOR = defineJob({
  id: 'terrain.raiseSector',
  run: (_context, ...args: Parameters<typeof withSectorRisen>) => withSectorRisen(...args),
  transfers: ({ tiles }) => [...new Set(tiles.map(({ buffer }) => buffer))],
});
