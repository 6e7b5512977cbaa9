import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three';
import { length } from '../common/maths';
import { valueNoise } from '../common/random';
import { broadNoise, middleNoise } from '../terrain/core';

const SIDE = 256;

/** One value for each of a pattern of uneven, straight-edged cells, like the faces of split rock. */
function chips(u: number, v: number, cells: number): number {
  let nearest = { distance: Infinity, value: 0 };
  for (let neighbour = 0; neighbour < 9; neighbour++) {
    const column = Math.floor(u * cells) + (neighbour % 3) - 1;
    const row = Math.floor(v * cells) + Math.floor(neighbour / 3) - 1;
    const distance = length(
      column + valueNoise(column, row, 1, cells) - u * cells,
      row + valueNoise(column, row, 2, cells) - v * cells,
    );
    if (distance < nearest.distance) nearest = { distance, value: valueNoise(column, row, 3, cells) };
  }
  return nearest.value;
}

/** Red is chips. Green, blue and alpha are smooth noise, from broad to a fine grain. */
const CHANNELS: readonly ((u: number, v: number) => number)[] = [
  (u, v) => chips(u, v, 7),
  broadNoise,
  middleNoise,
  (u, v) => valueNoise(96 * u, 96 * v, 30, 96),
];

/** Repeating noise: all the texture that ground, water and clouds have. */
export function createNoiseTexture(): DataTexture {
  const texels = new Uint8Array(SIDE * SIDE * 4).map((_, index) => {
    const texel = index >> 2;
    return 255 * CHANNELS[index % 4]!((texel % SIDE) / SIDE, Math.floor(texel / SIDE) / SIDE);
  });
  const texture = new DataTexture(texels, SIDE, SIDE);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}
