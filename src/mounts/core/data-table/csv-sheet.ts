import { csvCell, csvRecords, findCsvHeader, needsQuotes, type CsvRecord } from '../../../common/csv';
import { InputError, quoted } from '../../../common/errors';
import { lineEndOf } from '../../../common/text';
import { checkTableSize, TABLE_LIMITS } from './limits';
import { insertion, type Changes, type Sheet, type Splice } from './sheet';
import type { Cells } from './table';

interface Dialect {
  readonly text: string;
  readonly separator: string;
  readonly lineEnd: string;
  /** The index of the field that holds the row names. */
  readonly keyField: number;
  /** Whether every value is quoted, as the Dev Kit has it. */
  readonly quotesValues: boolean;
}

/** Whether this field is quoted as a matter of style. A cell that is empty or needs quotes cannot show that. */
function isAlwaysQuoted({ text, separator, quotesValues }: Dialect, record: CsvRecord, field: number): boolean {
  const cell = record.cells[field]!;
  return cell === '' || needsQuotes(cell, separator) ? quotesValues : text[record.starts[field]!] === '"';
}

/** A table has the row names in its first column, wherever the file has them. */
function fieldOfColumn(column: number, keyField: number): number {
  if (column === 0) return keyField;
  return column <= keyField ? column - 1 : column;
}

/** Rewrites the changed cells of a record, and lengthens it to `width` cells. */
function recordSplices(dialect: Dialect, record: CsvRecord, changes: Changes, width: number): Splice[] {
  const { text, separator, lineEnd, keyField } = dialect;
  const { length } = record.cells;
  const byField = new Map([...changes].map(([column, cell]) => [fieldOfColumn(column, keyField), cell]));
  const formatField = (field: number, lineBreak = lineEnd): string => {
    const isQuoted = isAlwaysQuoted(dialect, record, Math.min(field, length - 1));
    return csvCell((byField.get(field) ?? '').replaceAll('\n', lineBreak), separator, isQuoted);
  };

  const splices: Splice[] = [];
  let fieldCount = width;
  for (const field of byField.keys()) {
    fieldCount = Math.max(fieldCount, field + 1);
    if (field >= length) continue;
    const start = record.starts[field]!;
    const end = (record.starts[field + 1] ?? record.end + 1) - 1;
    splices.push({ start, end, text: formatField(field, lineEndOf(text.slice(start, end))) });
  }
  for (let field = length; field < fieldCount; field++)
    splices.push(insertion(record.end, separator + formatField(field)));
  return splices;
}

/** The field with the row names: the one headed --- or RowName, or else the first that is not empty. */
function keyFieldOf(headers: Cells, records: readonly CsvRecord[]): number {
  const marked = headers.findIndex((header) => /^(---|RowName)$/i.test(header.trim()));
  return marked >= 0 ? marked : headers.findIndex((_, field) => records.some(({ cells }) => cells[field]?.trim()));
}

/** Undefined if no line near the top has a known column. */
export function readCsvSheet(name: string, text: string, countKnown: (headers: Cells) => number): Sheet | undefined {
  // Headers match in any spacing, so a line that the wrong separator leaves whole can match too. It scores half.
  const start = findCsvHeader(text, (cells) => countKnown(cells) * (cells.length > 1 ? 1 : 0.5));
  if (!start) return undefined;
  const allRecords: CsvRecord[] = [];
  for (const record of csvRecords(name, text, start, TABLE_LIMITS.columns)) {
    const width = (allRecords[0] ?? record).cells.length;
    if (record.cells.slice(width).some((cell) => cell.trim() !== '')) {
      const row = quoted(record.cells[0]!);
      throw new InputError(`${name}: row ${row} has more cells than the header. Is a comma unquoted?`);
    }
    checkTableSize(name, allRecords.length, Math.max(width, record.cells.length));
    allRecords.push(record);
  }

  const header = allRecords[0]!;
  const body = allRecords.slice(1);
  const keyField = keyFieldOf(header.cells, body);
  const keyFirst = ({ cells }: CsvRecord): Cells => [cells[keyField] ?? '', ...cells.toSpliced(keyField, 1)];
  // Skip rows without a name, such as a row of units under the header.
  const records = body.filter(({ cells }) => cells[keyField]?.trim());
  const lineEnd = lineEndOf(text.slice(header.end, header.end + 2)) ?? '\n';
  const isQuoted = (at: number): boolean => text[at] === '"';
  const quotesValues =
    records.some(({ starts }) => starts.some(isQuoted)) &&
    records.every(({ cells, starts }) =>
      starts.every((at, field) => isQuoted(at) || field === keyField || !cells[field]),
    );
  const dialect = { text, separator: start.separator, lineEnd, keyField, quotesValues };
  const width = header.cells.length;
  return {
    columns: keyFirst(header),
    rows: records.map(keyFirst),
    defaultDecimalMark: start.separator === ';' ? ',' : '.',
    separator: start.separator,
    rowSeparator: lineEnd,
    spanOf: (row) => ({ start: records[row]!.starts[0]!, end: records[row]!.end }),
    headerSplices: (columns) => recordSplices(dialect, header, new Map([...columns.entries()].slice(width)), 0),
    rowSplices: (row, changes, { length }) =>
      recordSplices(dialect, records[row]!, changes, length > width ? length : 0),
  };
}
