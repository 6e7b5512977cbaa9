// Neighbouring points share a cell. A batch is split into runs that do, so a basis prepares each cell once for a whole run.
import { BATCH_POINTS, STEP_W, STEP_X, STEP_Y, STEP_Z, type Octave, type Triple } from './octave';

export const RUNS = {
  /** Where each point lies within its cell, from 0 up to 1. */
  xs: new Float64Array(BATCH_POINTS),
  ys: new Float64Array(BATCH_POINTS),
  zs: new Float64Array(BATCH_POINTS),
  keys: new Int32Array(BATCH_POINTS),
  /** Run n holds the points from starts[n] up to starts[n + 1]. */
  starts: new Int32Array(BATCH_POINTS + 1),
} as const;

/** Fills RUNS, and returns how many there are. */
// prettier-ignore
export function splitIntoRuns({ transform: m, w, seed }: Octave, positions: Triple, count: number): number {
  const xx = m[0]!, xy = m[1]!, xz = m[2]!, x0 = m[3]!;
  const yx = m[4]!, yy = m[5]!, yz = m[6]!, y0 = m[7]!;
  const zx = m[8]!, zy = m[9]!, zz = m[10]!, z0 = m[11]!;
  const { xs: withinX, ys: withinY, zs: withinZ, keys, starts } = RUNS;
  const xs = positions[0], ys = positions[1], zs = positions[2];
  const stepX = STEP_X | 0, stepY = STEP_Y | 0, stepZ = STEP_Z | 0, slice = (seed + Math.imul(Math.floor(w), STEP_W)) | 0;
  let runs = 0;
  for (let index = 0, lastKey = 0; index < count; index++) {
    const px = xs[index]!, py = ys[index]!, pz = zs[index]!;
    const x = xx * px + xy * py + xz * pz + x0, cellX = Math.floor(x);
    const y = yx * px + yy * py + yz * pz + y0, cellY = Math.floor(y);
    const z = zx * px + zy * py + zz * pz + z0, cellZ = Math.floor(z);
    const key = (slice + Math.imul(cellX, stepX) + Math.imul(cellY, stepY) + Math.imul(cellZ, stepZ)) | 0;
    withinX[index] = x - cellX;
    withinY[index] = y - cellY;
    withinZ[index] = z - cellZ;
    if (key === lastKey && index > 0) continue;
    keys[runs] = lastKey = key;
    starts[runs++] = index;
  }
  starts[runs] = count;
  return runs;
}
