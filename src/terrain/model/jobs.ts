import { defineJob, type Purpose } from '../../store';
import {
  erodeMap,
  generateTerrain,
  madeFor,
  reshapeTerrain,
  settleAllLakes,
  waterGroundOf,
  withLakeTiles,
  type Erosion,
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

export const ERODE_TERRAIN = defineJob({
  id: 'terrain.erode',
  run: ({ onProgress }, terrain: Terrain, erosion: Erosion) => erodeMap(terrain, erosion, onProgress),
});
