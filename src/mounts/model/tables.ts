import { editPart, notify, orSayWhy, type Store } from '../../store';
import { typedCellWarning, withTypedCell, type Mounts, type MountTables, type TypedCell } from '../core';

/** One undo step called `name`. False if the change was refused, which a notice then explains. */
export function editTables(store: Store, name: string, change: (tables: MountTables) => MountTables): boolean {
  function changeMounts(mounts: Mounts): Mounts {
    const tables = change(mounts.tables);
    return tables === mounts.tables ? mounts : { ...mounts, tables };
  }
  return orSayWhy(store, () => editPart(store, name, 'mounts', changeMounts));
}

export function typeIntoCell(store: Store, cell: TypedCell): void {
  const warning = typedCellWarning(store.getState().level.mounts.tables, cell);
  const isTaken = editTables(store, 'Edit a table', (tables) => withTypedCell(tables, cell));
  if (isTaken && warning) notify(store, 'warning', warning);
}
