import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { valueNoise } from '../../src/common/random';
import { flyCsv, flyerPose, flyHeightAt, flyTileOf } from '../../src/flight/core';
import { applyDabs, placeOfVertex, uniformLayer } from '../../src/terrain/core';
import { fixturePath, jsonAt } from '../support/files';
import { anyRows, dab, terrainFromRows, terrainOf } from '../support/terrain';

const flyAt = (terrain, column, row) => flyHeightAt(terrain, placeOfVertex(terrain, column, row));
const csvRows = (terrain) =>
  [...flyCsv(terrain)]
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
    const flooded = { ...peak(256), waterMeters: uniformLayer({ columns: 15, rows: 15 }, 56) };
    expect([7, 9, 11].map((column) => flyAt(flooded, column, 7))).toEqual([256, 156, 56]);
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
    };
    expect(flyerPose(peak(20), flyer, 0)).toMatchObject({ groundMeters: 0, naturalMeters: 10, y: 15 });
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

  const tilesOf = (terrain, earlier = []) =>
    terrain.heightMeters.tiles.map((_, index) => flyTileOf(terrain, index, earlier[index]));

  it('is recomputed only for the tile that an edit changed', () => {
    const before = tilesOf(rough);
    const after = tilesOf(applyDabs(rough, [dab(placeOfVertex(rough, 40, 40))]), before);
    expect([...after.keys()].filter((index) => after[index].flyMeters !== before[index].flyMeters)).toEqual([0]);
  });

  it('is recomputed only at the nodes within reach of an edit, even where four tiles meet', () => {
    const flat = terrainOf(257, 257);
    const marked = tilesOf(flat).map((tile) => ({ ...tile, flyMeters: tile.flyMeters.map(() => NaN) }));
    // The dab moves vertices 125 to 131 each way, which lift the six nodes from 123 to 133.
    const after = tilesOf(applyDabs(flat, [dab()]), marked);
    expect(after.flatMap((tile) => [...tile.flyMeters]).filter(Number.isFinite)).toHaveLength(6 * 6);
  });

  it('equals a fresh computation after any series of edits', () => {
    const start = terrainOf(134, 131, (column, row) => Math.round(9 * valueNoise(column, row, 1)));
    const anyDab = fc.record({
      brush: fc.constantFrom('raise', 'lower'),
      x: fc.oneof(fc.integer({ min: -135, max: 135 }), fc.integer({ min: 112, max: 135 })),
      z: fc.oneof(fc.integer({ min: -132, max: 132 }), fc.integer({ min: -132, max: -115 })),
      radiusMeters: fc.integer({ min: 2, max: 9 }),
    });
    const bytesOf = (tiles) =>
      Buffer.concat(
        tiles.flatMap((tile) => [tile.flyMeters, tile.liftMeters]).map(({ buffer }) => Buffer.from(buffer)),
      );
    fc.assert(
      fc.property(fc.array(anyDab, { minLength: 1, maxLength: 4 }), (dabs) => {
        let [terrain, tiles] = [start, tilesOf(start)];
        for (const changes of dabs) {
          terrain = applyDabs(terrain, [dab({ ...changes, strength: 40 })]);
          tiles = tilesOf(terrain, tiles);
        }
        return bytesOf(tiles).equals(bytesOf(tilesOf(terrain)));
      }),
    );
  });
});
