// Reads the user's own texture as the GPU does: repeated, and averaged over the size of a pixel.
import { clamp, type Place } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { linearOf, type Rgb } from './linear-colour';
import { TEXTURE_SIDE, type GroundTexture } from './material';

/** Linear red, green and blue at half the side. `valueAt` reads the larger picture. */
function halved(side: number, valueAt: (texel: number, channel: number) => number): Float32Array {
  const half = side / 2;
  return new Float32Array(3 * half * half).map((_, at) => {
    const channel = at % 3;
    const texel = (at - channel) / 3;
    const top = 2 * (Math.floor(texel / half) * side + (texel % half));
    const bottom = top + side;
    return (
      (valueAt(top, channel) + valueAt(top + 1, channel) + valueAt(bottom, channel) + valueAt(bottom + 1, channel)) / 4
    );
  });
}

/** From half the texture's side down to one texel. */
const mipmapsOf = memoByIdentity((pixels: Uint8Array): Float32Array[] => {
  const levels = [halved(TEXTURE_SIDE, (texel, channel) => linearOf(pixels[4 * texel + channel]!))];
  for (let side = TEXTURE_SIDE / 2; side > 1; side /= 2) {
    const larger = levels.at(-1)!;
    levels.push(halved(side, (texel, channel) => larger[3 * texel + channel]!));
  }
  return levels;
});

/** The picture's top is to the north, and its top left corner at the level's centre. */
export function textureColourAt(texture: GroundTexture, { x, z }: Place, pixelMeters: number): Rgb {
  const { pixels, widthMeters, aspect } = texture;
  const levels = mipmapsOf(pixels);
  const level = clamp(Math.round(Math.log2((pixelMeters * TEXTURE_SIDE) / widthMeters)) - 1, 0, levels.length - 1);
  const side = TEXTURE_SIDE >> (level + 1);
  const wrapped = (copies: number): number => Math.floor(copies * side) & (side - 1);
  const at = 3 * (wrapped(z / (widthMeters * aspect)) * side + wrapped(x / widthMeters));
  const values = levels[level]!;
  return [values[at]!, values[at + 1]!, values[at + 2]!];
}

export function meanColourOf(texture: GroundTexture): Rgb {
  return textureColourAt(texture, { x: 0, z: 0 }, Infinity);
}
