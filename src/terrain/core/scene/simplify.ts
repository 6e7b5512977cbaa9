// Covers a grid of heights with few triangles.
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { refined, type HeightGrid } from './refine';

/** A power of two above any chunk's side. The library divides by its mesh's size, and that must round nothing. */
const FRAME_CELLS = 512;
/**
 * The library weighs an error by the area that it covers, so it stops at the allowed error over a square of this side.
 * With this, and the vertices that are put back, the valley takes the fewest triangles.
 */
const ERROR_SIDE_CELLS = 5;

export interface Simplification {
  readonly errorMeters: number;
  /** 1 for each vertex that must stay. */
  readonly locks?: Uint8Array | undefined;
  /** Whether a cell is to be covered, by its south-west vertex. */
  readonly hasCell?: (vertex: number) => boolean;
}

function everyTriangleOf({ columns, rows }: HeightGrid, hasCell?: (vertex: number) => boolean): Uint32Array {
  const indices = new Uint32Array(6 * (columns - 1) * (rows - 1));
  let count = 0;
  for (let row = 0; row < rows - 1; row++) {
    for (let vertex = row * columns; vertex < (row + 1) * columns - 1; vertex++) {
      if (hasCell && !hasCell(vertex)) continue;
      indices[count++] = vertex;
      indices[count++] = vertex + 1;
      indices[count++] = vertex + columns + 1;
      indices[count++] = vertex;
      indices[count++] = vertex + columns + 1;
      indices[count++] = vertex + columns;
    }
  }
  return indices.subarray(0, count);
}

/** The outline keeps every vertex, so neighbours meet without cracks. `MeshoptSimplifier.ready` must have settled. */
export function simplified(grid: HeightGrid, { errorMeters, locks, hasCell }: Simplification): Uint32Array {
  const { columns, heights } = grid;
  const whole = everyTriangleOf(grid, hasCell);
  if (whole.length === 0) return whole;
  // The mesh is given flat, with its heights as an attribute. So the error is measured straight up, and no triangle
  // can fold over another. One more vertex, which no triangle uses, fixes the size.
  const places = new Float32Array(3 * (heights.length + 1));
  const rises = new Float32Array(heights.length + 1);
  for (let vertex = 0; vertex < heights.length; vertex++) {
    places[3 * vertex] = vertex % columns;
    places[3 * vertex + 1] = Math.floor(vertex / columns);
    rises[vertex] = (heights[vertex]! - heights[whole[0]!]!) / errorMeters;
  }
  places[3 * heights.length] = FRAME_CELLS;
  const allLocks = new Uint8Array(rises.length);
  if (locks) allLocks.set(locks);
  const [indices] = MeshoptSimplifier.simplifyWithAttributes(
    whole,
    places,
    3,
    rises,
    1,
    [1],
    allLocks,
    0,
    ERROR_SIDE_CELLS / FRAME_CELLS,
    ['LockBorder'],
  );
  return refined(grid, indices, errorMeters);
}
