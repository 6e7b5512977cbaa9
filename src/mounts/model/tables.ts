import { editPart, orSayWhy, type Store } from '../../store';
import type { Mounts, MountTables } from '../core';

/** One undo step called `name`. False if the change was refused, which a notice then explains. */
export function editTables(store: Store, name: string, change: (tables: MountTables) => MountTables): boolean {
  function changeMounts(mounts: Mounts): Mounts {
    const tables = change(mounts.tables);
    return tables === mounts.tables ? mounts : { ...mounts, tables };
  }
  return orSayWhy(store, () => editPart(store, name, 'mounts', changeMounts));
}
