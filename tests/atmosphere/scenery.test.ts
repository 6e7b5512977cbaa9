import { beforeAll, describe, expect, it, vi } from 'vitest';
import { loadScenery } from '../../src/atmosphere/view/load-scenery';
import { getParam, openFiles, setParam } from '../../src/store';
import { reshapeLevel } from '../../src/terrain/model';
import { fixture, textFile } from '../support/files';
import { readLevelFile } from '../support/levels';
import { contextOf, given, noticesIn, openStore } from '../support/store';
import { gltfFile, TRIANGLE } from '../support/unit-files';

// three's file loader reports progress as a browser does, and its glTF loader warns of accessors without bounds.
beforeAll(() => {
  vi.stubGlobal('ProgressEvent', Event);
  vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  return () => [vi.unstubAllGlobals(), vi.restoreAllMocks()];
});

const hall = () => ({
  ...gltfFile({
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'base', mesh: 0 }],
    meshes: [{ primitives: [TRIANGLE] }],
  }),
  name: 'hall.gltf',
});
const wall = () => textFile('wall.obj', 'v 0 0 0\nv 4 0 0\nv 0 3 0\nf 1 2 3');

async function tableWith(...files) {
  const store = openStore(readLevelFile(fixture('levels/v2.sandtable')));
  await openFiles({ ...contextOf(store), measureScenery: loadScenery }, files.map(given));
  return {
    store,
    scenery: () => store.getState().level.atmosphere.scenery,
    stepNames: () => store.getState().history.earlier.map(({ name }) => name),
    makeUnit: store.getState().ui.notices.find(({ action }) => action?.label === 'Make it a unit')?.action.run,
  };
}

/** Opening the model as a unit takes a moment. */
const untilUnit = (store) =>
  vi.waitFor(
    () => expect(store.getState().level.cob.units.map(({ type }) => type.model?.name)).toContain('hall.gltf'),
    10_000,
  );

describe('scenery on a level', () => {
  it('leaves no trace when it is made a unit at once', async () => {
    const { store, scenery, stepNames, makeUnit } = await tableWith(hall());
    makeUnit();
    expect([scenery(), stepNames()]).toEqual([null, []]);
    await untilUnit(store);
    expect([scenery(), stepNames()]).toEqual([null, ['Open hall.gltf']]);
  });

  it('takes no later edit with it when it is made a unit', async () => {
    const { store, scenery, makeUnit } = await tableWith(hall());
    setParam(store, 'fog.red', 0.123);
    makeUnit();
    await untilUnit(store);
    expect([scenery(), getParam(store, 'fog.red')]).toEqual([null, 0.123]);
  });

  it('leaves the scripts that came with it when it is made a unit', async () => {
    const { store, scenery, makeUnit } = await tableWith(hall(), textFile('a.bsl', 'func main { gl_fog_red = .5 }'));
    makeUnit();
    await untilUnit(store);
    expect([scenery(), getParam(store, 'fog.red')]).toEqual([null, 0.5]);
  });

  it('is not offered as a unit when it is an OBJ', async () => {
    const { scenery, makeUnit } = await tableWith(wall());
    expect([scenery().size.x, makeUnit]).toEqual([4, undefined]);
  });

  it('says which loose file it does not use', async () => {
    const { store } = await tableWith(textFile('other.mtl', 'newmtl a'), wall());
    expect(noticesIn(store)).toContain('other.mtl was left out, since wall.obj does not use it. Open it by itself.');
  });

  it('stands at the centre of ground that came with it', async () => {
    const grid = textFile('a.asc', 'ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 50\n7 7\n7 7\n');
    const { scenery } = await tableWith(wall(), grid);
    expect(scenery()).toMatchObject({ x: 0, y: expect.closeTo(7.05, 5), z: 0 });
  });

  it('stays on its ground through a crop', async () => {
    const { store, scenery } = await tableWith(hall());
    const { x, z } = scenery();
    const { cellMeters } = store.getState().level.terrain;
    await reshapeLevel(contextOf(store), { kind: 'crop', margins: { west: 2, east: 0, south: 0, north: 0 } });
    expect(scenery().x).toBeCloseTo(x - cellMeters, 5);
    expect(scenery().z).toBeCloseTo(z, 6);
  });
});
