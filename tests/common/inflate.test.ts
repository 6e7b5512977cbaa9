// Node unpacks with its own zlib, so the other tests never run what a page does.
import { deflateRawSync } from 'node:zlib';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { crc32 } from '../../src/common/checksum';
import { inflateAtMost } from '../../src/common/inflate';
import { encodeText } from '../../src/common/text';

const unevenBytes = (count) => new Uint8Array(count).map((_, at) => Math.imul(at, at * 2654435761) >>> 24);

describe.each(['Node', 'a page'])('in %s', (place) => {
  beforeEach(() => {
    if (place === 'a page') vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
  });
  afterEach(() => vi.restoreAllMocks());

  it.each([0, 1, 63, 64, 5000, 300_000])('%i deflated bytes come back in a buffer of their own', (count) => {
    const original = unevenBytes(count);
    for (const limit of [count, count + 1, Infinity]) {
      const bytes = inflateAtMost(deflateRawSync(original), limit);
      expect(Buffer.from(bytes.buffer).equals(original)).toBe(true);
    }
  });

  it.each([1, 5000, 300_000])('%i deflated bytes are refused where one fewer is declared', (count) => {
    expect(() => inflateAtMost(deflateRawSync(unevenBytes(count)), count - 1)).toThrow(
      `it unpacks to more than the ${count - 1} bytes that it declares`,
    );
  });

  it.each([5000, 300_000])('%i deflated bytes are refused if they are cut short', (count) => {
    expect(() => inflateAtMost(deflateRawSync(unevenBytes(count)).subarray(0, -100), count)).toThrow('unexpected');
  });

  it("a checksum has CRC-32's published check value", () => {
    expect([crc32(encodeText('123456789')), crc32(new Uint8Array())]).toEqual([0xcbf43926, 0]);
  });
});
