import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { plantTrees } from '../../src/placement/core';
import { addProps, PROP, propsToPlace, scatteredTypesIn, scatterRulesIn, snapIn } from '../../src/placement/model';
import { updatePlaceSettings } from '../../src/placement/model';
import { enterMode, getParam, levelOn, levelWithFile, setParam, undo, upgraded } from '../../src/store';
import { madeFor, setVertex } from '../../src/terrain/core';
import { fixture } from '../support/files';
import { openMap, readGround, writeLevel } from '../support/ground-files';
import { doodadsIn, infoBytes, mapWith, objectsBytes, unitsBytes, unitsIn } from '../support/map-contents';
import { propsIn, run, selectProps } from '../support/placing';
import { openStore, REGISTRY } from '../support/store';
import { terrainOf } from '../support/terrain';
import { dooBytes, membersOf } from '../support/w3x';

const DOODADS = [
  { id: 'LTlt', x: 0, y: 0, itemSets: [2, 0], number: 5 },
  { id: 'LOsp', x: 128, y: 0, z: 10, life: 255, number: 40 },
  { id: 'LTlt', x: 512, y: 512, number: 7 },
  { id: 'ATtc', x: -992, y: 32, number: 8 },
  { id: 'LTlt', x: 640, y: 512, life: 0, number: 9 },
];
const NO_KEYS = { isShiftHeld: false, isCommandHeld: false };

function placing(level) {
  const store = openStore(level);
  enterMode(store, 'place');
  return store;
}

const storeOf = async (members) => placing(await openMap(await mapWith(members)));
const levelIn = (store) => store.getState().level;
const exported = async (level) => (await membersOf((await writeLevel(level, 'out.w3x')).bytes))['war3map.doo'];
const looksOf = ({ placement }) =>
  placement.props.map(({ mapType, x, z, headingDegrees, scale, liftMeters }) =>
    [mapType, x, z, (headingDegrees + 360) % 360, scale.toFixed(4), liftMeters].join(' '),
  );

function plant(store, kind, place) {
  updatePlaceSettings(store, { kind });
  addProps(store, propsToPlace(store.getState(), snapIn(store.getState(), NO_KEYS), place));
}

function scattered(store, dab) {
  const state = store.getState();
  const scatter = { ...scatterRulesIn(state), strength: 1, seed: 1, symmetry: 'none', x: 0, z: 0, ...dab };
  return plantTrees(state.level, scatteredTypesIn(state), scatter);
}

describe("a Warcraft map's trees", () => {
  it('come back byte for byte while nothing is edited, and after an undo and a level file', async () => {
    const map = await mapWith({ 'war3map.doo': dooBytes(DOODADS) });
    const store = placing(await openMap(map));
    selectProps(store, 0);
    run(store, 'selection.delete');
    undo(store);
    const saved = await readGround({ name: 'a.sandtable', ...(await writeLevel(levelIn(store), 'a.sandtable')) });
    expect(saved.level.placement).toEqual(levelIn(store).placement);
    expect(await writeLevel(saved.level, 'out.w3x')).toEqual({ bytes: map.bytes, warnings: [] });
  });

  it.each([{ version: 7 }, { version: 8 }, { version: 8, hasSkins: true }])(
    'are moved, erased and planted so that another reader finds them, and the rest as it was: %o',
    async (layout) => {
      const store = await storeOf({ 'war3map.doo': dooBytes(DOODADS, layout) });
      selectProps(store, 0);
      setParam(store, 'selection.east', 3.3);
      setParam(store, 'selection.size', 1.25);
      selectProps(store, 1);
      run(store, 'selection.delete');
      plant(store, 'LTrc', { x: -4.4, z: 9.7 });
      plant(store, 'ATtc', { x: 10.1, z: 10.1 });
      const before = doodadsIn(dooBytes(DOODADS, layout), layout.hasSkins);
      const after = doodadsIn(await exported(levelIn(store)), layout.hasSkins);
      expect(after.slice(0, 4)).toEqual([
        { ...before[0], location: [192, 0, 0], scale: [1.25, 1.25, 1.25] },
        ...[before[1], before[3], before[4]],
      ]);
      const south = expect.closeTo(1.5 * Math.PI, 5);
      expect(after.slice(4)).toMatchObject([
        { id: 'LTrc', location: [-256, -640, 0], angle: south, scale: [1, 1, 1], flags: 2, life: 100, editorId: 41 },
        { id: 'ATtc', location: [672, -672, 0], editorId: 42, ...(layout.hasSkins && { skin: 'ATtc' }) },
      ]);
    },
  );

  it('reopen the same after any edits', async () => {
    const level = await openMap(await mapWith({ 'war3map.doo': dooBytes(DOODADS, { version: 8, hasSkins: true }) }));
    const meters = fc.integer({ min: -3300, max: 3300 }).map((centimetres) => centimetres / 100);
    const step = fc.oneof(
      fc.tuple(fc.constantFrom('selection.east', 'selection.south'), meters),
      fc.tuple(fc.constant('selection.heading'), fc.integer({ min: -179, max: 179 })),
      fc.tuple(fc.constantFrom('selection.size', 'selection.lift'), fc.constantFrom(0.5, 1, 2.25)),
      fc.tuple(fc.constantFrom('selection.duplicate', 'selection.delete')),
    );
    const property = fc.asyncProperty(fc.array(fc.tuple(fc.nat(9), step), { maxLength: 8 }), async (steps) => {
      const store = placing(level);
      for (const [index, [id, value]] of steps) {
        if (propsIn(store).length === 0) break;
        selectProps(store, index % propsIn(store).length);
        if (value === undefined) run(store, id);
        else setParam(store, id, value);
      }
      const { bytes } = await writeLevel(levelIn(store), 'out.w3x');
      const reopened = await openMap({ name: 'out.w3x', bytes });
      expect(looksOf(reopened)).toEqual(looksOf(levelIn(store)));
      expect(reopened.placement.map.markers).toEqual(level.placement.map.markers);
    });
    await fc.assert(property, { numRuns: 25 });
  });

  it('follow the ground, as doodads and units do', async () => {
    const units = unitsBytes([{ id: 'hfoo', x: 64, y: 0, player: 0 }]);
    const level = await openMap(await mapWith({ 'war3map.doo': dooBytes(DOODADS), 'war3mapUnits.doo': units }));
    const terrain = setVertex(level.terrain, { column: 17, row: 16 }, 2, 'none');
    const members = await membersOf((await writeLevel({ ...level, terrain }, 'out.w3x')).bytes);
    expect(members['war3map.doo']).toEqual(dooBytes(DOODADS.with(1, { ...DOODADS[1], z: 138 })));
    expect(unitsIn(members['war3mapUnits.doo'])[0].location[2]).toBe(64);
    const underTree = setVertex(level.terrain, { column: 16, row: 16 }, -1, 'none');
    expect(doodadsIn(await exported({ ...level, terrain: underTree }))[0].location).toEqual([0, 0, -64]);
  });

  it('that the script creates open locked, are named if they are erased, and never give up their numbers', async () => {
    const store = await storeOf({
      'war3map.doo': dooBytes([{ id: 'LTlt', x: 0, y: 0, flags: 0, number: 3 }]),
      'war3map.j': Buffer.from('call KillDestructable(gg_dest_LTlt_0003)\ncall KillDestructable(gg_dest_LTlt_0004)'),
    });
    expect(propsIn(store)).toMatchObject([{ isLocked: true, name: 'Summer tree, in the script' }]);
    selectProps(store, 0);
    run(store, 'selection.lock');
    run(store, 'selection.delete');
    plant(store, 'LTlt', { x: 0, z: 0 });
    const { warnings } = await writeLevel(levelIn(store), 'out.w3x');
    expect(warnings[0]).toContain('1 tree that you changed or erased, such as gg_dest_LTlt_0003.');
    expect(doodadsIn(await exported(levelIn(store)))).toMatchObject([{ editorId: 5, flags: 2 }]);
  });

  it.each([25, 31])('get a skin in an empty map only if its editor expects one: info version %i', async (version) => {
    const store = await storeOf({
      'war3map.doo': dooBytes([]),
      'war3map.w3i': infoBytes({ version, margins: [4, 0, 0, 0] }),
    });
    plant(store, 'LTlt', { x: -30, z: 0 });
    plant(store, 'LTlt', { x: 0, z: 0 });
    // The first flag is for a tree outside the playable area.
    expect(doodadsIn(await exported(levelIn(store)), version === 31)).toMatchObject([{ flags: 3 }, { flags: 2 }]);
  });

  it('that cannot be read are kept, and the export says that it planted none', async () => {
    const unknown = dooBytes(DOODADS, { version: 9 });
    const store = await storeOf({ 'war3map.doo': unknown });
    plant(store, 'LTlt', { x: 0, z: 0 });
    expect(await exported(levelIn(store))).toEqual(unknown);
    expect((await writeLevel(levelIn(store), 'out.w3x')).warnings).toEqual([
      expect.stringContaining('were not written'),
    ]);
  });

  it("are scattered in the map's commonest type, one to a tile, clear of trees and units", async () => {
    const store = await storeOf({
      'war3map.doo': dooBytes([{ id: 'B000', x: 64, y: 64 }]),
      'war3map.w3b': objectsBytes([['ATtr', 'B000', { bmis: 2, bmas: 2 }]]),
      'war3mapUnits.doo': unitsBytes([{ id: 'hfoo', x: -64, y: 64, player: 0 }]),
    });
    const props = scattered(store, { radiusMeters: 2 });
    expect(props.slice(1)).toEqual(
      [-1, 1].map((x) => ({ kind: 'oak', mapType: 'B000', x, z: 1, scale: 1, headingDegrees: 180 })),
    );
    const all = scattered(store, { radiusMeters: 100 });
    expect(all).toHaveLength(32 * 32 - 1);
    expect(scattered(store, { radiusMeters: 100, density: 0.25 }).length / all.length).toBeCloseTo(0.25, 1);
  });
});

describe('a new level for Warcraft', () => {
  it("plants its tileset's trees, and writes a war3map.doo that opens with its terrain", async () => {
    const store = placing(levelOn(REGISTRY, 'New', madeFor(terrainOf(33, 33), 'warcraft')));
    plant(store, 'cottage', { x: 2.2, z: -0.9 });
    expect(getParam(store, 'selection.size')).toBe(1);
    const doo = { name: 'New.doo', ...(await writeLevel(levelIn(store), 'New.doo')) };
    const [tree] = doodadsIn(doo.bytes, true);
    expect([tree.id, tree.location[0], tree.location[1]]).toEqual(['LTlt', 128, 64]);
    const w3e = { name: 'New.w3e', ...(await writeLevel(levelIn(store), 'New.w3e')) };
    expect(looksOf(levelWithFile(REGISTRY, await readGround(w3e, { sidecars: [doo] })))).toEqual(
      looksOf(levelIn(store)),
    );
  });
});

describe('a stored level that came from a map', () => {
  const stored = async (name) => (await readGround(fixture(`levels/${name}.sandtable`))).level;

  it('of the first release gains its markers, and exports its map as it was', async () => {
    const old = await stored('placement-v3-map');
    const { level, warnings } = await upgraded(REGISTRY, old, undefined);
    expect([warnings, level.placement.props]).toMatchObject([[], old.placement.props]);
    expect(level.placement.map.markers).toHaveLength(2);
    for (const either of [old, level])
      expect((await writeLevel(either, 'out.w3x')).bytes).toEqual(old.terrain.origin.archive);
  });

  it('of the first release writes the trees that were erased and planted there, and says so on opening', async () => {
    const old = await stored('placement-v3-map');
    const props = [...old.placement.props.slice(1), { kind: 'birch', x: 1.5, z: 0, headingDegrees: 0, scale: 1 }];
    const edited = { ...old, placement: { ...old.placement, props } };
    const { level, warnings } = await upgraded(REGISTRY, edited, undefined);
    expect(warnings).toEqual([expect.stringContaining('now go into the exported map')]);
    for (const either of [edited, level])
      expect(doodadsIn(await exported(either)).map(({ id, editorId }) => `${id} ${editorId}`)).toEqual([
        'LOsp 40',
        'LTlt 7',
        'ATtc 8',
        'LTlt 9',
        'FTtw 41',
      ]);
  });

  it('gains the trees that the first release could not read, but not those that are erased since', async () => {
    const old = await stored('placement-v3-unread-trees');
    const { level } = await upgraded(REGISTRY, old, undefined);
    expect([old.placement.props.length, level.placement.props.length]).toEqual([0, 1]);
    expect((await writeLevel(old, 'out.w3x')).bytes).toEqual(old.terrain.origin.archive);
    const cleared = (await upgraded(REGISTRY, PROP.withList(level, []), undefined)).level;
    expect((await openMap({ name: 'out.w3x', ...(await writeLevel(cleared, 'out.w3x')) })).placement.props).toEqual([]);
  });

  it('of version 4 opens whole', async () => {
    const { placement } = await stored('placement-v4-map');
    expect(placement.props.map(({ mapType, mapRecord }) => `${mapType} ${mapRecord}`)).toEqual([
      'LTlt 0',
      'LTlt 2',
      'ATtc 3',
    ]);
    expect(placement.map.markerTypes.map(({ name }) => name)).toEqual(['Signpost', 'Summer tree, destroyed']);
  });
});
