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
  /** Where the row names stand in the file. */
  readonly key: number;
  /** Whether every value is quoted, as the Dev Kit has it. */
  readonly quotesValues: boolean;
}

/** Whether the writer would have quoted any text here, and not just the text that it had. */
function isAlwaysQuoted({ text, separator, quotesValues }: Dialect, record: CsvRecord, field: number): boolean {
  const cell = record.cells[field]!;
  return cell === '' || needsQuotes(cell, separator) ? quotesValues : text[record.starts[field]!] === '"';
}

/** Rewrites the changed cells of a record, and lengthens it to `width` cells. */
function recordSplices(dialect: Dialect, record: CsvRecord, changes: Changes, width: number): Splice[] {
  const { text, separator, lineEnd, key } = dialect;
  const { length } = record.cells;
  const byField = new Map(
    [...changes].map(([column, cell]) => [column === 0 ? key : column <= key ? column - 1 : column, cell]),
  );
  const spelled = (field: number, lineBreak = lineEnd): string => {
    const isQuoted = isAlwaysQuoted(dialect, record, Math.min(field, length - 1));
    return csvCell((byField.get(field) ?? '').replaceAll('\n', lineBreak), separator, isQuoted);
  };

  const splices: Splice[] = [];
  let wanted = width;
  for (const field of byField.keys()) {
    wanted = Math.max(wanted, field + 1);
    if (field >= length) continue;
    const start = record.starts[field]!;
    const end = (record.starts[field + 1] ?? record.end + 1) - 1;
    splices.push({ start, end, text: spelled(field, lineEndOf(text.slice(start, end))) });
  }
  for (let field = length; field < wanted; field++) splices.push(insertion(record.end, separator + spelled(field)));
  return splices;
}

/** A spreadsheet may move the names, or leave empty columns before them. */
function keyFieldOf(headers: Cells, records: readonly CsvRecord[]): number {
  const marked = headers.findIndex((header) => /^(---|RowName)$/i.test(header.trim()));
  return marked >= 0 ? marked : headers.findIndex((_, field) => records.some(({ cells }) => cells[field]?.trim()));
}

/** Undefined if no line near the top has a known column. */
export function readCsvSheet(name: string, text: string, countKnown: (headers: Cells) => number): Sheet | undefined {
  // Headers ignore spacing, so under the wrong separator a whole line can pass for one of them.
  const start = findCsvHeader(text, (cells) => countKnown(cells) * (cells.length > 1 ? 1 : 0.5));
  if (!start) return undefined;
  const all: CsvRecord[] = [];
  for (const record of csvRecords(name, text, start, TABLE_LIMITS.columns)) {
    const width = (all[0] ?? record).cells.length;
    if (record.cells.slice(width).some((cell) => cell.trim() !== '')) {
      const row = quoted(record.cells[0]!);
      throw new InputError(`${name}: row ${row} has more cells than the header. Is a comma unquoted?`);
    }
    checkTableSize(name, all.length, Math.max(width, record.cells.length));
    all.push(record);
  }

  const header = all[0]!;
  const body = all.slice(1);
  const key = keyFieldOf(header.cells, body);
  const keyFirst = ({ cells }: CsvRecord): Cells => [cells[key] ?? '', ...cells.toSpliced(key, 1)];
  // A row without a name, such as one of units, is no part of the table.
  const records = body.filter(({ cells }) => cells[key]?.trim());
  const lineEnd = lineEndOf(text.slice(header.end, header.end + 2)) ?? '\n';
  const isQuoted = (at: number): boolean => text[at] === '"';
  const quotesValues =
    records.some(({ starts }) => starts.some(isQuoted)) &&
    records.every(({ cells, starts }) => starts.every((at, field) => isQuoted(at) || field === key || !cells[field]));
  const dialect = { text, separator: start.separator, lineEnd, key, quotesValues };
  const width = header.cells.length;
  return {
    columns: keyFirst(header),
    rows: records.map(keyFirst),
    usualMark: start.separator === ';' ? ',' : '.',
    separator: start.separator,
    rowJoint: lineEnd,
    spanOf: (row) => ({ start: records[row]!.starts[0]!, end: records[row]!.end }),
    headerSplices: (columns) => recordSplices(dialect, header, new Map([...columns.entries()].slice(width)), 0),
    rowSplices: (row, changes, { length }) =>
      recordSplices(dialect, records[row]!, changes, length > width ? length : 0),
  };
}
