import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  carveTile,
  centreLineOf,
  changedTiles,
  crossingsOf,
  fenceLineOf,
  figuresOf,
  groundAt,
  insertPoint,
  isOnPath,
  movePoint,
  nearestSampleOf,
  pathsOf,
  pathThrough,
  raisePoint,
  removePoint,
  setFence,
  setLoop,
  setPointWidth,
  valueAt,
  withPaths,
  withSea,
} from '../../src/terrain/core';
import { roadSegmentsOf } from '../../src/terrain/view/road-segments';
import { edited, laid, placesOf } from '../support/paths';
import { heightAt, rowsOf, terrainOf } from '../support/terrain';

const rolling = (column, row) => 8 * Math.sin(column / 17) * Math.cos(row / 23) + 0.5 * Math.sin(column + row);
const ROLLING = terrainOf(257, 257, rolling);
const FLAT = terrainOf(129, 129);
/** Pairs of x and z, from a flat list. */
const pairs = (...values) => values.flatMap((x, index) => (index % 2 === 0 ? [[x, values[index + 1]]] : []));
const circle = (radius, count) =>
  Array.from({ length: count }, (_, index) =>
    [Math.cos, Math.sin].map((f) => radius * f((2 * Math.PI * index) / count)),
  );
const first = (terrain) => pathsOf(terrain)[0];

describe('a ramp', () => {
  it('runs evenly between its ends, is level across, and stops at its shoulder', () => {
    const terrain = laid(ROLLING, 'ramp', pairs(-40, 0, 40, 0));
    const [foot, top] = [-40, 40].map((x) => groundAt(ROLLING, { x, z: 0 }));
    for (const x of [-40, -20, 10, 40])
      for (const z of [-4, 0, 4])
        expect(groundAt(terrain, { x, z })).toBeCloseTo(foot + ((top - foot) * (x + 40)) / 80, 4);
    expect(groundAt(terrain, { x: 0, z: 10 })).toBe(groundAt(ROLLING, { x: 0, z: 10 }));
    expect([4, 10].map((z) => isOnPath(terrain, { x: 0, z }))).toEqual([true, false]);
  });
});

describe('a road', () => {
  it('passes through its points, is dirt, and evens out bumps', () => {
    const bumpy = terrainOf(129, 129, (column) => Math.sin(column));
    const terrain = laid(bumpy, 'road', pairs(-100, 0, 0, 40, 100, 0));
    expect([44, 64].map((row) => valueAt(terrain.paint, 64, row))).toEqual([0xff00, 0]);
    const heights = [-6, -4, -2, 0, 2, 4, 6].map((x) => Math.abs(groundAt(terrain, { x, z: 40 })));
    expect(Math.max(...heights)).toBeLessThan(0.1);
  });

  it('hugs hills of 8 m to within 2 m, from two clicks that are 480 m apart', () => {
    const road = first(laid(ROLLING, 'road', pairs(-240, -30, 240, -30), { widthMeters: 6 }));
    const gaps = centreLineOf(road).map((sample) => Math.abs(sample.y - groundAt(ROLLING, sample)));
    expect(Math.max(...gaps)).toBeLessThan(2);
    // The hills' own steepest grade is 8 / 34, and their bumps add as much again.
    expect(figuresOf(road).steepestGrade).toBeLessThan(0.26);
  });

  it('crosses a lake on a causeway', () => {
    const terrain = laid(withSea(FLAT, 3), 'road', pairs(-40, 0, 40, 0));
    expect(groundAt(terrain, { x: 0, z: 0 })).toBeCloseTo(3.8, 5);
  });

  it('closes eight points on a circle into that circle', () => {
    const road = first(edited(laid(FLAT, 'road', circle(50, 8)), 1, setLoop(true)));
    const { lengthMeters, tightestRadiusMeters } = figuresOf(road);
    expect(lengthMeters).toBeCloseTo(100 * Math.PI, 0);
    expect(tightestRadiusMeters).toBeCloseTo(50, 0);
  });

  it('has an even grade between two heights that were set, and keeps them when moved', () => {
    let terrain = laid(ROLLING, 'road', pairs(-100, 0, 100, 0));
    for (const [index, meters] of [10, 30].entries())
      terrain = edited(terrain, 1, raisePoint(index, meters - first(terrain).points[index].y));
    terrain = edited(terrain, 1, movePoint(1, { x: 60, z: 0 }));
    for (const x of [-100, -20, 20, 60]) expect(groundAt(terrain, { x, z: 0 })).toBeCloseTo(10 + (x + 100) / 8, 4);
    expect(figuresOf(first(terrain))).toEqual({
      lengthMeters: expect.closeTo(160),
      steepestGrade: expect.closeTo(0.125),
      tightestRadiusMeters: Infinity,
    });
  });

  it('widens at one point alone', () => {
    const terrain = edited(laid(FLAT, 'road', pairs(-100, 0, 0, 0, 100, 0)), 1, setPointWidth(1, 30));
    expect([-100, 0, 100].map((x) => isOnPath(terrain, { x, z: 14 }))).toEqual([false, true, false]);
  });

  it('refuses a point past the limit', () => {
    const terrain = laid(FLAT, 'road', circle(100, 256));
    expect(() => edited(terrain, 1, insertPoint(1, { x: 0, z: 0 }, 6))).toThrow('at most 256 points');
  });
});

describe('a river', () => {
  it('holds water that never climbs, whichever end it is drawn from', () => {
    const hilly = terrainOf(129, 33, (column) => column / 8 + 4 * Math.sin(column / 6));
    for (const ends of [pairs(-100, 0, 100, 0), pairs(100, 0, -100, 0)]) {
      const terrain = laid(hilly, 'river', ends);
      const levels = Array.from({ length: 99 }, (_, index) => valueAt(terrain.waterMeters, 15 + index, 16));
      expect(levels).toEqual(levels.toSorted((a, b) => a - b));
      levels.forEach((meters, index) =>
        expect([meters - heightAt(terrain, 15 + index, 16), heightAt(terrain, 15 + index, 18) - meters]).toEqual([
          expect.closeTo(1.4, 4),
          expect.closeTo(0.6, 4),
        ]),
      );
    }
  });

  it('meets a lake at its level, and builds no banks in it', () => {
    const shore = withSea(
      terrainOf(129, 33, (column) => (column - 64) / 4),
      0,
    );
    const terrain = laid(shore, 'river', pairs(100, 0, -60, 0));
    expect(valueAt(terrain.waterMeters, 34, 16)).toBeCloseTo(0, 5);
    const inLake = (ground) => rowsOf(ground).flatMap((heights) => heights.slice(0, 64));
    const before = inLake(shore);
    expect(inLake(terrain).filter((meters, index) => meters > before[index])).toEqual([]);
  });

  it('cuts a road, which keeps its height up to the banks and wants a bridge there', () => {
    let terrain = laid(FLAT, 'river', pairs(0, -100, 0, 100), { widthMeters: 12 });
    terrain = laid(terrain, 'road', pairs(-80, 10, 80, 10));
    terrain = edited(edited(terrain, 2, raisePoint(0, 3)), 2, raisePoint(1, 3));
    expect([-8, 0, 8].map((x) => groundAt(terrain, { x, z: 10 }))).toEqual([3, -2, 3]);
    const [crossing, ...others] = crossingsOf(terrain);
    expect([crossing, others]).toMatchObject([{ x: expect.closeTo(0, 0), y: 3, headingDegrees: 90 }, []]);
    expect(Math.abs(crossing.spanMeters - 12)).toBeLessThan(1.4);
  });
});

describe('a junction', () => {
  const main = laid(ROLLING, 'road', pairs(-100, 0, 0, 0, 100, 0));
  const joined = laid(main, 'road', pairs(40, 100, 40, 5));
  const endOf = (terrain) => pathsOf(terrain).at(-1).points.at(-1);

  it('snaps an end to the middle of another road, at its height', () => {
    const { y } = nearestSampleOf(first(main), { x: 40, z: 0 });
    expect(endOf(joined)).toMatchObject({ x: expect.closeTo(40), y: expect.closeTo(y), z: 0, joinedTo: 1 });
  });

  it.each([
    ['moved', movePoint(1, { x: 0, z: -60 })],
    ['raised', raisePoint(1, 9)],
    ['given a point', insertPoint(2, { x: 50, z: -30 }, 8)],
    ['shortened', removePoint(2)],
  ])('stays joined when that road is %s', (_, edit) => {
    const terrain = edited(joined, 1, edit);
    const { x, y, z } = nearestSampleOf(first(terrain), endOf(terrain));
    expect(endOf(terrain)).not.toEqual(endOf(joined));
    expect(endOf(terrain)).toMatchObject({ x: expect.closeTo(x), y: expect.closeTo(y), z: expect.closeTo(z) });
  });

  it('comes apart when the end is dragged off, or the other road is deleted', () => {
    expect(endOf(edited(joined, 2, movePoint(1, { x: 40, z: 30 }))).joinedTo).toBeUndefined();
    expect(endOf(edited(joined, 1, () => undefined)).joinedTo).toBeUndefined();
  });

  it('opens the fence on its side alone', () => {
    const paths = pathsOf(edited(joined, 1, setFence('both')));
    const panels = fenceLineOf(paths[0], paths);
    const south = panels.filter(({ z }) => z > 0);
    // 200 m take 67 panels of at most 3 m, and the side road is 8 m wide.
    expect([panels.length - south.length, south.length]).toEqual([67, 63]);
    expect(south.filter(({ x }) => Math.abs(x - 40) < 5.5)).toEqual([]);
    expect(south[0]).toMatchObject({ z: expect.closeTo(4.6), headingDegrees: expect.closeTo(90) });
  });
});

describe('with symmetry', () => {
  const twins = laid(ROLLING, 'road', pairs(30, -80, 90, 80), { symmetry: 'mirrorX' });

  it('each image takes its own ground, and repeats an edit', () => {
    const terrain = edited(twins, 1, movePoint(0, { x: 50, z: -20 }), 'mirrorX');
    const y = groundAt(ROLLING, { x: -50, z: -20 });
    expect(pathsOf(terrain)[1].points[0]).toMatchObject({ x: -50, y: expect.closeTo(y), z: -20 });
    expect(pathsOf(edited(twins, 2, setFence('left'), 'mirrorX')).map(({ fence }) => fence)).toEqual(['right', 'left']);
  });

  it('an image is left alone once the symmetry is off', () => {
    expect(pathsOf(edited(twins, 1, movePoint(0, { x: 50, z: -20 })))[1]).toBe(pathsOf(twins)[1]);
  });
});

describe('dragging a point of a 1 km road', () => {
  const ground = terrainOf(513, 257, rolling);
  const places = Array.from({ length: 21 }, (_, index) => [50 * index - 500, 100 + 10 * (index % 2)]);
  const before = laid(ground, 'road', places);

  it('recomposes only the tile that changes', () => {
    const after = edited(before, 1, movePoint(2, { x: -400, z: 130 }));
    expect(changedTiles(ground.heightMeters, before.heightMeters)).toEqual([0, 1, 2, 3]);
    for (const layer of ['heightMeters', 'paint']) expect(changedTiles(before[layer], after[layer])).toEqual([0]);
    expect(after.waterMeters).toBe(before.waterMeters);
  });

  it('leaves what carving every tile afresh would', () => {
    const meters = (limit) => fc.integer({ min: -limit, max: limit });
    const drag = fc.property(fc.nat(20), meters(520), meters(260), (index, x, z) => {
      const after = edited(before, 1, movePoint(index, { x, z }));
      const paths = structuredClone(pathsOf(after));
      const stale = after.heightMeters.tiles.filter((tile, at) =>
        carveTile(ground, paths, at).heights.some((height, slot) => height !== tile[slot]),
      );
      expect(stale).toHaveLength(0);
    });
    fc.assert(drag, { numRuns: 15, seed: 1 });
  });
});

it('keeps every height finite for any points, even on one spot or off the level', () => {
  const ground = terrainOf(33, 33, rolling);
  const coordinate = fc.constantFrom(-50, -3, 0, 0.001, 20);
  const any = fc.property(
    fc.constantFrom('ramp', 'road', 'river'),
    fc.array(fc.tuple(coordinate, coordinate), { minLength: 2, maxLength: 5 }),
    fc.constantFrom(0.01, 6, 1e6),
    fc.constantFrom(0, 8),
    fc.boolean(),
    (kind, places, widthMeters, shoulderMeters, isLoop) => {
      const path = pathThrough(ground, kind, placesOf(places), { widthMeters, shoulderMeters, isLoop, fence: 'both' });
      const fence = fenceLineOf(path).flatMap(Object.values);
      const values = [...rowsOf(withPaths(ground, [path])).flat(), figuresOf(path).steepestGrade, ...fence];
      expect(values.every(Number.isFinite)).toBe(true);
    },
  );
  fc.assert(any, { numRuns: 80, seed: 1 });
});

it("gives the ground's shader a segment for every place on a road, and none far from it", () => {
  const terrain = laid(ROLLING, 'road', circle(90, 7), { isLoop: true });
  const { bucketMeters, columns, texels } = roadSegmentsOf(terrain, pathsOf(terrain));
  function segmentsAt([x, z]) {
    const bucket = Math.floor((z + 256) / bucketMeters) * columns + Math.floor((x + 256) / bucketMeters);
    return (texels[4 * bucket + 1] - texels[4 * bucket]) / 2;
  }
  expect([86, 90, 94].flatMap((radius) => circle(radius, 500)).filter((place) => segmentsAt(place) === 0)).toEqual([]);
  expect([70, 110].flatMap((radius) => circle(radius, 500)).filter((place) => segmentsAt(place) > 0)).toEqual([]);
});
