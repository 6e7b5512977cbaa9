import { convertIndexedToRgb, decode, encode } from 'fast-png';
import { zlibSync } from 'fflate';
import { asciiBytes, byteReader, concatBytes, startsWithAscii, viewOf, type NamedBytes } from './bytes';
import { crc32 } from './checksum';
import { InputError, messageOf } from './errors';
import { inflateAtMost } from './inflate';

/** Samples row by row from the top, with the channels of a pixel together. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly data: Uint8Array | Uint16Array;
  readonly text?: Readonly<Record<string, string>>;
}

const SIGNATURE_BYTES = 8;
/** Other chunks, such as colour profiles and further frames, are dropped: fast-png would unpack them with no limit. */
const USED_CHUNKS = ['PLTE', 'tRNS', 'tEXt'];
const MAX_PIXEL_BYTES = 8;

interface Chunk {
  readonly kind: string;
  /** With its length, kind and checksum. */
  readonly whole: Uint8Array;
}

function chunksOf(file: NamedBytes): Chunk[] {
  const reader = byteReader(file);
  const chunks: Chunk[] = [];
  if (!startsWithAscii(reader.slice('the header', 0, 33).subarray(12), 'IHDR'))
    throw new InputError(`${file.name}: it is not a PNG image.`);
  for (let at = SIGNATURE_BYTES; chunks.at(-1)?.kind !== 'IEND'; at += chunks.at(-1)!.whole.length) {
    const start = reader.slice('its next chunk', at, 8);
    const whole = reader.slice('a chunk', at, 12 + viewOf(start).getUint32(0));
    chunks.push({ kind: String.fromCharCode(...start.subarray(4)), whole });
  }
  return chunks;
}

/** fast-png inflates with no limit, so it gets a copy of the file whose pixels are already inflated, up to `maxBytes`. */
function withBoundedPixels(signature: Uint8Array, chunks: readonly Chunk[], maxBytes: number): Uint8Array {
  const pixels = chunks.filter(({ kind }) => kind === 'IDAT').map(({ whole }) => whole);
  const used = chunks.filter(({ kind }) => USED_CHUNKS.includes(kind)).map(({ whole }) => whole);
  for (const whole of [chunks[0]!.whole, ...used, ...pixels])
    if (crc32(whole.subarray(4, -4)) !== viewOf(whole).getUint32(whole.length - 4))
      throw new Error('a checksum is wrong');
  // Skip zlib's own header and checksum.
  const packed = concatBytes(pixels.map((whole) => whole.subarray(8, -4))).subarray(2, -4);
  const stored = zlibSync(inflateAtMost(packed, maxBytes), { level: 0 });
  const start = asciiBytes('....IDAT');
  viewOf(start).setUint32(0, stored.length);
  return concatBytes([signature, chunks[0]!.whole, ...used, start, stored, new Uint8Array(4), chunks.at(-1)!.whole]);
}

/**
 * Gamma and colour profiles are ignored: the samples may be heights, which must not change. `checkSize` may throw, and is called
 * before any pixel is unpacked.
 */
export function readPng(file: NamedBytes, checkSize: (width: number, height: number) => void): Image {
  const { name, bytes } = file;
  const chunks = chunksOf(file);
  const width = viewOf(bytes).getUint32(16);
  const height = viewOf(bytes).getUint32(20);
  checkSize(width, height);
  try {
    // Each row starts with a filter byte, and interlacing adds rows.
    const maxBytes = height * (MAX_PIXEL_BYTES * width + 2) + 8;
    const png = decode(withBoundedPixels(bytes.subarray(0, SIGNATURE_BYTES), chunks, maxBytes));
    const { text, palette, depth } = png;
    if (palette && png.channels === 1)
      return { width, height, text, channels: palette[0]!.length, data: convertIndexedToRgb(png) };
    if (depth < 8) throw new InputError(`${name}: it has ${depth} bits a sample. Save it with 8 or 16.`);
    return { width, height, text, channels: png.channels, data: png.data as Uint8Array | Uint16Array };
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`${name}: it is damaged (${messageOf(error)}). Export it again.`);
  }
}

export function writePng(image: Image): Uint8Array {
  return encode(
    { ...image, text: { ...image.text }, depth: image.data instanceof Uint16Array ? 16 : 8 },
    { zlib: { level: 2 } },
  );
}
