// Blocks of vertices, and the square tiles that layers are cut into.
import { clamp } from '../../common/maths';

export const TILE_SHIFT = 7;
export const TILE_SIDE = 1 << TILE_SHIFT;
export const TILE_MASK = TILE_SIDE - 1;

export interface GridSize {
  readonly columns: number;
  readonly rows: number;
}

/** A block of vertices, from its south-west one. */
export interface Rect extends GridSize {
  readonly firstColumn: number;
  readonly firstRow: number;
}

export function sameSize(a: GridSize, b: GridSize): boolean {
  return a.columns === b.columns && a.rows === b.rows;
}

export function tileCount(vertices: number): number {
  return (vertices + TILE_MASK) >> TILE_SHIFT;
}

export function wholeRect({ columns, rows }: GridSize): Rect {
  return { firstColumn: 0, firstRow: 0, columns, rows };
}

/** The vertices from one column and row to another, both included. The bounds need not be whole. */
export function rectBetween(west: number, south: number, east: number, north: number): Rect {
  const firstColumn = Math.ceil(west);
  const firstRow = Math.ceil(south);
  return { firstColumn, firstRow, columns: Math.floor(east) - firstColumn + 1, rows: Math.floor(north) - firstRow + 1 };
}

export function grownRect(rect: Rect, margin: number): Rect {
  const firstColumn = rect.firstColumn - margin;
  const firstRow = rect.firstRow - margin;
  return { firstColumn, firstRow, columns: rect.columns + 2 * margin, rows: rect.rows + 2 * margin };
}

/** It may be empty. */
export function overlapOf(a: Rect, b: Rect): Rect {
  const endColumn = b.firstColumn + b.columns;
  const endRow = b.firstRow + b.rows;
  const firstColumn = clamp(a.firstColumn, b.firstColumn, endColumn);
  const firstRow = clamp(a.firstRow, b.firstRow, endRow);
  const columns = clamp(a.firstColumn + a.columns, firstColumn, endColumn) - firstColumn;
  return { firstColumn, firstRow, columns, rows: clamp(a.firstRow + a.rows, firstRow, endRow) - firstRow };
}

export function isEmptyRect({ columns, rows }: GridSize): boolean {
  return columns <= 0 || rows <= 0;
}

export function unionOf(a: Rect, b: Rect): Rect {
  return rectBetween(
    Math.min(a.firstColumn, b.firstColumn),
    Math.min(a.firstRow, b.firstRow),
    Math.max(a.firstColumn + a.columns, b.firstColumn + b.columns) - 1,
    Math.max(a.firstRow + a.rows, b.firstRow + b.rows) - 1,
  );
}

/** The part of a block that lies on the grid. It may be empty. */
export function clippedRect(rect: Rect, size: GridSize): Rect {
  return overlapOf(rect, wholeRect(size));
}

/** The vertices that a tile holds. Tiles at the north and east edges are only partly used. */
export function tileRect(size: GridSize, tileIndex: number): Rect {
  const across = tileCount(size.columns);
  const firstColumn = (tileIndex % across) * TILE_SIDE;
  const firstRow = Math.floor(tileIndex / across) * TILE_SIDE;
  const columns = Math.min(size.columns - firstColumn, TILE_SIDE);
  return { firstColumn, firstRow, columns, rows: Math.min(size.rows - firstRow, TILE_SIDE) };
}

export function tilesUnder(size: GridSize, block: Rect): number[] {
  const { firstColumn, firstRow, columns, rows } = clippedRect(block, size);
  const indices: number[] = [];
  if (columns === 0 || rows === 0) return indices;
  for (let down = firstRow >> TILE_SHIFT; down < tileCount(firstRow + rows); down++) {
    for (let across = firstColumn >> TILE_SHIFT; across < tileCount(firstColumn + columns); across++) {
      indices.push(down * tileCount(size.columns) + across);
    }
  }
  return indices;
}

/** Where a vertex is in the tile that holds it. */
export function slotOf(column: number, row: number): number {
  return ((row & TILE_MASK) << TILE_SHIFT) + (column & TILE_MASK);
}
