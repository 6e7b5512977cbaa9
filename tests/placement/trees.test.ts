import { PerspectiveCamera, Scene, Vector2, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { PROP_KINDS, shapeOf, STOCK_DETAILS, STOCK_VARIANTS, stockMeshOf, variantOf } from '../../src/placement/core';
import { createStockView, STOCK_QUALITIES } from '../../src/placement/view/stock';
import { StockCopies } from '../../src/placement/view/stock-copies';
import { PRESETS } from '../../src/render/quality';
import { terrainOf } from '../support/terrain';

const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const tree = (x, z, rest = {}) => ({ kind: 'fir', x, z, headingDegrees: 0, scale: 1, ...rest });
const topOf = ({ positions }) => Math.max(...positions.filter((_, at) => at % 3 === 1));

describe.each(PROP_KINDS)('the %s', (kind) => {
  const variantsAt = (detail) => upTo(STOCK_VARIANTS).map((variant) => stockMeshOf(kind, variant, detail));

  it('has variants that differ in shape, but share their indices', () => {
    for (const detail of upTo(STOCK_DETAILS)) {
      const meshes = variantsAt(detail);
      expect(new Set(meshes.map(({ positions }) => positions.join())).size).toBe(STOCK_VARIANTS);
      expect(new Set(meshes.map(({ indices }) => indices.join())).size).toBe(1);
      expect(meshes.every((mesh) => [...mesh.positions, ...mesh.normals].every(Number.isFinite))).toBe(true);
    }
  });

  it('has fewer triangles at each detail, down to 10, and stays about as tall', () => {
    const counts = upTo(STOCK_DETAILS).map((detail) => stockMeshOf(kind, 0, detail).indices.length / 3);
    expect(counts.slice(1).every((count, finer) => count < counts[finer])).toBe(true);
    expect(counts.at(-1)).toBeLessThanOrEqual(10);
    const { max } = shapeOf({ models: [] }, kind);
    for (const top of upTo(STOCK_DETAILS).flatMap(variantsAt).map(topOf)) {
      expect(top / max.y).toBeGreaterThan(0.6);
      expect(top / max.y).toBeLessThan(1.08);
    }
  });
});

it('a tree keeps its variant through the 32-bit floats of a level file, and a wood has all of them', () => {
  const wood = upTo(600).map((index) => ({ scale: (70 + (index % 61)) / 100, headingDegrees: 37.3 * index - 900 }));
  const saved = wood.map(({ scale, headingDegrees }) => ({
    scale: Math.fround(scale),
    headingDegrees: Math.fround(headingDegrees),
  }));
  expect(saved.map(variantOf)).toEqual(wood.map(variantOf));
  expect([...new Set(wood.map(variantOf))].sort()).toEqual(upTo(STOCK_VARIANTS));
});

it('a tree follows the ground under it', () => {
  const copies = new StockCopies();
  const props = [tree(0, 0, { liftMeters: 1 })];
  const high = terrainOf(9, 9, () => 7);
  copies.sync(
    terrainOf(9, 9, () => 2),
    props,
  );
  expect(copies.floats[1]).toBe(3);
  expect([copies.sync(high, props), copies.floats[1], copies.sync(high, props)]).toEqual([true, 8, false]);
});

describe('trees, seen from the origin toward the north,', () => {
  const terrain = terrainOf(9, 9, () => 0);

  /** The meshes that the renderer would draw. Each is one draw call. */
  function drawn(props, { quality = 'high', sunDirection = new Vector3(0, 1, 0) } = {}) {
    const scene = new Scene();
    const camera = new PerspectiveCamera(45, 16 / 9, 0.2, 20_000);
    const show = createStockView({ scene, camera, size: new Vector2(1280, 720), daylight: { sunDirection } }, {});
    show({ level: { terrain }, quality, preset: PRESETS[quality] }, props, false);
    return scene.children.filter(({ visible }) => visible);
  }
  const namesOf = (meshes) => meshes.map(({ name }) => name);
  const wood = (side, meters) =>
    upTo(side * side).map((index) =>
      tree(meters * ((index % side) - side / 2), -20 - meters * Math.floor(index / side), {
        kind: PROP_KINDS[index % 4],
        headingDegrees: 17 * index,
      }),
    );

  it('lose detail with distance', () => {
    const names = [30, 300, 700, 1400, 3000].flatMap((meters) => namesOf(drawn([tree(0, -meters)])));
    expect(names).toEqual(upTo(5).map((detail) => `fir at detail ${detail}`));
  });

  it('are left out when hidden or behind the camera, unless their shadow falls ahead of it', () => {
    expect(drawn([tree(0, 20), tree(0, -20, { isHidden: true })])).toEqual([]);
    expect(drawn([tree(0, 20)], { sunDirection: new Vector3(0, 0.28, 0.96) })).toHaveLength(1);
    expect(drawn([tree(0, 20)], { sunDirection: new Vector3(0, 0.28, -0.96) })).toEqual([]);
  });

  it('take one draw call for each kind and detail at most, even 90,000 of them', () => {
    expect(drawn(wood(300, 10)).length).toBeLessThanOrEqual(4 * 5);
  });

  it("keep near Low's budget in a dense wood, and the nearest still have their boughs", () => {
    const meshes = drawn(wood(40, 6), { quality: 'low' });
    const triangles = meshes.reduce(
      (sum, { geometry }) => sum + (geometry.instanceCount * geometry.index.count) / 3,
      0,
    );
    expect(triangles).toBeLessThan(1.25 * STOCK_QUALITIES.low.maxTriangles);
    expect(namesOf(meshes)).toContain('fir at detail 1');
  });
});
