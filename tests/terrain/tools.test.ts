import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  applyDabs,
  applyStamp,
  BRUSHES,
  coated,
  DRY_METERS,
  generateTerrain,
  groundAt,
  joinedMarks,
  layerStatistics,
  MATERIALS,
  readRect,
  reshapeTerrain,
  reshapeWarnings,
  setVertex,
  shareOf,
  slopeDegreesAt,
  stockStampImage,
  valueAt,
  waterAt,
  wholeRect,
} from '../../src/terrain/core';
import { eroded } from '../support/erosion';
import { laid } from '../support/paths';
import { dab, heightAt, rowsOf, terrainOf } from '../support/terrain';

const meanOf = ({ heightMeters }) => layerStatistics(heightMeters).mean;
const cone = (slope, side = 129) =>
  terrainOf(
    side,
    side,
    (column, row) => slope * 2 * Math.max(side / 4 - Math.hypot(column - side / 2 + 0.5, row - side / 2 + 0.5), 0),
  );
const ring = (terrain, meters) =>
  Array.from({ length: 180 }, (_, index) =>
    groundAt(terrain, { x: meters * Math.cos(index / 28.6), z: meters * Math.sin(index / 28.6) }),
  );

describe('a brush', () => {
  it('terraces a slope into level steps of the set height', () => {
    const stepped = applyDabs(
      terrainOf(21, 3, (column) => column),
      [dab({ brush: 'terrace', radiusMeters: 99, falloff: 0.1, sizeMeters: 10 })],
    );
    expect(rowsOf(stepped)[1].map(Math.round)).toEqual([
      0, 0, 0, 0, 0, 5, 10, 10, 10, 10, 10, 10, 10, 10, 10, 15, 20, 20, 20, 20, 20,
    ]);
  });

  it('adds noise both ways, and takes it off again when inverted', () => {
    const noise = dab({ brush: 'noise', radiusMeters: 60, sizeMeters: 16 });
    const rough = applyDabs(terrainOf(65, 65), [noise]);
    const { min, max } = layerStatistics(rough.heightMeters);
    expect([min < -0.5, max > 0.5, max - min < 2 * 0.2 * 16]).toEqual([true, true, true]);
    expect(
      Math.max(
        ...rowsOf(applyDabs(rough, [{ ...noise, isInverted: true }]))
          .flat()
          .map(Math.abs),
      ),
    ).toBeLessThan(1e-6);
  });

  it('leaves dry ground dry, two cells past the shore', () => {
    const pond = applyDabs(
      terrainOf(33, 33, (column) => (column === 16 ? -1 : 0)),
      [dab({ brush: 'water', targetMeters: -0.1, radiusMeters: 20 })],
    );
    expect([0, 4, 6].map((x) => waterAt(pond, { x, z: 0 }) > -1)).toEqual([true, true, false]);
  });

  it('paints without moving the ground, and fills and dries water', () => {
    const flat = terrainOf(17, 17);
    const wet = applyDabs(flat, [dab({ brush: 'paint', material: 'rock' }), dab({ brush: 'water', targetMeters: 3 })]);
    expect(wet.heightMeters).toBe(flat.heightMeters);
    expect([8, 10, 12].map((column) => shareOf(valueAt(wet.paint, column, 8), 2))).toEqual([1, 128 / 255, 0]);
    expect([0, 12].map((x) => waterAt(wet, { x, z: 0 }))).toEqual([3, DRY_METERS]);
    expect(waterAt(applyDabs(wet, [dab({ brush: 'water', isInverted: true })]), { x: 0, z: 0 })).toBe(DRY_METERS);
  });

  it('never lays more than a whole coat of paint, and faint coats add up', () => {
    const anyCoat = fc.tuple(
      fc.constantFrom(...MATERIALS.slice(0, 4), null),
      fc.double({ min: 0, max: 1, noNaN: true }),
    );
    fc.assert(
      fc.property(fc.array(anyCoat), (coats) => {
        const paint = coats.reduce((below, coat) => coated(below, ...coat), 0);
        return MATERIALS.slice(0, 4).reduce((sum, _, index) => sum + 255 * shareOf(paint, index), 0) <= 255.001;
      }),
    );
    expect(Array.from({ length: 255 }).reduce((paint) => coated(paint, 'sand', 0.001), coated(0, 'grass', 1))).toBe(
      0xff000000,
    );
  });

  it.each(BRUSHES)('keeps every value finite at any size, on or off the level: %s', (brush) => {
    const terrain = terrainOf(140, 9, (column, row) => (column * row) % 7);
    const anyDab = fc.record({
      x: fc.integer({ min: -200, max: 200 }),
      z: fc.integer({ min: -20, max: 20 }),
      radiusMeters: fc.constantFrom(0.01, 1, 7, 300, 1e9),
      symmetry: fc.constantFrom('none', 'rotate3'),
    });
    fc.assert(
      fc.property(anyDab, (changes) =>
        readRect(applyDabs(terrain, [dab({ brush, ...changes })]).heightMeters, wholeRect(terrain)).every(
          (meters) => Math.abs(meters) <= 1e6,
        ),
      ),
      { numRuns: 30 },
    );
  });

  it('may have near marks joined, and loses none of their strength', () => {
    const marks = [0, 2, 30].map((x) => ({ x, z: 0, dabs: x === 2 ? 3 : 1 }));
    expect(joinedMarks(marks, 10)).toEqual([{ x: 1.5, z: 0, dabs: 4 }, marks[2]]);
  });
});

describe('a stamp', () => {
  const image = { columns: 3, rows: 3, values: Float32Array.of(0, 0, 0, 0, 0.5, 0, 0, 1, 0) };
  const stamp = (headingDegrees) =>
    applyStamp(
      terrainOf(17, 17, () => 1),
      { x: 0, z: 0, image, radiusMeters: 8, heightMeters: 20, headingDegrees, falloff: 0.05, symmetry: 'none' },
    );

  it('adds its image with the top to the north, and turns clockwise', () => {
    const around = (terrain) =>
      [
        [8, 8],
        [8, 10],
        [10, 8],
        [8, 6],
        [0, 0],
      ].map(([column, row]) => Math.round(heightAt(terrain, column, row)));
    expect([around(stamp(0)), around(stamp(90))]).toEqual([
      [11, 16, 6, 6, 1],
      [11, 6, 16, 6, 1],
    ]);
  });
});

describe('erosion', () => {
  it('by rain cuts gullies in a smooth cone, lays their soil around its foot, and loses none', async () => {
    const before = cone(0.7);
    const after = await eroded(cone(0.7), { kind: 'hydraulic' });
    const spread = (heights) => Math.max(...heights) - Math.min(...heights);
    expect(spread(ring(before, 30))).toBeLessThan(0.05);
    expect(spread(ring(after, 30))).toBeGreaterThan(1.5);
    expect(Math.max(...ring(after, 30))).toBeLessThan(Math.min(...ring(before, 30)));
    expect(Math.min(...ring(after, 68))).toBeGreaterThan(0.2);
    expect(meanOf(after) / meanOf(before)).toBeCloseTo(1, 1);
  });

  it('by crumbling brings a steep cone to the resting slope, loses no soil, and leaves a gentle one alone', async () => {
    let after = cone(1.5, 33);
    for (let count = 0; count < 5; count++) after = await eroded(after, { kind: 'thermal' });
    expect(Math.abs(slopeDegreesAt(after, { x: 12, z: 0 }) - 30)).toBeLessThan(2);
    expect(meanOf(after)).toBeCloseTo(meanOf(cone(1.5, 33)), 4);
    expect(rowsOf(await eroded(cone(0.5, 33), { kind: 'thermal' }))).toEqual(rowsOf(cone(0.5, 33)));
  });

  it.each(['hydraulic', 'thermal'])('under the brush works there and nowhere else: %s', (brush) => {
    const before = cone(1.2);
    const after = applyDabs(cone(1.2), [dab({ brush, strength: 3, x: 60, radiusMeters: 30, falloff: 0.5 })]);
    expect(groundAt(after, { x: 66, z: 0 })).toBeGreaterThan(0.1);
    expect(rowsOf(after).map((row) => row.slice(0, 79))).toEqual(rowsOf(before).map((row) => row.slice(0, 79)));
  });
});

describe.each([
  ['mirrorX', (rows) => rows.map((row) => row.toReversed())],
  ['mirrorZ', (rows) => rows.toReversed()],
  ['mirrorBoth', (rows) => rows.toReversed()],
  ['mirrorDiagonal', (rows) => rows.map((_, row) => rows.map((other) => other[row]))],
  ['rotate2', (rows) => rows.toReversed().map((row) => row.toReversed())],
  ['rotate4', (rows) => rows.map((_, row) => rows.map((other) => other[row]).reverse())],
])('the symmetry %s', (symmetry, imageOf) => {
  const start = cone(1.2, 41);
  // Near enough to the middle for the images to overlap.
  const at = { x: 9, z: -5, symmetry };
  it.each([
    ...BRUSHES.map((brush) => [
      brush,
      () => applyDabs(start, [dab({ ...at, brush, radiusMeters: 16, strength: 0.6, targetMeters: 30 })]),
    ]),
    [
      'stamp',
      () =>
        applyStamp(start, {
          ...at,
          image: stockStampImage('peak'),
          radiusMeters: 14,
          heightMeters: 9,
          headingDegrees: 30,
          falloff: 0.2,
        }),
    ],
    ['vertex', () => setVertex(start, { column: 3, row: 8 }, 5, symmetry)],
    ...['ramp', 'river'].map((kind) => [
      kind,
      () =>
        laid(
          start,
          kind,
          [
            [-30, 12],
            [9, -5],
          ],
          { symmetry },
        ),
    ]),
    ...['hydraulic', 'thermal'].map((kind) => [`${kind} erosion of the map`, () => eroded(start, { kind, symmetry })]),
  ])('holds for %s', async (_, apply) => {
    const after = await apply();
    const layers = (terrain) =>
      ['heightMeters', 'waterMeters', 'paint'].map((name) => rowsOf({ ...terrain, heightMeters: terrain[name] }));
    expect(layers(after)).not.toEqual(layers(start));
    const [heights, water, paint] = layers(after);
    const worst = (rows) =>
      Math.max(
        ...imageOf(rows).flatMap((values, row) => values.map((value, column) => Math.abs(value - rows[row][column]))),
      );
    expect([worst(heights) < 1e-4, worst(water) < 1e-4, worst(paint) <= 0x200]).toEqual([true, true, true]);
  });
});

it.each([3, 6])('rotating %i ways repeats a dab at equal turns', (count) => {
  const after = applyDabs(
    terrainOf(129, 129, () => 0, 1),
    [dab({ z: -40, symmetry: `rotate${count}` })],
  );
  const heights = Array.from({ length: 12 }, (_, turn) =>
    groundAt(after, { x: 40 * Math.sin((turn * Math.PI) / 6), z: -40 * Math.cos((turn * Math.PI) / 6) }),
  );
  expect(heights.map(Math.round)).toEqual(heights.map((_, turn) => (turn % (12 / count) === 0 ? 2 : 0)));
});

describe('a new terrain', () => {
  const island = (side, seed) =>
    generateTerrain({
      columns: side,
      rows: side,
      cellMeters: 512 / (side - 1),
      landform: 'island',
      seed,
      reliefMeters: 100,
      climate: 'meadow',
    });

  it('follows its seed at any size, and an island has sea all round', () => {
    const [coarse, fine, other] = [island(65, 7), island(257, 7), island(65, 8)].map((terrain) => ring(terrain, 80));
    const gap = (heights) => Math.max(...heights.map((meters, index) => Math.abs(meters - coarse[index])));
    expect([gap(ring(island(65, 7), 80)), gap(fine) < 6, gap(other) > 12]).toEqual([0, true, true]);
    expect([
      groundAt(island(65, 7), { x: 256, z: 256 }) < 0,
      Math.max(...coarse) > 20,
      island(65, 7).seaMeters,
    ]).toEqual([true, true, 0]);
  });
});

describe('resizing and cropping', () => {
  const slope = applyDabs(
    terrainOf(9, 5, (column, row) => column + 10 * row),
    [dab({ brush: 'paint', radiusMeters: 1 })],
  );
  const crop = (changes) => ({ kind: 'crop', margins: { west: 0, east: 0, south: 0, north: 0, ...changes } });

  it('keep heights and paint in their places', () => {
    const cut = reshapeTerrain(slope, crop({ west: 3, east: 3, south: 2, north: -1 }));
    expect([rowsOf(cut), valueAt(cut.paint, 1, 0)]).toEqual([
      [
        [23, 24, 25],
        [33, 34, 35],
        [43, 44, 45],
        [43, 44, 45],
      ],
      0xff00,
    ]);
    const finer = reshapeTerrain(slope, { kind: 'resize', size: { columns: 17, rows: 9 }, cellMeters: 1 });
    expect([groundAt(finer, { x: 3, z: -1 }), valueAt(finer.paint, 8, 4)]).toEqual([
      groundAt(slope, { x: 3, z: -1 }),
      0xff00,
    ]);
    expect(() => reshapeTerrain(slope, crop({ west: 8 }))).toThrow('at least 2 × 2');
  });

  it('warn just where other vertices become the odd ones', () => {
    const warns = (reshape) =>
      reshapeWarnings(slope, reshape).some((warning) => warning.includes('fly heights will change'));
    expect([{ west: 1 }, { south: -3 }, { west: 2, south: 2 }, { east: 1, north: 1 }].map(crop).map(warns)).toEqual([
      true,
      true,
      false,
      false,
    ]);
    expect([17, 9].map((columns) => warns({ kind: 'resize', size: { columns, rows: 5 }, cellMeters: 1 }))).toEqual([
      true,
      false,
    ]);
  });
});
