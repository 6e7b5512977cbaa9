import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { valueNoise } from '../../src/common/random';
import { flyCsv, flyerPose, flyGridOf, flyHeightAt, refreshed } from '../../src/flight/core';
import { applyDabs, placeOfVertex, readRect, uniformLayer, wholeRect } from '../../src/terrain/core';
import { fixturePath, jsonAt } from '../support/files';
import { airspaceOver, anyRows, dab, terrainFromRows, terrainOf } from '../support/terrain';

const flyAt = (terrain, column, row) => flyHeightAt(airspaceOver(terrain), placeOfVertex(terrain, column, row));
const csvRows = (terrain) =>
  [...flyCsv(airspaceOver(terrain))]
    .join('')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(',').map(Number));
const peak = (meters) => terrainOf(15, 15, (column, row) => (column === 7 && row === 7 ? meters : 0));

describe("the article's listing", () => {
  it.each(jsonAt(fixturePath('fly-height/cases.json')))('is matched exactly: $name', ({ ground, fly }) => {
    const terrain = terrainFromRows(ground);
    expect(fly.map((heights, j) => heights.map((_, i) => flyAt(terrain, 2 * i + 1, 2 * j + 1)))).toEqual(fly);
    expect(csvRows(terrain).map((row) => Math.fround(row[5]))).toEqual(fly.flat());
  });
});

describe('the fly surface', () => {
  it('slopes straight down from a peak over 512 units, blended between the nodes', () => {
    expect([7, 8, 9, 10, 11].map((column) => flyAt(peak(256), column, 7))).toEqual([256, 192, 128, 64, 0]);
    expect(flyAt(peak(256), 8, 8)).toBe((256 + 128 + 128 + 64) / 4);
  });

  it('does not dive into a ravine', () => {
    expect(new Set(csvRows(peak(-256)).map((row) => row[5]))).toEqual(new Set([0]));
  });

  it('follows water where that is higher than the ground', () => {
    for (const water of [{ waterMeters: uniformLayer({ columns: 15, rows: 15 }, 56) }, { seaMeters: 56 }])
      expect([7, 9, 11].map((column) => flyAt({ ...peak(256), ...water }, column, 7))).toEqual([256, 156, 56]);
  });

  it('is never under a vertex, and rises with the ground as a whole', () => {
    fc.assert(
      fc.property(anyRows(9), (rows) => {
        const [terrain, higher] = [0, 1000].map((extra) =>
          terrainFromRows(rows.map((row) => row.map((meters) => meters + extra))),
        );
        rows.forEach((heights, row) =>
          heights.forEach((meters, column) => {
            expect(flyAt(terrain, column, row)).toBeGreaterThanOrEqual(meters);
            expect(flyAt(higher, column, row)).toBe(flyAt(terrain, column, row) + 1000);
          }),
        );
      }),
    );
  });

  it('carries a flyer at its own fly height on top', () => {
    const flyer = {
      route: [
        { x: 4, z: 0 },
        { x: 4, z: 0 },
      ],
      flyHeightUnits: 320,
      holdUnits: null,
    };
    expect(flyerPose(airspaceOver(peak(20)), flyer, 0)).toMatchObject({ groundMeters: 0, naturalMeters: 10, y: 15 });
    expect(flyerPose(airspaceOver(peak(20)), { ...flyer, holdUnits: 128 }, 0).y).toBe(2);
  });
});

describe('the grid of fly nodes', () => {
  const rough = terrainOf(770, 131, (column, row) => Math.round(99 * valueNoise(column, row, 1)));

  it('is right across tile seams, before and after an edit next door', () => {
    for (const terrain of [
      rough,
      applyDabs(rough, [dab({ ...placeOfVertex(rough, 129, 125), radiusMeters: 1, strength: 1024 })]),
    ]) {
      const wrong = csvRows(terrain).filter(
        ([column, row, , , , fly]) => Math.fround(fly) !== flyAt(terrain, column, row),
      );
      expect(wrong).toEqual([]);
    }
  });

  it('is recomputed only at the nodes within reach of an edit, even where four tiles meet', () => {
    const flat = terrainOf(513, 513);
    // The dab moves vertices 253 to 259 each way, which lift the six nodes from 251 to 261.
    const { stale } = flyGridOf(airspaceOver(applyDabs(flat, [dab()])), refreshed(flyGridOf(airspaceOver(flat))));
    expect([...stale.values()].map(({ columns, rows }) => columns * rows)).toEqual([9, 9, 9, 9]);
  });

  it('can stop after any tile, and go on later', () => {
    const first = refreshed(flyGridOf(airspaceOver(rough)), () => true);
    expect(first.stale.size).toBe(3);
    expect(refreshed(first).nodes).toEqual(refreshed(flyGridOf(airspaceOver(rough))).nodes);
  });

  it('equals a fresh computation after any series of edits, under any rules', () => {
    const start = terrainOf(134, 31, (column, row) => Math.round(9 * valueNoise(column, row, 1)));
    const anyEdit = fc.record({
      brush: fc.constantFrom('raise', 'lower', 'water', 'tree'),
      x: fc.oneof(fc.integer({ min: -133, max: 133 }), fc.integer({ min: 112, max: 133 })),
      z: fc.integer({ min: -30, max: 30 }),
      radiusMeters: fc.integer({ min: 2, max: 9 }),
    });
    const anyRules = fc.record({
      model: fc.constantFrom('article', 'engine'),
      maximizeRadius: fc.nat(12),
      smoothLevels: fc.nat(5),
    });
    const heightsOf = ({ nodes }) => Buffer.from(readRect(nodes, wholeRect(nodes)).buffer);
    fc.assert(
      fc.property(fc.array(anyEdit, { minLength: 1, maxLength: 4 }), anyRules, (edits, rules) => {
        let airspace = airspaceOver(start, { ...rules, treeUnits: 2000 });
        let grid = refreshed(flyGridOf(airspace));
        for (const edit of edits) {
          if (edit.brush === 'tree') airspace = { ...airspace, props: [...airspace.props, { x: edit.x, z: edit.z }] };
          else
            airspace = {
              ...airspace,
              terrain: applyDabs(airspace.terrain, [dab({ ...edit, strength: 40, targetMeters: 30 })]),
            };
          grid = refreshed(flyGridOf(airspace, grid));
        }
        return heightsOf(grid).equals(heightsOf(refreshed(flyGridOf(airspace))));
      }),
    );
  });
});
