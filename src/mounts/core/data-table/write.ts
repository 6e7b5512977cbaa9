import { decodeExactly } from '../../../common/encoding';
import { InputError } from '../../../common/errors';
import { writeDevKitCsv } from './dev-kit-csv';
import { withFormulasEscaped } from './formulas';
import { numberStyler } from './number-style';
import { readSheet } from './read';
import { insertion, type Sheet, type Span, type Splice } from './sheet';
import type { Cells, DataTable } from './table';

function spliced(text: string, span: Span, splices: readonly Splice[]): string {
  let result = '';
  let at = span.start;
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(at, splice.start) + splice.text;
    at = splice.end;
  }
  return result + text.slice(at, span.end);
}

/** The row that shares the most cells. A copied row does not record its original, so it is formatted like this one. */
export function closestRow(rows: readonly Cells[], cells: Cells): number {
  let closest = 0;
  let fewest = Infinity;
  for (let row = rows.length - 1; row >= 0 && fewest > 0; row--) {
    let differences = 0;
    for (let column = 1; column < cells.length && differences < fewest; column++) {
      if (cells[column] !== (rows[row]![column] ?? '')) differences++;
    }
    if (differences < fewest) {
      closest = row;
      fewest = differences;
    }
  }
  return closest;
}

/** The sheet's text with the table's edits, new rows and new columns written in. */
function patchedText(text: string, sheet: Sheet, { columns, rows }: DataTable): string {
  const styled = numberStyler(sheet.rows, sheet.defaultDecimalMark);
  function splicesFrom(row: number, cells: Cells): Splice[] {
    const changes = new Map<number, string>();
    for (let column = 0; column < columns.length; column++) {
      const was = sheet.rows[row]![column] ?? '';
      const typed = cells[column] ?? '';
      const now = typed === was ? was : styled(typed, column, was);
      if (now !== was) changes.set(column, now);
    }
    return sheet.rowSplices(row, changes, columns);
  }

  const kept = rows.slice(0, sheet.rows.length);
  const added = rows.slice(kept.length).map((cells) => {
    const templateRow = closestRow(kept, cells);
    return sheet.rowSeparator + spliced(text, sheet.spanOf(templateRow), splicesFrom(templateRow, cells));
  });
  return spliced(text, { start: 0, end: text.length }, [
    ...sheet.headerSplices(columns),
    ...kept.flatMap((cells, row) => splicesFrom(row, cells)),
    insertion(sheet.spanOf(kept.length - 1).end, added.join('')),
  ]);
}

/** The table's own file with only the edits written in, or the Dev Kit's CSV if it has none. */
export function writeDataTable(table: DataTable): Uint8Array {
  if (!table.source) return writeDevKitCsv(table);
  const { text, encode } = decodeExactly(table.source);
  const sheet = readSheet(table.name, text, table.columns);
  // Edits only ever append rows and columns, so both match the file's by position.
  if (sheet.rows.length > table.rows.length || sheet.columns.some((header, index) => header !== table.columns[index]))
    throw new InputError(`${table.name}: the table lacks rows or columns of its file. Open the file again.`);
  const patched = patchedText(text, sheet, table);
  return encode(sheet.separator === undefined ? patched : withFormulasEscaped(patched, sheet.separator), true);
}
