import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isInSight, pickGround } from '../../src/terrain/core';
import { terrainOf } from '../support/terrain';

const unit = (x, y, z) => ({ x: x / Math.hypot(x, y, z), y: y / Math.hypot(x, y, z), z: z / Math.hypot(x, y, z) });

describe('picking', () => {
  it('finds the point of a sloping plane that a ray was aimed at, from anywhere above', () => {
    const plane = terrainOf(301, 141, (column, row) => 1700 + column / 4 + row / 8);
    const offset = (reach) => fc.integer({ min: -reach, max: reach });
    fc.assert(
      fc.property(offset(290), offset(130), offset(600), offset(600), (x, z, east, south) => {
        const y = 1700 + (x / 2 + 150) / 4 + (70 - z / 2) / 8;
        const hit = pickGround(plane, { x: x + east, y: y + 200, z: z + south }, unit(-east, -200, -south));
        expect(Math.hypot(hit.x - x, hit.y - y, hit.z - z)).toBeLessThan(1e-4);
      }),
    );
  });

  it('works straight down, on flat ground too', () => {
    expect(
      pickGround(
        terrainOf(9, 9, () => 3),
        { x: 1, y: 50, z: 2 },
        unit(0, -1, 0),
      ),
    ).toEqual({ x: 1, y: expect.closeTo(3, 5), z: 2 });
  });

  it('stops at the nearer of two walls', () => {
    const walls = terrainOf(41, 5, (column) => (column === 10 || column === 30 ? 10 : 0));
    expect(pickGround(walls, { x: -100, y: 5, z: 0 }, unit(1, 0, 0)).x).toBeCloseTo(-21, 5);
    expect([-30, 0].map((x) => isInSight(walls, { x: -100, y: 5, z: 0 }, { x, y: 5, z: 0 }))).toEqual([true, false]);
  });

  it('misses the sky and what lies beside the level', () => {
    const flat = terrainOf(9, 9);
    expect(pickGround(flat, { x: 0, y: 1, z: 0 }, unit(1, 1, 0))).toBeUndefined();
    expect(pickGround(flat, { x: 9, y: 5, z: 0 }, unit(0, -1, 0))).toBeUndefined();
  });
});
