// A large grid has 17 million numbers, nearly all like -12.5. These read and write such numbers without making a string
// of each, which is several times faster.
import { encodeText, shortestFloat32 } from '../../../common/text';

const SPACE = 0x20;
const NEWLINE = 0x0a;
const MINUS = 0x2d;
const POINT = 0x2e;
const ZERO = 0x30;
/** Higher powers of ten are not exact as numbers. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

export interface PlainNumber {
  value: number;
  /** The index of the character after it. */
  end: number;
  hasPoint: boolean;
}

/**
 * Passes over spaces from `start`, and reads a word that has only digits, a minus and a point into `found`. Returns
 * false for any other word. Digits after the fifteenth may be off, which is far finer than a height is kept.
 */
export function readPlainNumber(text: string, start: number, found: PlainNumber): boolean {
  let at = start;
  let code = text.charCodeAt(at);
  while (code === SPACE || code === NEWLINE) code = text.charCodeAt(++at);
  const sign = code === MINUS ? -1 : 1;
  if (code === MINUS) code = text.charCodeAt(++at);
  const firstDigit = at;
  let pointAt = -1;
  let digits = 0;
  for (; code !== SPACE && code !== NEWLINE; code = text.charCodeAt(++at)) {
    if (code >= ZERO && code <= ZERO + 9) digits = 10 * digits + (code - ZERO);
    else if (code === POINT && pointAt < 0 && at > firstDigit) pointAt = at;
    else return false;
  }
  if (at === firstDigit || at - firstDigit > POWERS_OF_TEN.length) return false;
  found.hasPoint = pointAt >= 0;
  found.value = (sign * digits) / POWERS_OF_TEN[found.hasPoint ? at - pointAt - 1 : 0]!;
  found.end = at;
  return true;
}

/** No 32-bit float is longer, with the space after it. */
export const MAX_HEIGHT_BYTES = 24;
/** Outside this range, the digits do not fit the arithmetic below. */
const QUICK_RANGE = { min: 0.001, max: 20_000 };

/** Warcraft's quarter units are 1/256 m. They are written in full, so that other tools read them exactly too. */
const isWrittenInFull = (meters: number): boolean => Number.isInteger(meters * 256);

/** The fewest decimals with which a 32-bit float reads back as itself. */
function decimalsFor(size: number): number {
  const isInFull = isWrittenInFull(size);
  for (let decimals = 0; ; decimals++) {
    const power = POWERS_OF_TEN[decimals]!;
    const rounded = Math.round(size * power) / power;
    if ((isInFull ? rounded : Math.fround(rounded)) === size) return decimals;
  }
}

/** Writes the lowest `count` digits of a whole number that is under 2³¹. */
function writeDigits(bytes: Uint8Array, start: number, whole: number, count: number): number {
  for (let at = start + count - 1, left = whole | 0; at >= start; at--, left = (left / 10) | 0)
    bytes[at] = ZERO + (left % 10);
  return start + count;
}

function writeHeight(bytes: Uint8Array, start: number, meters: number): number {
  const size = Math.abs(meters);
  if (size !== 0 && !(size >= QUICK_RANGE.min && size < QUICK_RANGE.max)) {
    const text = encodeText(String(isWrittenInFull(meters) ? meters : shortestFloat32(meters)));
    bytes.set(text, start);
    return start + text.length;
  }
  const decimals = decimalsFor(size);
  const power = POWERS_OF_TEN[decimals]!;
  const digits = Math.round(size * power);
  const whole = Math.floor(digits / power);
  let wholeCount = 1;
  while (whole >= POWERS_OF_TEN[wholeCount]!) wholeCount++;
  let at = start;
  if (meters < 0) bytes[at++] = MINUS;
  at = writeDigits(bytes, at, whole, wholeCount);
  if (decimals === 0) return at;
  bytes[at] = POINT;
  return writeDigits(bytes, at + 1, digits - whole * power, decimals);
}

/** Writes heights as one line, with spaces between them, and returns the part of `bytes` that it filled. */
export function writeHeightsLine(bytes: Uint8Array, heightsMeters: Float32Array): Uint8Array {
  let at = 0;
  for (let index = 0; index < heightsMeters.length; index++) {
    at = writeHeight(bytes, at, heightsMeters[index]!);
    bytes[at++] = index < heightsMeters.length - 1 ? SPACE : NEWLINE;
  }
  return bytes.subarray(0, at);
}
