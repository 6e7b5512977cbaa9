import { InputError, quoted } from '../../../common/errors';
import { hasAmbiguousComma } from '../../../common/text';
import { columnsNamed, rowsNamed } from './names';
import { numberOf } from './number-style';
import type { DataTable } from './table';

export const LARGEST_NUMBER = 1e9;

function singleMatch(table: DataTable, what: string, found: readonly number[]): number {
  if (found.length === 0) throw new InputError(`${table.name}: there is no ${what}.`);
  if (found.length > 1) throw new InputError(`${table.name}: ${what} appears twice.`);
  return found[0]!;
}

export function onlyRow(table: DataTable, rowName: string): number {
  return singleMatch(table, `row ${quoted(rowName)}`, rowsNamed(table, rowName));
}

export function onlyColumn(table: DataTable, column: string): number {
  return singleMatch(table, `column ${column}`, columnsNamed(table, column));
}

export function cellError(fileName: string, rowName: string, column: string, text: string, cause: string): InputError {
  return new InputError(`${fileName}: row ${quoted(rowName)}, column ${column}: ${quoted(text)} ${cause}.`);
}

export function parseFlag(text: string): boolean | undefined {
  const word = text.trim();
  if (/^(true|yes|1)$/i.test(word)) return true;
  return /^(false|no|0)$/i.test(word) ? false : undefined;
}

/** Returns `fallback` if the column is absent or the cell is empty. */
export function textCell(table: DataTable, rowName: string, column: string, fallback?: string): string {
  const cells = table.rows[onlyRow(table, rowName)]!;
  if (fallback !== undefined && columnsNamed(table, column).length === 0) return fallback;
  return (cells[onlyColumn(table, column)] ?? '').trim() || (fallback ?? '');
}

export function numberCell(table: DataTable, rowName: string, column: string, fallback?: number): number {
  const text = textCell(table, rowName, column, fallback === undefined ? undefined : '');
  if (text === '' && fallback !== undefined) return fallback;
  const invalid = (cause: string): InputError => cellError(table.name, rowName, column, text, cause);
  if (hasAmbiguousComma(text)) throw invalid('has a comma that may mark decimals or thousands');
  const value = numberOf(text);
  if (Number.isNaN(value)) throw invalid('is not a number');
  if (Math.abs(value) > LARGEST_NUMBER) throw invalid('is too large');
  return value;
}

export function flagCell(table: DataTable, rowName: string, column: string, fallback?: boolean): boolean {
  const text = textCell(table, rowName, column, fallback === undefined ? undefined : '');
  const flag = text === '' ? fallback : parseFlag(text);
  if (flag === undefined) throw cellError(table.name, rowName, column, text, 'is neither True nor False');
  return flag;
}
