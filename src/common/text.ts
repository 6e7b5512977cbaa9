import { decodeExactly } from './encoding';

/** Text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ends. Lines come back ending in \n. */
export function decodeText(bytes: Uint8Array): string {
  return decodeExactly(bytes).text.replace(/\r\n?/g, '\n');
}

export function encodeText(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function lineEndOf(text: string): string | undefined {
  return /\r\n?|\n/.exec(text)?.[0];
}

/** Gives `text` the line ends of `original`. A file may mix them, so the lines around an edit keep their own. */
function withLineEndsOf(original: string, text: string): string {
  const originalEnds = original.match(/\r\n?|\n/g) ?? [];
  const originalLines = original.split(/\r\n?|\n/);
  const lines = text.split('\n');
  const firstChanged = lines.findIndex((line, index) => line !== originalLines[index]);
  const removedCount = originalLines.length - lines.length;
  function endOf(index: number): string {
    const isBeforeEdit = firstChanged < 0 || index < firstChanged;
    const originalIndex = isBeforeEdit ? index : Math.max(index + removedCount, firstChanged);
    return originalEnds[originalIndex] ?? originalEnds.at(0) ?? '\n';
  }
  return lines.map((line, index) => (index < lines.length - 1 ? line + endOf(index) : line)).join('');
}

/** Edited text in the encoding and line ends of its file, so that untouched lines keep their bytes. */
export function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const { text: originalText, encode } = decodeExactly(original);
  return encode(withLineEndsOf(originalText, text), false);
}

/** The line, from 1, that holds a character of a text with any line ends. */
export function lineAt(text: string, offset: number): number {
  const lineEnds = /\r\n?|\n/g;
  let line = 1;
  while (lineEnds.test(text) && lineEnds.lastIndex <= offset) line++;
  return line;
}

const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;

/** A number with a decimal point or comma, or NaN. Unlike Number(), it refuses '', '0x10' and 'Infinity'. */
export function parseDecimal(text: string): number {
  const plain = text.trim().replace('−', '-');
  const value = DECIMAL.test(plain) ? Number(plain.replace(',', '.')) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/** Whether the comma in a number such as 1,250 could be a thousands mark as well as a decimal one. */
export function hasAmbiguousComma(text: string): boolean {
  return /^[+-]?[1-9]\d{0,2},\d{3}$/.test(text.trim());
}

/** Like `parseDecimal`, but NaN for text such as 1,200, which is 1200 in some countries and 1.2 in others. */
export function typedNumber(text: string): number {
  return hasAmbiguousComma(text) ? NaN : parseDecimal(text);
}

/** At most this many decimals, without trailing zeros or a negative zero. */
export function formatDecimal(value: number, decimals: number): string {
  return String(Number(value.toFixed(decimals)));
}

/** Exactly this many decimals, so that a changing readout keeps its width. */
export function formatFixed(value: number, decimals: number): string {
  return (Number(value.toFixed(decimals)) + 0).toFixed(decimals);
}

/** The shortest decimal that reads back as the same 32-bit float. */
export function shortestFloat32(value: number): number {
  const single = Math.fround(value);
  for (let digits = 6; digits < 9; digits++) {
    const short = Number(single.toPrecision(digits));
    if (Math.fround(short) === single) return short;
  }
  return Number(single.toPrecision(9));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}
