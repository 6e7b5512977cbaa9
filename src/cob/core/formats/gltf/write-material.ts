import { lerp } from '../../../../common/maths';
import { writePng } from '../../../../common/png';
import { texelAt } from '../pictures/rgba';
import type { Skin } from '../skin';

const GLOW = 0;
const GLOSS = 1;
const OPACITY = 3;
const CUT_BELOW = 128;

/** The skin as a glTF material. `addTexture` stores a PNG and returns its index. */
export function materialOf(
  { colour, extra }: Skin,
  teamColour: readonly number[],
  addTexture: (png: Uint8Array) => number,
): object {
  const width = Math.max(colour.width, extra.width);
  const height = Math.max(colour.height, extra.height);

  /** Both of glTF's and the skin's pictures start at v = 0, so no row moves. */
  function texture(channels: number, sample: (channel: number, colourAt: number, extraAt: number) => number): object {
    const data = new Uint8Array(channels * width * height);
    for (let row = 0, to = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const colourAt = texelAt(colour, (column + 0.5) / width, (row + 0.5) / height);
        const extraAt = texelAt(extra, (column + 0.5) / width, (row + 0.5) / height);
        for (let channel = 0; channel < channels; channel++)
          data[to++] = Math.round(sample(channel, colourAt, extraAt));
      }
    }
    return { index: addTexture(writePng({ width, height, channels, data })) };
  }
  function isAnywhere(channel: number, test: (value: number) => boolean): boolean {
    for (let at = channel; at < extra.data.length; at += 4) if (test(extra.data[at]!)) return true;
    return false;
  }
  const painted = (channel: number, at: number): number =>
    lerp(colour.data[at + channel]!, teamColour[channel]!, colour.data[at + 3]! / 255);

  const isCut = isAnywhere(OPACITY, (value) => value < CUT_BELOW);
  return {
    name: 'Skin',
    pbrMetallicRoughness: {
      metallicFactor: 0,
      baseColorTexture: texture(isCut ? 4 : 3, (channel, colourAt, extraAt) =>
        channel === OPACITY ? extra.data[extraAt + OPACITY]! : painted(channel, colourAt),
      ),
      ...(isAnywhere(GLOSS, (value) => value > 0) && {
        metallicRoughnessTexture: texture(1, (_channel, _colourAt, extraAt) => 255 - extra.data[extraAt + GLOSS]!),
      }),
    },
    ...(isAnywhere(GLOW, (value) => value > 0) && {
      emissiveFactor: [1, 1, 1],
      emissiveTexture: texture(3, (channel, at, extraAt) => (painted(channel, at) * extra.data[extraAt + GLOW]!) / 255),
    }),
    ...(isCut && { alphaMode: 'MASK' }),
  };
}
