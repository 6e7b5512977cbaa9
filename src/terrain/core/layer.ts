import { clamp } from '../../common/maths';

const TILE_SHIFT = 7;
export const TILE_SIDE = 1 << TILE_SHIFT;
const TILE_MASK = TILE_SIDE - 1;

export interface GridSize {
  readonly columns: number;
  readonly rows: number;
}

/** A block of vertices, from its south-west one. */
export interface Rect extends GridSize {
  readonly firstColumn: number;
  readonly firstRow: number;
}

/**
 * One number a vertex, in square tiles, south-west first. A tile never changes once it is in a layer, so its
 * identity tells uploads, caches, undo and autosave what an edit touched.
 */
export interface Layer extends GridSize {
  readonly tiles: readonly Float32Array[];
}

export function tileCount(vertices: number): number {
  return (vertices + TILE_MASK) >> TILE_SHIFT;
}

export function wholeRect({ columns, rows }: GridSize): Rect {
  return { firstColumn: 0, firstRow: 0, columns, rows };
}

export function grownRect(rect: Rect, margin: number): Rect {
  const [firstColumn, firstRow] = [rect.firstColumn - margin, rect.firstRow - margin];
  return { firstColumn, firstRow, columns: rect.columns + 2 * margin, rows: rect.rows + 2 * margin };
}

/** The part of a block that lies on the grid. It may be empty. */
export function clippedRect(rect: Rect, size: GridSize): Rect {
  const [firstColumn, firstRow] = [clamp(rect.firstColumn, 0, size.columns), clamp(rect.firstRow, 0, size.rows)];
  const columns = clamp(rect.firstColumn + rect.columns, firstColumn, size.columns) - firstColumn;
  return { firstColumn, firstRow, columns, rows: clamp(rect.firstRow + rect.rows, firstRow, size.rows) - firstRow };
}

/** The vertices that a tile holds. Tiles at the north and east edges are only partly used. */
export function tileRect(size: GridSize, tileIndex: number): Rect {
  const across = tileCount(size.columns);
  const [firstColumn, firstRow] = [(tileIndex % across) * TILE_SIDE, Math.floor(tileIndex / across) * TILE_SIDE];
  return clippedRect({ firstColumn, firstRow, columns: TILE_SIDE, rows: TILE_SIDE }, size);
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

/** Every place shares one tile. */
export function uniformLayer({ columns, rows }: GridSize, value: number): Layer {
  const tile = new Float32Array(TILE_SIDE * TILE_SIDE).fill(value);
  return { columns, rows, tiles: new Array<Float32Array>(tileCount(columns) * tileCount(rows)).fill(tile) };
}

export function buildLayer(size: GridSize, valueOf: (column: number, row: number) => number): Layer {
  const tiles = tilesUnder(size, wholeRect(size)).map((index) => {
    const { firstColumn, firstRow, columns, rows } = tileRect(size, index);
    const tile = new Float32Array(TILE_SIDE * TILE_SIDE);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        tile[row * TILE_SIDE + column] = valueOf(firstColumn + column, firstRow + row);
      }
    }
    return tile;
  });
  return { columns: size.columns, rows: size.rows, tiles };
}

/** Past the edge, the edge vertex repeats. */
export function valueAt(layer: Layer, column: number, row: number): number {
  const [x, y] = [clamp(column, 0, layer.columns - 1), clamp(row, 0, layer.rows - 1)];
  const tile = layer.tiles[(y >> TILE_SHIFT) * tileCount(layer.columns) + (x >> TILE_SHIFT)]!;
  return tile[((y & TILE_MASK) << TILE_SHIFT) + (x & TILE_MASK)]!;
}

/** Copies a block out, row by row. Past the edge, the edge vertex repeats. */
export function readRect(layer: Layer, rect: Rect): Float32Array {
  const values = new Float32Array(rect.columns * rect.rows);
  for (let row = 0; row < rect.rows; row++) {
    const y = clamp(rect.firstRow + row, 0, layer.rows - 1);
    const [firstTile, rowStart] = [(y >> TILE_SHIFT) * tileCount(layer.columns), (y & TILE_MASK) << TILE_SHIFT];
    for (let column = 0; column < rect.columns; column++) {
      const x = clamp(rect.firstColumn + column, 0, layer.columns - 1);
      values[row * rect.columns + column] = layer.tiles[firstTile + (x >> TILE_SHIFT)]![rowStart + (x & TILE_MASK)]!;
    }
  }
  return values;
}

/** A layer being edited. Each tile is copied at its first write, however many writes follow. */
export interface LayerDraft extends Layer {
  writableTile(index: number): Float32Array;
}

/** Returns the same layer where no value changed, and shares every tile in which none did. */
export function editLayer(layer: Layer, edit: (draft: LayerDraft) => void): Layer {
  const tiles = [...layer.tiles];
  const copied: number[] = [];
  function writableTile(index: number): Float32Array {
    if (tiles[index] === layer.tiles[index]) {
      tiles[index] = layer.tiles[index]!.slice();
      copied.push(index);
    }
    return tiles[index]!;
  }
  edit({ ...layer, tiles, writableTile });
  const unchanged = copied.filter((index) => sameValues(tiles[index]!, layer.tiles[index]!));
  for (const index of unchanged) tiles[index] = layer.tiles[index]!;
  return unchanged.length === copied.length ? layer : { ...layer, tiles };
}

function sameValues(a: Float32Array, b: Float32Array): boolean {
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

export function sameSize(a: GridSize, b: GridSize): boolean {
  return a.columns === b.columns && a.rows === b.rows;
}

export function changedTiles(before: Layer | undefined, after: Layer): number[] {
  if (before === after) return [];
  const earlier = before && sameSize(before, after) ? before.tiles : [];
  return after.tiles.flatMap((tile, index) => (tile === earlier[index] ? [] : [index]));
}
