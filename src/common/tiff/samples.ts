// From the unpacked bytes of a TIFF's strip or tile to numbers. The geotiff library has no 64-bit integers,
// and gives wrong values for a big-endian file that has a predictor or an odd number of bits.
import { withOwnBuffer } from '../bytes';

export interface SampleFormat {
  readonly kind: 'unsigned' | 'signed' | 'float';
  readonly bits: number;
  readonly isLittleEndian: boolean;
  readonly predictor: number;
  /** The samples in a pixel of a block, which is 1 where each band has blocks of its own. */
  readonly perPixel: number;
  readonly perRow: number;
}

export const DIFFERENCES = 2;
export const FLOAT_DIFFERENCES = 3;

type ArrayType = new (buffer: ArrayBufferLike) => ArrayLike<number> | ArrayLike<bigint>;
const ARRAY_TYPES: Readonly<Record<SampleFormat['kind'], Record<number, ArrayType>>> = {
  unsigned: { 8: Uint8Array, 16: Uint16Array, 32: Uint32Array, 64: BigUint64Array },
  signed: { 8: Int8Array, 16: Int16Array, 32: Int32Array, 64: BigInt64Array },
  float: { 16: Uint16Array, 32: Float32Array, 64: Float64Array },
};

/** Programs disagree on how 24-bit samples are laid out, so those cannot be trusted. */
export function isReadable({ kind, bits }: SampleFormat): boolean {
  return bits in ARRAY_TYPES[kind] || (kind !== 'float' && bits >= 1 && bits < 32 && bits !== 24);
}

export const rowBytesOf = ({ bits, perRow }: SampleFormat): number => Math.ceil((bits * perRow) / 8);

/** Adds to each little-endian sample the one that stands `strideBytes` before it. */
function sumDifferences(bytes: Uint8Array, sampleBytes: number, strideBytes: number): void {
  for (let start = strideBytes; start < bytes.length; start += sampleBytes) {
    let carry = 0;
    for (let at = start; at < start + sampleBytes; at++) {
      const sum = bytes[at]! + bytes[at - strideBytes]! + carry;
      bytes[at] = sum;
      carry = sum >> 8;
    }
  }
}

/** The row in a buffer of its own, little-endian and without its predictor. */
function plainBytesOf(
  row: Uint8Array,
  { bits, isLittleEndian, predictor, perPixel, perRow }: SampleFormat,
): Uint8Array {
  const size = bits / 8;
  if (isLittleEndian && predictor <= 1) return withOwnBuffer(row);
  const bytes = new Uint8Array(row);
  if (predictor === FLOAT_DIFFERENCES) {
    // Such a row holds every sample's highest byte, then every next byte, in either byte order.
    sumDifferences(bytes, 1, perPixel);
    return bytes.map((_, at) => bytes[(size - 1 - (at % size)) * perRow + Math.floor(at / size)]!);
  }
  if (!isLittleEndian) for (let at = 0; at < row.length; at++) bytes[at] = row[at + size - 1 - 2 * (at % size)]!;
  if (predictor === DIFFERENCES) sumDifferences(bytes, size, size * perPixel);
  return bytes;
}

/** Samples that fill no whole bytes run on from the highest bit, in either byte order. */
function packedAt(row: Uint8Array, index: number, bits: number): number {
  let value = 0;
  for (let bit = index * bits; bit < (index + 1) * bits; bit++)
    value = 2 * value + ((row[Math.floor(bit / 8)]! >> (7 - (bit % 8))) & 1);
  return value;
}

function halfFloatOf(word: number): number {
  const exponent = (word >> 10) & 31;
  const fraction = (word & 1023) / 1024;
  if (exponent === 31) return NaN;
  const size = (exponent === 0 ? 2 * fraction : 1 + fraction) * 2 ** (exponent - 15);
  return word >> 15 ? -size : size;
}

/** The samples of one row of a block. */
export function samplesOfRow(row: Uint8Array, format: SampleFormat): ArrayLike<number> {
  const { kind, bits, perRow } = format;
  const bytes = bits % 8 === 0 ? plainBytesOf(row, format) : row;
  const arrayType = ARRAY_TYPES[kind][bits];
  const eachSample = (sampleAt: (index: number) => number): Float64Array =>
    new Float64Array(perRow).map((_, index) => sampleAt(index));
  if (!arrayType) {
    return eachSample((index) => {
      const word = packedAt(bytes, index, bits);
      return kind === 'signed' && word >= 2 ** (bits - 1) ? word - 2 ** bits : word;
    });
  }
  const words = new arrayType(bytes.buffer);
  if (kind === 'float' && bits === 16) return eachSample((index) => halfFloatOf(Number(words[index])));
  if (kind !== 'float' && bits === 64) return eachSample((index) => Number(words[index]));
  return words as ArrayLike<number>;
}
