// Unpacks a TIFF's strips and tiles, to no more than their size. The geotiff library's own decoders have no limit,
// never return from some damaged LZW, and turn LERC's voids into zeros.
import { startsWithAscii, viewOf } from '../bytes';
import { inflateAtMost } from '../inflate';

export interface BlockFormat {
  readonly maxBytes: number;
  readonly maxValues: number;
  /** What a LERC block was packed with afterwards: nothing, Deflate or Zstandard. */
  readonly lercPacking: number;
}

type Unpack = (packed: Uint8Array, format: BlockFormat) => Uint8Array | Promise<Uint8Array>;

const CLEAR = 256;
const END = 257;
const FIRST_FREE = 258;
const TABLE_SIZE = 4096;

/**
 * Every string in LZW's table has already been written, so the table holds only where each starts in the output.
 * A string runs up to and including the first byte of the next one.
 */
function unpackLzw(packed: Uint8Array, { maxBytes }: BlockFormat): Uint8Array {
  const bytes = new Uint8Array(maxBytes);
  const starts = new Uint32Array(TABLE_SIZE + 1);
  let written = 0;
  let nextCode = FIRST_FREE;
  let bit = 0;
  while (written < maxBytes) {
    const width = Math.min(32 - Math.clz32(nextCode), 12);
    if (bit + width > 8 * packed.length) break;
    const at = Math.floor(bit / 8);
    const threeBytes = (packed[at]! << 16) | (packed[at + 1]! << 8) | (packed[at + 2] ?? 0);
    const code = (threeBytes >> (24 - (bit % 8) - width)) & ((1 << width) - 1);
    bit += width;
    if (code === END) break;
    if (code === CLEAR) nextCode = FIRST_FREE;
    else if (code >= nextCode) throw new Error(`LZW code ${code} is not in its table`);
    else {
      if (nextCode <= TABLE_SIZE) starts[nextCode++] = written;
      if (code < CLEAR) bytes[written++] = code;
      else for (let from = starts[code]!; from <= starts[code + 1]!; from++) bytes[written++] = bytes[from]!;
    }
  }
  return bytes.subarray(0, written);
}

function unpackPackBits(packed: Uint8Array, { maxBytes }: BlockFormat): Uint8Array {
  const bytes = new Uint8Array(maxBytes);
  let written = 0;
  for (let at = 0; at < packed.length && written < maxBytes;) {
    const count = packed[at++]!;
    if (count > 128) {
      const repeats = 257 - count;
      bytes.fill(packed[at++]!, written, written + repeats);
      written += repeats;
    } else if (count < 128) {
      for (const byte of packed.subarray(at, at + count + 1)) bytes[written++] = byte;
      at += count + 1;
    }
  }
  return bytes.subarray(0, written);
}

/** Skips zlib's two-byte header. */
const unpackDeflate: Unpack = (packed, { maxBytes }) => inflateAtMost(packed.subarray(2), maxBytes);

async function unpackZstandard(packed: Uint8Array, { maxBytes }: BlockFormat): Promise<Uint8Array> {
  const decoder = new (await import('zstddec/stream')).ZSTDDecoder();
  await decoder.init();
  const bytes = decoder.decode(packed, maxBytes);
  if (bytes.length === 0) throw new Error(`a block does not unpack to the ${maxBytes} bytes that it declares`);
  return bytes;
}

const asStored: Unpack = (packed) => packed;

/** Cuts off what follows the first blob, and refuses one whose header claims more values than the block holds. */
function checkedLercBlob(blob: Uint8Array, maxValues: number): Uint8Array {
  if (!startsWithAscii(blob, 'Lerc2 ')) throw new Error('a block is not LERC 2');
  const view = viewOf(blob);
  const version = view.getInt32(6, true);
  const wordAt = (index: number): number => view.getUint32((version >= 3 ? 14 : 10) + 4 * index, true);
  const valueCount = wordAt(0) * wordAt(1) * (version >= 4 ? wordAt(2) : 1);
  if (valueCount > maxValues) throw new Error(`a block claims ${valueCount} values, and has room for ${maxValues}`);
  return blob.slice(0, wordAt(version >= 4 ? 5 : 4));
}

async function unpackLerc(packed: Uint8Array, format: BlockFormat): Promise<Uint8Array> {
  const unpack = [asStored, unpackDeflate, unpackZstandard][format.lercPacking] ?? asStored;
  // With its header and mask, a blob can be larger than its values.
  const blob = await unpack(packed, { ...format, maxBytes: 2 * format.maxBytes + 1024 });
  const { buffer } = checkedLercBlob(blob, format.maxValues);
  const { pixels, mask, dimCount } = (await import('lerc')).default.decode(buffer, {
    returnPixelInterleavedDims: true,
  });
  const values = pixels[0]!;
  mask?.forEach((isValid, pixel) => {
    if (!isValid) values[pixel * dimCount] = NaN;
  });
  return new Uint8Array(values.buffer);
}

/** By the number in the Compression tag. */
export const UNPACKERS: Readonly<Record<number, Unpack>> = {
  1: asStored,
  5: unpackLzw,
  8: unpackDeflate,
  32773: unpackPackBits,
  32946: unpackDeflate,
  34887: unpackLerc,
  50000: unpackZstandard,
};
