// Ground that is steeper than it can stand slides to its neighbours, and piles up as scree.
import { cosDegrees, sinDegrees } from '../../../common/portable-maths';
import type { Raster } from '../field';

/**
 * The share of the excess height that slides in one pass. With eight neighbours, more than an eighth would overshoot.
 */
const SLIDE_SHARE = 0.12;

function slide(
  before: Float32Array,
  after: Float32Array,
  first: number,
  end: number,
  offset: number,
  limit: number,
  share: number,
): void {
  for (let at = first; at < end; at++) {
    const fall = before[at]! - before[at + offset]!;
    if (Math.abs(fall) <= limit) continue;
    const moved = share * (fall > 0 ? fall - limit : fall + limit);
    after[at]! -= moved;
    after[at + offset]! += moved;
  }
}

/** Erodes the ground in place, and no soil is lost. `passes` need not be whole. */
export function erodeThermally(
  { values, columns, rows }: Raster,
  cellMeters: number,
  talusDegrees: number,
  passes: number,
): void {
  const sideLimit = (cellMeters * sinDegrees(talusDegrees)) / cosDegrees(talusDegrees);
  const before = new Float32Array(values.length);
  for (let left = passes; left > 0; left--) {
    const share = SLIDE_SHARE * Math.min(left, 1);
    before.set(values);
    for (let row = 0; row < rows; row++) {
      const first = row * columns;
      const end = (row + 1) * columns;
      slide(before, values, first, end - 1, 1, sideLimit, share);
      if (row === rows - 1) continue;
      slide(before, values, first, end, columns, sideLimit, share);
      slide(before, values, first, end - 1, columns + 1, sideLimit * Math.SQRT2, share);
      slide(before, values, first + 1, end, columns - 1, sideLimit * Math.SQRT2, share);
    }
  }
}
