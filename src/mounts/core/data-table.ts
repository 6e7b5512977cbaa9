import type { NamedBytes } from '../../common/bytes';
import { readCsv } from '../../common/csv';
import { InputError, quoted } from '../../common/errors';
import { hasAmbiguousComma, parseDecimal } from '../../common/text';

/** An Unreal DataTable, kept as the text of its cells so that columns we do not know survive. */
export interface DataTable {
  readonly name: string;
  /** The first column holds the row names, whatever it is called. */
  readonly columns: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** Headers match in any case or spacing, and without the suffix that Blueprint structs add. */
function plainHeader(header: string): string {
  return header
    .replace(/_\d+_[0-9a-f]{32}/i, '')
    .replace(/[\s_"-]/g, '')
    .toLowerCase();
}

export function readDataTable(file: NamedBytes, knownColumn: string): DataTable {
  const isHeader = (cells: string[]): boolean => cells.some((cell) => plainHeader(cell) === plainHeader(knownColumn));
  const [columns, ...rows] = readCsv(file, isHeader) ?? [];
  if (!columns)
    throw new InputError(`${file.name}: no header row has the column ${knownColumn}. A CSV table is needed.`);

  const overfull = rows.find((cells) => cells.slice(columns.length).some((cell) => cell.trim() !== ''));
  if (overfull) {
    throw new InputError(
      `${file.name}: row ${quoted(overfull[0]!)} has more cells than the header. Is a comma unquoted?`,
    );
  }
  // A spreadsheet may move the names, leave empty columns before them, or add a row of units that has no name.
  const marked = columns.findIndex((header) => /^(---|RowName)$/i.test(header.trim()));
  const key = marked >= 0 ? marked : columns.findIndex((_, index) => rows.some((cells) => cells[index]?.trim()));
  const keyFirst = (cells: string[]): string[] => [cells[key] ?? '', ...cells.toSpliced(key, 1)];
  const named = rows.map(keyFirst).filter(([name]) => name?.trim());
  if (named.length === 0) throw new InputError(`${file.name}: the table has no named rows.`);
  return { name: file.name, columns: keyFirst(columns), rows: named };
}

function only(table: DataTable, what: string, names: readonly string[], matches: (name: string) => boolean): number {
  const index = names.findIndex(matches);
  if (index < 0) throw new InputError(`${table.name}: there is no ${what}.`);
  if (names.findLastIndex(matches) !== index) throw new InputError(`${table.name}: ${what} appears twice.`);
  return index;
}

function locate(table: DataTable, rowName: string, column: string): [row: number, column: number] {
  const rowNames = table.rows.map(([name = '']) => name.trim().toLowerCase());
  return [
    only(table, `row ${quoted(rowName)}`, rowNames, (name) => name === rowName.trim().toLowerCase()),
    only(table, `column ${column}`, table.columns, (header) => plainHeader(header) === plainHeader(column)),
  ];
}

export function textCell(table: DataTable, rowName: string, column: string): string {
  const [row, index] = locate(table, rowName, column);
  return table.rows[row]![index]?.trim() ?? '';
}

export function numberCell(table: DataTable, rowName: string, column: string): number {
  const text = textCell(table, rowName, column);
  const place = `${table.name}: row ${quoted(rowName)}, column ${column}: ${quoted(text)}`;
  if (hasAmbiguousComma(text)) throw new InputError(`${place} has a comma that may mark decimals or thousands.`);
  const value = parseDecimal(text);
  if (Number.isNaN(value)) throw new InputError(`${place} is not a number.`);
  if (Math.abs(value) > 1e9) throw new InputError(`${place} is too large.`);
  return value;
}

export function withNumberCell(table: DataTable, rowName: string, column: string, value: number): DataTable {
  if (numberCell(table, rowName, column) === value) return table;
  const [row, index] = locate(table, rowName, column);
  // Unreal writes six decimals.
  return { ...table, rows: table.rows.with(row, table.rows[row]!.with(index, value.toFixed(6))) };
}
