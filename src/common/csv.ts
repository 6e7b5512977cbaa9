import { InputError } from './errors';
import { lineAt } from './text';

const SEPARATORS = [',', ';', '\t', '|'];
const HEADER_SEARCH = { lines: 50, characters: 1 << 18 };

export interface CsvRecord {
  /** Without their quotes, and with every line break as \n. */
  readonly cells: readonly string[];
  /** Where each cell starts in the text. A cell ends at the separator just before the next one's start. */
  readonly starts: readonly number[];
  /** Where the last cell ends, before the line end. */
  readonly end: number;
}

export interface CsvStart {
  readonly offset: number;
  readonly separator: string;
}

class QuoteError extends InputError {}

function closingQuote(text: string, opening: number): number {
  let at = text.indexOf('"', opening + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}

function readRecord(name: string, text: string, { offset, separator }: CsvStart, maxCells: number): CsvRecord {
  const cells: string[] = [];
  const starts: number[] = [];
  const place = (at: number): string => `${name}: line ${lineAt(text, at)}`;
  const endsCell = (letter = '\n'): boolean => letter === separator || letter === '\n' || letter === '\r';
  for (let start = offset; ;) {
    const isQuoted = text[start] === '"';
    const closing = isQuoted ? closingQuote(text, start) : start;
    if (closing < 0) throw new QuoteError(`${place(start)}: a quote is never closed. Is the file cut short?`);
    let end = closing;
    while (!endsCell(text[end])) end++;
    if (isQuoted && end > closing + 1 && text.slice(closing + 1, end).trim() !== '')
      throw new QuoteError(`${place(start)}: text follows a closing quote. A quote inside a cell must be doubled.`);
    const cell = isQuoted ? text.slice(start + 1, closing) : text.slice(start, end);
    cells.push(isQuoted ? cell.replaceAll('""', '"').replace(/\r\n?/g, '\n') : cell);
    starts.push(start);
    if (cells.length > maxCells)
      throw new InputError(`${place(start)} has more cells than the limit of ${maxCells.toLocaleString('en')}.`);
    if (text[end] !== separator) return { cells, starts, end };
    start = end + 1;
  }
}

/** Tries each line near the top with each separator, and returns the first with the highest score above 0. */
export function findCsvHeader(text: string, score: (cells: readonly string[]) => number): CsvStart | undefined {
  const top = text.slice(0, HEADER_SEARCH.characters);
  const lineEnds = /\r\n?|\n/g;
  let best: CsvStart | undefined;
  let bestScore = 0;
  for (let line = 0; line < HEADER_SEARCH.lines && (line === 0 || lineEnds.test(top)); line++) {
    for (const separator of SEPARATORS) {
      const start = { offset: lineEnds.lastIndex, separator };
      try {
        const rating = score(readRecord('', top, start, Infinity).cells);
        if (rating > bestScore) {
          best = start;
          bestScore = rating;
        }
      } catch (error) {
        // Bad quoting only rules out this candidate: the line may be a title, or have another separator.
        if (!(error instanceof QuoteError)) throw error;
      }
    }
  }
  return best;
}

/** The records from `start` on, without empty ones. Each knows its place, so that one cell can be rewritten. */
export function* csvRecords(name: string, text: string, start: CsvStart, maxCells: number): Generator<CsvRecord> {
  for (let offset = start.offset; offset < text.length; offset++) {
    if (text[offset] === '\n' || text[offset] === '\r') continue;
    const record = readRecord(name, text, { offset, separator: start.separator }, maxCells);
    if (record.cells.some((cell) => cell.trim() !== '')) yield record;
    offset = record.end;
  }
}

export function needsQuotes(cell: string, separator: string): boolean {
  return cell.includes(separator) || /["\r\n]/.test(cell);
}

export function csvCell(cell: string, separator: string, alwaysQuoted: boolean): string {
  return alwaysQuoted || needsQuotes(cell, separator) ? `"${cell.replaceAll('"', '""')}"` : cell;
}
