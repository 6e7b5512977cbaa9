// Node unpacks with its own zlib, so the other tests never run what a page does.
import { deflateRawSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { inflateAtMost } from '../../src/common/inflate';
import { encodeText } from '../../src/common/text';
import * as inNode from '../../src/common/zlib/in-node';
import * as inPage from '../../src/common/zlib/in-page';

const unevenBytes = (count) => new Uint8Array(count).map((_, at) => Math.imul(at, at * 2654435761) >>> 24);

describe.each([
  ['Node', inNode],
  ['a page', inPage],
])('in %s', (_, { crc32, inflateWithin }) => {
  it.each([0, 1, 63, 64, 5000, 300_000])('%i deflated bytes come back in a buffer of their own', (count) => {
    const original = unevenBytes(count);
    for (const limit of [count, count + 1, 1e6]) {
      const bytes = inflateWithin(deflateRawSync(original), limit);
      expect(Buffer.from(bytes.buffer).equals(original)).toBe(true);
    }
  });

  it.each([1, 5000, 300_000])('%i deflated bytes are refused where one fewer is declared', (count) => {
    expect(inflateWithin(deflateRawSync(unevenBytes(count)), count - 1)).toBeUndefined();
  });

  it.each([5000, 300_000])('%i deflated bytes are refused if they are cut short', (count) => {
    expect(() => inflateWithin(deflateRawSync(unevenBytes(count)).subarray(0, -100), count)).toThrow('unexpected');
  });

  it("a checksum has CRC-32's published check value", () => {
    expect([crc32(encodeText('123456789')), crc32(new Uint8Array())]).toEqual([0xcbf43926, 0]);
  });
});

it('takes any declared size without reserving it, and names one that is too small', () => {
  const packed = deflateRawSync(unevenBytes(100));
  expect(inflateAtMost(packed, Infinity)).toEqual(unevenBytes(100));
  expect(() => inflateAtMost(packed, 99)).toThrow('it unpacks to more than the 99 bytes that it declares');
});
