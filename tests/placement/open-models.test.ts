import { unzipSync, zipSync } from 'fflate';
import { describe, expect, it, vi } from 'vitest';
import { footprintOf, metersToFootprint, poseOf, shapeOf } from '../../src/placement/core';
import { REMOVE_MODEL, renameChosenModel } from '../../src/placement/model';
import {
  editPart,
  getParam,
  levelEntries,
  openFiles,
  paramOf,
  reloadFiles,
  resetParam,
  setParam,
  undo,
  writeLevelFile,
} from '../../src/store';
import { groundAt, waterAt } from '../../src/terrain/core';
import { fixture, textFile } from '../support/files';
import { readLevelFile } from '../support/levels';
import { boxObj, materialsOf, sphereGlb } from '../support/models';
import { contextOf, given, noticesIn, openInto, openStore, REGISTRY } from '../support/store';
import { gltfFile, TRIANGLE_BYTES } from '../support/unit-files';

const placementOf = (store) => store.getState().level.placement;
const copiesIn = (store) => placementOf(store).props.filter(({ kind }) => kind.startsWith('model-'));
const stepNames = (store) => store.getState().history.earlier.map(({ name }) => name);
const addProps = (store, ...more) =>
  editPart(store, 'Place', 'placement', (placement) => ({ ...placement, props: [...placement.props, ...more] }));
const hut = (width = 4) => boxObj('hut.obj', width, 3, 2);

async function storeWith(...files) {
  const store = openStore();
  await openInto(store, ...files);
  return store;
}

describe('several model files', () => {
  it('each become a prop, placed once on dry ground where nothing stands, in one step', async () => {
    const store = await storeWith(
      hut(),
      await sphereGlb(),
      boxObj('barn.obj', 20, 8, 12),
      boxObj('cart.obj', 2000, 10, 10),
    );
    const { terrain, placement } = store.getState().level;
    expect(placement.models.map(({ name, metersPerUnit }) => [name, metersPerUnit])).toEqual([
      ['hut', 1],
      ['ball', 1],
      ['barn', 1],
      ['cart', 0.1],
    ]);
    expect(copiesIn(store).map(({ kind }) => kind)).toEqual(placement.models.map(({ id }) => id));
    for (const copy of copiesIn(store).slice(0, 3)) {
      const others = placement.props.filter((prop) => prop !== copy);
      const halfWidth = shapeOf(placement, copy.kind).max.x;
      expect(others.every((other) => metersToFootprint(footprintOf(placement, other), copy) > halfWidth)).toBe(true);
      expect(poseOf(terrain, copy).origin.y).toBe(groundAt(terrain, copy));
      expect(groundAt(terrain, copy)).toBeGreaterThan(waterAt(terrain, copy));
    }
    expect(stepNames(store)).toEqual(['Open 4 files']);
    expect(noticesIn(store)).toEqual([expect.stringContaining('One unit counts as 1 m, but as less in cart.obj.')]);
  });

  it('change nothing if one is refused', async () => {
    const store = openStore();
    await expect(openInto(store, hut(), textFile('bad.glb', 'glTF'))).rejects.toThrow('bad.glb');
    expect(stepNames(store)).toEqual([]);
  });

  it('are told apart by their folders where their names say nothing', async () => {
    const store = await storeWith(await sphereGlb({ name: 'well/scene.glb' }));
    await openInto(
      store,
      await sphereGlb({ name: 'cart/scene.glb' }),
      boxObj('pack/a/door.obj', 1, 2, 1),
      boxObj('pack/b/door.obj', 1, 2, 1),
    );
    expect(placementOf(store).models.map(({ fileName }) => fileName)).toEqual([
      'well/scene.glb',
      'cart/scene.glb',
      'a/door.obj',
      'b/door.obj',
    ]);
  });

  it('are refused at once past the limit', async () => {
    const context = contextOf(openStore());
    const run = vi.spyOn(context.workers, 'run');
    const files = Array.from({ length: 201 }, (_, index) => given(boxObj(`${index}.obj`, 1, 1, 1)));
    await expect(openFiles(context, files)).rejects.toThrow('a level may have 200 models');
    expect(run).not.toHaveBeenCalled();
  });

  it("replace none of the user's props, so nothing is asked and they stay the user's", async () => {
    const store = openStore();
    addProps(store, { kind: 'well', x: 1, z: 2, headingDegrees: 0, scale: 1 });
    const askToReplace = vi.fn();
    await openFiles({ ...contextOf(store), askToReplace }, [given(hut())]);
    expect([askToReplace.mock.calls, copiesIn(store).length, store.getState().level.editedKeys]).toEqual([
      [],
      1,
      ['placement/props'],
    ]);
  });

  it('can be cancelled', async () => {
    const store = openStore();
    const opening = openFiles({ store, workers: { run: () => new Promise(() => undefined) } }, [given(hut())]);
    await vi.waitFor(() => expect(noticesIn(store)).toEqual(['Reading hut.obj…']), 10_000);
    store.getState().ui.notices[0].action.run();
    await expect(opening).rejects.toThrow('Reading hut.obj was cancelled.');
  });

  it('say which loose file they do not use', async () => {
    const store = await storeWith(textFile('other.mtl', 'newmtl a'), hut());
    expect(noticesIn(store)).toContain('other.mtl was left out, since hut.obj does not use it. Open it by itself.');
  });
});

describe('a newer file of the same name', () => {
  it('updates every copy, keeps the settings and places no more', async () => {
    const store = await storeWith(hut());
    addProps(store, { ...copiesIn(store)[0], x: 50 });
    renameChosenModel(store, ' Shed ');
    setParam(store, 'model.scale', 2);
    setParam(store, 'model.flyOver', 300);
    const { props } = placementOf(store);
    const keepCheckpoint = vi.fn(async () => undefined);
    await openFiles({ ...contextOf(store), keepCheckpoint }, [given({ ...hut(6), name: 'HUT.OBJ' })]);
    expect(placementOf(store).props).toBe(props);
    expect(shapeOf(placementOf(store), props.at(-1).kind)).toMatchObject({ name: 'Shed', max: { x: 6, y: 6, z: 2 } });
    expect([getParam(store, 'model.flyOver'), noticesIn(store), keepCheckpoint.mock.calls.length]).toEqual([
      300,
      ['Updated hut.obj: 2 copies.'],
      1,
    ]);
    undo(store);
    expect(shapeOf(placementOf(store), props.at(-1).kind).max.x).toBe(4);
  });

  it('costs the history nothing if it is the same, and the old model if it is not', async () => {
    const store = await storeWith(hut());
    await openInto(store, hut());
    expect(stepNames(store)).toHaveLength(1);
    const { materials } = placementOf(store).models[0].content;
    await openInto(store, hut(5));
    // 8 vertices and 12 triangles, of 12 bytes each.
    expect(store.getState().history.earlier[1].byteCount).toBe(240 + materials.length);
  });

  it('comes from the disk when its MTL changes, and leaves the camera alone', async () => {
    const painted = boxObj('hut.obj', 4, 3, 2, 'mtllib hut.mtl\nusemtl wall');
    const store = await storeWith(painted, textFile('hut.mtl', 'newmtl wall\nKd 1 0 0'));
    const { camera } = store.getState().ui;
    const changed = given(textFile('hut.mtl', 'newmtl wall\nKd 0 0 1'));
    await reloadFiles(contextOf(store), [changed], [given(painted), changed, given(boxObj('other.obj', 1, 1, 1))]);
    const [wall] = await materialsOf(placementOf(store).models[0].content);
    expect([wall.getBaseColorFactor(), copiesIn(store).length, store.getState().ui.camera === camera]).toEqual([
      [0, 0, 1, 1],
      1,
      true,
    ]);
  });
});

it('a model follows its buffer on disk', async () => {
  const model = gltfFile({ scenes: [{ nodes: [0] }], buffers: [{ uri: 'shape.bin' }] });
  const store = await storeWith(model, { name: 'shape.bin', bytes: TRIANGLE_BYTES });
  const doubled = new Float32Array(TRIANGLE_BYTES.buffer).map((value) => 2 * value);
  const changed = given({ name: 'shape.bin', bytes: new Uint8Array(doubled.buffer) });
  await reloadFiles(contextOf(store), [changed], [given(model), changed]);
  expect(placementOf(store).models[0].content.size).toEqual({ x: 2, y: 2, z: 0 });
});

describe('a model of the level', () => {
  it('lifts flyers by its height until it is given another, and again after a reset', async () => {
    const store = await storeWith(hut());
    expect(getParam(store, 'model.flyOver')).toBe(3 * 64);
    setParam(store, 'model.flyOver', 0);
    expect(getParam(store, 'model.flyOver')).toBe(0);
    resetParam(store, paramOf(store, 'model.flyOver'));
    setParam(store, 'model.scale', 2);
    expect(getParam(store, 'model.flyOver')).toBe(6 * 64);
  });

  it('is removed with its copies, and comes back with them', async () => {
    const store = await storeWith(boxObj('barn.obj', 9, 9, 9), hut());
    REMOVE_MODEL.run({ store });
    expect([placementOf(store).models.map(({ name }) => name), copiesIn(store).length]).toEqual([['barn'], 1]);
    undo(store);
    expect(copiesIn(store)).toHaveLength(2);
  });

  it('stays in the palette on other ground, and is placed anew when it is opened there', async () => {
    const store = await storeWith(hut());
    await openInto(store, textFile('a.asc', 'ncols 2\nnrows 2\ncellsize 50\n7 7\n7 7\n'));
    expect([placementOf(store).models.length, copiesIn(store).length]).toEqual([1, 0]);
    await openInto(store, hut());
    expect([placementOf(store).models.length, copiesIn(store).length]).toEqual([1, 1]);
  });

  it('is not written again by autosave when a prop is added or its scale changes', async () => {
    const store = await storeWith(hut());
    const before = levelEntries(REGISTRY, store.getState().level);
    addProps(store, copiesIn(store)[0]);
    setParam(store, 'model.scale', 2);
    const changed = [...levelEntries(REGISTRY, store.getState().level)].filter(
      ([path, bytes]) => before.get(path)?.buffer !== bytes.buffer,
    );
    expect(changed.filter(([path]) => path.includes('model-1'))).toEqual([]);
  });

  it('is saved whole', async () => {
    const store = await storeWith(hut(), await sphereGlb({ segments: 40 }));
    const saved = readLevelFile({ name: 'a.sandtable', bytes: writeLevelFile(REGISTRY, store.getState().level) });
    expect(saved.placement).toEqual(placementOf(store));
  });
});

describe('a level file of placement version 4', () => {
  const file = fixture('levels/placement-v4.sandtable');

  it('opens whole', () => {
    const { placement } = readLevelFile(file);
    expect(placement.props).toEqual([
      { kind: 'oak', x: 2, z: 4, headingDegrees: 90, scale: 0.5, isHidden: true },
      { kind: 'bridge', x: 0, z: 0, headingDegrees: 0, scale: 1, fixedMeters: 3, isLocked: true, name: 'Old bridge' },
      {
        kind: 'model-1',
        x: -3,
        z: 1,
        headingDegrees: 180,
        scale: 2,
        liftMeters: -0.5,
        isTilted: true,
        isPassable: true,
      },
    ]);
    expect(placement.models).toMatchObject([
      { name: 'Shed', fileName: 'hut.obj', metersPerUnit: 0.5, flyOverUnits: 300 },
    ]);
    expect(shapeOf(placement, 'model-1')).toMatchObject({
      min: { x: -1, y: 0, z: -0.5 },
      max: { x: 1, y: 1.5, z: 0.5 },
    });
  });

  it.each([
    ['model-1/indices.u32', new Uint32Array(36).fill(8), 'index 0 is past the last vertex'],
    ['model-1/positions.f32', new Float32Array(24).fill(NaN), 'value 0 is NaN'],
    ['model-1/uvs.f32', new Float32Array(3), 'it has 3 values, which do not fit 8 vertices'],
    ['liftMeters.f64', new Float64Array(2), 'it has 16 bytes, not 8 for each of 3 props'],
  ])('is refused if %s is damaged', (path, values, cause) => {
    const bytes = zipSync({ ...unzipSync(file.bytes), [`placement/${path}`]: new Uint8Array(values.buffer) });
    expect(() => readLevelFile({ ...file, bytes })).toThrow(`(placement/${path}): ${cause}`);
  });
});

describe('a lone glTF', () => {
  async function offered(...others) {
    const store = openStore(readLevelFile(fixture('levels/v2.sandtable')));
    await openInto(store, await sphereGlb(), ...others);
    const makeUnit = store.getState().ui.notices.find(({ action }) => action?.label === 'Make it a unit')?.action.run;
    return { store, makeUnit };
  }
  const untilUnit = (store) =>
    vi.waitFor(
      () => expect(store.getState().level.cob.units.map(({ type }) => type.model?.name)).toContain('ball.glb'),
      10_000,
    );

  it('leaves no trace when it is made a unit at once', async () => {
    const { store, makeUnit } = await offered();
    makeUnit();
    await untilUnit(store);
    expect([placementOf(store).models, stepNames(store)]).toEqual([[], ['Open ball.glb']]);
  });

  it('takes no later edit with it when it is made a unit', async () => {
    const { store, makeUnit } = await offered();
    setParam(store, 'fog.red', 0.123);
    makeUnit();
    await untilUnit(store);
    expect([placementOf(store).models, copiesIn(store), getParam(store, 'fog.red')]).toEqual([[], [], 0.123]);
  });

  it('leaves the scripts that came with it when it is made a unit', async () => {
    const { store, makeUnit } = await offered(textFile('a.bsl', 'func main { gl_fog_red = .5 }'));
    makeUnit();
    await untilUnit(store);
    expect([placementOf(store).models, getParam(store, 'fog.red')]).toEqual([[], 0.5]);
  });

  it('is a unit from the start if a script comes with it', async () => {
    const { store, makeUnit } = await offered(textFile('ball.bos', 'Create() {}'));
    await untilUnit(store);
    expect([placementOf(store).models, makeUnit]).toEqual([[], undefined]);
  });

  it('is the only kind of opening that is offered as a unit', async () => {
    expect((await offered(hut())).makeUnit).toBe(undefined);
    expect((await storeWith(hut())).getState().ui.notices.map(({ action }) => action)).toEqual([undefined]);
  });
});
