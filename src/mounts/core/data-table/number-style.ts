import { hasAmbiguousComma, parseDecimal } from '../../../common/text';
import type { Cells } from './table';

const SAMPLED_ROWS = 200;
/** More decimals than this are the noise of a 32-bit float, not a style. */
const MOST_STYLED_DECIMALS = 9;

export type DecimalMark = '.' | ',';

/** Drops a spreadsheet's thousands marks where they can be nothing else: 1,200.5 or 1.200,5 or 1 200. */
function ungrouped(text: string): string {
  const [, whole, decimals = ''] =
    /^([+-]?\d{1,3}(?:,\d{3})+)(\.\d+)$/.exec(text) ??
    /^([+-]?\d{1,3}(?:\.\d{3})+)(,\d+)$/.exec(text) ??
    /^([+-]?\d{1,3}(?:[ \xa0\u202f]\d{3})+)([.,]\d+)?$/.exec(text) ??
    [];
  return whole === undefined ? text : whole.replace(/[,.\s]/g, '') + decimals;
}

/** NaN for text that is not a number, or whose comma could mark either decimals or thousands. */
export function numberOf(text: string): number {
  return hasAmbiguousComma(text) ? NaN : parseDecimal(ungrouped(text.trim()));
}

export function isNumber(text: string): boolean {
  return !Number.isNaN(numberOf(text));
}

function decimalsOf(number: string): string {
  return /[.,](\d*)$/.exec(ungrouped(number.trim()))?.[1] ?? '';
}

function decimalMarkOf(numbers: Cells): DecimalMark | undefined {
  const marked = numbers.find((number) => /[.,]/.test(number));
  return marked === undefined ? undefined : ungrouped(marked.trim()).includes(',') ? ',' : '.';
}

/** How many decimals the first of these numbers was padded to: none, unless it ends in 0 or all have as many. */
function paddingOf(numbers: Cells): number {
  const decimals = decimalsOf(numbers[0] ?? '');
  const isPadded = decimals.endsWith('0') || numbers.every((other) => decimalsOf(other).length === decimals.length);
  return isPadded && decimals.length <= MOST_STYLED_DECIMALS ? decimals.length : 0;
}

export function formatNumber(number: string, mark: DecimalMark, padding: number): string {
  const plain = ungrouped(number.trim()).replace('−', '-');
  if (/e/i.test(plain)) return plain.replace(/[.,]/, mark);
  const [whole = '', typed = ''] = plain.split(/[.,]/);
  const decimals = typed.padEnd(padding, '0');
  const formatted = decimals === '' ? whole : `${whole}${mark}${decimals}`;
  // 1,250 would be refused as ambiguous when read back, so write 1,2500.
  return hasAmbiguousComma(formatted) ? `${formatted}0` : formatted;
}

/**
 * Formats a number like the cell that it replaces, or else like its column or the whole table. No digit is dropped.
 * Words, row names and what is typed into a column of words stay as they are.
 */
export function numberStyler(
  rows: readonly Cells[],
  defaultDecimalMark: DecimalMark,
): (text: string, column: number, replaced: string) => string {
  const sample = rows.slice(0, SAMPLED_ROWS);
  let cachedNumbers: Cells | undefined;
  function allNumbers(): Cells {
    cachedNumbers ??= sample.flatMap((cells) => cells.slice(1).filter(isNumber));
    return cachedNumbers;
  }
  return (text, column, replaced) => {
    if (column === 0 || !isNumber(text)) return text;
    const filled = [replaced, ...sample.map((cells) => cells[column] ?? '')].filter((cell) => cell.trim() !== '');
    const columnNumbers = filled.filter(isNumber);
    if (columnNumbers.length === 0 && filled.length > 0) return text;
    const examples =
      columnNumbers.length > 0 ? columnNumbers : allNumbers().filter((number) => decimalsOf(number) !== '');
    return formatNumber(
      text,
      decimalMarkOf(columnNumbers) ?? decimalMarkOf(allNumbers()) ?? defaultDecimalMark,
      paddingOf(examples),
    );
  };
}
