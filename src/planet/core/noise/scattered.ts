// Voronoi and sparse convolution (Lewis, 1989). Both come from impulses scattered in the cells, each with a reach of
// one cell. A cell's impulses are cached, since the 27 cells around it all need them.
import { BASIS_DEVIATION, mix, STEP_W, STEP_X, STEP_Y, STEP_Z } from './octave';
import { splitIntoRuns } from './runs';
import type { Basis, ImpulseCache, Runs } from './workspace';

const IMPULSES_PER_CELL = 2;
/** The kernel is (1 − r²)³, whose square integrates to π²/56 in four dimensions. Weights are ±1. */
const SPARSE_SCALE = BASIS_DEVIATION / Math.sqrt((IMPULSES_PER_CELL * Math.PI * Math.PI) / 56);
/** The mean distance to the nearest impulse, and what brings the rest to BASIS_DEVIATION. */
const VORONOI_MEAN = 0.584;
const VORONOI_SCALE = 2.3;

const SLOT_BITS = 11;
const SLOT_NUMBERS = 5 * 2 * IMPULSES_PER_CELL;

function createImpulseCache(): ImpulseCache {
  return {
    slots: new Float32Array(SLOT_NUMBERS << SLOT_BITS),
    slotKeys: new Int32Array(1 << SLOT_BITS),
    slotSlices: new Float64Array(1 << SLOT_BITS).fill(NaN),
    near: new Float64Array(5 * 27 * 2 * IMPULSES_PER_CELL),
    box: new Float64Array(6),
  };
}

/**
 * Along w the impulses of a cell lie in lanes, each one cell apart and shifted at random. So exactly two of each lane
 * reach any slice, and every loop over them has the same length.
 */
function fillSlot(cache: ImpulseCache, slot: number, key: number, w: number, lanes: number): void {
  const { slots, slotKeys, slotSlices } = cache;
  const withinW = w - Math.floor(w);
  const column = (key - Math.imul(Math.floor(w), STEP_W)) | 0;
  for (let lane = 0, at = slot * SLOT_NUMBERS, laneHash = column; lane < lanes; lane++) {
    laneHash = mix(laneHash);
    const shift = ((laneHash >>> 24) + 0.5) / 256;
    const first = Math.floor(withinW - shift);
    for (let stepW = first; stepW < first + 2; stepW++, at += 5) {
      const hash = mix((key + laneHash + Math.imul(stepW, STEP_W)) | 0);
      const gapW = stepW + shift - withinW;
      slots[at] = ((hash & 1023) + 0.5) / 1024;
      slots[at + 1] = (((hash >>> 10) & 1023) + 0.5) / 1024;
      slots[at + 2] = (((hash >>> 20) & 1023) + 0.5) / 1024;
      slots[at + 3] = 1 - gapW * gapW;
      slots[at + 4] = (hash >> 31) | 1;
    }
  }
  slotKeys[slot] = key + lanes;
  slotSlices[slot] = w;
}

/** Fits the box around a run's points along one axis. */
function fitBox(box: Float64Array, values: Float64Array, axis: number, start: number, end: number): void {
  let min = values[start]!;
  let max = min;
  for (let index = start + 1; index < end; index++) {
    if (values[index]! < min) min = values[index]!;
    if (values[index]! > max) max = values[index]!;
  }
  box[axis] = (min + max) / 2;
  box[axis + 3] = (max - min) / 2;
}

/**
 * Lists the impulses that can reach the run's box, and returns where the list ends. Here and below, v + |v| is twice v
 * or 0, whichever is more, without a branch that the processor would often mispredict.
 */
// prettier-ignore
function gatherImpulses(cache: ImpulseCache, key: number, w: number, lanes: number): number {
  const { slots, slotKeys, slotSlices, near, box } = cache;
  const midX = box[0]!, midY = box[1]!, midZ = box[2]!, halfX = box[3]!, halfY = box[4]!, halfZ = box[5]!;
  // A bundle makes a module's constants variables, so this hot function takes them into locals.
  const slotNumbers = SLOT_NUMBERS | 0, slotShift = 32 - SLOT_BITS;
  let end = 0;
  for (let stepZ = -1; stepZ <= 1; stepZ++) {
    for (let stepY = -1; stepY <= 1; stepY++) {
      const row = (key + Math.imul(stepY, STEP_Y) + Math.imul(stepZ, STEP_Z)) | 0;
      const toY = stepY === 0 ? 0 : 0.5 - stepY * (midY - 0.5) - halfY;
      const toZ = stepZ === 0 ? 0 : 0.5 - stepZ * (midZ - 0.5) - halfZ;
      for (let stepX = -1; stepX <= 1; stepX++) {
        const toX = stepX === 0 ? 0 : 0.5 - stepX * (midX - 0.5) - halfX;
        if (toX * toX + toY * toY + toZ * toZ >= 1) continue;
        const cell = (row + Math.imul(stepX, STEP_X)) | 0;
        const slot = Math.imul(cell, 0x9e3779b1) >>> slotShift;
        if (slotKeys[slot] !== ((cell + lanes) | 0) || slotSlices[slot] !== w) fillSlot(cache, slot, cell, w, lanes);
        for (let at = slot * slotNumbers, last = at + 10 * lanes; at < last; at += 5) {
          const x = stepX + slots[at]!, y = stepY + slots[at + 1]!, z = stepZ + slots[at + 2]!, reach = slots[at + 3]!;
          const outX = Math.abs(x - midX) - halfX, outY = Math.abs(y - midY) - halfY, outZ = Math.abs(z - midZ) - halfZ;
          const gapX = outX + Math.abs(outX), gapY = outY + Math.abs(outY), gapZ = outZ + Math.abs(outZ);
          if (gapX * gapX + gapY * gapY + gapZ * gapZ >= 4 * reach) continue;
          near[end] = x;
          near[end + 1] = y;
          near[end + 2] = z;
          near[end + 3] = reach;
          near[end + 4] = slots[at + 4]!;
          end += 5;
        }
      }
    }
  }
  return end;
}

/** Voronoi's distance stops at one cell, past which a nearer impulse might lie outside the cells that were searched. */
// prettier-ignore
function applyImpulses(
  isVoronoi: boolean, { xs, ys, zs }: Runs, near: Float64Array, nearEnd: number,
  start: number, end: number, out: Float64Array,
): void {
  for (let index = start; index < end; index++) {
    const x = xs[index]!, y = ys[index]!, z = zs[index]!;
    let result = 0;
    for (let at = 0; at < nearEnd; at += 5) {
      const dx = near[at]! - x, dy = near[at + 1]! - y, dz = near[at + 2]! - z;
      const room = near[at + 3]! - dx * dx - dy * dy - dz * dz;
      if (!isVoronoi) result += near[at + 4]! * (room + Math.abs(room)) * room * room;
      else if (!(room <= result)) result = room;
    }
    out[index] = isVoronoi ? (Math.sqrt(1 - result) - VORONOI_MEAN) * VORONOI_SCALE : (result / 2) * SPARSE_SCALE;
  }
}

function scatteredBasis(isVoronoi: boolean): Basis {
  const lanes = isVoronoi ? 1 : IMPULSES_PER_CELL;
  return (octave, positions, count, out, workspace) => {
    workspace.impulses ??= createImpulseCache();
    const { runs, impulses } = workspace;
    const runCount = splitIntoRuns(octave, positions, count, runs);
    const { keys, starts, xs, ys, zs } = runs;
    for (let run = 0; run < runCount; run++) {
      const start = starts[run]!;
      const end = starts[run + 1]!;
      fitBox(impulses.box, xs, 0, start, end);
      fitBox(impulses.box, ys, 1, start, end);
      fitBox(impulses.box, zs, 2, start, end);
      const nearEnd = gatherImpulses(impulses, keys[run]!, octave.w, lanes);
      applyImpulses(isVoronoi, runs, impulses.near, nearEnd, start, end, out);
    }
  };
}

export const voronoiNoise = scatteredBasis(true);
export const sparseNoise = scatteredBasis(false);
