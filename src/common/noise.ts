// Gradient noise for landforms: it shows no lattice, and is quick enough for sixteen million vertices.
import { cos, sin } from './portable-maths';

const GRADIENTS_X = Float64Array.from({ length: 64 }, (_, index) => cos(((index + 0.5) * Math.PI) / 32));
const GRADIENTS_Y = Float64Array.from({ length: 64 }, (_, index) => sin(((index + 0.5) * Math.PI) / 32));

function dotWithGradient(hash: number, x: number, y: number): number {
  const mixed = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  const direction = Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39) >>> 26;
  return GRADIENTS_X[direction]! * x + GRADIENTS_Y[direction]! * y;
}

/** From −1 to 1, with features one unit wide. */
function gradientNoise(x: number, y: number, seed: number): number {
  const west = Math.floor(x);
  const south = Math.floor(y);
  const across = x - west;
  const up = y - south;
  const column = (Math.imul(west, 0x27d4eb2d) + Math.imul(seed, 0x9e3779b9)) | 0;
  const nextColumn = (column + 0x27d4eb2d) | 0;
  const row = Math.imul(south, 0x165667b1);
  const nextRow = (row + 0x165667b1) | 0;
  const easedAcross = across * across * across * (across * (across * 6 - 15) + 10);
  const southWest = dotWithGradient(column ^ row, across, up);
  const northWest = dotWithGradient(column ^ nextRow, across, up - 1);
  const below = southWest + (dotWithGradient(nextColumn ^ row, across - 1, up) - southWest) * easedAcross;
  const above = northWest + (dotWithGradient(nextColumn ^ nextRow, across - 1, up - 1) - northWest) * easedAcross;
  return Math.SQRT2 * (below + (above - below) * up * up * up * (up * (up * 6 - 15) + 10));
}

/** Fractal noise, from about −1 to 1. Each octave is rotated, half as wide and about half as strong as the last. */
export function fractalGradientNoise(x: number, y: number, seed: number, octaves: number): number {
  let sum = 0;
  for (let octave = 0, u = x + 0.37, v = y + 0.71, weight = 0.75; octave < octaves; octave++, weight *= 0.48) {
    sum += weight * gradientNoise(u, v, seed * 31 + octave);
    const rotatedU = 1.6 * u + 1.2 * v;
    v = 1.6 * v - 1.2 * u;
    u = rotatedU;
  }
  return sum;
}

/** Sharp crests, and hollows that stay smooth. About 0 to 1. */
export function ridgedNoise(x: number, y: number, seed: number, octaves: number): number {
  let sum = 0;
  for (let octave = 0, u = x + 0.37, v = y + 0.71, weight = 0.55; octave < octaves; octave++) {
    const crest = 1 - Math.abs(gradientNoise(u, v, seed * 37 + octave));
    sum += weight * crest * crest;
    weight *= 0.2 + 0.28 * crest;
    const rotatedU = 1.6 * u + 1.2 * v;
    v = 1.6 * v - 1.2 * u;
    u = rotatedU;
  }
  return sum;
}
