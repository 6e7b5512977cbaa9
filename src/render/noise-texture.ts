import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three';
import { fractalNoise } from '../common/random';

const SIDE = 256;
/** Features a side and octaves, for each channel: from broad in red to a fine grain in alpha. */
const CHANNELS = [[4, 5], [8, 4], [24, 3], [96, 1]] as const; // prettier-ignore

/** Repeating noise: all the texture that ground, water and clouds have. */
export function createNoiseTexture(): DataTexture {
  const texels = new Uint8Array(SIDE * SIDE * 4).map((_, index) => {
    const [features, octaves] = CHANNELS[index % 4]!;
    const [x, y] = [(index >> 2) % SIDE, Math.floor((index >> 2) / SIDE)];
    return 255 * fractalNoise((x * features) / SIDE, (y * features) / SIDE, 10 * (index % 4), octaves, features);
  });
  const texture = new DataTexture(texels, SIDE, SIDE);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}
