import { clamp } from '../../common/maths';
import type { GridSize, Rect } from './grid';

/** A plain grid of values, south row first. */
export interface Raster extends GridSize {
  readonly values: Float32Array;
}

/** A raster laid on the terrain, with a value at every `step`th vertex from the first. */
export interface Field extends Raster, Rect {
  readonly step: number;
}

/** Blends the four values around a place. Past the edge, the edge repeats. */
export function rasterAt({ values, columns, rows }: Raster, column: number, row: number): number {
  const x = clamp(column, 0, columns - 1);
  const y = clamp(row, 0, rows - 1);
  const west = x | 0;
  const south = y | 0;
  const at = south * columns + west;
  const east = x > west ? 1 : 0;
  const above = y > south ? at + columns : at;
  const low = values[at]! + (values[at + east]! - values[at]!) * (x - west);
  return low + (values[above]! + (values[above + east]! - values[above]!) * (x - west) - low) * (y - south);
}

export function fieldAt(field: Field, column: number, row: number): number {
  return rasterAt(field, (column - field.firstColumn) / field.step, (row - field.firstRow) / field.step);
}

/** Samples every `step`th vertex of a block, and as many more as it takes to cover it. */
export function sampleField(rect: Rect, step: number, valueOf: (column: number, row: number) => number): Field {
  const { firstColumn, firstRow } = rect;
  const columns = Math.ceil((rect.columns - 1) / step) + 1;
  const rows = Math.ceil((rect.rows - 1) / step) + 1;
  const values = new Float32Array(columns * rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      values[row * columns + column] = valueOf(firstColumn + column * step, firstRow + row * step);
    }
  }
  return { firstColumn, firstRow, columns, rows, step, values };
}

/** Replaces each run of values by its running mean, in place. The `reach` values at either end are left alone. */
function blurRuns(
  values: Float32Array,
  reach: number,
  runs: number,
  runStep: number,
  count: number,
  step: number,
): void {
  const sums = new Float64Array(count + 1);
  for (let run = 0; run < runs; run++) {
    for (let index = 0; index < count; index++) sums[index + 1] = sums[index]! + values[run * runStep + index * step]!;
    for (let index = reach; index < count - reach; index++) {
      values[run * runStep + index * step] = (sums[index + reach + 1]! - sums[index - reach]!) / (2 * reach + 1);
    }
  }
}

/** The mean within `reach` along each axis, in place. A margin of that width is left unfinished. */
export function blur({ values, columns, rows }: Raster, reach: number): void {
  blurRuns(values, reach, rows, columns, columns, 1);
  blurRuns(values, reach, columns, 1, rows, columns);
}
