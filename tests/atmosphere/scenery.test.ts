import { beforeAll, describe, expect, it, vi } from 'vitest';
import { loadScenery, measureScenery, takeModel } from '../../src/atmosphere/view/load-scenery';
import { getParam, openFiles, setParam, undo } from '../../src/store';
import { reshapeLevel } from '../../src/terrain/model';
import { fixture, textFile } from '../support/files';
import { readLevelFile } from '../support/levels';
import { contextOf, given, noticesIn, openInto, openStore } from '../support/store';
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
  await openFiles({ ...contextOf(store), measureScenery }, files.map(given));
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

describe('scenery and other ground', () => {
  it('stays with its level when a map is opened', async () => {
    const { store, scenery } = await tableWith(wall());
    await openInto(store, textFile('a.asc', 'ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n7 7\n7 7\n'));
    expect(scenery()).toBe(null);
    undo(store);
    expect(scenery().files[0].name).toBe('wall.obj');
  });
});

describe('reading scenery', () => {
  it.each([wall, hall])(
    'takes one job to measure and draw it, and keeps no model for the history (%#)',
    async (file) => {
      const context = { ...contextOf(openStore()), measureScenery };
      const run = vi.spyOn(context.workers, 'run');
      await openFiles(context, [given(file())]);
      const { files } = context.store.getState().level.atmosphere.scenery;
      const drawn = await takeModel(files, context);
      expect(run).toHaveBeenCalledTimes(1);
      expect(await takeModel(files, context)).not.toBe(drawn);
    },
  );

  it('costs the history nothing when the same file is opened again, and its bytes when it has changed', async () => {
    const { store } = await tableWith(wall());
    for (const file of [wall(), textFile('wall.obj', 'v 0 0 0\nv 5 0 0\nv 0 3 0\nf 1 2 3')])
      await openFiles({ ...contextOf(store), measureScenery }, [given(file)]);
    expect(
      store
        .getState()
        .history.earlier.slice(1)
        .map(({ byteCount }) => byteCount),
    ).toEqual([0, 31]);
  });

  it('can be cancelled', async () => {
    const store = openStore();
    const reading = loadScenery([wall()], { store, workers: { run: () => new Promise(() => undefined) } });
    await vi.waitFor(() => expect(noticesIn(store)).toEqual(['Reading wall.obj…']), 10_000);
    store.getState().ui.notices[0].action.run();
    await expect(reading).rejects.toThrow('Reading wall.obj was cancelled.');
  });
});
