import fc from 'fast-check';
import { expect } from 'vitest';

fc.configureGlobal({ seed: 20261225, numRuns: 100 });

/** `toEqual` walks a typed array key by key, which takes seconds for a file. Unequal ones are still left to it. */
function hasSameBytes(one, other) {
  if (!ArrayBuffer.isView(one) || one.constructor !== other?.constructor) return undefined;
  const bytesOf = ({ buffer, byteOffset, byteLength }) => Buffer.from(buffer, byteOffset, byteLength);
  return bytesOf(one).equals(bytesOf(other)) || undefined;
}

expect.addEqualityTesters([hasSameBytes]);
