// Marks the open ground that the starts cannot get to.
import type { Place } from '../../../common/maths';
import type { Layer } from '../../../terrain/core';
import { VERDICT } from './move-class';
import { footholdsOf, type MoveMap } from './move-map';
import { NO_REGION, patchesOf, regionsOf } from './regions';

export interface Reach {
  readonly map: MoveMap;
  /** The map's verdicts, with `partlyCutOff` and `cutOff` among the open ones. Without starts, nothing is cut off. */
  readonly verdicts: Layer;
  /** For each tile, the verdict on each of its patches. */
  readonly patchVerdicts: readonly Int32Array[];
  /** Shares of the whole map. */
  readonly shares: { readonly open: number; readonly partlyCutOff: number; readonly cutOff: number };
}

function markedTile(tile: Float32Array, patchVerdicts: Int32Array): Float32Array {
  if (patchVerdicts.every((verdict) => verdict === VERDICT.open)) return tile;
  const { patchOfCell } = patchesOf(tile);
  return tile.map((verdict, slot) => (patchOfCell[slot] === NO_REGION ? verdict : patchVerdicts[patchOfCell[slot]!]!));
}

/** Tiles that come out as they were in `earlier` stay shared with it, so that they need not be uploaded again. */
export function reachOf(map: MoveMap, starts: readonly Place[], earlier?: Reach): Reach {
  const { columns, rows, tiles } = map.verdicts;
  const regions = regionsOf(map.verdicts);
  const startCounts = new Int32Array(regions.cellCounts.length);
  for (const start of starts) {
    for (const region of new Set(footholdsOf(map, start).map((cell) => regions.regionAt(cell)))) startCounts[region]!++;
  }
  const regionVerdicts = startCounts.map((count) => {
    if (count === starts.length) return VERDICT.open;
    return count > 0 ? VERDICT.partlyCutOff : VERDICT.cutOff;
  });
  const patchVerdicts = regions.ofPatches.map((ofTile) => ofTile.map((region) => regionVerdicts[region]!));

  function tileAt(tile: Float32Array, index: number): Float32Array {
    const wanted = patchVerdicts[index]!;
    const isSame =
      earlier?.map.verdicts.tiles[index] === tile &&
      earlier.patchVerdicts[index]!.every((verdict, patch) => verdict === wanted[patch]);
    return isSame ? earlier.verdicts.tiles[index]! : markedTile(tile, wanted);
  }
  function shareOf(verdict: number): number {
    const cells = regions.cellCounts.reduce((sum, count, at) => sum + (regionVerdicts[at] === verdict ? count : 0), 0);
    return cells / (columns * rows);
  }
  return {
    map,
    verdicts: { columns, rows, tiles: tiles.map(tileAt) },
    patchVerdicts,
    shares: {
      open: shareOf(VERDICT.open),
      partlyCutOff: shareOf(VERDICT.partlyCutOff),
      cutOff: shareOf(VERDICT.cutOff),
    },
  };
}
