import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  applyDabs,
  beginStroke,
  BRUSHES,
  changedTiles,
  extendStroke,
  groundAt,
  placeOfVertex,
} from '../../src/terrain/core';
import { anyRows, dab, heightAt, rowsOf, terrainFromRows, terrainOf } from '../support/terrain';

describe('a dab', () => {
  it('raises its centre by a quarter of its radius, half that halfway out, and nothing at the rim', () => {
    const raised = applyDabs(
      terrainOf(257, 257, () => 10),
      [dab()],
    );
    expect([124, 126, 128, 130, 132].map((column) => heightAt(raised, column, 128))).toEqual([10, 11, 12, 11, 10]);
  });

  it('lowers by as much, and has a flat top with a short falloff', () => {
    const lowered = applyDabs(terrainOf(17, 17), [dab({ brush: 'lower', falloff: 0.25 })]);
    expect([8, 9, 10, 11, 12].map((column) => heightAt(lowered, column, 8))).toEqual([-2, -2, -2, -2, 0]);
  });

  it('lands north of the centre for a negative z', () => {
    expect(heightAt(applyDabs(terrainOf(9, 21), [dab({ x: 2, z: -10 })]), 5, 15)).toBe(2);
  });

  it('flattens toward the ground at its centre', () => {
    const flat = applyDabs(
      terrainOf(17, 17, (column) => column),
      [dab({ brush: 'flatten' })],
    );
    expect([4, 6, 8, 10, 12].map((column) => heightAt(flat, column, 8))).toEqual([4, 7, 8, 9, 12]);
  });

  it('smooths a spike into the mean of its 3 × 3 block, and leaves an even slope alone', () => {
    const spike = terrainOf(17, 17, (column, row) => (column === 8 && row === 8 ? 9 : 0));
    expect(heightAt(applyDabs(spike, [dab({ brush: 'smooth' })]), 8, 8)).toBe(1);
    const slope = terrainOf(17, 17, (column, row) => column + 2 * row);
    expect(applyDabs(slope, [dab({ brush: 'smooth' })])).toBe(slope);
  });

  it('never smooths or flattens past the heights that were there', () => {
    fc.assert(
      fc.property(
        anyRows(12),
        fc.constantFrom('smooth', 'flatten'),
        fc.integer({ min: 1, max: 40 }),
        (rows, brush, radiusMeters) => {
          const after = rowsOf(applyDabs(terrainFromRows(rows), [dab({ brush, radiusMeters, strength: 3 })])).flat();
          expect(Math.min(...after)).toBeGreaterThanOrEqual(Math.min(...rows.flat()));
          expect(Math.max(...after)).toBeLessThanOrEqual(Math.max(...rows.flat()));
        },
      ),
    );
  });

  it('gives mirror images at the four corners, and does not wrap', () => {
    const flat = terrainOf(65, 131);
    const corners = [
      [0, 0],
      [64, 0],
      [0, 130],
      [64, 130],
    ].map(([column, row]) => dab(placeOfVertex(flat, column, row)));
    const rows = rowsOf(applyDabs(flat, corners));
    expect(rows[0].slice(0, 5)).toEqual([2, 1.6875, 1, 0.3125, 0]);
    expect(rows.toReversed()).toEqual(rows);
    expect(rows.map((row) => row.toReversed())).toEqual(rows);
    expect(heightAt(applyDabs(flat, [corners[0]]), 64, 0)).toBe(0);
  });

  it('copies only the tiles that it changes, and leaves the old terrain as it was', () => {
    const before = terrainOf(385, 257);
    const after = applyDabs(before, [dab(placeOfVertex(before, 128, 40))]);
    expect(changedTiles(before.heightMeters, after.heightMeters)).toEqual([0, 1]);
    expect(heightAt(before, 128, 40)).toBe(0);
  });

  it.each(BRUSHES)('changes nothing off the level or at strength 0: %s', (brush) => {
    const terrain = terrainOf(9, 9, (column, row) => column * row * row);
    expect(applyDabs(terrain, [dab({ brush, x: 500 }), dab({ brush, z: -500 }), dab({ brush, strength: 0 })])).toBe(
      terrain,
    );
  });
});

describe('a stroke', () => {
  function stroked(placeAt, seconds, frames) {
    let { stroke, marks } = beginStroke({ ...placeAt(0), seconds: 0 });
    for (let frame = 1; frame <= frames; frame++) {
      const next = extendStroke(stroke, { ...placeAt(frame / frames), seconds: (seconds * frame) / frames }, 8);
      [stroke, marks] = [next.stroke, [...marks, ...next.marks]];
    }
    return applyDabs(
      terrainOf(129, 33),
      marks.map(({ x, z, dabs }) => dab({ x, z, strength: dabs })),
    );
  }
  const across = (share) => ({ x: -100 + 201 * share, z: 0 });

  it('leaves an even ridge after a flick that takes one frame', () => {
    const crest = rowsOf(stroked(across, 0.01, 1))[16].slice(24, 105);
    // Two dabs a radius, each 2 m high, under a falloff whose area is one radius.
    for (const meters of crest) expect(meters).toBeCloseTo(4, 1);
  });

  it('keeps building while it is held still, by two dabs a second', () => {
    const [short, long] = [1.005, 3.005].map((seconds) =>
      groundAt(
        stroked(() => ({ x: 0, z: 0 }), seconds, 7),
        { x: 0, z: 0 },
      ),
    );
    expect(long - short).toBeCloseTo(2 * 2 * 2, 3);
  });

  it.each([3, 30, 144])('gives the same ground at %i frames a second as at 60', (rate) => {
    const [expected, actual] = [60, rate].map((perSecond) => rowsOf(stroked(across, 2, 2 * perSecond)).flat());
    expect(Math.max(...expected)).toBeGreaterThan(4);
    expect(Math.max(...actual.map((meters, index) => Math.abs(meters - expected[index])))).toBeLessThan(1e-5);
  });
});
