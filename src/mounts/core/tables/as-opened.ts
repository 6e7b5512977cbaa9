// The tables as their files have them, before any edit. A level keeps those files, so this holds after a reload too.
import { InputError } from '../../../common/errors';
import { memoByIdentity } from '../../../common/memo';
import { closestRow, columnIndexOf, readDataTable, rowIndexOf, rowNamesOf, type DataTable } from '../data-table';
import { activeSaddleOf } from './saddles';
import { columnsOf, TABLE_KINDS, type MountTables } from './tables';

const tableInFile = memoByIdentity((bytes: Uint8Array): DataTable | undefined => {
  try {
    return readDataTable({ name: '', bytes }, TABLE_KINDS.flatMap(columnsOf));
  } catch (error) {
    // A level's copy of the file may be damaged while its cells are whole. Export reports that.
    if (error instanceof InputError) return undefined;
    throw error;
  }
});

/** Edits only append rows and columns, so both match by position. A table without a file counts as unedited. */
export const tableAsOpened = memoByIdentity((table: DataTable): DataTable => {
  const opened = table.source && tableInFile(table.source);
  return opened ? { ...opened, name: table.name } : table;
});

/** The name that a row has in the file, or undefined if it was added since. */
export function rowNameAsOpened(table: DataTable, rowName: string): string | undefined {
  return tableAsOpened(table).rows[rowIndexOf(table, rowName)]?.[0]?.trim();
}

/** Puts the file's own text back into a cell. A last column that only edits had added goes once it is empty. */
export function withCellAsOpened(table: DataTable, rowName: string, columnName: string): DataTable {
  const opened = tableAsOpened(table);
  const row = rowIndexOf(table, rowName);
  const column = columnIndexOf(table, columnName);
  const cells = table.rows[row];
  const text = opened.rows[row]?.[column] ?? '';
  if (!cells || !opened.rows[row] || (cells[column] ?? '') === text) return table;
  const restored = Array.from({ length: Math.max(cells.length, column + 1) }, (_, index) => cells[index] ?? '');
  const rows = table.rows.with(row, restored.with(column, text));
  const isKept = (index: number): boolean => index < opened.columns.length || rows.some((other) => other[index]);
  const width = table.columns.findLastIndex((_, index) => isKept(index)) + 1;
  if (width === table.columns.length) return { ...table, rows };
  return { ...table, columns: table.columns.slice(0, width), rows: rows.map((other) => other.slice(0, width)) };
}

/** A copy does not record its original. It is told by the name that copies get, or else by its cells. */
function saddleAsOpened({ saddles, saddle }: MountTables): string {
  const known = rowNameAsOpened(saddles, saddle) ?? rowNameAsOpened(saddles, saddle.replace(/(_\d+)+$/, ''));
  if (known !== undefined) return known;
  const opened = tableAsOpened(saddles);
  return rowNamesOf(opened)[closestRow(opened.rows, saddles.rows[rowIndexOf(saddles, saddle)] ?? [])]!;
}

/** The same saddle under the files' own values. If it cannot be ridden under those, the present tables stand in. */
export function tablesAsOpened(tables: MountTables): MountTables {
  const files = Object.fromEntries(TABLE_KINDS.map((kind) => [kind, tableAsOpened(tables[kind])]));
  const opened = { ...tables, ...files, saddle: saddleAsOpened(tables) };
  return activeSaddleOf(opened).tuning ? opened : tables;
}
