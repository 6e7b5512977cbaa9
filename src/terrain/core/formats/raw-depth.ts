// How many bits a height has in a file that is nothing but heights.
import type { BitDepth } from './format';

const LANES = [0, 1, 2, 3];
const MAX_SAMPLES = 20_000;

/** For the bytes at each place within a group of four: how much they differ from the byte `distance` further on. */
function stepsByLane(bytes: Uint8Array, distance: number): number[] {
  const stride = 4 * (1 + 2 * Math.floor(bytes.length / (8 * MAX_SAMPLES)));
  return LANES.map((lane) => {
    let sum = 0;
    for (let at = 0; at + 8 <= bytes.length; at += stride)
      sum += Math.abs(bytes[at + lane + distance]! - bytes[at + lane]!);
    return sum;
  });
}

/**
 * Land is smooth, so the highest byte of a height is much like that of the next height, and unlike the bytes between.
 * Undefined for a flat file, which shows nothing.
 */
export function depthByContent(bytes: Uint8Array): BitDepth | undefined {
  const toNext = stepsByLane(bytes, 1);
  const meanStep = toNext.reduce((sum, step) => sum + step) / LANES.length;
  if (meanStep === 0) return undefined;
  // Heights that were widened from 8 bits to 16 have each byte twice.
  const isDoubled = toNext[0] === 0 && toNext[2] === 0;
  const [atTwo = 0, atFour = 0] = [2, 4].map((distance) => Math.min(...stepsByLane(bytes, distance)));
  if (isDoubled || atTwo < meanStep / 2) return 16;
  return atFour < meanStep / 2 ? 32 : 8;
}

/** `fits` says whether that many heights make the size that is known, or else a square. 16 bits is by far the usual. */
export function guessDepth(bytes: Uint8Array, fits: (count: number) => boolean): BitDepth {
  if (fits(bytes.length / 2)) return 16;
  return depthByContent(bytes) ?? (fits(bytes.length) ? 8 : 16);
}
