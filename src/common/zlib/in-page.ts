// What `#zlib` stands for in a page and its workers. DecompressionStream is not used: over the thousands of small blocks
// of a TIFF or a level, it is slower than JavaScript.
import { Inflate, inflateSync } from 'fflate';
import { concatBytes } from '../bytes';

/** Deflate expands its input at most 1032 times, so one step cannot unpack to more than 68 MB. */
const STEP_BYTES = 65_536;

const CRC_TABLE = new Int32Array(256).map((_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** The unsigned CRC-32 that zip and PNG use. fflate and zip.js do not export theirs. */
export function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let index = 0; index < bytes.length; index++) crc = CRC_TABLE[(crc ^ bytes[index]!) & 0xff]! ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** Undefined if it unpacks to more than `maxBytes`. */
export function inflateWithin(packed: Uint8Array, maxBytes: number): Uint8Array | undefined {
  const parts: Uint8Array[] = [];
  let byteCount = 0;
  function take(part: Uint8Array): void {
    byteCount += part.length;
    parts.push(part);
  }
  // A level's tiles fit in one step, and are quicker without a stream. fflate drops what does not fit
  // in `out`, so one spare byte shows an overflow.
  if (packed.length <= STEP_BYTES) take(inflateSync(packed, { out: new Uint8Array(maxBytes + 1) }));
  else {
    const inflate = new Inflate(take);
    for (let at = 0; at < packed.length && byteCount <= maxBytes; at += STEP_BYTES)
      inflate.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
  }
  return byteCount > maxBytes ? undefined : concatBytes(parts);
}
