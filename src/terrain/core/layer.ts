import { clamp } from '../../common/maths';
import {
  isEmptyRect,
  overlapOf,
  rectBetween,
  sameSize,
  slotOf,
  TILE_MASK,
  TILE_SHIFT,
  TILE_SIDE,
  tileCount,
  tileRect,
  tilesUnder,
  wholeRect,
  type GridSize,
  type Rect,
} from './grid';

/** Heights are floats; paint is four bytes in an integer. */
export type Tile = Float32Array | Uint32Array;

/**
 * One number a vertex, in square tiles, south-west first. A tile never changes once it is in a layer, so its
 * identity tells uploads, caches, undo and autosave what an edit touched.
 */
export interface Layer<Values extends Tile = Float32Array> extends GridSize {
  readonly tiles: readonly Values[];
}

export const TILE_VALUES = TILE_SIDE * TILE_SIDE;
export const TILE_BYTES = TILE_VALUES * 4;

/** Every place shares the one tile. */
export function repeatedLayer<Values extends Tile>({ columns, rows }: GridSize, tile: Values): Layer<Values> {
  return { columns, rows, tiles: new Array<Values>(tileCount(columns) * tileCount(rows)).fill(tile) };
}

export function uniformLayer(size: GridSize, value: number): Layer {
  return repeatedLayer(size, new Float32Array(TILE_VALUES).fill(value));
}

/** Told the share of the work that is done, from 0 to 1. */
export type OnProgress = (share: number) => void;

/** Sets every vertex of a layer. Tiles that come out as they were stay shared. */
export function fillLayer<Values extends Tile>(
  blank: Layer<Values>,
  valueOf: (column: number, row: number) => number,
  onProgress?: OnProgress,
): Layer<Values> {
  const tiles = blank.tiles.map((before, index) => {
    const { firstColumn, firstRow, columns, rows } = tileRect(blank, index);
    const tile = before.slice() as Values;
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        tile[row * TILE_SIDE + column] = valueOf(firstColumn + column, firstRow + row);
      }
    }
    if (firstColumn === 0) onProgress?.(firstRow / blank.rows);
    return sameValues(tile, before) ? before : tile;
  });
  return { columns: blank.columns, rows: blank.rows, tiles };
}

export function buildLayer(
  size: GridSize,
  valueOf: (column: number, row: number) => number,
  onProgress?: OnProgress,
): Layer {
  return fillLayer(uniformLayer(size, 0), valueOf, onProgress);
}

/** Past the edge, the edge vertex repeats. */
export function valueAt(layer: Layer<Tile>, column: number, row: number): number {
  const x = clamp(column, 0, layer.columns - 1);
  const y = clamp(row, 0, layer.rows - 1);
  return layer.tiles[(y >> TILE_SHIFT) * tileCount(layer.columns) + (x >> TILE_SHIFT)]![slotOf(x, y)]!;
}

/** Blends the four vertices around a place that is given in columns and rows. */
export function blendedAt(layer: Layer, column: number, row: number): number {
  const west = Math.floor(column);
  const south = Math.floor(row);
  const southWest = valueAt(layer, west, south);
  const northWest = valueAt(layer, west, south + 1);
  const below = southWest + (valueAt(layer, west + 1, south) - southWest) * (column - west);
  const above = northWest + (valueAt(layer, west + 1, south + 1) - northWest) * (column - west);
  return below + (above - below) * (row - south);
}

/** Copies a block out, row by row. Past the edge, the edge vertex repeats. */
export function readRect(
  layer: Layer,
  rect: Rect,
  values: Float32Array = new Float32Array(rect.columns * rect.rows),
): Float32Array {
  const endColumn = rect.firstColumn + rect.columns;
  for (let row = 0, to = 0; row < rect.rows; row++) {
    const y = clamp(rect.firstRow + row, 0, layer.rows - 1);
    for (let x = rect.firstColumn; x < endColumn;) {
      if (x < 0 || x >= layer.columns) {
        values[to] = valueAt(layer, x, y);
        to++;
        x++;
        continue;
      }
      const tile = layer.tiles[(y >> TILE_SHIFT) * tileCount(layer.columns) + (x >> TILE_SHIFT)]!;
      const count = Math.min(endColumn, layer.columns, (x | TILE_MASK) + 1) - x;
      const from = slotOf(x, y);
      // Setting up a block copy costs as much as a few dozen single ones.
      if (count > 32) values.set(tile.subarray(from, from + count), to);
      else for (let done = 0; done < count; done++) values[to + done] = tile[from + done]!;
      to += count;
      x += count;
    }
  }
  return values;
}

/** A layer being edited. Each tile is copied at its first write, however many writes follow. */
export interface LayerDraft<Values extends Tile = Float32Array> extends Layer<Values> {
  writableTile(index: number): Values;
}

/** Returns the same layer where no value changed, and shares every tile in which none did. */
export function editLayer<Values extends Tile>(
  layer: Layer<Values>,
  edit: (draft: LayerDraft<Values>) => void,
): Layer<Values> {
  const { columns, rows } = layer;
  const copied: number[] = [];
  // Even the list of tiles is copied only at the first write, since most edits leave most layers alone.
  let tiles = layer.tiles as Values[];
  const draft = { columns, rows, tiles, writableTile };
  function writableTile(index: number): Values {
    if (tiles[index] === layer.tiles[index]) {
      if (copied.length === 0) {
        tiles = tiles.slice();
        draft.tiles = tiles;
      }
      copied.push(index);
      tiles[index] = tiles[index]!.slice() as Values;
    }
    return tiles[index]!;
  }
  edit(draft);
  if (copied.length === 0) return layer;
  const unchanged = copied.filter((index) => sameValues(tiles[index]!, layer.tiles[index]!));
  for (const index of unchanged) tiles[index] = layer.tiles[index]!;
  return unchanged.length === copied.length ? layer : { columns, rows, tiles };
}

/** Replaces some tiles. Those that come out as they were stay shared, and so does the layer if all do. */
export function withTiles<Values extends Tile>(
  layer: Layer<Values>,
  indices: Iterable<number>,
  tileAt: (index: number) => Values,
): Layer<Values> {
  let tiles: Values[] | undefined;
  for (const index of indices) {
    const tile = tileAt(index);
    if (tile === layer.tiles[index] || sameValues(tile, layer.tiles[index]!)) continue;
    tiles ??= layer.tiles.slice();
    tiles[index] = tile;
  }
  return tiles ? { columns: layer.columns, rows: layer.rows, tiles } : layer;
}

/** Gives each vertex of a block a new value. */
export function editRect(
  draft: LayerDraft<Tile>,
  rect: Rect,
  change: (value: number, column: number, row: number) => number,
): void {
  for (const index of tilesUnder(draft, rect)) {
    const tile = draft.writableTile(index);
    const { firstColumn, firstRow, columns, rows } = overlapOf(rect, tileRect(draft, index));
    for (let row = firstRow; row < firstRow + rows; row++) {
      for (let column = firstColumn, slot = slotOf(column, row); column < firstColumn + columns; column++, slot++) {
        tile[slot] = change(tile[slot]!, column, row);
      }
    }
  }
}

function sameValues(a: Tile, b: Tile): boolean {
  // Comparing every 37th value first finds most edits in a fraction of the time.
  for (let index = 0; index < a.length; index += 37) if (a[index] !== b[index]) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

export function changedTiles(before: Layer<Tile> | undefined, after: Layer<Tile>): number[] {
  const changed: number[] = [];
  if (before === after) return changed;
  if (!before || !sameSize(before, after)) return tilesUnder(after, wholeRect(after));
  for (let index = 0; index < after.tiles.length; index++)
    if (after.tiles[index] !== before.tiles[index]) changed.push(index);
  return changed;
}

/** The first slot from `from` toward `to` at which the tiles differ, or `to` if there is none. */
function firstDifference(a: Tile, b: Tile, from: number, to: number, step: number): number {
  let slot = from;
  while (slot !== to && a[slot] === b[slot]) slot += step;
  return slot;
}

/** For each tile that differs between two layers of one size, the box around the vertices that do. */
export function changedRects(before: Layer<Tile>, after: Layer<Tile>): Rect[] {
  return changedTiles(before, after).flatMap((index) => {
    const old = before.tiles[index]!;
    const tile = after.tiles[index]!;
    const whole = tileRect(after, index);
    const first = firstDifference(old, tile, 0, TILE_VALUES, 1);
    if (first === TILE_VALUES) return [];
    const south = first >> TILE_SHIFT;
    const north = firstDifference(old, tile, TILE_VALUES - 1, first, -1) >> TILE_SHIFT;
    let west = first & TILE_MASK;
    let east = west;
    for (let start = south * TILE_SIDE; start <= north * TILE_SIDE; start += TILE_SIDE) {
      west = firstDifference(old, tile, start, start + west, 1) - start;
      east = firstDifference(old, tile, start + TILE_MASK, start + east, -1) - start;
    }
    const { firstColumn, firstRow } = whole;
    const rect = overlapOf(
      rectBetween(firstColumn + west, firstRow + south, firstColumn + east, firstRow + north),
      whole,
    );
    return isEmptyRect(rect) ? [] : [rect];
  });
}
