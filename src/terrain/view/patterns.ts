import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three';
import { PATTERN_SIDE, patternLayers } from '../core';

/** The layers of `patternMap`, and what their channels hold. */
export const PATTERN_LAYERS_GLSL = /* glsl */ `
  // Turf, soil, ripples and cobbles.
  const float FINE_LAYER = 0.0;
  // Clumps, gravel, smooth noise and flowers.
  const float SCATTER_LAYER = 1.0;
  // Tilt to the right, tilt upward, lightness and openness.
  const float ROCK_LAYER = 2.0;
`;

/** A repeating, filtered array of square RGBA pictures. */
export function createRepeatingArray(texels: Uint8Array, side: number): DataArrayTexture {
  const texture = new DataArrayTexture(texels, side, side, texels.length / (4 * side * side));
  texture.setValues({
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
  });
  texture.needsUpdate = true;
  return texture;
}

export function createPatternTexture(): DataArrayTexture {
  const layers = patternLayers();
  const texels = new Uint8ClampedArray(4 * PATTERN_SIDE * PATTERN_SIDE * layers.length);
  for (const [layer, sheets] of layers.entries()) {
    for (const [channel, sheet] of sheets.entries()) {
      const first = 4 * layer * sheet.length + channel;
      for (let texel = 0; texel < sheet.length; texel++) texels[first + 4 * texel] = 255 * sheet[texel]!;
    }
  }
  return createRepeatingArray(new Uint8Array(texels.buffer), PATTERN_SIDE);
}
