// Perlin's value and gradient noise. A cell's corners are worked out once for a run of points.
import { mix, signedShare, STEP_W, STEP_X, STEP_Y, STEP_Z, unitVector4 } from './octave';
import { splitIntoRuns } from './runs';
import type { Basis, Runs } from './workspace';

/** These bring each basis to BASIS_DEVIATION. */
const VALUE_SCALE = 0.99;
const GRADIENT_SCALE = 2.07;

const GRADIENTS = Float64Array.from(
  Array.from({ length: 256 }, (_, index) => unitVector4(index)).flat(),
  (value) => value * GRADIENT_SCALE,
);

const fade = (share: number): number => share * share * share * (share * (share * 6 - 15) + 10);

/** What each corner adds to its cell's key. */
const CORNER_STEPS = Int32Array.from(
  { length: 8 },
  (_, corner) => (corner & 1) * STEP_X + ((corner >> 1) & 1) * STEP_Y + (corner >> 2) * STEP_Z,
);

function loadGradients(key: number, w: number, corners: Float64Array): void {
  const gradients = GRADIENTS;
  const steps = CORNER_STEPS;
  const farShare = fade(w);
  const nearShare = 1 - farShare;
  for (let corner = 0; corner < 8; corner++) {
    const cornerKey = (key + steps[corner]!) | 0;
    const near = (mix(cornerKey) >>> 24) << 2;
    const far = (mix((cornerKey + STEP_W) | 0) >>> 24) << 2;
    const x = gradients[near]! * nearShare + gradients[far]! * farShare;
    const y = gradients[near + 1]! * nearShare + gradients[far + 1]! * farShare;
    const z = gradients[near + 2]! * nearShare + gradients[far + 2]! * farShare;
    const alongW = gradients[near + 3]! * w * nearShare + gradients[far + 3]! * (w - 1) * farShare;
    corners[4 * corner] = x;
    corners[4 * corner + 1] = y;
    corners[4 * corner + 2] = z;
    corners[4 * corner + 3] = alongW - x * (corner & 1) - y * ((corner >> 1) & 1) - z * (corner >> 2);
  }
}

function loadValues(key: number, w: number, corners: Float64Array): void {
  corners.fill(0);
  for (let corner = 0; corner < 8; corner++) {
    const near = signedShare(mix((key + CORNER_STEPS[corner]!) | 0));
    const far = signedShare(mix((key + CORNER_STEPS[corner]! + STEP_W) | 0));
    corners[4 * corner + 3] = VALUE_SCALE * (near + (far - near) * fade(w));
  }
}

/**
 * The hottest loop, so `fade` is inlined by hand: in a bundle it is a variable, which the engine checks at every call.
 */
// prettier-ignore
function blendCorners({ xs, ys, zs }: Runs, corners: Float64Array, start: number, end: number, out: Float64Array): void {
  // Odd corners are held as their difference from the even one before.
  const x0 = corners[0]!, y0 = corners[1]!, z0 = corners[2]!, c0 = corners[3]!;
  const x1 = corners[4]! - x0, y1 = corners[5]! - y0, z1 = corners[6]! - z0, c1 = corners[7]! - c0;
  const x2 = corners[8]!, y2 = corners[9]!, z2 = corners[10]!, c2 = corners[11]!;
  const x3 = corners[12]! - x2, y3 = corners[13]! - y2, z3 = corners[14]! - z2, c3 = corners[15]! - c2;
  const x4 = corners[16]!, y4 = corners[17]!, z4 = corners[18]!, c4 = corners[19]!;
  const x5 = corners[20]! - x4, y5 = corners[21]! - y4, z5 = corners[22]! - z4, c5 = corners[23]! - c4;
  const x6 = corners[24]!, y6 = corners[25]!, z6 = corners[26]!, c6 = corners[27]!;
  const x7 = corners[28]! - x6, y7 = corners[29]! - y6, z7 = corners[30]! - z6, c7 = corners[31]! - c6;
  for (let index = start; index < end; index++) {
    const x = xs[index]!, y = ys[index]!, z = zs[index]!;
    const alongX = x * x * x * (x * (x * 6 - 15) + 10), alongY = y * y * y * (y * (y * 6 - 15) + 10);
    const n0 = x0 * x + y0 * y + z0 * z + c0, n2 = x2 * x + y2 * y + z2 * z + c2;
    const n4 = x4 * x + y4 * y + z4 * z + c4, n6 = x6 * x + y6 * y + z6 * z + c6;
    const e0 = n0 + (x1 * x + y1 * y + z1 * z + c1) * alongX, e2 = n2 + (x3 * x + y3 * y + z3 * z + c3) * alongX;
    const e4 = n4 + (x5 * x + y5 * y + z5 * z + c5) * alongX, e6 = n6 + (x7 * x + y7 * y + z7 * z + c7) * alongX;
    const low = e0 + (e2 - e0) * alongY, high = e4 + (e6 - e4) * alongY;
    out[index] = low + (high - low) * z * z * z * (z * (z * 6 - 15) + 10);
  }
}

function latticeBasis(load: (key: number, w: number, corners: Float64Array) => void): Basis {
  return (octave, positions, count, out, { runs, corners }) => {
    const runCount = splitIntoRuns(octave, positions, count, runs);
    const w = octave.w - Math.floor(octave.w);
    for (let run = 0; run < runCount; run++) {
      load(runs.keys[run]!, w, corners);
      blendCorners(runs, corners, runs.starts[run]!, runs.starts[run + 1]!, out);
    }
  };
}

export const valueNoise = latticeBasis(loadValues);
export const gradientNoise = latticeBasis(loadGradients);
