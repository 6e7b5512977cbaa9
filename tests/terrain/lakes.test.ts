import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  applyDabs,
  changeLakes,
  DRY_METERS,
  settleLakes,
  settlingOf,
  unlessTooLong,
  waterGroundOf,
  withLakeTiles,
} from '../../src/terrain/core';
import { dab, heightAt, terrainOf } from '../support/terrain';
import {
  bowl,
  clickOn,
  hangingVerticesOf,
  isWet,
  levelAt,
  neighboursOf,
  relaxed,
  roughGround,
  verticesOf,
  wetVerticesOf,
} from '../support/water';

const changeBy = (terrain, click) => changeLakes(waterGroundOf(terrain), [click]);
const clicked = (terrain, vertex, meters) =>
  withLakeTiles(terrain, changeBy(terrain, clickOn(terrain, vertex, meters)).tiles);
const settled = (before, after) => withLakeTiles(after, settleLakes(settlingOf(before, after)).tiles);
const levelsIn = (terrain) => [...new Set(wetVerticesOf(terrain).map((vertex) => levelAt(terrain, vertex)))];
const withHeights = (terrain, heightOf) => ({
  ...terrain,
  heightMeters: terrainOf(terrain.columns, terrain.rows, heightOf).heightMeters,
});

const anyGround = fc.tuple(fc.nat(1e6), fc.constantFrom(0, 2)).map(([seed, step]) => roughGround(seed, 28, step));
const anyVertex = fc.tuple(fc.nat(27), fc.nat(27));

describe('a click', () => {
  it('fills a cone to a disc whose radius is the depth', () => {
    const lake = clicked(bowl(), [32, 42], -10);
    const disc = verticesOf(lake).filter(([column, row]) => Math.hypot(column - 32, row - 32) < 10);
    expect([wetVerticesOf(lake), levelsIn(lake)]).toEqual([disc, [-10]]);
  });

  it('fills a bowl only to its notch, and says where that is', () => {
    const ground = bowl(-7.5);
    const [outcome] = changeBy(ground, clickOn(ground, [32, 50], -2)).outcomes;
    expect(outcome).toMatchObject({ kind: 'filled', levelMeters: -7.5, spill: { y: -7.5, z: 0 } });
    const lake = clicked(ground, [32, 50], -2);
    expect(levelsIn(lake)).toEqual([-7.5]);
    expect(changeBy(lake, clickOn(lake, [32, 50], -2))).toMatchObject({ outcomes: [{ kind: 'full' }] });
  });

  it('leaves an open slope and a plain dry, after a search that goes straight to the edge', () => {
    for (const ground of [terrainOf(513, 513, (column) => column), terrainOf(513, 513)]) {
      const click = clickOn(ground, [250, 260], 1000);
      const { tiles, outcomes } = changeLakes(waterGroundOf(ground), [click], { maxVisits: 2000 });
      expect([tiles.size, outcomes]).toEqual([0, [{ kind: 'noHollow' }]]);
    }
  });

  it('raises, lowers and drains a lake, and leaves nothing stored', () => {
    const high = clicked(clicked(bowl(), [32, 42], -10), [32, 47], -5);
    expect(levelsIn(high)).toEqual([-5]);
    const low = clicked(high, [32, 42], -10);
    expect(low.waterMeters).toEqual(clicked(bowl(), [32, 42], -10).waterMeters);
    const drained = clicked(low, [32, 32], null);
    expect(verticesOf(drained).filter((vertex) => levelAt(drained, vertex) !== DRY_METERS)).toEqual([]);
  });

  it('raises a part of the sea that the land closes in', () => {
    expect(levelsIn(clicked({ ...bowl(), seaMeters: -15 }, [32, 42], -10))).toEqual([-10]);
  });

  it('gives up when it passes its cap, so that a job can take over', () => {
    const clicks = [clickOn(bowl(), [32, 42], -10)];
    expect(unlessTooLong(() => changeLakes(waterGroundOf(bowl()), clicks, { maxVisits: 100 }))).toBeUndefined();
  });

  it('fills a pit on random ground as a slow relaxation does', () => {
    let filledCount = 0;
    fc.assert(
      fc.property(anyGround, fc.nat(), fc.integer({ min: 1, max: 12 }), (ground, choice, depthMeters) => {
        const spillAt = relaxed(ground);
        const sunken = verticesOf(ground).filter((vertex) => spillAt(vertex) > heightAt(ground, ...vertex));
        fc.pre(sunken.length > 0);
        const vertex = sunken[choice % sunken.length];
        const wantedMeters = Math.fround(heightAt(ground, ...vertex) + depthMeters / 2);
        const lake = clicked(ground, vertex, wantedMeters);
        const wet = wetVerticesOf(lake);
        expect([wet.length > 0, hangingVerticesOf(lake)]).toEqual([true, []]);
        for (const under of wet) expect(levelAt(lake, under)).toBe(Math.min(wantedMeters, spillAt(under)));
        filledCount += Number(isWet(lake, vertex));
      }),
    );
    // The rest were clicks in a puddle, from which the water ran on to a larger hollow.
    expect(filledCount).toBeGreaterThan(60);
  });
});

describe('after an edit, a lake', () => {
  const lake = clicked(bowl(), [32, 49], -3);

  it('falls to a notch that is cut in its rim', () => {
    const after = settled(lake, { ...lake, heightMeters: bowl(-6.5).heightMeters });
    expect([levelsIn(after), hangingVerticesOf(after)]).toEqual([[-6.5], []]);
  });

  it('keeps its level, and spreads into a bay that is dug in its shore', () => {
    const isBay = (column, row) => column === 32 && row > 45 && row < 53;
    const after = settled(
      lake,
      withHeights(lake, (column, row) => (isBay(column, row) ? -6 : heightAt(lake, column, row))),
    );
    expect([levelsIn(after), isWet(after, [32, 52]), hangingVerticesOf(after)]).toEqual([[-3], true, []]);
  });

  it('does not flood a valley that is far larger than itself', () => {
    const profile = (column) => (column === 4 ? 5 : column < 6 ? 10 : column < 60 ? 0 : 10);
    const ground = terrainOf(65, 65, (column, row) => (row < 2 || row > 62 ? 10 : profile(column)));
    const pond = clicked(ground, [4, 30], 8);
    const cut = withHeights(pond, (column, row) => (column === 5 && row === 30 ? 6 : heightAt(pond, column, row)));
    const after = settled(pond, cut);
    expect([levelsIn(after), isWet(after, [30, 30])]).toEqual([[6], false]);
  });

  it('is not searched when the edit is far from it', () => {
    const wide = terrainOf(513, 65, (column, row) => heightAt(lake, column, row));
    const before = clicked(wide, [32, 49], -3);
    const after = applyDabs(before, [dab({ brush: 'lower', x: 400 })]);
    expect(settleLakes(settlingOf(before, after), { maxVisits: 0 }).tiles.size).toBe(0);
  });

  it('falls as far as a slow relaxation says when a trench is cut to the edge of random ground', () => {
    let loweredCount = 0;
    fc.assert(
      fc.property(anyGround, fc.integer({ min: 1, max: 26 }), fc.integer({ min: 1, max: 26 }), (ground, x, y) => {
        const spillAt = relaxed(ground);
        let full = ground;
        for (const vertex of verticesOf(ground)) {
          if (spillAt(vertex) > heightAt(ground, ...vertex) && !isWet(full, vertex))
            full = clicked(full, vertex, spillAt(vertex));
        }
        const cut = withHeights(full, (column, row) => (row === y && column <= x ? -1 : heightAt(full, column, row)));
        const after = settled(full, cut);
        const surfaceIn = (terrain, vertex) => Math.max(levelAt(terrain, vertex), heightAt(terrain, ...vertex));
        const expectedAt = relaxed(cut);
        const wet = wetVerticesOf(full);
        expect(wet.map((vertex) => surfaceIn(after, vertex))).toEqual(wet.map(expectedAt));
        loweredCount += Number(wet.some((vertex) => levelAt(after, vertex) < levelAt(full, vertex)));
      }),
      { numRuns: 60 },
    );
    expect(loweredCount).toBeGreaterThan(15);
  });

  it('never hangs, whatever is clicked and sculpted', () => {
    const anyAct = fc.tuple(
      fc.constantFrom('fill', 'fill', 'fill', 'drain', 'raise', 'lower', 'lower', 'smooth', 'noise'),
      anyVertex,
      fc.integer({ min: 2, max: 14 }),
    );
    fc.assert(
      fc.property(anyGround, fc.array(anyAct, { minLength: 12, maxLength: 20 }), (ground, acts) => {
        let terrain = ground;
        for (const [act, vertex, size] of acts) {
          const { x, z } = clickOn(terrain, vertex, 0);
          if (act === 'fill') terrain = clicked(terrain, vertex, heightAt(terrain, ...vertex) + size / 4);
          else if (act === 'drain') terrain = clicked(terrain, vertex, null);
          else
            terrain = settled(
              terrain,
              applyDabs(terrain, [dab({ brush: act, x, z, radiusMeters: size, strength: 4 })]),
            );
          expect(hangingVerticesOf(terrain)).toEqual([]);
        }
      }),
      { numRuns: 45 },
    );
  });
});

describe('water from an old level', () => {
  it('stays as it was beyond what an edit touches, even where it hangs', () => {
    const old = applyDabs(terrainOf(65, 65), [dab({ brush: 'water', targetMeters: 3 })]);
    const after = settled(old, applyDabs(old, [dab({ brush: 'lower', x: 30 })]));
    expect(after.waterMeters).toBe(old.waterMeters);
  });

  it('keeps flowing where it slopes, though its bank is dug', () => {
    const valley = terrainOf(33, 33, (column, row) => column + (row === 16 ? -2 : 0));
    const waterMeters = terrainOf(33, 33, (column, row) => (row === 16 ? column - 1.5 : DRY_METERS)).heightMeters;
    const old = { ...valley, waterMeters };
    const after = settled(old, applyDabs(old, [dab({ brush: 'lower', z: 4, strength: 3 })]));
    expect(neighboursOf(old, [16, 16]).some((bank) => heightAt(after, ...bank) < 12)).toBe(true);
    expect(after.waterMeters).toBe(waterMeters);
  });
});
