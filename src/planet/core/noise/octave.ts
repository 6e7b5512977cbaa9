// One scale of noise. The bases are four-dimensional, but a batch lies in one slice of the fourth dimension, so each
// folds that dimension away once per cell and then costs what three do.

/** Three arrays of one length: the x, y and z of positions, or the red, green and blue of colours. */
export type Channels = readonly [Float64Array, Float64Array, Float64Array];

/** Points are evaluated this many at a time, so that a graph's buffers stay in the processor's cache. */
export const BATCH_POINTS = 512;

export function createChannels(): Channels {
  return [new Float64Array(BATCH_POINTS), new Float64Array(BATCH_POINTS), new Float64Array(BATCH_POINTS)];
}

export interface Octave {
  /** Three rows of four: turns metres into cells. */
  readonly transform: Float64Array;
  /** The fourth coordinate, in cells. */
  readonly w: number;
  readonly seed: number;
}

/** The standard deviation that every basis is scaled to. */
export const BASIS_DEVIATION = 0.35;

/** A cell's hash is `mix` of its seed plus each coordinate times one of these. */
export const STEP_X = 0x27d4eb2d;
export const STEP_Y = 0x165667b1;
export const STEP_Z = 0x2545f491;
export const STEP_W = 0x3c6ef35f;

export function mix(key: number): number {
  let bits = Math.imul(key ^ (key >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return bits ^ (bits >>> 15);
}

export const combineSeeds = (a: number, b: number): number => mix(mix(a + 0x51ed270b) + b);

/** From −1 to 1. */
export const signedShare = (hash: number): number => hash / 0x80000000;

/** A point on the unit sphere in four dimensions, with none more likely than another. */
export function unitVector4(seed: number): [number, number, number, number] {
  for (let attempt = 0; ; attempt += 4) {
    const [a = 0, b = 0, c = 0, d = 0] = [0, 1, 2, 3].map((axis) => signedShare(combineSeeds(seed, attempt + axis)));
    const size = Math.sqrt(a * a + b * b + c * c + d * d);
    if (size > 0.1 && size <= 1) return [a / size, b / size, c / size, d / size];
  }
}

/** Each octave is turned and shifted at random, so that no lattice lines up with another or with the poles. */
export function createOctave(seed: number, featureMeters: number, fourthMeters: number): Octave {
  const [a, b, c, d] = unitVector4(seed);
  const shift = (axis: number): number => signedShare(combineSeeds(seed, -1 - axis));
  const rows = [
    [1 - 2 * (c * c + d * d), 2 * (b * c - a * d), 2 * (b * d + a * c)],
    [2 * (b * c + a * d), 1 - 2 * (b * b + d * d), 2 * (c * d - a * b)],
    [2 * (b * d - a * c), 2 * (c * d + a * b), 1 - 2 * (b * b + c * c)],
  ];
  const transform = rows.flatMap((row, axis) => [...row.map((value) => value / featureMeters), shift(axis)]);
  return { transform: Float64Array.from(transform), w: fourthMeters / featureMeters + shift(3), seed };
}
