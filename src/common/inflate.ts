import { Inflate } from 'fflate';
import { joinedBytes } from './bytes';

/** Deflate grows about a thousandfold at most, so one step cannot take more than 17 MB. */
const STEP_BYTES = 16_384;

/** Unpacks raw deflate data, and throws as soon as there is more than was promised. */
export function inflateAtMost(packed: Uint8Array, maxBytes: number): Uint8Array {
  const parts: Uint8Array[] = [];
  let byteCount = 0;
  const inflate = new Inflate((part) => {
    byteCount += part.length;
    if (byteCount > maxBytes) throw new Error(`it unpacks to more than the ${maxBytes} bytes that it declares`);
    parts.push(part);
  });
  for (let at = 0; at < packed.length; at += STEP_BYTES) {
    inflate.push(packed.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= packed.length);
  }
  return joinedBytes(parts);
}
