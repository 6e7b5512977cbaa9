// Inflates and unfilters a PNG's pixels, one scanline at a time.
import { Unzlib } from 'fflate';
import { concatBytes } from '../bytes';
import { inflateAtMost } from '../inflate';

export interface PngLayout {
  readonly width: number;
  readonly height: number;
  readonly bitsPerPixel: number;
  readonly isInterlaced: boolean;
}

export interface Scanline {
  readonly row: number;
  readonly firstColumn: number;
  readonly columnStep: number;
  readonly pixelCount: number;
  /** They are overwritten once the next scanline has been read. */
  readonly bytes: Uint8Array;
}

type Pass = readonly [firstColumn: number, firstRow: number, columnStep: number, rowStep: number];

const ONE_PASS: readonly Pass[] = [[0, 0, 1, 1]];
// prettier-ignore
const ADAM7_PASSES: readonly Pass[] = [
  [0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2],
];
/** Deflate expands its input at most 1032 times, so one step unpacks to 34 MB at most. */
const STEP_BYTES = 32_768;
/** Inflating at once is far quicker. A larger picture is inflated in steps, so that it is never held whole. */
const MAX_WHOLE_BYTES = 2 ** 26;
const ZLIB_HEADER_BYTES = 2;
/** Some writers leave a few bytes after the last scanline. */
const MAX_SPARE_BYTES = 65_536;
const FILTER = { none: 0, sub: 1, up: 2, average: 3, paeth: 4 };

function* inflated(chunks: readonly Uint8Array[], layout: PngLayout): Generator<Uint8Array, undefined> {
  // A row of the picture is up to four scanlines, and each has a byte for its filter and may end in a part of a byte.
  const maxBytes = layout.height * (Math.ceil((layout.width * layout.bitsPerPixel) / 8) + 8) + MAX_SPARE_BYTES;
  if (maxBytes <= MAX_WHOLE_BYTES) {
    yield inflateAtMost(concatBytes(chunks).subarray(ZLIB_HEADER_BYTES), maxBytes);
    return;
  }
  const parts: Uint8Array[] = [];
  const stream = new Unzlib((part) => parts.push(part));
  for (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += STEP_BYTES) {
      stream.push(chunk.subarray(at, at + STEP_BYTES));
      yield* parts.splice(0);
    }
  }
}

function paeth(left: number, above: number, aboveLeft: number): number {
  const toLeft = Math.abs(above - aboveLeft);
  const toAbove = Math.abs(left - aboveLeft);
  const toAboveLeft = Math.abs(left + above - 2 * aboveLeft);
  if (toLeft <= toAbove && toLeft <= toAboveLeft) return left;
  return toAbove <= toAboveLeft ? above : aboveLeft;
}

/** Both lines begin with one pixel of zeros, which stands for what lies left of the picture. */
function unfilter(filter: number, line: Uint8Array, above: Uint8Array, pixelBytes: number): void {
  const { length } = line;
  if (filter === FILTER.sub) {
    for (let at = pixelBytes; at < length; at++) line[at]! += line[at - pixelBytes]!;
  } else if (filter === FILTER.up) {
    for (let at = pixelBytes; at < length; at++) line[at]! += above[at]!;
  } else if (filter === FILTER.average) {
    for (let at = pixelBytes; at < length; at++) line[at]! += (line[at - pixelBytes]! + above[at]!) >> 1;
  } else if (filter === FILTER.paeth) {
    for (let at = pixelBytes; at < length; at++)
      line[at]! += paeth(line[at - pixelBytes]!, above[at]!, above[at - pixelBytes]!);
  } else if (filter !== FILTER.none) throw new Error(`a row has the unknown filter ${filter}`);
}

export function* scanlinesOf(packed: readonly Uint8Array[], layout: PngLayout): Generator<Scanline> {
  const { width, height, bitsPerPixel, isInterlaced } = layout;
  const parts = inflated(packed, layout);
  let unread: Uint8Array = new Uint8Array();
  function fill(target: Uint8Array): void {
    for (let filled = 0; filled < target.length;) {
      const part = unread.length > 0 ? unread : parts.next().value;
      if (!part) throw new Error('its pixels end before its last row');
      const taken = part.subarray(0, target.length - filled);
      target.set(taken, filled);
      filled += taken.length;
      unread = part.subarray(taken.length);
    }
  }

  const pixelBytes = Math.ceil(bitsPerPixel / 8);
  const filter = new Uint8Array(1);
  for (const [firstColumn, firstRow, columnStep, rowStep] of isInterlaced ? ADAM7_PASSES : ONE_PASS) {
    const pixelCount = Math.ceil((width - firstColumn) / columnStep);
    if (pixelCount <= 0) continue;
    let line = new Uint8Array(pixelBytes + Math.ceil((pixelCount * bitsPerPixel) / 8));
    let above = new Uint8Array(line.length);
    for (let row = firstRow; row < height; row += rowStep) {
      const bytes = line.subarray(pixelBytes);
      fill(filter);
      fill(bytes);
      unfilter(filter[0]!, line, above, pixelBytes);
      yield { row, firstColumn, columnStep, pixelCount, bytes };
      [line, above] = [above, line];
    }
  }
  if (unread.length + (parts.next().value?.length ?? 0) > MAX_SPARE_BYTES)
    throw new Error(`it unpacks to more than the ${width} × ${height} pixels that it declares`);
}
