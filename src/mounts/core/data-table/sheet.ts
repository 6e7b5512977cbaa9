import type { DecimalMark } from './number-style';
import type { Cells } from './table';

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Text that takes the place of a span. */
export interface Splice extends Span {
  readonly text: string;
}

/** New text by column index, in rising order. */
export type Changes = ReadonlyMap<number, string>;

/** A table with the positions of its cells in a CSV or JSON file, so that export can edit that text in place. */
export interface Sheet {
  readonly columns: Cells;
  readonly rows: readonly Cells[];
  /** The decimal mark to use when no number in the file shows one. */
  readonly defaultDecimalMark: DecimalMark;
  /** Between the cells of a CSV. */
  readonly separator?: string;
  /** The text to put before an appended row. */
  readonly rowSeparator: string;
  spanOf(row: number): Span;
  /** Here and in `rowSplices`, `columns` includes any that were added after the file was read. */
  headerSplices(columns: Cells): Splice[];
  rowSplices(row: number, changes: Changes, columns: Cells): Splice[];
}

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}
