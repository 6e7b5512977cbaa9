import { numberStyler, type DecimalMark } from './number-style';
import type { Cells, DataTable } from './table';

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

function spliced(text: string, span: Span, splices: readonly Splice[]): string {
  let [result, at] = ['', span.start];
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(at, splice.start) + splice.text;
    at = splice.end;
  }
  return result + text.slice(at, span.end);
}

/** A copy does not record its original, so it takes the shape of the row that shares most of its cells. */
function closestRow(rows: readonly Cells[], cells: Cells): number {
  let [closest, fewest] = [0, Infinity];
  for (let row = rows.length - 1; row >= 0 && fewest > 0; row--) {
    let differences = 0;
    for (let column = 1; column < cells.length && differences < fewest; column++) {
      if (cells[column] !== (rows[row]![column] ?? '')) differences++;
    }
    if (differences < fewest) [closest, fewest] = [row, differences];
  }
  return closest;
}

/** The sheet's text with the table's edits, new rows and new columns written in. */
export function patchedText(text: string, sheet: Sheet, { columns, rows }: DataTable): string {
  const styled = numberStyler(sheet.rows, sheet.usualMark);
  function splicesFrom(row: number, cells: Cells): Splice[] {
    const changes = new Map<number, string>();
    for (let column = 0; column < columns.length; column++) {
      const [was, typed] = [sheet.rows[row]![column] ?? '', cells[column] ?? ''];
      const now = typed === was ? was : styled(typed, column, was);
      if (now !== was) changes.set(column, now);
    }
    return sheet.rowSplices(row, changes, columns);
  }

  const kept = rows.slice(0, sheet.rows.length);
  const added = rows.slice(kept.length).map((cells) => {
    const model = closestRow(kept, cells);
    return sheet.rowJoint + spliced(text, sheet.spanOf(model), splicesFrom(model, cells));
  });
  return spliced(text, { start: 0, end: text.length }, [
    ...sheet.headerSplices(columns),
    ...kept.flatMap((cells, row) => splicesFrom(row, cells)),
    insertion(sheet.spanOf(kept.length - 1).end, added.join('')),
  ]);
}
