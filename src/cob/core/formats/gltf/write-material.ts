import type { Document, Material, Texture } from '@gltf-transform/core';
import { lerp } from '../../../../common/maths';
import { writePng } from '../../../../common/png';
import { texelAt } from '../pictures/rgba';
import type { Skin } from '../skin';

// The channels of a skin's second picture.
const GLOW = 0;
const GLOSS = 1;
const OPACITY = 3;
const ALPHA_CUTOFF = 128;

/** The skin as a glTF material, with the team's colour painted in. */
export function materialOf(gltf: Document, { colour, extra }: Skin, teamColour: readonly number[]): Material {
  const width = Math.max(colour.width, extra.width);
  const height = Math.max(colour.height, extra.height);

  /** The first row is at v = 0 both in glTF and in a skin, so the picture is not flipped. */
  function texture(channels: number, sample: (channel: number, colourAt: number, extraAt: number) => number): Texture {
    const data = new Uint8Array(channels * width * height);
    for (let row = 0, to = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const colourAt = texelAt(colour, (column + 0.5) / width, (row + 0.5) / height);
        const extraAt = texelAt(extra, (column + 0.5) / width, (row + 0.5) / height);
        for (let channel = 0; channel < channels; channel++)
          data[to++] = Math.round(sample(channel, colourAt, extraAt));
      }
    }
    return gltf.createTexture().setMimeType('image/png').setImage(writePng({ width, height, channels, data }));
  }
  function someTexel(channel: number, test: (value: number) => boolean): boolean {
    for (let at = channel; at < extra.data.length; at += 4) if (test(extra.data[at]!)) return true;
    return false;
  }
  const painted = (channel: number, at: number): number =>
    lerp(colour.data[at + channel]!, teamColour[channel]!, colour.data[at + 3]! / 255);

  const hasCutOut = someTexel(OPACITY, (value) => value < ALPHA_CUTOFF);
  const baseColour = texture(hasCutOut ? 4 : 3, (channel, colourAt, extraAt) =>
    channel === OPACITY ? extra.data[extraAt + OPACITY]! : painted(channel, colourAt),
  );
  const material = gltf
    .createMaterial('Skin')
    .setMetallicFactor(0)
    .setBaseColorTexture(baseColour)
    .setAlphaMode(hasCutOut ? 'MASK' : 'OPAQUE');
  if (someTexel(GLOSS, (value) => value > 0)) {
    const roughness = texture(1, (_channel, _colourAt, extraAt) => 255 - extra.data[extraAt + GLOSS]!);
    material.setMetallicRoughnessTexture(roughness);
  }
  if (someTexel(GLOW, (value) => value > 0)) {
    const glow = texture(
      3,
      (channel, colourAt, extraAt) => (painted(channel, colourAt) * extra.data[extraAt + GLOW]!) / 255,
    );
    material.setEmissiveFactor([1, 1, 1]).setEmissiveTexture(glow);
  }
  return material;
}
