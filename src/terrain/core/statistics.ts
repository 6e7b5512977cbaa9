import { memoByIdentity } from '../../common/memo';
import { TILE_SIDE, tileRect, tilesUnder, type GridSize, type Rect } from './grid';
import type { Layer } from './layer';

export interface Range {
  readonly min: number;
  readonly max: number;
}

interface Summary extends Range {
  readonly sum: number;
}

// A shared tile can lie both inside the grid and at its edge, where only part of it counts.
const summariesOfTile = memoByIdentity<Float32Array, Map<number, Summary>>(() => new Map());

function summarise(tile: Float32Array, { columns, rows }: GridSize): Summary {
  let min = Infinity;
  let max = -Infinity;
  let sum = 0;
  for (let row = 0; row < rows; row++) {
    for (let index = row * TILE_SIDE, end = index + columns; index < end; index++) {
      const value = tile[index]!;
      if (value < min) min = value;
      if (value > max) max = value;
      sum += value;
    }
  }
  return { min, max, sum };
}

const summariesOf = memoByIdentity((layer: Layer): readonly Summary[] =>
  layer.tiles.map((tile, index) => {
    const used = tileRect(layer, index);
    const known = summariesOfTile(tile);
    const key = used.columns * 1000 + used.rows;
    if (!known.has(key)) known.set(key, summarise(tile, used));
    return known.get(key)!;
  }),
);

function combined(summaries: readonly Summary[]): Summary {
  const all = { min: Infinity, max: -Infinity, sum: 0 };
  for (const { min, max, sum } of summaries) {
    all.min = Math.min(all.min, min);
    all.max = Math.max(all.max, max);
    all.sum += sum;
  }
  return all;
}

export const layerStatistics = memoByIdentity((layer: Layer): Range & { mean: number } => {
  const { min, max, sum } = combined(summariesOf(layer));
  return { min, max, mean: sum / (layer.columns * layer.rows) };
});

/** Bounds that hold for a block: those of the whole tiles under it. */
export function rangeUnder(layer: Layer, rect: Rect): Range {
  const summaries = summariesOf(layer);
  return combined(tilesUnder(layer, rect).map((index) => summaries[index]!));
}
