// DecompressionStream is not used: over the thousands of small blocks of a TIFF or a level, it is slower than JavaScript.
import { Inflate, inflateSync } from 'fflate';
import { concatBytes, withOwnBuffer } from './bytes';
import { nodeZlib } from './node-zlib';

/** Deflate expands its input at most 1032 times, so one step cannot unpack to more than 68 MB. */
const MAX_GROWTH = 1032;
const STEP_BYTES = 65_536;
/** zlib takes no smaller buffer. */
const MIN_CHUNK_BYTES = 64;

function overflowError(maxBytes: number): Error {
  return new Error(`it unpacks to more than the ${maxBytes} bytes that it declares`);
}

function inflateInJavaScript(packed: Uint8Array, maxBytes: number): Uint8Array {
  const parts: Uint8Array[] = [];
  let byteCount = 0;
  function take(part: Uint8Array): void {
    byteCount += part.length;
    if (byteCount > maxBytes) throw overflowError(maxBytes);
    parts.push(part);
  }
  // A level's tiles fit in one step, and are quicker without a stream. fflate drops what does not fit
  // in `out`, so one spare byte shows an overflow.
  if (packed.length <= STEP_BYTES) take(inflateSync(packed, { out: new Uint8Array(maxBytes + 1) }));
  else {
    const inflate = new Inflate(take);
    for (let at = 0; at < packed.length; at += STEP_BYTES)
      inflate.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
  }
  return concatBytes(parts);
}

/** Unpacks raw deflate data into a buffer of its own, and throws as soon as the result is longer than `maxBytes`. */
export function inflateAtMost(packed: Uint8Array, maxBytes: number): Uint8Array {
  const room = Math.min(maxBytes, MAX_GROWTH * packed.length);
  const zlib = nodeZlib();
  if (!zlib || room < MIN_CHUNK_BYTES) return inflateInJavaScript(packed, room);
  try {
    return withOwnBuffer(zlib.inflateRawSync(packed, { maxOutputLength: room, chunkSize: room }));
  } catch (error) {
    throw error instanceof RangeError ? overflowError(maxBytes) : error;
  }
}
