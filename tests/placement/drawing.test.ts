import { Matrix4, PerspectiveCamera, Scene, Vector2, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { KIT_KINDS, pointInWorld, poseOf } from '../../src/placement/core';
import { createPropsView, DETAIL_BUDGETS } from '../../src/placement/view/props';
import { PRESETS } from '../../src/render/quality';
import { editPart, setParam } from '../../src/store';
import { sphereGlb } from '../support/models';
import { noticesIn, openInto, openStore } from '../support/store';
import { terrainOf } from '../support/terrain';
import { rounded } from '../support/unit-files';

const grid = (count, kinds) =>
  Array.from({ length: count }, (_, index) => ({
    kind: kinds[index % kinds.length],
    x: 3 * (index % 300),
    z: 3 * Math.floor(index / 300),
    headingDegrees: 0,
    scale: 1,
  }));

function drawing(store = openStore(), quality = 'high') {
  const scene = new Scene();
  const daylight = { sunDirection: new Vector3(0, 1, 0) };
  const stage = { scene, camera: new PerspectiveCamera(), size: new Vector2(1280, 720), daylight, terrainUniforms: {} };
  const { view, whenLoaded } = createPropsView(store, stage);
  /** The meshes that the renderer would draw. Each is one draw call. */
  async function show(props) {
    if (props) editPart(store, 'Place', 'placement', (placement) => ({ ...placement, props }));
    await whenLoaded();
    // The renderer clears these as it uploads.
    for (const mesh of scene.children) mesh.instanceMatrix.clearUpdateRanges();
    view({ ...store.getState(), quality, preset: PRESETS[quality] });
    return scene.children.filter(({ visible }) => visible);
  }
  return { scene, show };
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const trianglesOf = ({ geometry, count }) => (count * geometry.drawRange.count) / 3;

async function storeWithBall(segments) {
  const store = openStore();
  await openInto(store, await sphereGlb({ segments }));
  return store;
}

describe('props', () => {
  it('of seven kinds take seven draw calls, for 10 copies as for 10,000', async () => {
    const { show } = drawing(await storeWithBall(4));
    const kinds = [...KIT_KINDS, 'model-1'];
    for (const count of [10, 10_000]) {
      const meshes = await show(grid(count, kinds));
      expect([meshes.length, sum(meshes.map((mesh) => mesh.count))]).toEqual([7, count]);
      expect(meshes.every((mesh) => mesh.castShadow && mesh.receiveShadow && mesh.material.fog)).toBe(true);
    }
  });

  it('upload one matrix when one of 10,000 moves', async () => {
    const { show } = drawing();
    const props = grid(10_000, ['fence', 'wall']);
    await show(props);
    const [fences, walls] = await show(props.with(777, { ...props[777], x: -5 }));
    expect([fences.instanceMatrix.updateRanges, walls.instanceMatrix.updateRanges]).toEqual([
      [],
      [{ start: 16 * 388, count: 16 }],
    ]);
    expect(walls.instanceMatrix.array[16 * 388 + 12]).toBe(-5);
  });

  it('are not drawn while they are hidden', async () => {
    const { show } = drawing();
    const props = grid(2, ['fence', 'well']);
    expect(await show(props)).toHaveLength(2);
    expect(await show(props.with(1, { ...props[1], isHidden: true }))).toHaveLength(1);
    expect(await show(props)).toHaveLength(2);
  });

  it("are drawn where their pose is, at their model's scale", async () => {
    const store = await storeWithBall(4);
    const { show } = drawing(store);
    const prop = { kind: 'model-1', x: 3, z: 4, headingDegrees: 30, scale: 2, fixedMeters: 9, liftMeters: 1 };
    await show([prop]);
    setParam(store, 'model.scale', 0.5);
    const [mesh] = await show();
    const { x, y, z } = pointInWorld(poseOf(store.getState().level.terrain, prop), 0.5, 1, 1.5);
    expect(rounded(new Vector3(1, 2, 3).applyMatrix4(new Matrix4().fromArray(mesh.instanceMatrix.array)))).toEqual(
      rounded([x, y, z]),
    );
  });

  it('of a heavy model keep to the budget, whole near the camera and coarse further off', async () => {
    const store = await storeWithBall(100);
    const { show } = drawing(store, 'low');
    for (const [id, meters] of [
      ['camera.x', 0],
      ['camera.z', 0],
    ])
      setParam(store, id, meters);
    const [whole, coarse] = await show(grid(1000, ['model-1']));
    expect(whole.count + coarse.count).toBe(1000);
    expect(trianglesOf(whole)).toBeLessThanOrEqual(DETAIL_BUDGETS.low.whole + 39_600);
    expect(whole.instanceMatrix.array[12]).toBe(0);
    setParam(store, 'camera.x', 897);
    await show();
    expect(whole.instanceMatrix.array[12]).toBeGreaterThan(850);

    await show(grid(100_000, ['model-1']));
    expect(trianglesOf(coarse)).toBeLessThanOrEqual(DETAIL_BUDGETS.low.coarse);
    expect(noticesIn(store).at(-1)).toContain('the farthest are left out');
  });

  it("free a model's meshes once the level no longer has it", async () => {
    const store = await storeWithBall(4);
    const { scene, show } = drawing(store);
    expect(await show(grid(1, ['model-1']))).toHaveLength(1);
    editPart(store, 'Remove', 'placement', (placement) => ({ ...placement, models: [], props: [] }));
    await show();
    expect(scene.children).toEqual([]);
  });
});

it('a tilted prop lies along a slope, and keeps its heading', () => {
  const terrain = terrainOf(9, 9, (column) => column);
  const rise = 1 / terrain.cellMeters;
  const { xAxis, yAxis, zAxis } = poseOf(terrain, {
    kind: 'fence',
    x: 0,
    z: 0,
    headingDegrees: 90,
    scale: 1,
    isTilted: true,
  });
  const directions = [xAxis, yAxis, zAxis].map(({ x, y, z }) => rounded([x, y, z]));
  const unit = (...values) => rounded(new Vector3(...values).normalize());
  expect(directions).toEqual([unit(0, 0, -1), unit(-rise, 1, 0), unit(1, rise, 0)]);
});
