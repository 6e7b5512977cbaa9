import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DAYLIGHT, depthUnitsOf, fogAmountAt, frustumValueOf } from '../../src/atmosphere/core';
import { getParam, paramOf, setParam } from '../../src/store';
import { openStore } from '../support/store';

const ONI = { ...DAYLIGHT, start: 0.925, end: 1, farUnits: 10_000 };

describe('fog', () => {
  it("starts 5.307 m away with the wiki's values", () => {
    expect(depthUnitsOf(0.925, 10_000)).toBeCloseTo(53.07, 2);
    fc.assert(
      fc.property(
        fc.double({ min: 0, max: 1, noNaN: true }),
        (value) => Math.abs(frustumValueOf(depthUnitsOf(value, 900), 900) - value) < 1e-12,
      ),
    );
  });

  it('is linear in frustum depth, not in distance', () => {
    expect([5, 10, 50, 100, 1000].map((meters) => fogAmountAt(ONI, meters).toFixed(3))).toEqual([
      '0.000',
      '0.472',
      '0.899',
      '0.952',
      '1.000',
    ]);
  });

  it('inverts when the end is below the start, and is off when they are equal', () => {
    expect([5, 10, 1000].map((meters) => fogAmountAt({ ...ONI, start: 1, end: 0.925 }, meters).toFixed(3))).toEqual([
      '1.000',
      '0.528',
      '0.000',
    ]);
    expect(fogAmountAt({ ...ONI, end: 0.925 }, 100)).toBe(0);
  });
});

describe('the fog controls', () => {
  const store = openStore();

  it('keep the fog values when the far plane moves, and move the metres', () => {
    setParam(store, 'fog.start', 0.925);
    setParam(store, 'frustum.far', 1000);
    const shown = ['fog.start', 'fog.end', 'fog.startMeters', 'fog.endMeters'].map((id) => getParam(store, id));
    expect(shown).toEqual([0.925, 1, expect.closeTo(5.083, 3), 100]);
  });

  it('accept metres', () => {
    setParam(store, 'frustum.far', 10_000);
    setParam(store, 'fog.startMeters', 3.324);
    expect(getParam(store, 'fog.start')).toBeCloseTo(0.88, 4);
  });

  it('give most of the slider to the values from 0.9 to 1', () => {
    expect(paramOf(store, 'fog.start').slider(openStore().getState()).toTravel(0.9)).toBeLessThan(0.3);
  });
});
