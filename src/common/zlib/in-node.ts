// What `#zlib` stands for in the command line. Node's own zlib is several times as fast as JavaScript.
import { constants, inflateRawSync } from 'node:zlib';
import { withOwnBuffer } from '../bytes';

export { crc32 } from 'node:zlib';

/** Undefined if it unpacks to more than `maxBytes`. */
export function inflateWithin(packed: Uint8Array, maxBytes: number): Uint8Array | undefined {
  const room = Math.max(maxBytes, constants.Z_MIN_CHUNK);
  try {
    const bytes = inflateRawSync(packed, { maxOutputLength: room, chunkSize: room });
    return bytes.length > maxBytes ? undefined : withOwnBuffer(bytes);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
