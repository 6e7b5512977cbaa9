import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import {
  facetGridOf,
  facetSlopes,
  flyGridOf,
  flyHeightAt,
  mendOf,
  mendProblemOf,
  refreshed,
  reportLurches,
  solveMend,
  STOCK_RULES,
} from '../../src/flight/core';
import { APPLY_MEND, goToLurch, mendInWords, proposalIn, proposeMend, WIDEN_MEND } from '../../src/flight/model';
import { canRun, editPart, runCommand, setParam, undo } from '../../src/store';
import {
  buildLayer,
  createTerrain,
  placeOfVertex,
  rectBetween,
  setVertex,
  valueAt,
  wholeRect,
} from '../../src/terrain/core';
import { readW3e, writeW3e } from '../../src/terrain/core/formats/w3e';
import { openMap } from '../support/ground-files';
import { infoBytes, mapWith } from '../support/map-contents';
import { againstBruteForce } from '../support/mends';
import { contextOf, openInto, openStore } from '../support/store';
import { w3eBytes, w3eFile } from '../support/w3e';

const SIDE = 25;
const AREA = rectBetween(4, 4, 20, 20);
const MODELS = ['article', 'engine'];
/** What rounding to a quarter of a unit can add to a slope. */
const TOLERANCE = 0.0015;
/** More runs, by hand: SANDTABLE_FUZZ=100 npx vitest run tests/flight/lurches.test.ts --testTimeout 0 */
const RUNS = { seed: 18, numRuns: 3 * Number(process.env.SANDTABLE_FUZZ ?? 1), endOnFailure: true };

const mapOf = (vertex, side = SIDE) => readW3e(w3eFile({ columns: side, rows: side, vertex })).terrain;
const airspaceOn = (terrain, model, props = [], rules = {}) => ({
  terrain,
  props,
  rules: { ...STOCK_RULES, model, ...rules },
});
const peakAt = (x, y, ground) => (column, row) => ({ ground: column === x && row === y ? ground : 0 });
const unitsAt = (terrain, column, row) => 64 * valueAt(terrain.heightMeters, column, row);
const allSlopes = (airspace) => facetSlopes(airspace, wholeRect(facetGridOf(airspace.terrain)));
const steepest = (airspace) => Math.max(...allSlopes(airspace));
const reportOn = (airspace, limit) => reportLurches(refreshed(flyGridOf(airspace)), limit);
const treeAt = (terrain, column, row) => ({
  kind: 'fir',
  ...placeOfVertex(terrain, column, row),
  headingDegrees: 0,
  scale: 1,
});

function mended(airspace, area, limit) {
  const problem = mendProblemOf(airspace, area, limit);
  return mendOf(airspace, problem, solveMend(problem));
}

function everyVertex({ columns, rows }) {
  return Array.from({ length: columns * rows }, (_, index) => [index % columns, Math.floor(index / columns)]);
}

function squaredChange(before, after) {
  return everyVertex(before).reduce((sum, at) => sum + (unitsAt(after, ...at) - unitsAt(before, ...at)) ** 2, 0);
}

/** By short steps in 16 directions from all over the map, which knows nothing of facets. */
function steepestFlown(airspace) {
  const stepMeters = 0.1;
  let most = 0;
  for (const [column, row] of everyVertex(airspace.terrain).filter(([x, y]) => x % 2 === 1 && y % 2 === 1)) {
    const from = placeOfVertex(airspace.terrain, column, row);
    const meters = flyHeightAt(airspace, from);
    for (let turn = 0; turn < 16; turn++) {
      const angle = (turn * Math.PI) / 8;
      const to = { x: from.x + stepMeters * Math.cos(angle), z: from.z + stepMeters * Math.sin(angle) };
      most = Math.max(most, Math.abs(flyHeightAt(airspace, to) - meters) / stepMeters);
    }
  }
  return most;
}

describe.each(MODELS)("the whole map's lurches, by the %s model", (model) => {
  it('ranks lone peaks by height, once each', () => {
    // A peak of 512 on an even vertex lifts its four nodes fully, and the next not at all: 512 over 256, both ways at a corner.
    const vertex = (column, row) => ({ ground: { '8,8': 256, '30,30': 512 }[`${column},${row}`] ?? 0 });
    const { lurches } = reportOn(airspaceOn(mapOf(vertex, 41), model), 0.75);
    expect(lurches.map(({ cause }) => cause)).toEqual(['vertex', 'vertex']);
    expect(lurches.map(({ slope }) => slope)).toEqual([2, 1].map((slope) => Math.fround(slope * Math.SQRT2)));
  });

  it('tells a cliff from ground that is as steep', () => {
    const causesOf = (vertex) =>
      new Set(reportOn(airspaceOn(mapOf(vertex), model), 0.75).lurches.map(({ cause }) => cause));
    expect(causesOf((column) => ({ layer: column < 12 ? 2 : 4 }))).toEqual(new Set(['cliff']));
    expect(causesOf((column) => ({ ground: column < 12 ? 0 : 256 }))).toEqual(new Set(['ground']));
    expect(causesOf((column) => ({ layer: column < 12 ? 2 : 3 }))).toEqual(new Set());
  });

  it('names a bridge', () => {
    const bridge = { name: 'Bridge', x: 0, z: 0, widthMeters: 6, depthMeters: 12, flyOverUnits: 256 };
    const { lurches } = reportOn(
      {
        ...airspaceOn(
          mapOf(() => ({})),
          model,
        ),
        destructables: [bridge],
      },
      0.75,
    );
    expect(new Set(lurches.map(({ cause }) => cause))).toEqual(new Set(['building']));
  });

  it('says that only a cliff can mend four layers in a row, and leaves the ground alone', () => {
    const terrain = mapOf((column) => ({ layer: column < 12 ? 2 : column < 13 ? 4 : 6 }));
    const mend = mended(airspaceOn(terrain, model), AREA, 0.25);
    expect(mendInWords(mend, 0.25).details[0]).toContain('Only a cliff');
    expect(mend.terrain).toBe(terrain);
  });

  it.each([
    [300, 380, 0.1],
    [100, 260, 0.2],
  ])('moves two vertices of %i and %i so little that brute force finds nothing 3% smaller', (west, east, limit) => {
    const heightAt = (column, row) => (row === 12 ? ({ 12: west, 13: east }[column] ?? 0) : 0);
    const airspace = airspaceOn(
      mapOf((column, row) => ({ ground: heightAt(column, row) })),
      model,
    );
    const { ours, best } = againstBruteForce(airspace, { column: 12, row: 12 }, limit);
    expect(ours).toBeGreaterThan(0);
    expect(ours).toBeLessThanOrEqual(1.03 * best);
  });

  const bump = fc.record({
    column: fc.integer({ min: 10, max: 14 }),
    row: fc.integer({ min: 10, max: 14 }),
    reach: fc.integer({ min: 0, max: 2 }),
    units: fc.integer({ min: 150_000, max: 400_000 }).map((thousandths) => thousandths / 1000),
  });

  function bumpyMap(bumps) {
    const unitsOf = (x, y) =>
      Math.max(
        0,
        ...bumps.map(({ column, row, reach, units }) => (Math.hypot(x - column, y - row) <= reach ? units : 0)),
      );
    const flat = mapOf(() => ({}));
    return { ...flat, heightMeters: buildLayer(flat, (x, y) => (unitsOf(x, y) + 9 * Math.sin(x + 2 * y)) / 64) };
  }

  /** Blurs the area in small steps until it meets the limit. */
  function smoothedToLimit(airspace, limit) {
    let { terrain } = airspace;
    while (steepest({ ...airspace, terrain }) > limit) {
      const at = (column, row) => valueAt(terrain.heightMeters, column, row);
      const blurred = (x, y) => 0.9 * at(x, y) + 0.025 * (at(x - 1, y) + at(x + 1, y) + at(x, y - 1) + at(x, y + 1));
      const isInside = (x, y) => Math.max(Math.abs(x - 12), Math.abs(y - 12)) <= 8;
      terrain = {
        ...terrain,
        heightMeters: buildLayer(terrain, (x, y) => (isInside(x, y) ? blurred(x, y) : at(x, y))),
      };
    }
    return terrain;
  }

  it('meets the limit inside the area alone, with less change than smoothing, and still does as a .w3e', () => {
    fc.assert(
      fc.property(
        fc.array(bump, { minLength: 1, maxLength: 3 }),
        fc.integer({ min: 30, max: 70 }),
        (bumps, percent) => {
          const limit = percent / 100;
          const airspace = airspaceOn(bumpyMap(bumps), model);
          const { terrain, leftovers } = mended(airspace, AREA, limit);
          expect(leftovers).toEqual([]);
          expect(steepestFlown({ ...airspace, terrain })).toBeLessThan(limit + 4 * TOLERANCE);
          const outside = everyVertex(terrain).filter(([x, y]) => Math.max(Math.abs(x - 12), Math.abs(y - 12)) > 8);
          expect(outside.filter((at) => unitsAt(terrain, ...at) !== unitsAt(airspace.terrain, ...at))).toEqual([]);
          const reopened = readW3e({ name: 'a.w3e', bytes: writeW3e(terrain, 'a.w3e').bytes }).terrain;
          expect(steepest({ ...airspace, terrain: reopened })).toBeLessThanOrEqual(limit + TOLERANCE);
          const ours = squaredChange(airspace.terrain, terrain);
          const smoothing = squaredChange(airspace.terrain, smoothedToLimit(airspace, limit));
          expect(ours).toBeLessThanOrEqual(smoothing);
        },
      ),
      RUNS,
    );
  });

  it('on any map, moves no cliff or lake bed, floods nothing, makes no spike and makes no place worse', () => {
    const corner = fc.record({ ground: fc.integer({ min: -100, max: 250 }), layer: fc.constantFrom(2, 2, 2, 3) });
    fc.assert(
      fc.property(
        fc.array(corner, { minLength: 25, maxLength: 25 }),
        fc.integer({ min: -3, max: 16 }),
        (corners, first) => {
          const cornerAt = (x, y) => corners[5 * Math.floor(y / 5) + Math.floor(x / 5)];
          const before = mapOf((x, y) => ({ ...cornerAt(x, y), water: 50 }));
          const airspace = airspaceOn(before, model, [treeAt(before, first + 4.5, 12.25)]);
          const { terrain } = mended(airspace, rectBetween(first, 8, first + 8, 16), 0.5);
          const waterUnits = 50 - 89.6;
          for (const [x, y] of everyVertex(before).filter((at) => unitsAt(before, ...at) !== unitsAt(terrain, ...at))) {
            expect(Math.min(unitsAt(before, x, y), unitsAt(terrain, x, y))).toBeGreaterThan(waterUnits);
            for (const next of [
              [x - 1, y],
              [x + 1, y],
              [x, y - 1],
              [x, y + 1],
            ].filter(([east]) => east >= 0 && east < SIDE)) {
              expect(cornerAt(...next).layer).toBe(cornerAt(x, y).layer);
              const stepOn = (ground) => Math.abs(unitsAt(ground, x, y) - unitsAt(ground, ...next));
              expect(stepOn(terrain)).toBeLessThanOrEqual(stepOn(before) + 34);
            }
          }
          const slopesBefore = allSlopes(airspace);
          const worse = allSlopes({ ...airspace, terrain }).filter(
            (slope, at) => slope > Math.max(slopesBefore[at], 0.5) + 1e-4,
          );
          expect([...worse]).toEqual([]);
        },
      ),
      RUNS,
    );
  });
});

describe('what only the engine model has', () => {
  it('blames trees, and says that felling them would do', () => {
    const terrain = mapOf(() => ({}));
    const airspace = airspaceOn(terrain, 'engine', [treeAt(terrain, 12, 12)]);
    expect(reportOn(airspace, 0.25).lurches.map(({ cause }) => cause)).toEqual(['trees']);
    expect(reportOn(airspaceOn(terrain, 'article', airspace.props), 0.25).lurches).toEqual([]);
    const mend = mended(airspace, AREA, 0.25);
    expect(steepest({ ...airspace, terrain: mend.terrain })).toBeLessThanOrEqual(0.25 + TOLERANCE);
    expect(mendInWords(mend, 0.25).details.at(-1)).toContain('Felling the trees');
  });

  it.each([
    [0, 3],
    [3, 1],
    [12, 4],
  ])('mends with MaximizeRadius %i and SmoothLevels %i', (maximizeRadius, smoothLevels) => {
    const airspace = airspaceOn(mapOf(peakAt(12, 12, 700)), 'engine', [], { maximizeRadius, smoothLevels });
    const limit = steepest(airspace) / 2;
    const { terrain } = mended(airspace, wholeRect(airspace.terrain), limit);
    expect(steepest({ ...airspace, terrain })).toBeLessThanOrEqual(limit + TOLERANCE);
  });
});

describe('the list and the mend in the store', () => {
  const slopesListed = (store) => store.getState().ui.lurchReport?.lurches.map(({ slope }) => slope);

  it('follows edits, drops a proposal that they outdate, and mends in one undo step', async () => {
    const store = openStore();
    const context = contextOf(store);
    await openInto(store, w3eFile({ columns: 33, rows: 33, vertex: peakAt(16, 16, 256) }));
    setParam(store, 'brush.tool', 'lurches');
    await vi.waitFor(() => expect(slopesListed(store)).toEqual([Math.fround(Math.SQRT2)]), 10_000);
    goToLurch(store, store.getState().ui.lurchReport.lurches[0]);
    const { columns } = store.getState().ui.mendArea;
    runCommand(context, WIDEN_MEND);
    expect(store.getState().ui.mendArea.columns).toBe(columns + 8);
    await proposeMend(context);
    expect(canRun(APPLY_MEND, store.getState())).toBe(true);

    editPart(store, 'Raise', 'terrain', (terrain) => setVertex(terrain, { column: 16, row: 16 }, 8, 'none'));
    expect([proposalIn(store.getState()), canRun(APPLY_MEND, store.getState())]).toEqual([undefined, false]);
    await vi.waitFor(() => expect(slopesListed(store)).toEqual([Math.fround(2 * Math.SQRT2)]), 10_000);

    const { level } = store.getState();
    await proposeMend(context);
    runCommand(context, APPLY_MEND);
    await vi.waitFor(() => expect(slopesListed(store)).toEqual([]), 10_000);
    undo(store);
    expect(store.getState().level).toBe(level);
  });

  it("lists nothing outside a map's playable area, and gives way to a route's profile", async () => {
    const peaks = (column, row) => ({ ground: row === 16 && [2, 12].includes(column) ? 256 : 0 });
    const map = await mapWith({
      'war3map.w3e': w3eBytes({ columns: 33, rows: 33, vertex: peaks }),
      'war3map.w3i': infoBytes({ margins: [8, 0, 0, 0] }),
    });
    const store = openStore(await openMap(map));
    setParam(store, 'overlay.lurches', true);
    await vi.waitFor(() => expect(slopesListed(store)).toHaveLength(1), 10_000);
    goToLurch(store, store.getState().ui.lurchReport.lurches[0]);
    expect(store.getState().ui.mendArea.firstColumn).toBe(8);
    setParam(store, 'fly.profile', true);
    expect(store.getState().ui).toMatchObject({ showsLurches: false, mendArea: null });
  });

  it('refuses an area that is too large or too small', () => {
    const airspace = airspaceOn(
      createTerrain(
        buildLayer({ columns: 129, rows: 129 }, () => 0),
        2,
      ),
      'article',
    );
    expect(() => mendProblemOf(airspace, rectBetween(0, 0, 65, 9), 0.5)).toThrow('at most 64 cells');
    expect(() => mendProblemOf(airspace, rectBetween(3, 3, 3, 9), 0.5)).toThrow('too small');
  });
});
