import { InputError, quoted } from '../../../common/errors';
import { formatDecimal } from '../../../common/text';
import { cellError, LARGEST_NUMBER, onlyColumn, onlyRow } from './cells';
import { isFormula } from './formulas';
import { checkTableSize } from './limits';
import { columnIndexOf, plainLabelOf, rowsNamed } from './names';
import { numberOf, numberStyler } from './number-style';
import type { DataTable } from './table';

const UNREAL_DECIMALS = 6;

/** Why this text cannot be typed into a table, if it cannot. */
export function faultOfTypedText(text: string): string | undefined {
  // The usual guard, a leading apostrophe, would reach Unreal as part of the value.
  if (isFormula(text))
    return 'would be a formula in a spreadsheet. Only a number may start with + or -, and nothing with = or @';
  return /(?![\t\n])[\p{Cc}\p{Cs}]/u.test(text) ? 'has a character that cannot be printed' : undefined;
}

export function checkRowName(table: DataTable, rowName: string, ownIndex?: number): void {
  if (rowName.trim() === '') throw new InputError(`${table.name}: a row needs a name.`);
  const isTaken = rowsNamed(table, rowName).some((index) => index !== ownIndex);
  const fault = isTaken ? 'is taken' : rowName.includes('\n') ? 'has a line break' : faultOfTypedText(rowName);
  if (fault) throw new InputError(`${table.name}: the row name ${quoted(rowName)} ${fault}.`);
}

export function withCell(table: DataTable, rowIndex: number, columnIndex: number, text: string): DataTable {
  const cells = table.rows[rowIndex];
  const header = table.columns[columnIndex];
  if (!cells || header === undefined)
    throw new InputError(`${table.name}: there is no cell at row ${rowIndex + 1}, column ${columnIndex + 1}.`);
  const was = cells[columnIndex] ?? '';
  const typed = text.replace(/\r\n?/g, '\n');
  if (text === was || typed === was) return table;

  if (columnIndex === 0) checkRowName(table, typed, rowIndex);
  const fault = faultOfTypedText(typed);
  if (fault) throw cellError(table.name, cells[0] ?? '', plainLabelOf(header), typed, fault);
  const edited = Array.from({ length: Math.max(cells.length, columnIndex + 1) }, (_, index) => cells[index] ?? '');
  return { ...table, rows: table.rows.with(rowIndex, edited.with(columnIndex, typed)) };
}

function withColumn(table: DataTable, column: string): DataTable {
  if (columnIndexOf(table, column) >= 0) return table;
  checkTableSize(table.name, table.rows.length, table.columns.length + 1);
  return { ...table, columns: [...table.columns, column] };
}

/** Adds the column if it is absent, empty in the other rows. */
export function withNumberCell(table: DataTable, rowName: string, column: string, value: number): DataTable {
  if (!(Math.abs(value) <= LARGEST_NUMBER))
    throw cellError(
      table.name,
      rowName,
      column,
      String(value),
      Number.isNaN(value) ? 'is not a number' : 'is too large',
    );
  const widened = withColumn(table, column);
  const row = onlyRow(widened, rowName);
  const index = onlyColumn(widened, column);
  const was = widened.rows[row]![index] ?? '';
  const text = formatDecimal(value, UNREAL_DECIMALS);
  if ([value, Number(text)].includes(numberOf(was))) return table;
  return withCell(widened, row, index, numberStyler(widened.rows, '.')(text, index, was));
}

/** Adds the column if it is absent, empty in the other rows. */
export function withTextCell(table: DataTable, rowName: string, column: string, text: string): DataTable {
  const widened = withColumn(table, column);
  return withCell(widened, onlyRow(widened, rowName), onlyColumn(widened, column), text);
}

/** The copy goes at the end. */
export function withRowCopied(table: DataTable, rowName: string, newName: string): DataTable {
  const cells = table.rows[onlyRow(table, rowName)]!;
  checkRowName(table, newName.trim());
  checkTableSize(table.name, table.rows.length + 1, table.columns.length);
  return { ...table, rows: [...table.rows, cells.with(0, newName.trim())] };
}
