import { describe, expect, it } from 'vitest';
import { FINENESS } from '../../src/terrain/view/surroundings';
import { landGeometryOf, seaGeometryOf } from '../../src/terrain/view/surroundings/geometry';
import { edgeHeightsOf, planLand, raiseLand } from '../../src/terrain/view/surroundings/land';
import { terrainOf } from '../support/terrain';

function around(terrain, fineness = FINENESS.low) {
  const plan = planLand(terrain, fineness);
  const land = raiseLand(terrain, plan, edgeHeightsOf(terrain, plan));
  const points = plan.vertices.map((vertex, index) => ({ ...vertex, y: land.positions[3 * index + 1] }));
  return { plan, land, points: points.slice(plan.edgeCount) };
}

describe('the land around a level', () => {
  it.each([
    [2, 2],
    [33, 33],
    [129, 9],
  ])('of %i × %i covers all the ground out to its last ring, once and face up', (columns, rows) => {
    const terrain = terrainOf(columns, rows, () => 0);
    const { vertices, indices } = around(terrain).plan;
    const areas = Array.from({ length: indices.length / 3 }, (_, triangle) => {
      const [a, b, c] = [0, 1, 2].map((corner) => vertices[indices[3 * triangle + corner]]);
      return ((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z)) / 2;
    });
    const width = (columns - 1) * terrain.cellMeters;
    const depth = (rows - 1) * terrain.cellMeters;
    const margin = 2 * vertices.at(-1).beyondMeters;
    expect(margin).toBeGreaterThan(4000);
    expect(Math.min(...areas)).toBeGreaterThanOrEqual(0);
    expect(areas.reduce((sum, area) => sum + area)).toBeCloseTo((width + margin) * (depth + margin) - width * depth, 0);
  });

  it('starts at the heights of the edge, and stays high beyond a high one', () => {
    const terrain = terrainOf(33, 33, (column) => 10 * column);
    const { points } = around(terrain);
    for (const { x, y } of points.filter(({ beyondMeters }) => beyondMeters === 0))
      expect(y).toBeCloseTo(10 * (x / terrain.cellMeters + 16), 3);
    const meanOf = (some) => some.reduce((sum, { y }) => sum + y, 0) / some.length;
    expect(meanOf(points.filter(({ x }) => x > 500)) - meanOf(points.filter(({ x }) => x < -500))).toBeGreaterThan(100);
  });

  it('is open sea around an island, with no bed drawn under deep water', () => {
    const island = { ...terrainOf(33, 33, (column, row) => (column === 16 && row === 16 ? 50 : -20)), seaMeters: 0 };
    const { plan, land, points } = around(island);
    expect(points.every(({ y }) => y <= -20)).toBe(true);
    expect(landGeometryOf(plan, land, 0).index.count).toBe(0);
    expect(seaGeometryOf(plan, land, 0).index.count).toBe(plan.indices.length - 6 * plan.edgeCount);
  });

  it('has under 6,000 triangles on Low', () => {
    expect(around(terrainOf(513, 513, () => 0)).plan.indices.length / 3).toBeLessThan(6000);
  });
});
