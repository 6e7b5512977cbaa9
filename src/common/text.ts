function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

function decodeWhole(bytes: Uint8Array): { encoding: string; text: string } {
  try {
    const encoding = encodingOf(bytes);
    return { encoding, text: new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes) };
  } catch {
    return { encoding: 'windows-1252', text: new TextDecoder('windows-1252').decode(bytes) };
  }
}

/** Text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ends. Lines come back ending in \n. */
export function decodeText(bytes: Uint8Array): string {
  const text = decodeWhole(bytes).text.replace(/^\ufeff/, '');
  // DOS editors end a file with Ctrl+Z.
  return (text.endsWith('\x1a') ? text.slice(0, -1) : text).replace(/\r\n?/g, '\n');
}

export function encodeText(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

/** The line, from 1, that holds a character. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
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

function encodeAs(encoding: string, text: string): Uint8Array | undefined {
  const units = Array.from({ length: text.length }, (_, at) => text.charCodeAt(at));
  if (encoding !== 'windows-1252')
    return Uint8Array.from(
      units.flatMap((unit) => (encoding === 'utf-16le' ? [unit & 0xff, unit >> 8] : [unit >> 8, unit & 0xff])),
    );
  const letters = new TextDecoder(encoding).decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  const bytes = units.map((unit) => letters.indexOf(String.fromCharCode(unit)));
  return bytes.includes(-1) ? undefined : Uint8Array.from(bytes);
}

/** A file may mix its line ends, so the lines before and after the edit keep their own. */
function withLineEndsOf(was: string, text: string): string {
  const [ends, before, lines] = [was.match(/\r\n?|\n/g) ?? [], was.split(/\r\n?|\n/), text.split('\n')];
  const firstChanged = lines.findIndex((line, index) => line !== before[index]);
  const endOf = (index: number): string =>
    ends[
      firstChanged < 0 || index < firstChanged ? index : Math.max(index + before.length - lines.length, firstChanged)
    ] ??
    ends[0] ??
    '\n';
  return lines.map((line, index) => (index < lines.length - 1 ? line + endOf(index) : line)).join('');
}

/** Edited text in the encoding and line ends of its file, so that untouched lines keep their bytes. */
export function encodeLike(original: Uint8Array, text: string): Uint8Array {
  const { encoding, text: was } = decodeWhole(original);
  const mark = was.startsWith('\ufeff') ? '\ufeff' : '';
  const whole = `${mark}${withLineEndsOf(was.slice(mark.length), text)}${was.endsWith('\x1a') ? '\x1a' : ''}`;
  return (encoding !== 'utf-8' && encodeAs(encoding, whole)) || encodeText(whole);
}
