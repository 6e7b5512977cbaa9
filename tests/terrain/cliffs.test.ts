import { describe, expect, it } from 'vitest';
import { nextRandom } from '../../src/common/random';
import { editPart, levelWithFile, undo } from '../../src/store';
import {
  addLayer,
  beginCliffStroke,
  beginRampRemoval,
  beginTileStroke,
  changeLayer,
  cornersOf,
  DRY_METERS,
  isRampAt,
  layerAt,
  madeFor,
  placeOfVertex,
  rampAt,
  rampSitesNear,
  reshapeTerrain,
  tileAt,
  tileTypesOf,
  valueAt,
} from '../../src/terrain/core';
import { readW3e, writeW3e } from '../../src/terrain/core/formats/w3e';
import { groundFrom } from '../../src/terrain/core/warcraft/ground';
import { readGround } from '../support/ground-files';
import { laid } from '../support/paths';
import { openStore, REGISTRY } from '../support/store';
import { heightAt, terrainOf } from '../support/terrain';
import { flatW3e } from '../support/w3e';
import { cliffed, rowsOfLayer, steepestStepIn } from '../support/warcraft-ground';

const FILE = { name: 'war3map.w3e', bytes: flatW3e() };
const FLAT = readW3e(FILE).terrain;
const at = (column, row) => placeOfVertex(FLAT, column, row);
const SQUARE = { isSquare: true };
/** One layer up, on columns and rows 13 to 19. */
const PLATEAU = cliffed(FLAT, 'raise', at(16, 16), 6, SQUARE);
const RAMPED = cliffed(PLATEAU, 'ramp', at(19.5, 16), 3);

const span = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const unitsAlong = (terrain, row, first, last) =>
  span(first, last).map((column) => 64 * heightAt(terrain, column, row));
const depthUnitsAt = (terrain, column, row) =>
  64 * (valueAt(terrain.waterMeters, column, row) - heightAt(terrain, column, row));

describe('the Cliff tool', () => {
  it('lifts what it covers by one layer, however often a stroke passes', () => {
    const stroke = beginCliffStroke(FLAT, at(10, 16), 'raise', { radiusMeters: 2.5 });
    const terrain = [10, 11, 12, 11, 10].map((column) => at(column, 16)).reduce(stroke, FLAT);
    expect(unitsAlong(terrain, 16, 8, 14)).toEqual([0, 128, 128, 128, 128, 128, 0]);
  });

  it('pulls neighbours along, so that no step is over two layers', () => {
    let terrain = FLAT;
    for (let dab = 0; dab < 5; dab++) terrain = cliffed(terrain, 'raise', at(16, 16), 0.1);
    expect(unitsAlong(terrain, 16, 13, 19)).toEqual([0, 128, 384, 640, 384, 128, 0]);
    expect(layerAt(cornersOf(terrain), 18, 18)).toBe(3);
    for (let dab = 0; dab < 7; dab++) terrain = cliffed(terrain, 'lower', at(16, 16), 0.1);
    expect(unitsAlong(terrain, 16, 13, 19)).toEqual([0, 128, 0, -256, 0, 128, 0]);
    expect(() => cliffed(terrain, 'lower', at(16, 16), 1)).toThrow('lowest cliff layer');
  });

  it('levels both higher and lower ground', () => {
    expect(unitsAlong(cliffed(PLATEAU, 'level', at(12, 16), 2), 16, 12, 14)).toEqual([0, 0, 128]);
    expect(unitsAlong(cliffed(PLATEAU, 'level', at(13, 16), 2), 16, 11, 13)).toEqual([0, 128, 128]);
  });

  it('stays when the chosen sculpt layer is hidden, and becomes plain ground in a crop', () => {
    const terrain = cliffed(addLayer(FLAT), 'raise', at(16, 16), 2);
    expect(heightAt(changeLayer(terrain, 1, { isHidden: true }), 16, 16)).toBe(2);
    const cropped = reshapeTerrain(PLATEAU, { kind: 'crop', margins: { west: 2, east: 0, south: 0, north: 0 } });
    const again = madeFor(cropped, 'warcraft');
    expect([heightAt(again, 14, 16), layerAt(cornersOf(again), 14, 16)]).toEqual([2, 2]);
  });

  it('follows the symmetry, ramps and water too', () => {
    const more = { ...SQUARE, symmetry: 'rotate4' };
    let terrain = cliffed(FLAT, 'raise', at(8, 9), 4, more);
    terrain = cliffed(terrain, 'ramp', at(10.5, 9), 3, more);
    terrain = cliffed(terrain, 'deep', at(16, 3), 2, more);
    expect([heightAt(terrain, 11, 9), heightAt(terrain, 21, 23), heightAt(terrain, 3, 16)]).toEqual([1, 1, -4]);
    for (const rows of [terrain.heightMeters, terrain.waterMeters].map(rowsOfLayer))
      expect(rows.map((values, row) => values.map((_, column) => rows[column][32 - row]))).toEqual(rows);
  });

  it('works on a new level, and is refused on one that is not for Warcraft', () => {
    const plain = terrainOf(33, 33);
    expect(() => cliffed(plain, 'raise', at(16, 16), 2)).toThrow('Only a level for Warcraft III');
    const fresh = madeFor(plain, 'warcraft');
    expect(heightAt(cliffed(fresh, 'raise', at(16, 16), 2), 16, 16) - heightAt(fresh, 16, 16)).toBe(2);
  });
});

describe('a ramp', () => {
  it('is as wide as the brush, and halfway up at its middle', () => {
    expect(span(14, 18).map((row) => unitsAlong(RAMPED, row, 19, 21).join())).toEqual([
      '128,0,0',
      '128,64,0',
      '128,64,0',
      '128,64,0',
      '128,0,0',
    ]);
  });

  it('fits along each side of a square plateau', () => {
    expect(rampSitesNear(PLATEAU, at(16, 16), 20).map((site) => site.length)).toEqual([7, 7, 7, 7]);
  });

  it.each([
    ['Point at the edge', FLAT],
    ['two layers high', cliffed(PLATEAU, 'raise', at(16, 16), 6, SQUARE)],
    ['two tiles of level ground', cliffed(PLATEAU, 'raise', at(26, 16), 10, SQUARE)],
    ['straight stretch', cliffed(FLAT, 'raise', at(19, 16), 0.1)],
  ])('says where it cannot go: %s', (words, terrain) => {
    expect(rampAt(terrain, at(19.5, 16), 3).problem).toContain(words);
    expect(cliffed(terrain, 'ramp', at(19.5, 16), 3)).toBe(terrain);
  });

  it('goes whole when it is removed, or when a cliff cuts into it', () => {
    const removed = beginRampRemoval(at(20, 15), { radiusMeters: 0.1 })(RAMPED, at(20, 15));
    expect(rowsOfLayer(removed.heightMeters)).toEqual(rowsOfLayer(PLATEAU.heightMeters));
    const cut = cliffed(RAMPED, 'raise', at(21, 18), 0.1);
    expect(span(15, 17).map((row) => [heightAt(cut, 20, row), isRampAt(cornersOf(cut), 20, row)])).toEqual(
      new Array(3).fill([0, false]),
    );
  });
});

describe('water', () => {
  const SHALLOW = cliffed(FLAT, 'shallow', at(16, 16), 6, SQUARE);

  it("lies as the World Editor's does: one or two layers down, and 89.6 units below its bank", () => {
    const deep = cliffed(SHALLOW, 'deep', at(16, 16), 2, SQUARE);
    expect(unitsAlong(deep, 16, 12, 16)).toEqual([0, -128, -128, -256, -256]);
    expect([12, 13, 16].map((column) => depthUnitsAt(deep, column, 16).toFixed(1))).toEqual(['-89.6', '38.4', '166.4']);
    expect(valueAt(deep.waterMeters, 11, 16)).toBe(DRY_METERS);
  });

  it('stops short of a drop, and dries where a cliff is raised', () => {
    const pool = cliffed(PLATEAU, 'shallow', at(16, 16), 10, SQUARE);
    expect(unitsAlong(pool, 16, 11, 15)).toEqual([0, 0, 128, 0, 0]);
    const filled = cliffed(SHALLOW, 'raise', at(16, 16), 6, SQUARE);
    const dugAgain = cliffed(filled, 'lower', at(16, 16), 2);
    expect(valueAt(dugAgain.waterMeters, 16, 16)).toBe(DRY_METERS);
  });

  it('needs layers to dig into', () => {
    const low = cliffed(FLAT, 'lower', at(16, 16), 8);
    expect(() => cliffed(low, 'deep', at(16, 16), 2)).toThrow('needs two cliff layers');
  });

  it('stays where it is when its bank is cut, as in the game, and each edit is undone', async () => {
    const store = openStore(levelWithFile(REGISTRY, await readGround(FILE)));
    const opened = store.getState().level.terrain;
    editPart(store, 'Dig', 'terrain', (terrain) => cliffed(terrain, 'shallow', at(16, 16), 6, SQUARE), Symbol());
    editPart(store, 'Cut', 'terrain', (terrain) => cliffed(terrain, 'lower', at(6, 16), 12, SQUARE), Symbol());
    const { terrain } = store.getState().level;
    expect([depthUnitsAt(terrain, 16, 16) > 38, depthUnitsAt(terrain, 6, 16) > 0]).toEqual([true, false]);
    undo(store);
    undo(store);
    expect(store.getState().level.terrain).toBe(opened);
  });
});

it("paints the map's own tiles, which have names", () => {
  expect(tileTypesOf(FLAT).map(({ name }) => name)).toEqual(['Dirt', 'Rock', 'Grass']);
  const terrain = beginTileStroke(at(4, 4), 2, { radiusMeters: 2, symmetry: 'mirrorX' })(FLAT, at(4, 4));
  expect([2, 3, 5, 6, 28].map((column) => tileAt(terrain, { column, row: 4 }))).toEqual([0, 2, 2, 0, 2]);
  expect(terrain.heightMeters).toBe(FLAT.heightMeters);
});

it.each([11, 12])(
  'after any edits, version %i has only steps and ramps that the game can draw, and reopens the same',
  (version) => {
    const state = { seed: version };
    const random = () => nextRandom(state);
    const pick = (list) => list[Math.floor(random() * list.length)];
    let terrain = readW3e({ name: 'a.w3e', bytes: flatW3e(version) }).terrain;
    let rampLaneCount = 0;
    for (let edit = 0; edit < 240; edit++) {
      const action = pick(['raise', 'raise', 'lower', 'level', 'ramp', 'ramp', 'ramp', 'ramp', 'shallow', 'deep']);
      const place = at(32 * random(), 32 * random());
      try {
        terrain = cliffed(terrain, action, place, 1 + 9 * random(), { isSquare: random() < 0.7 });
      } catch (error) {
        expect(error.message).toMatch(/cliff layer/);
      }
      if (edit % 8 > 0) continue;
      expect(steepestStepIn(terrain)).toBeLessThanOrEqual(2);
      const corners = cornersOf(terrain);
      // Every flag belongs to a lane of three that still has a site: its middle is lifted by exactly half a layer.
      const flagged = rowsOfLayer(corners).flatMap((values, row) =>
        values.flatMap((_, column) => (isRampAt(corners, column, row) ? [[column, row]] : [])),
      );
      const lifts = flagged.map(
        ([column, row]) => heightAt(terrain, column, row) - 2 * (layerAt(corners, column, row) - 2),
      );
      expect(lifts.toSorted()).toEqual([
        ...new Array((2 * flagged.length) / 3).fill(0),
        ...new Array(flagged.length / 3).fill(1),
      ]);
      rampLaneCount += flagged.length / 3;
    }
    expect(rampLaneCount).toBeGreaterThan(50);
    expect(terrain.warcraft).toEqual(groundFrom(terrain.warcraft.corners, terrain.origin.bytes));
    const { bytes, warnings } = writeW3e(terrain, 'out.w3e');
    const reopened = readW3e({ name: 'out.w3e', bytes }).terrain;
    expect([bytes[4], warnings]).toEqual([version, []]);
    for (const layerOf of [cornersOf, ({ heightMeters }) => heightMeters, ({ waterMeters }) => waterMeters])
      expect(rowsOfLayer(layerOf(reopened))).toEqual(rowsOfLayer(layerOf(terrain)));
  },
);

it('keeps a road at its height when tall land becomes a level for Warcraft', () => {
  const tall = terrainOf(33, 33, () => 40);
  const road = laid(tall, 'road', [
    [-24, 0],
    [24, 0],
  ]);
  const terrain = cliffed(madeFor(road, 'warcraft'), 'raise', at(16, 28), 2);
  expect([layerAt(cornersOf(terrain), 16, 16) > 2, heightAt(terrain, 16, 16)]).toEqual([true, expect.closeTo(40, 3)]);
});
