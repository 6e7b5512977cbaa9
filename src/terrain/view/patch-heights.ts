import { memoByIdentity } from '../../common/memo';
import { rangeUnder, TILE_SIDE, tileCount, type Layer } from '../core';

const BLOCK_SIDE = 8;
const BLOCKS_A_TILE = TILE_SIDE / BLOCK_SIDE;

/** The lowest and the highest value of each block of a tile, row by row. */
const blockRangesOf = memoByIdentity((tile: Float32Array) => {
  const mins = new Float32Array(BLOCKS_A_TILE ** 2).fill(Infinity);
  const maxes = new Float32Array(BLOCKS_A_TILE ** 2).fill(-Infinity);
  for (let row = 0; row < TILE_SIDE; row++) {
    for (let column = 0; column < TILE_SIDE; column++) {
      const block = Math.floor(row / BLOCK_SIDE) * BLOCKS_A_TILE + Math.floor(column / BLOCK_SIDE);
      const value = tile[row * TILE_SIDE + column]!;
      mins[block] = Math.min(mins[block]!, value);
      maxes[block] = Math.max(maxes[block]!, value);
    }
  }
  return { mins, maxes };
});

/** Bounds of the values in a square of cells. For one smaller than a tile, they are closer than the tile's own. */
export function rangeInSquare(
  layer: Layer,
  firstColumn: number,
  firstRow: number,
  sideCells: number,
): { min: number; max: number } {
  if (sideCells >= TILE_SIDE)
    return rangeUnder(layer, { firstColumn, firstRow, columns: sideCells + 1, rows: sideCells + 1 });
  const blockOf = (vertex: number): number => Math.floor(vertex / BLOCK_SIDE);
  const eastBlock = blockOf(Math.min(firstColumn + sideCells, layer.columns - 1));
  const northBlock = blockOf(Math.min(firstRow + sideCells, layer.rows - 1));
  let min = Infinity;
  let max = -Infinity;
  for (let row = blockOf(firstRow); row <= northBlock; row++) {
    for (let column = blockOf(firstColumn); column <= eastBlock; column++) {
      const tile = Math.floor(row / BLOCKS_A_TILE) * tileCount(layer.columns) + Math.floor(column / BLOCKS_A_TILE);
      const { mins, maxes } = blockRangesOf(layer.tiles[tile]!);
      const block = (row % BLOCKS_A_TILE) * BLOCKS_A_TILE + (column % BLOCKS_A_TILE);
      min = Math.min(min, mins[block]!);
      max = Math.max(max, maxes[block]!);
    }
  }
  return { min, max };
}
