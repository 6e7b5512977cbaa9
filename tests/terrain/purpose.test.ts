import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { typedValue } from '../../src/common/typed-value';
import {
  canRun,
  exportFile,
  getParam,
  keysWork,
  lengthInWords,
  paramOf,
  purposeOf,
  setParam,
  sizeInWords,
  undo,
} from '../../src/store';
import {
  fieldUnitOf,
  GAME_GRIDS,
  groundAt,
  nearestGameLattice,
  reshapeWarnings,
  sidesOffered,
  waterAt,
} from '../../src/terrain/core';
import { changePurpose, newTerrain, reshapeLevel } from '../../src/terrain/model';
import { exportMap, lopsidedLevel, openMap, withoutLevel } from '../support/spring-maps';
import { contextOf, noticesIn, openInto, openStore, REGISTRY } from '../support/store';
import { w3eFile } from '../support/w3e';

const RECIPE = { landform: 'flat', seed: 1, reliefMeters: 10, climate: 'meadow' };
const LATTICES = {
  any: { columns: 65, rows: 65, cellMeters: 2 },
  warcraft: { columns: 33, rows: 65, cellMeters: 2 },
  spring: { columns: 129, rows: 257, cellMeters: 1 },
};

async function newLevel(purpose, recipe = {}) {
  const store = openStore();
  await newTerrain(contextOf(store), { ...RECIPE, ...LATTICES[purpose], purpose, ...recipe });
  return store;
}

async function reopened(store, exporterId = 'sandtable') {
  const fresh = openStore();
  await openInto(fresh, await exportFile(contextOf(store), exporterId));
  return fresh;
}

const levelIn = (store) => store.getState().level;
const purposeIn = (store) => purposeOf(levelIn(store));
const crop = (east) => ({ kind: 'crop', margins: { west: 0, east, south: 0, north: 0 } });

describe('what a level is for', () => {
  it.each(['any', 'warcraft', 'spring'])('is chosen by New, and outlives saving and a crop: %s', async (purpose) => {
    const store = await newLevel(purpose);
    expect(purposeIn(await reopened(store))).toBe(purpose);
    await reshapeLevel(contextOf(store), crop(-32));
    expect(purposeIn(store)).toBe(purpose);
    expect(levelIn(store).terrain.origin?.kind).toBe(purpose === 'warcraft' ? 'w3e' : undefined);
  });

  it('is answered by an opened map, and by the map that an older level came from', async () => {
    const store = await newLevel('spring');
    await openInto(store, w3eFile({ columns: 5, rows: 5 }));
    expect(purposeIn(store)).toBe('warcraft');
    const name = 'terrain-v3-spring.sandtable';
    await openInto(store, { name, bytes: new Uint8Array(readFileSync(`tests/fixtures/levels/${name}`)) });
    expect(purposeIn(store)).toBe('spring');
  });

  it('changes in one undo step, and an opened map can still be written back', async () => {
    const store = openStore();
    const file = w3eFile({ columns: 5, rows: 5, vertex: (column) => ({ layer: 2 + (column >> 1) }) });
    await openInto(store, file);
    changePurpose(store, 'any');
    expect(purposeIn(await reopened(store))).toBe('any');
    expect((await exportFile(contextOf(store), 'w3e')).bytes).toEqual(file.bytes);
    undo(store);
    expect(purposeIn(store)).toBe('warcraft');
  });

  it("shows tiles, and not a Spring map's texture, once that map is for Warcraft", async () => {
    const { level } = await openMap(withoutLevel((await exportMap(lopsidedLevel())).files));
    expect(level.terrain.picture).toBeDefined();
    const store = openStore(level);
    await reshapeLevel(
      contextOf(store),
      { kind: 'resize', size: { columns: 65, rows: 65 }, cellMeters: 2 },
      'warcraft',
    );
    expect([purposeIn(store), levelIn(store).terrain.picture]).toEqual(['warcraft', undefined]);
  });

  it('warns of fly heights before a crop, except for Spring', async () => {
    const odd = { kind: 'crop', margins: { west: 1, east: 0, south: 0, north: 0 } };
    expect(reshapeWarnings(levelIn(await newLevel('any')).terrain, odd).join()).toContain('fly heights');
    expect(reshapeWarnings(levelIn(await newLevel('spring')).terrain, odd)).toEqual([]);
  });

  it('is any engine once a Warcraft level has outgrown the game', async () => {
    const store = await newLevel('warcraft');
    await reshapeLevel(contextOf(store), crop(-480));
    expect(purposeIn(store)).toBe('any');
  });

  it('gives a new Warcraft island a .w3e that holds its sea and its hills', async () => {
    const store = await newLevel('warcraft', { landform: 'island' });
    const { terrain } = levelIn(await reopened(store, 'w3e'));
    const middle = { x: 0, z: 0 };
    expect(groundAt(terrain, middle)).toBeGreaterThan(1);
    expect(groundAt(terrain, middle)).toBeCloseTo(groundAt(levelIn(store).terrain, middle), 2);
    expect(waterAt(terrain, { x: -32, z: -64 })).toBeCloseTo(0, 2);
  });

  it("keeps a new Spring level's flat ground above the game's water", async () => {
    const { terrain } = levelIn(await newLevel('spring'));
    expect([terrain.seaMeters, 8 * groundAt(terrain, { x: 0, z: 0 })]).toEqual([0, 100]);
  });
});

describe("a game's sizes and units", () => {
  it('names sizes as the game does', async () => {
    expect(sidesOffered(GAME_GRIDS.warcraft).join()).toMatch(/^32,64,96,.*,448,480$/);
    expect(sizeInWords(levelIn(await newLevel('warcraft')).terrain)).toBe('32 × 64 tiles');
    expect(sizeInWords(levelIn(await newLevel('spring')).terrain)).toBe('2 × 4, which is 1024 × 2048 elmos');
  });

  it("finds the game's grid that covers about the same ground", () => {
    const lattice = { columns: 101, rows: 401, cellMeters: 3 };
    expect(nearestGameLattice('warcraft', lattice)).toEqual({ columns: 161, rows: 481, cellMeters: 2 });
    expect(nearestGameLattice('spring', lattice)).toEqual({ columns: 257, rows: 1153, cellMeters: 1 });
  });

  it.each([
    ['any', '2.0 m', '2'],
    ['warcraft', '128 u', '128 units'],
    ['spring', '16 e', '16 elmos'],
  ])('shows and takes lengths in the unit for %s, and metres too', async (purpose, words, typed) => {
    const store = await newLevel(purpose);
    expect(lengthInWords(levelIn(store), 2)).toBe(words);
    const field = fieldUnitOf(paramOf(store, 'tool.raise.radius'), levelIn(store));
    expect([typed, '2 m'].map((text) => typedValue(field, text) / field.scale)).toEqual([2, 2]);
    expect(fieldUnitOf(paramOf(store, 'planet.radius'), levelIn(store)).unit).toBe('m');
  });

  it("gives the place in Spring's coordinates, from the north-west corner", async () => {
    const at = REGISTRY.figures.find(({ name }) => name === 'At');
    expect(at.describe({ x: -63, z: -126 }, levelIn(await newLevel('spring')))).toBe('x 8, z 16 e');
  });
});

describe('the tools on offer', () => {
  it('puts down a tool and an overlay that the level has no use for, which scripts can still reach', async () => {
    const store = await newLevel('any');
    setParam(store, 'brush.tool', 'inspect');
    setParam(store, 'overlay.lift', true);
    changePurpose(store, 'spring');
    expect([getParam(store, 'brush.tool'), getParam(store, 'overlay.lift')]).toEqual(['raise', false]);
    const inspect = REGISTRY.commands.find(({ id }) => id === 'sculpt.tool.inspect');
    expect([canRun(inspect, store.getState()), keysWork(inspect, store.getState())]).toEqual([false, false]);
    setParam(store, 'brush.tool', 'inspect');
    expect(getParam(store, 'brush.tool')).toBe('inspect');
  });

  it("says what the game's map cannot hold when the tool is picked up", async () => {
    for (const purpose of ['any', 'spring']) {
      const store = await newLevel(purpose);
      setParam(store, 'brush.tool', 'water');
      expect(noticesIn(store).some((text) => text.includes('exported dry'))).toBe(purpose === 'spring');
    }
  });
});
