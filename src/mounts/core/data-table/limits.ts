import { InputError } from '../../../common/errors';

export const TABLE_LIMITS = {
  megabytes: 64,
  rows: 50_000,
  columns: 2_000,
  cells: 2_000_000,
  nesting: 32,
  repeats: 32,
} as const;

export function pastLimit(place: string, limit: number, what: string): InputError {
  return new InputError(`${place}: a table may have at most ${limit.toLocaleString('en')} ${what}.`);
}

export function checkTableSize(name: string, rows: number, columns: number): void {
  if (rows > TABLE_LIMITS.rows) throw pastLimit(name, TABLE_LIMITS.rows, 'rows');
  if (columns > TABLE_LIMITS.columns) throw pastLimit(name, TABLE_LIMITS.columns, 'columns');
  if (rows * columns > TABLE_LIMITS.cells) throw pastLimit(name, TABLE_LIMITS.cells, 'cells');
}
