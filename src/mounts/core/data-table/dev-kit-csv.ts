import { csvCell } from '../../../common/csv';
import { encodeMarkedUtf16 } from '../../../common/encoding';
import { encodeText } from '../../../common/text';
import { withFormulasEscaped } from './formulas';
import { isNumber, formatNumber } from './number-style';
import type { Cells, DataTable } from './table';

/** The Dev Kit writes ASCII, or UTF-16 with a byte order mark if any character is not ASCII. */
export function encodeAsDevKit(text: string): Uint8Array {
  return /\P{ASCII}/u.test(text) ? encodeMarkedUtf16(text) : encodeText(text);
}

/** The Dev Kit's own CSV: the first header is ---, and every cell but the headers and row names is quoted. */
export function writeDevKitCsv({ columns, rows }: DataTable): Uint8Array {
  // The cells may come from a spreadsheet with decimal commas, which Unreal would cut off.
  const isNumeric = columns.map(
    (_, column) => column > 0 && rows.every(({ [column]: cell = '' }) => cell.trim() === '' || isNumber(cell)),
  );
  const line = (cells: Cells): string[] =>
    columns.map((_, column) => {
      const cell = cells[column] ?? '';
      return csvCell(isNumeric[column] ? formatNumber(cell, '.', 0) : cell, ',', column > 0);
    });
  const header = ['---', ...columns.slice(1).map((column) => csvCell(column, ',', false))];
  const csv = [header, ...rows.map(line)].map((cells) => `${cells.join(',')}\n`).join('');
  return encodeAsDevKit(withFormulasEscaped(csv, ','));
}
