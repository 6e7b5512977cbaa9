// Square, repeating pictures of one channel, and the means to draw on them.
import { length } from '../../../../common/maths';
import { cos, sin } from '../../../../common/portable-maths';
import { fractalNoise, nextRandom } from '../../../../common/random';

export const SIDE = 512;
const MASK = SIDE - 1;

/** Values around 0.5, row by row. */
export type Sheet = Float32Array;

export function blankSheet(value = 0.5): Sheet {
  return new Float32Array(SIDE * SIDE).fill(value);
}

/** A place off the sheet wraps around. */
export function texelAt(x: number, y: number): number {
  return (y & MASK) * SIDE + (x & MASK);
}

export function randomSource(seed: number): (min?: number, max?: number) => number {
  const state = { seed };
  return (min = 0, max = 1) => min + (max - min) * nextRandom(state);
}

/** Smooth noise with this many bumps a side. It is worked out at a quarter of the size, which is much quicker. */
export function noiseSheet(bumps: number, octaves: number, seed: number): Sheet {
  const step = 4;
  const side = SIDE / step;
  const coarse = new Float32Array((side + 1) ** 2).map((_, at) =>
    fractalNoise(
      (bumps * (at % (side + 1))) / side,
      (bumps * Math.floor(at / (side + 1))) / side,
      seed,
      octaves,
      bumps,
    ),
  );
  const sheet = blankSheet();
  for (let y = 0; y < SIDE; y++) {
    const down = (y % step) / step;
    for (let x = 0; x < SIDE; x++) {
      const across = (x % step) / step;
      const top = Math.floor(y / step) * (side + 1) + Math.floor(x / step);
      const bottom = top + side + 1;
      const above = coarse[top]! + (coarse[top + 1]! - coarse[top]!) * across;
      const below = coarse[bottom]! + (coarse[bottom + 1]! - coarse[bottom]!) * across;
      sheet[y * SIDE + x] = above + (below - above) * down;
    }
  }
  return sheet;
}

/** An ellipse, in texels. Its value runs from `tail` to `head` along its length. */
export interface Dab {
  readonly x: number;
  readonly y: number;
  readonly radians: number;
  readonly halfLength: number;
  readonly halfWidth: number;
  readonly tail: number;
  readonly head: number;
}

export function drawDab(sheet: Sheet, { x, y, radians, halfLength, halfWidth, tail, head }: Dab): void {
  const cosine = cos(radians);
  const sine = sin(radians);
  const reachX = length(cosine * halfLength, sine * halfWidth) + 0.5;
  const reachY = length(sine * halfLength, cosine * halfWidth) + 0.5;
  const narrowness = halfWidth / halfLength;
  const rise = (head - tail) / (2 * halfLength);
  const firstColumn = Math.ceil(x - reachX) | 0;
  const lastColumn = Math.floor(x + reachX) | 0;
  const lastRow = Math.floor(y + reachY) | 0;
  for (let row = Math.ceil(y - reachY) | 0; row <= lastRow; row++) {
    for (let column = firstColumn; column <= lastColumn; column++) {
      const along = (column - x) * cosine + (row - y) * sine;
      const across = (row - y) * cosine - (column - x) * sine;
      const cover = halfWidth + 0.5 - Math.sqrt(along * along * narrowness * narrowness + across * across);
      if (cover <= 0) continue;
      const texel = texelAt(column, row);
      sheet[texel]! += (cover < 1 ? cover : 1) * (tail + rise * (along + halfLength) - sheet[texel]!);
    }
  }
}

/** Shifts the mean to 0.5, so that a pattern leaves its material's colour as it is from far away. */
export function centred(sheet: Sheet): Sheet {
  let sum = 0;
  for (let texel = 0; texel < sheet.length; texel++) sum += sheet[texel]!;
  const shift = 0.5 - sum / sheet.length;
  for (let texel = 0; texel < sheet.length; texel++) sheet[texel]! += shift;
  return sheet;
}
