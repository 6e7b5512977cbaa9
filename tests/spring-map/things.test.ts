import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { addThing, changeSelected, deleteSelected, duplicateSelected, shifted } from '../../src/placement/model';
import { METAL_SPOT, TEAM_START, VENT } from '../../src/spring-map/model';
import { enterMode, exportFile, levelOn, select, selectAll, setParam, thingsIn, undo } from '../../src/store';
import { withPurpose } from '../../src/terrain/core';
import { changePurpose, newTerrain, reshapeLevel } from '../../src/terrain/model';
import { fixture } from '../support/files';
import { contextOf, noticesIn, openInto, openStore, REGISTRY } from '../support/store';
import { groundOf, spot, stance } from './move-ground';

const LEVEL = levelOn(REGISTRY, 'Plain', withPurpose(groundOf(256, 128), 'spring'));

function storeWith(symmetry = 'none', springMap = {}) {
  const store = openStore({ ...LEVEL, springMap: { ...LEVEL.springMap, ...springMap } });
  enterMode(store, 'place');
  setParam(store, 'brush.symmetry', symmetry);
  return store;
}

const mapIn = (store) => store.getState().level.springMap;
const placesOf = (list) => list.map(({ x, z }) => `${x} ${z}`);
const drag = (store, x, z) => changeSelected(store, 'Move', (things, level) => shifted(level, things, { x, z }));
const saved = (store) => exportFile(contextOf(store), 'sandtable');
const SOME = { starts: [stance(-100, 20)], metalSpots: [spot(-90, 30, 1.5), spot(100, 0)], vents: [stance(10, -40)] };

describe('starts, metal and vents under a symmetry', () => {
  it('are added, moved, changed, copied and deleted with their images, each in one step', () => {
    const store = storeWith('mirrorBoth');
    addThing(store, METAL_SPOT, stance(-40, 20));
    expect(placesOf(mapIn(store).metalSpots)).toEqual(['-40 20', '40 20', '-40 -20', '40 -20']);
    select(store, { kind: METAL_SPOT, index: 3 });
    drag(store, 10, -5);
    setParam(store, 'selection.east', 60);
    setParam(store, 'selection.metal', 3);
    const moved = [spot(-60, 25, 3), spot(60, 25, 3), spot(-60, -25, 3), spot(60, -25, 3)];
    expect(mapIn(store).metalSpots).toEqual(moved);
    duplicateSelected(store);
    expect(placesOf(mapIn(store).metalSpots.slice(4))).toEqual(['44 -25', '-44 -25', '44 25', '-44 25']);
    deleteSelected(store);
    expect(mapIn(store).metalSpots).toEqual(moved);
    undo(store);
    expect(mapIn(store).metalSpots).toHaveLength(8);
  });

  it('stand once on the axis when they are put near it', () => {
    const store = storeWith('mirrorX');
    addThing(store, VENT, stance(2, 30));
    expect(mapIn(store).vents).toEqual([stance(0, 30)]);
  });

  it('keep their images while they are dragged across the axis', () => {
    const store = storeWith('mirrorX');
    addThing(store, TEAM_START, stance(-20, 5));
    for (const east of [19.5, 0.5, 30]) drag(store, east, 0);
    expect(placesOf(mapIn(store).starts)).toEqual(['30 5', '-30 5']);
  });

  it('get no image off the map, and move together when both are selected', () => {
    const store = storeWith('rotate4');
    addThing(store, TEAM_START, stance(100, 10));
    selectAll(store, thingsIn([TEAM_START], store.getState().level));
    drag(store, 5, 0);
    expect(placesOf(mapIn(store).starts)).toEqual(['105 10', '-95 -10']);
  });

  it('leave alone what has no image, and everything while it is off', () => {
    const store = storeWith('none', { vents: [stance(-9, 9), stance(9, 9), stance(9, -30)] });
    select(store, { kind: VENT, index: 0 });
    drag(store, 0, 10);
    setParam(store, 'brush.symmetry', 'mirrorX');
    deleteSelected(store);
    expect(placesOf(mapIn(store).vents)).toEqual(['9 9', '9 -30']);
  });

  it('are refused together where the images would pass the limit', () => {
    const store = storeWith('mirrorX', { starts: Array.from({ length: 63 }, (_, index) => stance(index, -50)) });
    addThing(store, TEAM_START, stance(-40, 20));
    expect(mapIn(store).starts).toHaveLength(63);
    expect(noticesIn(store)).toEqual(['A level holds at most 64 of these.']);
  });
});

describe('starts, metal and vents', () => {
  it.each(['spring', 'any'])('follow a crop, on a level for %s', async (purpose) => {
    const store = storeWith('none', SOME);
    changePurpose(store, purpose);
    expect(thingsIn([TEAM_START, METAL_SPOT, VENT], store.getState().level)).toHaveLength(purpose === 'any' ? 0 : 4);
    await reshapeLevel(contextOf(store), { kind: 'crop', margins: { west: 0, east: 128, south: 0, north: 0 } });
    expect(mapIn(store)).toEqual({ starts: [stance(-36, 20)], metalSpots: [spot(-26, 30, 1.5)], vents: [] });
  });

  it.each([
    ['spring', ['-50 20']],
    ['any', []],
  ])('come along to a new level only if it is for Spring: %s', async (purpose, starts) => {
    const store = storeWith('none', SOME);
    const recipe = { landform: 'flat', seed: 1, reliefMeters: 1, climate: 'meadow', purpose };
    await newTerrain(contextOf(store), { ...recipe, columns: 129, rows: 129, cellMeters: 1 }, true);
    expect(placesOf(mapIn(store).starts)).toEqual(starts);
  });

  it('are named nodes of the scene', async () => {
    const { bytes } = await exportFile(contextOf(storeWith('none', SOME)), 'scene');
    const jsonBytes = new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true);
    const { nodes } = JSON.parse(strFromU8(bytes.subarray(20, 20 + jsonBytes)));
    const named = (name) => nodes.find((node) => node.name === name);
    expect(named('Team start 1')).toMatchObject({ translation: [-100, 5, 20], extras: { team: 0 } });
    expect(named('Metal spot 1')).toMatchObject({ translation: [-90, 5, 30], extras: { metalPerSecond: 1.5 } });
    expect(named('Geothermal vent 1').translation).toEqual([10, 5, -40]);
  });

  it('leave no trace in the file of a level that has none', async () => {
    const store = storeWith();
    addThing(store, VENT, stance(5, 5));
    expect(unzipSync((await saved(store)).bytes)).toHaveProperty(['spring.json']);
    deleteSelected(store);
    expect(unzipSync((await saved(store)).bytes)).not.toHaveProperty(['spring.json']);
  });

  it('open whole from a section of version 1', async () => {
    const store = openStore();
    await openInto(store, fixture('levels/spring-v1.sandtable'));
    expect(mapIn(store)).toEqual(SOME);
  });
});
