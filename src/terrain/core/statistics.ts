import { memoByIdentity } from '../../common/memo';
import { TILE_SIDE, tileRect, tilesUnder, type GridSize, type Layer, type Rect } from './layer';

export interface Range {
  readonly min: number;
  readonly max: number;
}

interface TileSummary extends Range {
  readonly sum: number;
}

// A shared tile can lie both inside the grid and at its edge, where only part of it counts.
const summariesOf = memoByIdentity<Float32Array, Map<number, TileSummary>>(() => new Map());

function summarise(tile: Float32Array, { columns, rows }: GridSize): TileSummary {
  let [min, max, sum] = [Infinity, -Infinity, 0];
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

function summaryOf(layer: Layer, tileIndex: number): TileSummary {
  const [tile, used] = [layer.tiles[tileIndex]!, tileRect(layer, tileIndex)];
  const [summaries, key] = [summariesOf(tile), used.columns * 1000 + used.rows];
  if (!summaries.has(key)) summaries.set(key, summarise(tile, used));
  return summaries.get(key)!;
}

function combined(summaries: TileSummary[]): TileSummary {
  return summaries.reduce(
    (a, b) => ({ min: Math.min(a.min, b.min), max: Math.max(a.max, b.max), sum: a.sum + b.sum }),
    {
      min: Infinity,
      max: -Infinity,
      sum: 0,
    },
  );
}

export const layerStatistics = memoByIdentity((layer: Layer): Range & { mean: number } => {
  const { min, max, sum } = combined(layer.tiles.map((_, index) => summaryOf(layer, index)));
  return { min, max, mean: sum / (layer.columns * layer.rows) };
});

/** Bounds that hold for a block: those of the whole tiles under it. */
export function rangeUnder(layer: Layer, rect: Rect): Range {
  return combined(tilesUnder(layer, rect).map((index) => summaryOf(layer, index)));
}
