import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three';
import { valueNoise } from '../common/random';
import { broadNoise, middleNoise } from '../terrain/core';
import { scatteredPoints } from './scattered-points';

const SIDE = 256;
const CHIP_CELLS = 7;
const GRAIN_CELLS = 96;

/**
 * Repeating noise for the ground, the water and the clouds. Red has one value for each of a pattern of straight-edged
 * chips, like the faces of split rock. Green, blue and alpha are smooth noise, from broad to a fine grain.
 */
export function createNoiseTexture(): DataTexture {
  const chipAt = scatteredPoints(CHIP_CELLS, 1);
  const texels = new Uint8Array(4 * SIDE * SIDE);
  for (let texel = 0; texel < SIDE * SIDE; texel++) {
    const u = (texel % SIDE) / SIDE;
    const v = Math.floor(texel / SIDE) / SIDE;
    const { column, row } = chipAt(u, v);
    texels[4 * texel] = 255 * valueNoise(column, row, 3, CHIP_CELLS);
    texels[4 * texel + 1] = 255 * broadNoise(u, v);
    texels[4 * texel + 2] = 255 * middleNoise(u, v);
    texels[4 * texel + 3] = 255 * valueNoise(GRAIN_CELLS * u, GRAIN_CELLS * v, 30, GRAIN_CELLS);
  }
  const texture = new DataTexture(texels, SIDE, SIDE);
  texture.wrapS = RepeatWrapping;
  texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}
