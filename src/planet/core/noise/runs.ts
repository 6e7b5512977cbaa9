// Neighbouring points share a cell. A batch is split into runs that do, so a basis prepares each cell once for a whole run.
import { STEP_W, STEP_X, STEP_Y, STEP_Z, type Octave, type Channels } from './octave';
import type { Runs } from './workspace';

/** Fills `runs`, and returns how many there are. */
// prettier-ignore
export function splitIntoRuns({ transform: m, w, seed }: Octave, positions: Channels, count: number, runs: Runs): number {
  const xx = m[0]!, xy = m[1]!, xz = m[2]!, x0 = m[3]!;
  const yx = m[4]!, yy = m[5]!, yz = m[6]!, y0 = m[7]!;
  const zx = m[8]!, zy = m[9]!, zz = m[10]!, z0 = m[11]!;
  const { xs: withinX, ys: withinY, zs: withinZ, keys, starts } = runs;
  const xs = positions[0], ys = positions[1], zs = positions[2];
  const stepX = STEP_X | 0, stepY = STEP_Y | 0, stepZ = STEP_Z | 0, slice = (seed + Math.imul(Math.floor(w), STEP_W)) | 0;
  let runCount = 0;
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
    lastKey = key;
    keys[runCount] = key;
    starts[runCount] = index;
    runCount++;
  }
  starts[runCount] = count;
  return runCount;
}
