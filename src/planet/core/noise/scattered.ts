// Voronoi and sparse convolution (Lewis, 1989): both are sums over points scattered in the cells, with a reach of one
// cell. The points that can reach the current cell are kept until a position leaves it.
import { BASIS_DEVIATION, cellKey, mix, STEP_W, STEP_X, STEP_Y, STEP_Z, type Basis } from './octave';

const IMPULSES_PER_CELL = 2;
/** The kernel is (1 − r²)³, whose square integrates to π²/56 in four dimensions. Weights are ±1. */
const SPARSE_SCALE = BASIS_DEVIATION / Math.sqrt((IMPULSES_PER_CELL * Math.PI * Math.PI) / 56);
/** The mean distance to the nearest point, and what brings the rest to BASIS_DEVIATION. */
const [VORONOI_MEAN, VORONOI_SCALE] = [0.589, 2.23];

/** Five numbers a point: x, y and z from the cell's origin, 1 less its distance squared along w, and its weight. */
const points = new Float64Array(5 * 81 * IMPULSES_PER_CELL);

const byteShare = (hash: number, shift: number): number => (((hash >>> shift) & 255) + 0.5) / 256;

/** Lists the points of the 81 cells around that can reach this one. Returns where the list ends. */
function gather(key: number, w: number, perCell: number): number {
  let end = 0;
  for (let stepZ = -1; stepZ <= 1; stepZ++) {
    for (let stepY = -1; stepY <= 1; stepY++) {
      for (let stepX = -1; stepX <= 1; stepX++) {
        const column = (key + Math.imul(stepX, STEP_X) + Math.imul(stepY, STEP_Y) + Math.imul(stepZ, STEP_Z)) | 0;
        // How far a point lies outside the current cell is linear in its place within its own.
        const [backX, backY, backZ] = [stepX >>> 31, stepY >>> 31, stepZ >>> 31];
        for (let stepW = -1; stepW <= 1; stepW++) {
          let hash = (column + Math.imul(stepW, STEP_W)) | 0;
          for (let point = 0; point < perCell; point++) {
            hash = mix(hash);
            const x = byteShare(hash, 0);
            const y = byteShare(hash, 8);
            const z = byteShare(hash, 16);
            const gapW = stepW + byteShare(hash, 24) - w;
            const gapX = backX + stepX * x;
            const gapY = backY + stepY * y;
            const gapZ = backZ + stepZ * z;
            const room = 1 - gapW * gapW;
            points[end] = stepX + x;
            points[end + 1] = stepY + y;
            points[end + 2] = stepZ + z;
            points[end + 3] = room;
            points[end + 4] = (Math.imul(hash, STEP_X) >> 31) | 1;
            // Adding rather than branching: whether a point reaches is a toss-up.
            end += 5 * Number(gapX * gapX + gapY * gapY + gapZ * gapZ < room);
          }
        }
      }
    }
  }
  return end;
}

function convolve(x: number, y: number, z: number, end: number): number {
  let sum = 0;
  for (let at = 0; at < end; at += 5) {
    const dx = points[at]! - x;
    const dy = points[at + 1]! - y;
    const dz = points[at + 2]! - z;
    const room = points[at + 3]! - dx * dx - dy * dy - dz * dz;
    if (room > 0) sum += points[at + 4]! * room * room * room;
  }
  return sum * SPARSE_SCALE;
}

/** The distance stops at one cell, past which a nearer point might lie outside the list. */
function nearest(x: number, y: number, z: number, end: number): number {
  let most = 0;
  for (let at = 0; at < end; at += 5) {
    const dx = points[at]! - x;
    const dy = points[at + 1]! - y;
    const dz = points[at + 2]! - z;
    const room = points[at + 3]! - dx * dx - dy * dy - dz * dz;
    if (room > most) most = room;
  }
  return (Math.sqrt(1 - most) - VORONOI_MEAN) * VORONOI_SCALE;
}

function scatteredBasis(isVoronoi: boolean): Basis {
  return ({ transform: m, w, seed }, [xs, ys, zs], count, out) => {
    const cellW = Math.floor(w);
    let cellX = NaN;
    let cellY = NaN;
    let cellZ = NaN;
    let end = 0;
    for (let index = 0; index < count; index++) {
      const x = m[0]! * xs[index]! + m[1]! * ys[index]! + m[2]! * zs[index]! + m[3]!;
      const y = m[4]! * xs[index]! + m[5]! * ys[index]! + m[6]! * zs[index]! + m[7]!;
      const z = m[8]! * xs[index]! + m[9]! * ys[index]! + m[10]! * zs[index]! + m[11]!;
      if (Math.floor(x) !== cellX || Math.floor(y) !== cellY || Math.floor(z) !== cellZ) {
        cellX = Math.floor(x);
        cellY = Math.floor(y);
        cellZ = Math.floor(z);
        end = gather(cellKey(seed, cellX, cellY, cellZ, cellW), w - cellW, isVoronoi ? 1 : IMPULSES_PER_CELL);
      }
      out[index] = isVoronoi
        ? nearest(x - cellX, y - cellY, z - cellZ, end)
        : convolve(x - cellX, y - cellY, z - cellZ, end);
    }
  };
}

export const voronoiNoise = scatteredBasis(true);
export const sparseNoise = scatteredBasis(false);
