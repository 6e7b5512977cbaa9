import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  correctionsAsJass,
  EXPERIMENT_NODE,
  EXPERIMENTS,
  experimentTerrain,
  explainNode,
  profileOf,
} from '../../src/flight/core';
import { airspaceOf } from '../../src/flight/model';
import { levelWithFile } from '../../src/store';
import { readW3e } from '../../src/terrain/core/formats/w3e';
import { lacksSamples, sample } from '../support/files';
import { readGround } from '../support/ground-files';
import { REGISTRY } from '../support/store';
import { airspaceOver, anyRows, terrainFromRows, terrainOf } from '../support/terrain';
import { w3eFile } from '../support/w3e';

const flyer = (changes) => ({
  name: 'Ember',
  flyHeightUnits: 64,
  speedUnitsPerSecond: 400,
  holdUnits: null,
  route: [-80, 80].map((x) => ({ x, z: 0 })),
  ...changes,
});

describe('explaining a node', () => {
  it("gives the article's heights for its experiments, under both models", () => {
    for (const model of ['article', 'engine']) {
      const heights = Object.keys(EXPERIMENTS).map((name) => [
        name,
        64 * explainNode(airspaceOver(experimentTerrain(name), { model }), EXPERIMENT_NODE).flyMeters,
      ]);
      expect(Object.fromEntries(heights)).toEqual({ odd: 256, even: 256, bridge: 256, adjacent: 128, axes: 192 });
    }
  });

  it('names the vertices that count, and each step of the sum', () => {
    const peaks = { '1,3': 200, '3,1': 100, '5,5': 80, '4,5': 0, '1,1': 150 };
    const { steps } = explainNode(
      airspaceOver(terrainOf(7, 7, (column, row) => (peaks[`${column},${row}`] ?? 0) / 64)),
      { column: 3, row: 3 },
    );
    expect(steps.map(({ label, sum, meters, counts }) => [label, sum, 64 * meters, counts])).toEqual([
      ['Centre', 'highest of the middle 3 × 3', 0, [12]],
      ['South, north', '+ (100 − 0) / 2', 50, [2]],
      ['West, east', '+ (200 − 50) / 2', 125, [10]],
      ['North-east', '+ (80 − 0) / 4', 145, [24]],
    ]);
  });

  it('always ends at the height that flyers use', () => {
    const anyRules = fc.record({
      model: fc.constantFrom('article', 'engine'),
      maximizeRadius: fc.nat(10),
      smoothLevels: fc.constantFrom(3, 3, 1, 4),
    });
    fc.assert(
      fc.property(anyRows(7), anyRules, (rows, rules) => {
        const { steps, flyMeters } = explainNode(airspaceOver(terrainFromRows(rows), rules, [{ x: 0, z: 0 }]), {
          column: 1,
          row: 1,
        });
        expect(steps.at(-1).meters).toBeCloseTo(flyMeters, 3);
      }),
    );
  });
});

describe("a route's profile", () => {
  // A wall 8 m high across the route, on the odd column at x = 2.
  const wall = airspaceOver(terrainOf(129, 9, (column) => (column === 65 ? 8 : 0)));

  it('flags the climb before the wall, where a foot unit is still on the ground', () => {
    const { lurches, tightest } = profileOf(wall, flyer());
    expect(Math.abs(lurches[0].slope)).toBeCloseTo(1, 5);
    expect(lurches.every(({ sample }) => Math.abs(sample.x - 2) < 8.5)).toBe(true);
    const near = profileOf(wall, flyer()).samples.find(({ x }) => x > -3 && x < -1);
    expect([near.footMeters, near.pathMeters]).toEqual([1, expect.closeTo(1 + 8 - (2 - near.x), 5)]);
    expect(tightest.pathMeters - tightest.surfaceMeters).toBeCloseTo(1);
    expect(profileOf(airspaceOver(terrainOf(129, 9)), flyer()).lurches).toEqual([]);
  });

  it('flags both sides of each ridge, steepest first, and no bump in place of them', () => {
    // A ridge's lift falls to nothing over 8 m, so each slope is an eighth of its height.
    const ridges = { 53: 8, 65: 6, 77: 4, 33: 1.5 };
    const airspace = airspaceOver(terrainOf(257, 9, (column) => ridges[column - 64] ?? 0));
    // It crosses each ridge on the way out and on the way back.
    const { lurches } = profileOf(airspace, flyer({ route: [-250, 250].map((x) => ({ x, z: -2 })) }));
    expect(lurches.map(({ slope }) => Number(slope.toFixed(3))).sort((a, b) => b - a)).toEqual([
      1, 1, 0.75, -0.75, -1, -1,
    ]);
  });

  it.skipIf(lacksSamples)('flags the steepest climbs and drops of a real map (needs SANDTABLE_SAMPLES)', async () => {
    const level = levelWithFile(REGISTRY, await readGround(sample('warcraft/sote-256x256.w3x')));
    const [first] = level.flight.flyers;
    const rates = profileOf(airspaceOf(level), first).lurches.map(({ slope }) => slope * first.speedUnitsPerSecond);
    expect(rates).toContainEqual(expect.closeTo(-648, -0.5));
    expect(rates.filter((rate) => rate > 500)).toHaveLength(2);
    expect(Math.min(...rates.map(Math.abs))).toBeGreaterThan(104);
  });

  it('finds where a held height runs into the ground', () => {
    const { tightest } = profileOf(wall, flyer({ holdUnits: 128 }));
    expect([tightest.pathMeters, Math.round(tightest.x), tightest.groundMeters > 6]).toEqual([2, 2, true]);
  });
});

describe('corrections as JASS', () => {
  const { terrain } = readW3e(
    w3eFile({ columns: 33, rows: 9, offset: [1024, -512], vertex: (column) => ({ ground: column === 17 ? 256 : 0 }) }),
  );
  const route = [-24, 24].map((x) => ({ x, z: -2 }));

  it("hold the height at every point, in the map's coordinates", () => {
    const { text, points, negatives } = correctionsAsJass(airspaceOver(terrain), flyer({ route }), 200);
    const [xs, ys, heights] = ['X', 'Y', 'Height'].map((array) =>
      [...text.matchAll(new RegExp(`set Ember${array}\\[\\d+\\] = (.*)`, 'g'))].map(([, value]) => Number(value)),
    );
    expect([xs.length, new Set(ys)]).toEqual([points, new Set([128])]);
    // The ridge is at x = 1024 + 17 × 128, and its lift falls to nothing over 512 units.
    expect(heights).toEqual(xs.map((x) => expect.closeTo(200 - Math.max(256 - Math.abs(x - 3200) / 2, 0), 1)));
    expect(negatives).toBe(heights.filter((units) => units < 0).length);
    expect(negatives).toBeGreaterThan(0);
  });

  it("keep a flyer's name from becoming code", () => {
    const { text } = correctionsAsJass(airspaceOver(terrain), flyer({ route, name: '9 "x"\ncall Evil()' }), 900);
    expect(text).toContain('function InitFlyer9xcallEvilRoute takes nothing');
    expect(text).not.toContain('Evil(');
  });
});
