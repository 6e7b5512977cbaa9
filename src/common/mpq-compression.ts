// Unpacks one sector of an MPQ archive's member. PKWARE's compression comes from mdx-m3-viewer.
import { unzlibSync } from 'fflate';
import explodeModule from 'mdx-m3-viewer/dist/cjs/parsers/mpq/explode';
import bzip2 from 'seek-bzip';
import { viewOf } from './bytes';
import { unwrapped } from './common-js';
import { InputError } from './errors';

/** `maxBytes` is the sector's length once it is wholly unpacked. */
type Unpacker = (packed: Uint8Array, maxBytes: number) => Uint8Array;

export const ZLIB = 0x02;
const HUFFMAN = 0x01;
/** A code of its own, though it has the bits of bzip2 and zlib. */
const LZMA = 0x12;
const SPARSE_LENGTH_BYTES = 4;
const SPARSE_LITERAL = 0x80;
const SPARSE_MIN_ZEROS = 3;

export const explode: (packed: Uint8Array) => Uint8Array = unwrapped(explodeModule);

function unpackBzip2(packed: Uint8Array, maxBytes: number): Uint8Array {
  const bytes = new Uint8Array(maxBytes);
  let length = 0;
  bzip2.decode(packed, {
    writeByte(byte) {
      if (length === maxBytes) throw new Error(`a sector unpacks to more than its ${maxBytes} bytes`);
      bytes[length++] = byte;
    },
  });
  return bytes.subarray(0, length);
}

/** A big-endian length, and then runs: a byte that counts either zeros or the literal bytes that follow it. */
function unpackSparse(packed: Uint8Array, maxBytes: number): Uint8Array {
  const bytes = new Uint8Array(Math.min(viewOf(packed).getUint32(0), maxBytes));
  let at = SPARSE_LENGTH_BYTES;
  let length = 0;
  while (at < packed.length && length < bytes.length) {
    const run = packed[at++]!;
    if (run < SPARSE_LITERAL) {
      length += run + SPARSE_MIN_ZEROS;
      continue;
    }
    // StormLib's last run may count more bytes than are left.
    const literal = packed.subarray(at, at + Math.min(run - SPARSE_LITERAL + 1, bytes.length - length));
    bytes.set(literal, length);
    at += literal.length;
    length += literal.length;
  }
  return bytes.subarray(0, length);
}

/** Each compression's bit. A sector may have several, and they are undone in this order, as in StormLib. */
const UNPACKERS: readonly (readonly [number, Unpacker])[] = [
  [0x10, unpackBzip2],
  [0x08, explode],
  [ZLIB, (packed, maxBytes) => unzlibSync(packed, { out: new Uint8Array(maxBytes) })],
  [0x20, unpackSparse],
];

/** The first byte names the compressions. An InputError's message goes after the member's name; any other error is damage. */
export function decompress(stored: Uint8Array, byteCount: number): Uint8Array {
  const [compression = 0] = stored;
  if (compression === LZMA || compression === HUFFMAN) {
    const name = compression === LZMA ? 'LZMA' : 'Huffman coding';
    throw new InputError(`is packed with ${name}, which cannot be read. Pack it with zlib in an MPQ editor`);
  }
  const unpackers = UNPACKERS.filter(([bit]) => compression & bit);
  if (compression === 0 || compression !== unpackers.reduce((bits, [bit]) => bits | bit, 0))
    throw new Error(`there is no compression ${compression}`);
  return unpackers.reduce((bytes, [, unpack]) => unpack(bytes, byteCount), stored.subarray(1));
}
