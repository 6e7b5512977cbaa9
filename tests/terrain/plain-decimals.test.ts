import fc from 'fast-check';
import { expect, it } from 'vitest';
import { shortestFloat32 } from '../../src/common/text';
import { MAX_HEIGHT_BYTES, readPlainNumber, writeHeightsLine } from '../../src/terrain/core/formats/plain-decimals';

const anyHeight = fc.oneof(
  fc.float({ min: -1e6, max: 1e6, noNaN: true }),
  fc.integer({ min: -3e8, max: 3e8 }).map((steps) => steps / 10_007),
  fc.integer({ min: -3e6, max: 3e6 }).map((centimetres) => centimetres / 100),
  fc.integer({ min: -3e6, max: 3e6 }).map((quarters) => quarters / 256),
  fc.integer({ min: -1e6, max: 1e6 }).map((steps) => steps / 1e8),
);

it('writes each height as the language itself prints its shortest form', () =>
  fc.assert(
    fc.property(fc.array(anyHeight, { minLength: 200, maxLength: 200 }), (values) => {
      const heights = Float32Array.from(values);
      const line = writeHeightsLine(new Uint8Array(200 * MAX_HEIGHT_BYTES), heights);
      const printed = Array.from(heights, (meters) =>
        Number.isInteger(256 * meters) ? meters : shortestFloat32(meters),
      );
      expect(Buffer.from(line).toString()).toBe(`${printed.join(' ')}\n`);
    }),
  ));

it('reads a plain number as the language does, and no other word', () =>
  fc.assert(
    fc.property(
      fc.oneof(fc.stringMatching(/^-?\d{1,7}(\.\d{0,8})?$/), fc.stringMatching(/^[-.,e0-9]{1,5}$/)),
      (word) => {
        const found = {};
        const isPlain = /^-?\d+(\.\d*)?$/.test(word);
        expect(readPlainNumber(`1 \n${word} `, 1, found)).toBe(isPlain);
        if (isPlain) expect(found).toEqual({ value: Number(word), end: 3 + word.length, hasPoint: word.includes('.') });
      },
    ),
    { numRuns: 2000 },
  ));
