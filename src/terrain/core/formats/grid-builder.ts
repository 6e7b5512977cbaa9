// Gathers a file's heights as they are read. A file that is larger than a terrain may be is shrunk on the way, so that
// it is never held whole.
import { InputError } from '../../../common/errors';
import type { Raster } from '../field';
import { sameSize, type GridSize } from '../grid';
import { sizeAtMost } from '../reshape';
import { checkGridSize, MAX_SIDE_VERTICES, MAX_VERTICES } from '../terrain';

export const MAX_FILE_SIDE = 32_769;
const MAX_FILE_SQUARE_SIDE = 16_385;

export interface GatheredGrid extends Raster {
  /** The file's own size, if it was shrunk. */
  readonly fullSize?: GridSize;
}

export interface GridBuilder {
  /** Shrinking passes over some rows, so a reader need not work out their heights. */
  needsRow(row: number): boolean;
  /** Takes each height once, in any order. NaN is a void. */
  add(row: number, heights: ArrayLike<number>, firstColumn?: number, columnStep?: number): void;
  readonly grid: GatheredGrid;
}

/** Refuses a heightmap that is too large even to shrink. */
export function checkHeightmapSize(name: string, { columns, rows }: GridSize): void {
  if (Math.min(columns, rows) < 2) checkGridSize(name, { columns, rows });
  if (Math.max(columns, rows) <= MAX_FILE_SIDE && columns * rows <= MAX_FILE_SQUARE_SIDE ** 2) return;
  const limit = `${MAX_FILE_SIDE} a side and ${MAX_FILE_SQUARE_SIDE} × ${MAX_FILE_SQUARE_SIDE} in all`;
  throw new InputError(
    `${name}: the terrain has ${columns} × ${rows} vertices. The limit for a heightmap is ${limit}.`,
  );
}

/** The largest grid of about the same shape that a terrain may have. */
function sizeThatFits(full: GridSize): GridSize {
  for (let side = MAX_SIDE_VERTICES; ; side--) {
    const size = sizeAtMost(full, side);
    if (size.columns * size.rows <= MAX_VERTICES) return size;
  }
}

/**
 * Along one axis, the share of each old vertex in the new one at or before it, and in the one after. These are the
 * weights of a linear blend with the ends kept, as in Resize.
 */
function sharesAlong(
  oldCount: number,
  newCount: number,
): { before: Int32Array; inBefore: Float64Array; inAfter: Float64Array } {
  const placeOf = (vertex: number): number => (vertex * (oldCount - 1)) / (newCount - 1);
  const before = new Int32Array(oldCount).map((_, old) => Math.floor((old * (newCount - 1)) / (oldCount - 1)));
  const sharesIn = (offset: number): Float64Array =>
    Float64Array.from(before, (vertex, old) => Math.max(1 - Math.abs(placeOf(vertex + offset) - old), 0));
  return { before, inBefore: sharesIn(0), inAfter: sharesIn(1) };
}

function shrinkingBuilder(fullSize: GridSize, size: GridSize): GridBuilder {
  const values = new Float32Array(size.columns * size.rows);
  const across = sharesAlong(fullSize.columns, size.columns);
  const down = sharesAlong(fullSize.rows, size.rows);
  return {
    grid: { ...size, values, fullSize },
    needsRow: (row) => down.inBefore[row]! + down.inAfter[row]! > 0,
    add(row, heights, firstColumn = 0, columnStep = 1) {
      for (const [offset, rowShare] of [down.inBefore[row]!, down.inAfter[row]!].entries()) {
        if (rowShare === 0) continue;
        const rowStart = (down.before[row]! + offset) * size.columns;
        for (let index = 0, column = firstColumn; index < heights.length; index++, column += columnStep) {
          const at = rowStart + across.before[column]!;
          const part = rowShare * heights[index]!;
          // A void with no share must not spread.
          if (across.inBefore[column]! > 0) values[at]! += part * across.inBefore[column]!;
          if (across.inAfter[column]! > 0) values[at + 1]! += part * across.inAfter[column]!;
        }
      }
    },
  };
}

export function createGridBuilder(name: string, { columns, rows }: GridSize): GridBuilder {
  const fullSize = { columns, rows };
  checkHeightmapSize(name, fullSize);
  const size = sizeThatFits(fullSize);
  if (!sameSize(size, fullSize)) return shrinkingBuilder(fullSize, size);
  const values = new Float32Array(columns * rows);
  return {
    grid: { columns, rows, values },
    needsRow: () => true,
    add(row, heights, firstColumn = 0, columnStep = 1) {
      const start = row * columns + firstColumn;
      if (columnStep === 1) values.set(heights, start);
      else for (let index = 0; index < heights.length; index++) values[start + index * columnStep] = heights[index]!;
    },
  };
}

/** How many of the file's cells one of the grid's spans, along the longer side. */
export function shrinkFactorOf({ columns, rows, fullSize = { columns, rows } }: GatheredGrid): number {
  return (Math.max(fullSize.columns, fullSize.rows) - 1) / (Math.max(columns, rows) - 1);
}
