import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as portable from '../../src/common/portable-maths';
import { placeOnRoute, stanceOnRoute } from '../../src/common/route';
import { decodeText, parseDecimal, shortestFloat32 } from '../../src/common/text';

const between = (min, max) => fc.integer({ min: min * 1e6, max: max * 1e6 }).map((value) => value / 1e6);

describe('portable maths', () => {
  it.each([
    ['sin', [between(-50, 50)]],
    ['cos', [between(-50, 50)]],
    ['atan2', [between(-100, 100), between(-100, 100)]],
    ['exp', [between(-30, 30)]],
    ['log', [between(0.001, 2000)]],
    ['pow', [between(0.01, 50), between(-5, 5)]],
  ])('%s agrees with the built-in to thirteen digits', (name, inputs) => {
    const agrees = (...values) =>
      Math.abs(portable[name](...values) - Math[name](...values)) <
      1e-13 * Math.max(1, Math.abs(Math[name](...values)));
    fc.assert(fc.property(...inputs, agrees), { numRuns: 2000 });
  });
});

describe('text', () => {
  it('reads the same from UTF-8, UTF-16 and Windows-1252, with any line ends', () => {
    const saved = [
      Buffer.from('\ufeffé\r\nb'),
      Buffer.from('\ufeffé\rb', 'utf16le'),
      Buffer.from('é\nb', 'utf16le').swap16(),
      Buffer.from('é\nb', 'latin1'),
    ];
    expect(saved.map(decodeText)).toEqual(Array(4).fill('é\nb'));
  });

  it('takes only decimals for numbers', () => {
    expect(['1,5', ' -2e3 ', '.5'].map(parseDecimal)).toEqual([1.5, -2000, 0.5]);
    expect(['', '0x10', 'Infinity', '1.2.3', '1e999'].map(parseDecimal)).toEqual(Array(5).fill(NaN));
  });

  it('prints a 32-bit float so that it reads back the same', () => {
    expect(shortestFloat32(Math.fround(-89.6))).toBe(-89.6);
    const anyFloat = fc.float({ noNaN: true, noDefaultInfinity: true });
    fc.assert(
      fc.property(anyFloat, (value) => Math.fround(shortestFloat32(value)) === value),
      { numRuns: 2000 },
    );
  });
});

describe('a route', () => {
  const square = [
    { x: 0, z: 0 },
    { x: 100, z: 0 },
    { x: 100, z: 100 },
    { x: 0, z: 100 },
  ];

  it('is travelled at an even speed, lap after lap', () => {
    fc.assert(
      fc.property(between(-1000, 1000), (meters) => {
        const from = placeOnRoute(square, meters);
        const to = placeOnRoute(square, meters + 0.5);
        expect(Math.hypot(to.x - from.x, to.z - from.z)).toBeCloseTo(0.5, 2);
      }),
    );
  });

  it('heads east along its north side, and stands still where it has no length', () => {
    expect(stanceOnRoute(square, 0).headingDegrees).toBeCloseTo(90, -1);
    expect(placeOnRoute([square[1], square[1]], 7)).toEqual(square[1]);
  });
});
