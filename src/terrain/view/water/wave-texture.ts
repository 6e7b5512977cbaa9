import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three';
import { clamp, length } from '../../../common/maths';
import { fractalNoise, valueNoise } from '../../../common/random';
import { scatteredPoints } from '../../../render/scattered-points';

const SIDE = 128;
const WAVE_COUNT = 28;
const FOAM_CELLS = 9;

/** Each fits the texture a whole number of times, and runs within about 50° of the wind, which blows along v. */
const WAVES = Array.from({ length: WAVE_COUNT }, (_, index) => {
  const cycles = 3 * 5 ** (index / WAVE_COUNT);
  const radians = 1.8 * (valueNoise(index, 0, 1, WAVE_COUNT) - 0.5);
  return {
    cyclesAcross: Math.round(cycles * Math.sin(radians)),
    cyclesAlong: Math.round(cycles * Math.cos(radians)),
    phase: valueNoise(index, 0, 2, WAVE_COUNT),
  };
});

/** Mostly between −1 and 1. */
function slopeAt(u: number, v: number): [across: number, along: number] {
  let across = 0;
  let along = 0;
  for (const { cyclesAcross, cyclesAlong, phase } of WAVES) {
    const rise = Math.cos(2 * Math.PI * (cyclesAcross * u + cyclesAlong * v + phase));
    const scale = rise / length(cyclesAcross, cyclesAlong) / Math.sqrt(3 * WAVE_COUNT);
    across += scale * cyclesAcross;
    along += scale * cyclesAlong;
  }
  return [across, along];
}

/** It repeats. Red and green are the slope of ripples, blue is the lace of foam, and alpha is smooth noise. */
export function createWaveTexture(): DataTexture {
  const bubbleAt = scatteredPoints(FOAM_CELLS, 3);
  const texels = new Uint8Array(4 * SIDE * SIDE);
  for (let texel = 0; texel < SIDE * SIDE; texel++) {
    const u = (texel % SIDE) / SIDE;
    const v = Math.floor(texel / SIDE) / SIDE;
    const [across, along] = slopeAt(u, v);
    // A net: 0 in the middle of each bubble, and near 1 where bubbles meet.
    const lace = 1.15 * bubbleAt(u, v).distanceCells;
    const shares = [0.5 + 0.5 * across, 0.5 + 0.5 * along, lace, fractalNoise(4 * u, 4 * v, 5, 3, 4)];
    texels.set(
      shares.map((share) => Math.round(255 * clamp(share, 0, 1))),
      4 * texel,
    );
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
