import { defineJob } from '../../store';
import {
  erodeMap,
  generateTerrain,
  reshapeTerrain,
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
  run: ({ onProgress }, terrain: Terrain, reshape: Reshape) => reshapeTerrain(terrain, reshape, onProgress),
});

export const ERODE_TERRAIN = defineJob({
  id: 'terrain.erode',
  run: ({ onProgress }, terrain: Terrain, erosion: Erosion) => erodeMap(terrain, erosion, onProgress),
});
