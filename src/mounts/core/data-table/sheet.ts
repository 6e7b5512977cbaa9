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

/** A table as it lies in the text of a file: all that export needs to know of CSV or JSON. */
export interface Sheet {
  readonly columns: Cells;
  readonly rows: readonly Cells[];
  /** The decimal mark to use when no number in the file shows one. */
  readonly usualMark: DecimalMark;
  /** Between the cells of a CSV. */
  readonly separator?: string;
  /** What goes before a further row. */
  readonly rowJoint: string;
  spanOf(row: number): Span;
  /** `columns` may go on past the sheet's own, here and below. */
  headerSplices(columns: Cells): Splice[];
  rowSplices(row: number, changes: Changes, columns: Cells): Splice[];
}

export function insertion(at: number, text: string): Splice {
  return { start: at, end: at, text };
}
