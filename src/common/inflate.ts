import { inflateWithin } from '#zlib';

/** Deflate expands its input at most this many times, so a false size in a header reserves no more than that. */
const MAX_GROWTH = 1032;

/** Unpacks raw deflate data into a buffer of its own, and throws as soon as the result is longer than `maxBytes`. */
export function inflateAtMost(packed: Uint8Array, maxBytes: number): Uint8Array {
  const bytes = inflateWithin(packed, Math.min(maxBytes, MAX_GROWTH * packed.length));
  if (!bytes) throw new Error(`it unpacks to more than the ${maxBytes} bytes that it declares`);
  return bytes;
}
