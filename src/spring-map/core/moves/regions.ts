// Which open cells hang together. The engine's paths never cut a closed corner, so cells join only along their sides.
// Each tile is split into patches once, and the patches are joined across the tiles' borders.
import { memoByIdentity } from '../../../common/memo';
import { slotOf, TILE_SHIFT, TILE_SIDE, TILE_VALUES, tileCount, type Layer } from '../../../terrain/core';
import type { CellPlace } from './cells';
import { VERDICT } from './move-class';

export const NO_REGION = -1;

export interface Patches {
  /** The number of each cell's patch within its tile, or NO_REGION for a closed cell. */
  readonly patchOfCell: Int16Array;
  readonly cellCounts: readonly number[];
}

export const patchesOf = memoByIdentity((verdicts: Float32Array): Patches => {
  const patchOfCell = new Int16Array(TILE_VALUES).fill(NO_REGION);
  const cellCounts: number[] = [];
  const queue = new Int16Array(TILE_VALUES);
  let queued = 0;
  function take(slot: number): void {
    if (verdicts[slot] !== VERDICT.open || patchOfCell[slot] !== NO_REGION) return;
    patchOfCell[slot] = cellCounts.length;
    queue[queued++] = slot;
  }
  for (let seed = 0; seed < TILE_VALUES; seed++) {
    queued = 0;
    take(seed);
    for (let next = 0; next < queued; next++) {
      const slot = queue[next]!;
      if (slot % TILE_SIDE > 0) take(slot - 1);
      if (slot % TILE_SIDE < TILE_SIDE - 1) take(slot + 1);
      if (slot >= TILE_SIDE) take(slot - TILE_SIDE);
      if (slot < TILE_VALUES - TILE_SIDE) take(slot + TILE_SIDE);
    }
    if (queued > 0) cellCounts.push(queued);
  }
  return { patchOfCell, cellCounts };
});

export interface Regions {
  /** For each tile, the region of each of its patches. */
  readonly ofPatches: readonly Int32Array[];
  /** By region. Not every number is that of a region, and the others have 0. */
  readonly cellCounts: Int32Array;
  /** NO_REGION for a closed cell. */
  regionAt(cell: CellPlace): number;
}

export const regionsOf = memoByIdentity((verdicts: Layer): Regions => {
  const tiles = verdicts.tiles.map(patchesOf);
  const tilesAcross = tileCount(verdicts.columns);
  const firstPatches = [0];
  for (const { cellCounts } of tiles) firstPatches.push(firstPatches.at(-1)! + cellCounts.length);
  const parents = new Int32Array(firstPatches.at(-1)!).map((_, patch) => patch);

  function rootOf(patch: number): number {
    let root = patch;
    while (parents[root] !== root) {
      parents[root] = parents[parents[root]!]!;
      root = parents[root]!;
    }
    return root;
  }
  /** Joins the last line of a tile to the first of the next. The cells of a line are `step` slots apart. */
  function joinBorder(tile: number, next: number, lastLineSlot: number, step: number): void {
    const { patchOfCell } = tiles[tile]!;
    const { patchOfCell: patchOfNext } = tiles[next]!;
    let wasOpen = false;
    for (let slot = 0; slot < TILE_SIDE * step; slot += step) {
      const patch = patchOfCell[lastLineSlot + slot]!;
      const other = patchOfNext[slot]!;
      const isOpen = patch !== NO_REGION && other !== NO_REGION;
      // All of an unbroken stretch of the border joins the same two patches.
      if (isOpen && !wasOpen) parents[rootOf(firstPatches[next]! + other)] = rootOf(firstPatches[tile]! + patch);
      wasOpen = isOpen;
    }
  }
  for (let tile = 0; tile < tiles.length; tile++) {
    if ((tile + 1) % tilesAcross > 0) joinBorder(tile, tile + 1, TILE_SIDE - 1, TILE_SIDE);
    if (tile + tilesAcross < tiles.length) joinBorder(tile, tile + tilesAcross, TILE_VALUES - TILE_SIDE, 1);
  }

  const roots = parents.map((_, patch) => rootOf(patch));
  const ofPatches = tiles.map((_, tile) => roots.subarray(firstPatches[tile], firstPatches[tile + 1]));
  const cellCounts = new Int32Array(roots.length);
  ofPatches.forEach((regions, tile) =>
    regions.forEach((region, patch) => (cellCounts[region]! += tiles[tile]!.cellCounts[patch]!)),
  );
  return {
    ofPatches,
    cellCounts,
    regionAt({ column, row }) {
      const tile = (row >> TILE_SHIFT) * tilesAcross + (column >> TILE_SHIFT);
      return ofPatches[tile]![tiles[tile]!.patchOfCell[slotOf(column, row)]!] ?? NO_REGION;
    },
  };
});
