// Rows for the cells of the tables. They light up while in use, and are marked where the default is the game's.
import type GUI from 'lil-gui';
import { memoByIdentity } from '../../common/memo';
import { watch, type State, type Store } from '../../store';
import { bindParams } from '../../ui/panel';
import {
  cellsInUse,
  MOVING_MODES,
  rateParamId,
  rateRowName,
  THE_GAMES_IDS,
  type CellInUse,
  type MountTables,
} from '../core';
import { isRiding, STOCK_TABLES, tablesIn } from '../model';

function paramIdOf({ kind, row, column = '' }: CellInUse, tables: MountTables): string | undefined {
  if (kind === 'saddles') return `saddle.${column}`;
  const mode = MOVING_MODES.find((candidate) => kind === 'rates' && row === rateRowName(tables, candidate));
  return mode && rateParamId(mode, column);
}

/** The ids of the cells that the mount is going by, in one string so that they can be watched. */
const joinedIdsInUse = memoByIdentity((state: State): string => {
  if (!isRiding(state)) return '';
  const { ride, legs } = state.sim.mounts;
  const tables = tablesIn(state);
  return cellsInUse(ride, legs, tables)
    .flatMap((cell) => paramIdOf(cell, tables) ?? [])
    .join();
});

export function addCellRows(folder: GUI, store: Store, ids: readonly string[]): void {
  const rows = bindParams(folder, store, ids).map(({ domElement }, index) => ({ id: ids[index]!, root: domElement }));

  function markTheGames(isStockHorse: boolean): void {
    for (const { id, root } of rows)
      root.classList.toggle('the-games', THE_GAMES_IDS.includes(id) && (isStockHorse || id.startsWith('stick.')));
  }
  function light(joinedIds: string): void {
    const inUse = joinedIds.split(',');
    folder.$title.classList.toggle('in-use', folder !== folder.root && ids.some((id) => inUse.includes(id)));
    for (const { id, root } of rows) root.classList.toggle('in-use', inUse.includes(id));
  }
  watch(store, (state) => tablesIn(state).saddle === STOCK_TABLES.saddle, markTheGames);
  watch(store, joinedIdsInUse, light);
}
