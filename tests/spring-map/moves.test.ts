import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  BOT,
  canJudgeMoves,
  cellPlaceOf,
  chooseStarts,
  fairnessOf,
  moveMapOf,
  reachOf,
  spreadOf,
  STOCK_MOVE_CLASSES,
  TANK,
  VERDICT,
  walkerOn,
} from '../../src/spring-map/core';
import { changedTiles, DRY_METERS, editLayer, editRect, readRect, valueAt, wholeRect } from '../../src/terrain/core';
import { groundOf, hillsOf, spot, stance } from './move-ground';

const [, , HOVER, SHIP] = STOCK_MOVE_CLASSES;
const allOf = (layer) => readRect(layer, wholeRect(layer));
const bytesOf = (layer) => Buffer.from(allOf(layer).buffer);

function verdictAt(terrain, verdicts, x, z) {
  const { column, row } = cellPlaceOf(terrain, { x, z });
  return valueAt(verdicts, Math.round(column), Math.round(row));
}

function raised(terrain, rect, meters) {
  const heightMeters = editLayer(terrain.heightMeters, (draft) => editRect(draft, rect, (height) => height + meters));
  return { ...terrain, heightMeters };
}

describe('where units can go', () => {
  const verdictOn = (heightAt, rule) => valueAt(moveMapOf(groundOf(16, 16, heightAt), rule).verdicts, 4, 4);
  const ramp = (degrees) => (x, z) => 50 + (0.6 * x + 0.8 * z) * Math.tan((degrees * Math.PI) / 180);

  it.each([
    [TANK, 27],
    [BOT, 54],
    [HOVER, 33],
  ])('stops a class at one and a half times its maxSlope in degrees', (rule, degrees) => {
    expect(verdictOn(ramp(degrees - 0.05), rule)).toBe(VERDICT.open);
    expect(verdictOn(ramp(degrees + 0.05), rule)).toBe(VERDICT.tooSteep);
  });

  it('lets tanks wade 22 elmos, ships float in 8, and hovercraft cross any water', () => {
    const isOpenAt = (rule) => [-1, 7, 9, 21, 23].map((elmos) => verdictOn(() => -elmos / 8, rule) === VERDICT.open);
    expect(isOpenAt(TANK)).toEqual([true, true, true, true, false]);
    expect(isOpenAt(SHIP)).toEqual([false, false, true, true, true]);
    expect(verdictOn((x) => 3 * x - 100, HOVER)).toBe(VERDICT.open);
  });

  it('measures depth from the sea, wherever that is', () => {
    const at = (seaMeters) => valueAt(moveMapOf({ ...groundOf(8, 8, () => -50), seaMeters }, TANK).verdicts, 1, 1);
    expect([at(-48), at(-47), at(DRY_METERS)]).toEqual([VERDICT.open, VERDICT.wrongDepth, VERDICT.open]);
  });

  it('declines a level that is far larger than any map', () => {
    expect([1, 4, 30].map((cellMeters) => canJudgeMoves({ columns: 1025, rows: 1025, cellMeters }))).toEqual([
      true,
      true,
      false,
    ]);
  });

  it.each([1, 0.5, 4])('follows edits on cells of %f m as if it had begun again', (cellMeters) => {
    const first = groundOf(280, 24, hillsOf(3, 25), cellMeters);
    const firstMap = moveMapOf(first, TANK);
    const rect = fc.record({
      firstColumn: fc.nat(first.columns - 1),
      firstRow: fc.nat(first.rows - 1),
      columns: fc.integer({ min: 1, max: 9 }),
      rows: fc.integer({ min: 1, max: 9 }),
    });
    fc.assert(
      fc.property(rect, (block) => {
        const terrain = raised(first, block, 20);
        return bytesOf(moveMapOf(terrain, TANK, firstMap).verdicts).equals(bytesOf(moveMapOf(terrain, TANK).verdicts));
      }),
      { numRuns: 25 },
    );
  });

  it('leaves every tile but the touched one as it was, cut-off ground included', () => {
    const before = groundOf(768, 512, (x) => (x > 200 ? 30 : 5));
    const starts = [stance(-300, 0)];
    const reach = reachOf(moveMapOf(before, TANK), starts);
    const after = raised(before, { firstColumn: 20, firstRow: 20, columns: 3, rows: 3 }, 9);
    expect(changedTiles(reach.verdicts, reachOf(moveMapOf(after, TANK, reach.map), starts, reach).verdicts)).toEqual([
      3,
    ]);
  });

  it('marks a plateau as cut off until a ramp or a start is on it', () => {
    const plateau = (x) => (x > 100 ? 15 : 5);
    const withRamp = (x, z) => (Math.abs(z) < 6 ? Math.max(plateau(x), 15 - Math.max(100 - x, 0) / 3) : plateau(x));
    function verdicts(heightAt, ...starts) {
      const terrain = groundOf(600, 300, heightAt);
      const reach = reachOf(moveMapOf(terrain, TANK), starts);
      return [-250, 250].map((x) => verdictAt(terrain, reach.verdicts, x, 130));
    }
    expect(verdicts(plateau)).toEqual([VERDICT.open, VERDICT.open]);
    expect(verdicts(plateau, stance(-200, 0))).toEqual([VERDICT.open, VERDICT.cutOff]);
    expect(verdicts(plateau, stance(-200, 0), stance(200, 0))).toEqual([VERDICT.partlyCutOff, VERDICT.partlyCutOff]);
    expect(verdicts(withRamp, stance(-200, 0), stance(200, 0))).toEqual([VERDICT.open, VERDICT.open]);
  });

  it("launches a start's ships on the nearest water", () => {
    const terrain = groundOf(400, 40, (x) => (x < -150 || x > 50 ? -9 : 5));
    const { verdicts } = reachOf(moveMapOf(terrain, SHIP), [stance(0, 0)]);
    expect([-180, 180].map((x) => verdictAt(terrain, verdicts, x, 0))).toEqual([VERDICT.cutOff, VERDICT.open]);
  });

  it.each([1, 2, 3])('cuts off just what a plain flood from the start misses, on random ground %i', (seed) => {
    const terrain = groundOf(300, 280, hillsOf(seed, 45));
    const [start] = chooseStarts(terrain).starts;
    const map = moveMapOf(terrain, TANK);
    const expected = allOf(map.verdicts).map((verdict) => (verdict === VERDICT.open ? VERDICT.cutOff : verdict));
    const { column, row } = cellPlaceOf(terrain, start);
    const waiting = [[column, row]];
    for (const [x, z] of waiting) {
      if (x < 0 || x >= 150 || expected[z * 150 + x] !== VERDICT.cutOff) continue;
      expected[z * 150 + x] = VERDICT.open;
      waiting.push([x - 1, z], [x + 1, z], [x, z - 1], [x, z + 1]);
    }
    const reach = reachOf(map, [start]);
    expect(bytesOf(reach.verdicts).equals(Buffer.from(expected.buffer))).toBe(true);
    expect(reach.shares.cutOff).toBe(expected.filter((verdict) => verdict === VERDICT.cutOff).length / expected.length);
    expect(Math.min(reach.shares.cutOff, reach.shares.open)).toBeGreaterThan(0);
  });
});

describe('starts for a map without any', () => {
  it('stand far apart on flat ground, clear of the edge', () => {
    const { starts, isConnected } = chooseStarts(groundOf(256, 256));
    expect(isConnected).toBe(true);
    expect(Math.hypot(starts[0].x - starts[1].x, starts[0].z - starts[1].z)).toBeGreaterThan(256);
    for (const { x, z } of starts) expect(Math.max(Math.abs(x), Math.abs(z))).toBeLessThan(100);
  });

  it('share the larger of two islands', () => {
    const islands = (x, z) => (Math.hypot(x + 50, z) < 60 || Math.hypot(x - 90, z) < 30 ? 5 : -1);
    const { starts } = chooseStarts(groundOf(256, 256, islands));
    for (const { x, z } of starts) expect(Math.hypot(x + 50, z)).toBeLessThan(60);
    expect(Math.hypot(starts[0].x - starts[1].x, starts[0].z - starts[1].z)).toBeGreaterThan(80);
  });

  it('say so where nothing can be walked', () => {
    expect(chooseStarts(groundOf(128, 128, () => -9))).toEqual({
      starts: [stance(-32, -32), stance(32, 32)],
      isConnected: false,
    });
  });
});

describe('a walk', () => {
  /** Hovercraft apart, deep water closes just the cells that touch it. */
  const withWater = (isWet) =>
    walkerOn(
      moveMapOf(
        groundOf(512, 512, (x, z) => (isWet(x, z) ? -500 : 5)),
        TANK,
      ),
    );

  it('over open ground is the straight line, within half a metre in every direction', () => {
    const from = { x: -30.3, z: 11.7 };
    const metersTo = withWater(() => false)(from);
    for (let degrees = 0; degrees < 360; degrees += 7) {
      for (const meters of [5, 30, 220]) {
        const radians = (degrees * Math.PI) / 180;
        const to = { x: from.x + meters * Math.cos(radians), z: from.z + meters * Math.sin(radians) };
        expect(Math.abs(metersTo(to) - meters)).toBeLessThan(0.5);
      }
    }
  });

  it('around the end of a wall is two lines and its thickness, within 1%', () => {
    const metersTo = withWater((x, z) => Math.abs(x) < 10 && z < 100)({ x: -130, z: -60 });
    expect(Math.abs(metersTo({ x: 130, z: -60 }) / (200 + 20 + 200) - 1)).toBeLessThan(0.01);
  });

  it('around a round lake is two tangents and an arc, within 1%', () => {
    const metersTo = withWater((x, z) => Math.hypot(x, z) < 100)({ x: -200, z: 0 });
    expect(
      Math.abs(metersTo({ x: 200, z: 0 }) / (2 * Math.sqrt(200 ** 2 - 100 ** 2) + (100 * Math.PI) / 3) - 1),
    ).toBeLessThan(0.01);
  });

  it('never slips through a diagonal wall that is one cell thick', () => {
    const isOnWall = (x, z) => x === z && Math.abs(x % 2) === 1;
    expect(withWater(isOnWall)({ x: -50, z: 50 })({ x: 50, z: -50 })).toBe(Infinity);
  });
});

describe('is it fair?', () => {
  const figuresOf = ({ metersToMetal, nearerMetalPerSecond, flatShare }) => [
    metersToMetal,
    nearerMetalPerSecond,
    flatShare,
  ];

  it('gives the figures of a plain by geometry', () => {
    const starts = [stance(-100, 0), stance(256, 0)];
    const metalSpots = [spot(-70, 40), spot(-200, 0, 3), spot(78, 50, 1), spot(196, 80)];
    const [inland, atEdge] = fairnessOf(groundOf(512, 400), { starts, metalSpots }, TANK);
    expect(inland.metersToStarts).toEqual([0, expect.closeTo(356, 0)]);
    expect(figuresOf(inland)).toEqual([expect.closeTo(50, 0), 5.5, expect.closeTo(1, 2)]);
    // Half a disc, less the strip of 5 m along the edge in which a factory would stick out.
    const share = 0.5 - (5 * 250) / (Math.PI * 125 ** 2);
    expect(figuresOf(atEdge)).toEqual([expect.closeTo(100, 0), 2.5, expect.closeTo(share, 2)]);
  });

  it('counts no ground or metal beyond a cliff', () => {
    const terrain = groundOf(512, 400, (x) => (x > 0 ? 30 : 5));
    const [low, high] = fairnessOf(
      terrain,
      { starts: [stance(-10, 0), stance(130, 0)], metalSpots: [spot(20, 0)] },
      BOT,
    );
    expect(low.metersToStarts).toEqual([0, Infinity]);
    expect(figuresOf(low)).toEqual([Infinity, 0, expect.closeTo(0.5 + (5 * 250) / (Math.PI * 125 ** 2), 2)]);
    expect(spreadOf([low.metersToMetal, high.metersToMetal])).toBe(1);
  });

  // The engine cuts every square along the same diagonal, which a half turn keeps and a mirror does not.
  it.each([
    ['turned', (x, z) => [-x, -z], 1e-4],
    ['mirrored', (x, z) => [-x, z], 0.01],
  ])('finds a %s map even', (_, imageOf, tolerance) => {
    const hills = hillsOf(5, 26);
    const terrain = groundOf(384, 384, (x, z) => 25 + hills(x, z) + hills(...imageOf(x, z)));
    const paired = (make, x, z) => [make(x, z), make(...imageOf(x, z))];
    const metalSpots = [...paired(spot, -60, 90), ...paired(spot, -20, -130), spot(0, 0)];
    const [a, b] = fairnessOf(terrain, { starts: paired(stance, -120, -40), metalSpots }, TANK);
    expect(reachOf(moveMapOf(terrain, TANK), []).shares.open).toBeLessThan(0.99);
    expect(figuresOf(a).every((figure) => figure > 0 && figure < Infinity)).toBe(true);
    expect(spreadOf([a.metersToMetal, b.metersToMetal])).toBeLessThan(tolerance);
    expect(a.nearerMetalPerSecond).toBe(b.nearerMetalPerSecond);
    // The engine takes a building's floor from just off its middle.
    expect(spreadOf([a.flatShare, b.flatShare])).toBeLessThan(0.03);
  });
});
