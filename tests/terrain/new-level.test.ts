import { describe, expect, it } from 'vitest';
import {
  canRun,
  edit,
  exampleGround,
  exportFile,
  getParam,
  preferencesOf,
  restorePreferences,
  setParam,
  spareThingsInWords,
  stepClock,
  thingsIn,
  undo,
  withNewGround,
  withThingsSet,
} from '../../src/store';
import { unzipSync } from 'fflate';
import { newTerrain } from '../../src/terrain/model';
import { contextOf, openInto, openStore, REGISTRY } from '../support/store';

const RECIPE = {
  columns: 257,
  rows: 257,
  cellMeters: 2,
  landform: 'flat',
  seed: 1,
  reliefMeters: 0,
  climate: 'meadow',
};
const SIZE_IDS = ['tool.raise.radius', 'tool.stamp.radius', 'scatter.radius', 'erase.radius', 'tool.road.width'];
const STOCK_SIZES = [14, 48, 18, 12, 6];

const sizesIn = (store) => SIZE_IDS.map((id) => getParam(store, id));
const kindsIn = (store) => thingsIn(REGISTRY.things, store.getState().level).map(({ kind }) => kind.id);

function openGround(store, side, cellMeters) {
  const ground = exampleGround({ columns: side, rows: side, cellMeters });
  edit(store, 'Open', (level) => withNewGround(REGISTRY, level, 'Small', ground));
}

function reloaded(store) {
  const fresh = openStore(store.getState().level);
  restorePreferences(fresh, JSON.parse(JSON.stringify(preferencesOf(store.getState()))), true);
  return fresh;
}

describe('after a small map, the brushes', () => {
  it.each([
    [17, 2],
    [3, 1],
    [33, 1.28],
    [9, 0.01],
    [5, 1000],
  ])('fit a new level again, with or without a reload (%i vertices, %d m apart)', async (side, cellMeters) => {
    const store = openStore();
    openGround(store, side, cellMeters);
    expect(sizesIn(store)).not.toEqual(STOCK_SIZES);
    for (const each of [reloaded(store), store]) {
      await newTerrain(contextOf(each), RECIPE);
      expect(sizesIn(each)).toEqual(STOCK_SIZES);
    }
  });

  it('fit the old level again on undo', () => {
    const store = openStore();
    openGround(store, 17, 2);
    undo(store);
    expect(sizesIn(store)).toEqual(STOCK_SIZES);
  });

  it('keep a size that the user chose', async () => {
    const store = openStore();
    openGround(store, 17, 2);
    setParam(store, 'tool.raise.radius', 5);
    await newTerrain(contextOf(store), { ...RECIPE, cellMeters: 4 });
    expect(getParam(store, 'tool.raise.radius')).toBe(10);
  });
});

describe('File › New', () => {
  it('brings only the one start, to the level, its exports and its file', async () => {
    const store = openStore();
    await newTerrain(contextOf(store), RECIPE);
    const files = unzipSync((await exportFile(contextOf(store), 'godot')).bytes);
    const { placed } = JSON.parse(new TextDecoder().decode(files['placed.json']));
    expect(placed.map(({ kind }) => kind)).toEqual(['start']);
    const other = openStore();
    await openInto(other, await exportFile(contextOf(store), 'sandtable'));
    expect([kindsIn(other), spareThingsInWords(REGISTRY.things, other.getState().level)]).toEqual([['start'], '']);
  });

  it('brings all that it offers when asked', async () => {
    const store = openStore();
    const at = (x) => ({ x, z: 40, headingDegrees: 0 });
    edit(store, 'Place', (level) => withThingsSet(REGISTRY, level, { box: [at(100), at(0)], start: [at(0), at(9)] }));
    const before = kindsIn(store);
    expect(spareThingsInWords(REGISTRY.things, store.getState().level)).toBe('3 flyers, 1 unit, 1 start, 2 boxes');
    await newTerrain(contextOf(store), { ...RECIPE, cellMeters: 1 }, true);
    expect(kindsIn(store)).toEqual(before);
    expect(store.getState().level.placement.boxes[0]).toMatchObject({ x: 50, z: 20 });
  });

  it.each([...REGISTRY.modes.keys()])('gives a level that runs, and can be read, in %s mode', async (mode) => {
    const store = openStore();
    await newTerrain(contextOf(store), RECIPE);
    setParam(store, 'mode', mode);
    stepClock(store, 5);
    const state = store.getState();
    const unreadable = [...REGISTRY.params.values()].filter((param) => Number.isNaN(param.read(state) ?? NaN));
    const offered = REGISTRY.commands.filter((command) => canRun(command, state)).map(({ id }) => id);
    expect([state.sim.tick, unreadable]).toEqual([5, []]);
    expect(offered.filter((id) => ['cob.walk', 'cob.export.cob', 'flight.editRoute'].includes(id))).toEqual([]);
  });
});
