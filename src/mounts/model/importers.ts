// Opens the Dev Kit's DataTables.
import type { NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { counted } from '../../common/text';
import { enterMode, notify, readUpTo, type Importer, type Level, type Store } from '../../store';
import {
  defaultsTakenInWords,
  doubtAboutKindInWords,
  formulasInWords,
  readMountTable,
  rowNameFaultInWords,
  saddleRemarks,
  TABLE_KINDS,
  TABLE_LIMITS,
  TABLES,
  withTable,
  withUsableSaddle,
  type OpenedTable,
} from '../core';
import { RIDE_MODE_ID, tablesIn, updateRide } from './state';

function readTables(files: readonly NamedBytes[]): OpenedTable[] {
  const opened = files.map((file) => readMountTable(file));
  for (const kind of TABLE_KINDS) {
    const names = opened.filter((one) => one.kind === kind).map(({ table }) => table.name);
    if (names.length > 1)
      throw new InputError(`${names.join(' and ')}: only one ${TABLES[kind].label} table can be open at a time.`);
  }
  return opened;
}

function withOpenedTables(level: Level, opened: readonly OpenedTable[]): Level {
  const tables = opened.reduce((made, { kind, table }) => withTable(made, kind, table), level.mounts.tables);
  return { ...level, mounts: { ...level.mounts, tables: withUsableSaddle(tables) } };
}

function showTables(store: Store, opened: readonly OpenedTable[]): void {
  const listed = opened.map(
    ({ kind, table }) => `${table.name} as ${TABLES[kind].label}, ${counted(table.rows.length, 'row')}`,
  );
  const warnings = [
    ...opened.flatMap(defaultsTakenInWords),
    ...opened.flatMap(formulasInWords),
    ...saddleRemarks(tablesIn(store.getState())),
  ];
  notify(store, 'info', `Opened ${listed.join(' and ')}.`);
  for (const warning of warnings) notify(store, 'warning', warning);
  enterMode(store, RIDE_MODE_ID);
  updateRide(store, { tab: 'tables', table: opened[0]!.kind });
}

export const TABLE_IMPORTER: Importer = {
  id: 'tables',
  label: "The Dev Kit's DataTables",
  order: 20,
  fileTypes: [
    { extension: 'json', role: 'settings', isText: true, reloads: true, textSign: /^\s*(\{\s*"|\[\s*\{)/ },
    {
      extension: 'csv',
      role: 'document',
      isText: true,
      reloads: true,
      textSign: /Run[ _]?Speed|Accel[ _]?To[ _]?Running|^"?---"?[,;\t]/im,
    },
    { extension: 'tsv', role: 'document', isText: true, reloads: true },
  ],
  async read(given) {
    const files = await Promise.all(given.map((file) => readUpTo(file, TABLE_LIMITS.megabytes)));
    const opened = readTables(files);
    const warnings = [...opened.flatMap(rowNameFaultInWords), ...opened.flatMap(doubtAboutKindInWords)];
    return { apply: (level) => withOpenedTables(level, opened), show: (store) => showTables(store, opened), warnings };
  },
};
