import { unzipSync, zipSync } from 'fflate';
import { Box3, Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { levelGroundUnderScenery, removeScenery, standInScenery } from '../../src/atmosphere/model';
import { pointInWorld, poseOf, readObj, shapeOf } from '../../src/placement/core';
import { footingIn, getParam, setParam, showExample, undo, writeLevelFile } from '../../src/store';
import { groundAt } from '../../src/terrain/core';
import { reshapeLevel } from '../../src/terrain/model';
import { fixture, textFile } from '../support/files';
import { readLevelFile } from '../support/levels';
import { boxObj } from '../support/models';
import { contextOf, noticesIn, openInto, openStore, REGISTRY } from '../support/store';
import { gltfFile, rounded } from '../support/unit-files';

const RELEASED = fixture('levels/atmosphere-v2.sandtable');
const FLAT_AT_7 = textFile('a.asc', `ncols 33\nnrows 33\ncellsize 2\n${'7 '.repeat(33 * 33)}`);
const IDS = ['x', 'y', 'z', 'heading', 'scale'].map((name) => `scenery.${name}`);

const settingsOf = (store) => IDS.map((id) => getParam(store, id));

async function storeWith(...files) {
  const store = openStore();
  await openInto(store, ...files);
  return store;
}

/** The vertices are about the middle of the floor. The release scaled them, turned them clockwise and moved them. */
function expectDrawnAt(store, vertices) {
  const { terrain, placement } = store.getState().level;
  const prop = placement.props.at(-1);
  const { positions } = shapeOf(placement, prop.kind);
  expect(positions).toHaveLength(3 * vertices.length);
  for (const [at, vertex] of vertices.entries()) {
    const drawn = vertex
      .multiplyScalar(0.1)
      .applyAxisAngle(new Vector3(0, 1, 0), -Math.PI / 6)
      .add(new Vector3(1, 2, 3));
    expect(
      drawn.distanceTo(pointInWorld(poseOf(terrain, prop), ...positions.subarray(3 * at, 3 * at + 3))),
    ).toBeLessThan(1e-5);
  }
}

describe('the scenery of a released level', () => {
  it('becomes a passable prop, with every vertex where the release drew it', async () => {
    const store = await storeWith(RELEASED);
    const { placement, atmosphere } = store.getState().level;
    const prop = placement.props.at(-1);
    expect([atmosphere.scenery, prop.isPassable, settingsOf(store)]).toEqual([null, true, [1, 2, 3, 30, 0.1]]);

    // The release centred the model of 40 × 30 × 0 on its floor.
    const { positions: inFile } = readObj(readLevelFile(RELEASED).atmosphere.scenery.files[0]).parts[0];
    expectDrawnAt(
      store,
      [0, 3, 6].map((at) => new Vector3().fromArray(inFile, at).sub(new Vector3(20, 0, 0))),
    );
  });

  it("stays where three's box put it, which is too large around a turned mesh", async () => {
    const rotation = new Quaternion().setFromEuler(new Euler(0.5, 0.9, 2));
    const gltf = gltfFile({
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0, rotation: rotation.toArray(), scale: [50, 50, 50] }],
    });
    const released = readLevelFile(RELEASED);
    const atmosphere = { ...released.atmosphere, scenery: { ...released.atmosphere.scenery, files: [gltf] } };
    const store = await storeWith({ ...RELEASED, bytes: writeLevelFile(REGISTRY, { ...released, atmosphere }) });

    const corners = [new Vector3(), new Vector3(50, 0, 0), new Vector3(0, 50, 0)];
    const box = new Box3().setFromPoints(corners).applyMatrix4(new Matrix4().makeRotationFromQuaternion(rotation));
    const floorMiddle = box.getCenter(new Vector3()).setY(box.min.y);
    expectDrawnAt(
      store,
      corners.map((corner) => corner.applyQuaternion(rotation).sub(floorMiddle)),
    );
  });

  it('is saved as a prop alone', async () => {
    const store = await storeWith(RELEASED);
    const bytes = writeLevelFile(REGISTRY, store.getState().level);
    expect(Object.keys(unzipSync(bytes)).filter((path) => path.includes('scenery'))).toEqual([]);
    expect(settingsOf(await storeWith({ name: 'again.sandtable', bytes }))).toEqual([1, 2, 3, 30, 0.1]);
  });

  it('stays in the file if it cannot be read, and the level opens', async () => {
    const bytes = zipSync({ ...unzipSync(RELEASED.bytes), 'atmosphere/scenery/0': Buffer.from('?') });
    const store = await storeWith({ ...RELEASED, bytes });
    expect(noticesIn(store).at(-1)).toMatch(/^wall.obj: it has no faces.*stays in the level's file/);
    expect(unzipSync(writeLevelFile(REGISTRY, store.getState().level))['atmosphere/scenery/0']).toEqual(
      Uint8Array.of(63),
    );
  });
});

describe('one model that a program opens', () => {
  const hall = boxObj('hall.obj', 20, 3, 8);

  it('stands just clear of the centre of ground that came with it', async () => {
    expect(rounded(settingsOf(await storeWith(hall, FLAT_AT_7)))).toEqual([0, 7.05, 0, 0, 1]);
  });

  it('follows the released parameters, and is a floor for the camera', async () => {
    const store = await storeWith(hall, FLAT_AT_7);
    const values = [10, 12, -4, 90, 0.5];
    IDS.forEach((id, at) => setParam(store, id, values[at]));
    expect(settingsOf(store)).toEqual(values);
    // Turned and halved, it reaches 2 m east and 5 m south.
    const places = [
      { x: 11.9, z: 0.9 },
      { x: 12.1, z: -4 },
      { x: 10, z: 1.1 },
    ];
    expect(places.map((place) => footingIn(store.getState(), place))).toEqual([12, 7, 7]);
    for (const degrees of [-180, 0.1, 180]) {
      setParam(store, 'scenery.heading', degrees);
      expect(getParam(store, 'scenery.heading')).toBe(degrees);
    }
  });

  it('has the ground levelled under it, and is removed with its model', async () => {
    const store = await storeWith(hall, FLAT_AT_7);
    setParam(store, 'scenery.y', 10);
    levelGroundUnderScenery(store);
    expect([groundAt(store.getState().level.terrain, { x: 8, z: 2 }), getParam(store, 'scenery.y')]).toEqual([
      expect.closeTo(9.95),
      10,
    ]);
    removeScenery(store);
    expect(store.getState().level.placement).toMatchObject({ props: [], models: [] });
    expect(() => setParam(store, 'scenery.x', 1)).toThrow('the level has no scenery');
  });

  it('stays on its ground through a crop', async () => {
    const store = await storeWith(hall, FLAT_AT_7);
    await reshapeLevel(contextOf(store), { kind: 'crop', margins: { west: 2, east: 0, south: 0, north: 0 } });
    expect(rounded(settingsOf(store))).toEqual([-2, 7.05, 0, 0, 1]);
  });

  it('stays with its ground when a map is opened', async () => {
    const store = await storeWith(hall);
    await openInto(store, FLAT_AT_7);
    expect(store.getState().level.placement.props).toEqual([]);
    undo(store);
    expect(store.getState().level.placement.props.at(-1).kind).toBe('model-1');
  });
});

it('the night street is a prop to stand in, at eye height near its south end', async () => {
  const store = openStore();
  await showExample(
    store,
    REGISTRY.examples.find(({ id }) => id === 'fog'),
  );
  const { level, ui } = store.getState();
  expect(shapeOf(level.placement, level.placement.props[0].kind).max).toEqual({
    x: 20,
    y: expect.closeTo(18.2),
    z: 110,
  });
  expect(ui.camera).toMatchObject({
    x: expect.closeTo(0),
    y: expect.closeTo(1.75, 0),
    z: expect.closeTo(92.4),
    yawDegrees: 0,
  });
  setParam(store, 'scenery.y', 30);
  standInScenery(store);
  expect(store.getState().ui.camera.y - ui.camera.y).toBeCloseTo(29.95);
});
