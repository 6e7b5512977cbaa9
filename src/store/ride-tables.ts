// The mount's tables: edits, and the door for their files.
import { stemOf, type NamedBytes } from '../common/bytes';
import { InputError } from '../common/errors';
import { counted } from '../common/text';
import {
  defaultsTakenInWords,
  formulasInWords,
  readMountTable,
  rideScriptBytes,
  saddleRemarks,
  TABLE_KINDS,
  tableFormatOf,
  TABLES,
  withTable,
  withUsableSaddle,
  writeDataTable,
  type MountTables,
} from '../mounts/core';
import type { Level } from './level';
import { replaceLevel } from './open';
import { editMounts, updateRide } from './riding';
import { notify, orSayWhy, updateUi, type Store } from './store';

export const TABLE_EXTENSIONS = ['csv', 'tsv', 'json'];
export const MOUNT_EXPORTS = [...TABLE_KINDS, 'ride'] as const;

/** False if the change was refused, which a notice then explains. */
export function editTables(store: Store, change: (tables: MountTables) => MountTables): boolean {
  return orSayWhy(store, () => {
    const before = store.getState().level.mounts.tables;
    const tables = change(before);
    if (tables !== before) editMounts(store, { tables });
  });
}

/** One undo step. If any of them is refused, the tables stay as they were. */
export function openTables(store: Store, files: readonly NamedBytes[]): void {
  const { level } = store.getState();
  const opened = files.map((file) => readMountTable(file));
  for (const kind of TABLE_KINDS) {
    const names = opened.flatMap((one) => (one.kind === kind ? one.table.name : []));
    if (names.length > 1)
      throw new InputError(`${names.join(' and ')}: only one ${TABLES[kind].label} table can be open at a time.`);
  }
  const tables = withUsableSaddle(
    opened.reduce((made, { kind, table }) => withTable(made, kind, table), level.mounts.tables),
  );
  const listed = opened.map(
    ({ kind, table }) => `${table.name} as ${TABLES[kind].label}, ${counted(table.rows.length, 'row')}`,
  );
  replaceLevel(store, { ...level, mounts: { ...level.mounts, tables } }, `Opened ${listed.join(' and ')}.`);
  for (const remark of [
    ...opened.flatMap(defaultsTakenInWords),
    ...opened.flatMap(formulasInWords),
    ...saddleRemarks(tables),
  ])
    notify(store, 'warning', remark);
  updateUi(store, { mode: 'ride' });
  updateRide(store, { tab: 'tables', table: opened[0]!.kind });
}

export function writeMountFile({ name, mounts }: Level, kind: (typeof MOUNT_EXPORTS)[number]): NamedBytes {
  if (kind === 'ride') {
    if (!mounts.recording) throw new InputError('There is no recorded ride to export.');
    return { name: `${name}_ride.json`, bytes: rideScriptBytes(mounts.recording) };
  }
  const table = mounts.tables[kind];
  return {
    name: table.source ? table.name : `${stemOf(table.name)}.${tableFormatOf(table)}`,
    bytes: writeDataTable(table),
  };
}
