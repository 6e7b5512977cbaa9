// The choices of the Cliff and Tiles tools.
import type { State } from '../../store';
import { tileTypesOf } from '../core';

export const CLIFF_ACTION_ID = 'tool.cliff.action';
export const TILE_ID = 'tool.tiles.tile';

/** A choice that was made on a map with a longer list falls back to the first tile. */
export function chosenTileIn({ level, ui }: State): number {
  const tile = Math.round(ui.toolbox.tiles.tile);
  return tile < tileTypesOf(level.terrain).length ? tile : 0;
}
