import { memoByIdentity } from '../../../common/memo';
import type { Cells, DataTable } from './table';

/** A header without the suffix that Blueprint structs add to their fields. */
export function plainLabelOf(header: string): string {
  return header.replace(/_\d+_[0-9a-f]{32}/i, '').trim();
}

/** The form in which headers are compared: lower case, without spacing or the Blueprint suffix. */
export function headerKeyOf(header: string): string {
  return plainLabelOf(header)
    .replace(/[\s_"-]/g, '')
    .toLowerCase();
}

function rowKeyOf(rowName: string): string {
  return rowName.trim().toLowerCase();
}

function positionsOf(keys: readonly string[]): Map<string, number[]> {
  const positions = new Map<string, number[]>();
  for (const [position, key] of keys.entries()) {
    const earlier = positions.get(key);
    if (earlier) earlier.push(position);
    else positions.set(key, [position]);
  }
  return positions;
}

const rowPositions = memoByIdentity((rows: readonly Cells[]) => positionsOf(rows.map(([name = '']) => rowKeyOf(name))));
const columnPositions = memoByIdentity((columns: Cells) => positionsOf(columns.map(headerKeyOf)));

export function rowsNamed(table: DataTable, rowName: string): readonly number[] {
  return rowPositions(table.rows).get(rowKeyOf(rowName)) ?? [];
}

export function columnsNamed(table: DataTable, column: string): readonly number[] {
  const key = headerKeyOf(column);
  const found = columnPositions(table.columns).get(key) ?? [];
  // Under the headers ID,ID the first is the row name and the second is the field.
  return key !== '' && found.length > 1 && found[0] === 0 ? found.slice(1) : found;
}

export function rowNamesOf(table: DataTable): string[] {
  return table.rows.map(([name = '']) => name.trim());
}

/** The first row of that name in any case, or −1. */
export function rowIndexOf(table: DataTable, rowName: string): number {
  return rowsNamed(table, rowName)[0] ?? -1;
}

/** The first column of that name in any case or spacing, or −1. */
export function columnIndexOf(table: DataTable, column: string): number {
  return columnsNamed(table, column)[0] ?? -1;
}

/** Counts how many of the known columns a header row has. */
export function knownColumnCounter(knownColumns: Cells): (headers: Cells) => number {
  const known = new Set(knownColumns.map(headerKeyOf).filter((key) => key !== ''));
  return (headers) => new Set(headers.map(headerKeyOf).filter((key) => known.has(key))).size;
}
