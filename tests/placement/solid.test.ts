import fc from 'fast-check';
import { Box3, Ray, Triangle, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import {
  floorBetween,
  KIT,
  KIT_KINDS,
  kitGeometryOf,
  metersToSolid,
  nearestWall,
  pointInWorld,
  poseOf,
  shapeOf,
  solidsNear,
  solidsOf,
} from '../../src/placement/core';
import { groundOf } from '../mounts/course';
import { propOf } from '../support/solids';

const HILLS = groundOf((north, east) => 3 * Math.sin(north / 9) * Math.cos(east / 7));
const between = (min, max) =>
  fc.integer({ min: 100 * min, max: 100 * max }).map((hundredths) => hundredths / 100 + 0.0013);
const anyProps = fc.array(
  fc.record({
    kind: fc.constantFrom(...KIT_KINDS),
    x: between(-6, 6),
    z: between(-6, 6),
    headingDegrees: between(-180, 180),
    scale: between(0.5, 2),
    liftMeters: between(-2, 2),
    isTilted: fc.boolean(),
  }),
  { minLength: 2, maxLength: 4 },
);
const anyPoint = fc.record({ x: between(-8, 8), y: between(-2, 6), z: between(-8, 8) });
const levelWith = (props, terrain = HILLS) => ({ terrain, placement: { props, boxes: [], models: [] } });

function everyTriangle({ terrain, placement }) {
  return placement.props.flatMap((prop) => {
    const { positions, indices } = shapeOf(placement, prop.kind);
    const pose = poseOf(terrain, prop);
    const corner = (at) =>
      new Vector3().copy(pointInWorld(pose, ...positions.subarray(3 * indices[at], 3 * indices[at] + 3)));
    return Array.from({ length: indices.length / 3 }, (_, triangle) =>
      [0, 1, 2].map((at) => corner(3 * triangle + at)),
    );
  });
}

function slowMetersToHit(triangles, from, direction) {
  const ray = new Ray(new Vector3().copy(from), direction);
  const hits = triangles.map((corners) => ray.intersectTriangle(...corners, false, new Vector3()));
  return Math.min(...hits.map((hit) => hit?.distanceTo(ray.origin) ?? Infinity));
}

describe('solid props, against a check of every triangle', () => {
  /** Runs a check on random props and points, and expects it to say that enough of them met something. */
  function check(isMet) {
    let metCount = 0;
    fc.assert(
      fc.property(anyProps, fc.array(anyPoint, { minLength: 6, maxLength: 6 }), (props, points) => {
        const level = levelWith(props);
        const triangles = everyTriangle(level);
        for (const [index, point] of points.entries())
          if (isMet(solidsOf(level), triangles, point, points.at(index - 1))) metCount++;
      }),
      { numRuns: 25 },
    );
    expect(metCount).toBeGreaterThan(25);
  }

  it('stop a line where it first meets one', () => {
    check((solids, triangles, from, to) => {
      const way = new Vector3().subVectors(to, from);
      if (way.length() === 0) return false;
      const slow = slowMetersToHit(triangles, from, way.clone().normalize());
      expect(metersToSolid(solids, from, to)).toBeCloseTo(slow <= way.length() ? slow : Infinity, 6);
      return slow <= way.length();
    });
  });

  it('have a floor no lower than the level face underfoot, and no higher than those within a foot', () => {
    check((solids, triangles, { x, y, z }) => {
      const level = triangles.filter(([a, b, c]) => {
        const normal = new Vector3().crossVectors(b.clone().sub(a), c.clone().sub(a)).normalize();
        return Math.abs(normal.y) > Math.cos((40 * Math.PI) / 180);
      });
      const underfoot = y - slowMetersToHit(level, { x, y, z }, new Vector3(0, -1, 0));
      const floor = floorBetween(solidsNear(solids, { x, z }, 1), { x, z }, -Infinity, y);
      expect(floor).toBeGreaterThanOrEqual(underfoot - 1e-6);
      if (floor === -Infinity) return false;
      // Within 15 cm aside, and as much higher.
      const foot = new Vector3(x, floor, z);
      const gaps = level.map((corners) =>
        new Triangle(...corners).closestPointToPoint(foot, new Vector3()).distanceTo(foot),
      );
      expect(Math.min(...gaps)).toBeLessThanOrEqual(0.15 * Math.SQRT2 + 1e-6);
      return true;
    });
  });

  it('have their nearest wall where points along a body’s axis find it', () => {
    check((solids, triangles, { x, y, z }) => {
      const wall = nearestWall(solidsNear(solids, { x, z }, 2), {
        x,
        z,
        radiusMeters: 2,
        bottomMeters: y,
        topMeters: y + 2,
      });
      const around = new Box3(new Vector3(x - 2, y, z - 2), new Vector3(x + 2, y + 2, z + 2));
      // Stretching heights a thousandfold makes the nearest point in space the nearest at the same height.
      const stretched = triangles
        .filter((corners) => new Box3().setFromPoints(corners).intersectsBox(around))
        .map((corners) => new Triangle(...corners.map((corner) => corner.clone().setY(1000 * corner.y))));
      const gapAt = (triangle, up) => {
        const point = new Vector3(x, 1000 * (y + up), z);
        return triangle.closestPointToPoint(point, new Vector3()).distanceTo(point);
      };
      // The gap to one triangle is convex in the height, so a ternary search finds its least.
      const leastGap = (triangle) => {
        let low = 0;
        let high = 2;
        for (let round = 0; round < 40; round++) {
          const third = (high - low) / 3;
          if (gapAt(triangle, low + third) < gapAt(triangle, high - third)) high -= third;
          else low += third;
        }
        return gapAt(triangle, low);
      };
      const slow = Math.min(2, ...stretched.map(leastGap).filter((gap) => !Number.isNaN(gap)));
      expect(Math.abs((wall?.meters ?? 2) - slow)).toBeLessThan(0.005);
      return slow < 2;
    });
  });
});

describe('the search for solids', () => {
  it('has nothing to do among trees, hidden props and passable ones', () => {
    const props = [
      propOf('oak', 0, 0),
      propOf('wall', 0, 0, { isHidden: true }),
      propOf('wall', 0, 0, { isPassable: true }),
    ];
    expect(solidsOf(levelWith(props))).toBeUndefined();
  });

  it('finds just the one at hand among 100,000, and a large one from far off', () => {
    const wells = Array.from({ length: 100_000 }, (_, index) =>
      propOf('well', 10 * (index % 400) - 2000, 10 * Math.floor(index / 400) - 1250),
    );
    const bridge = propOf('bridge', 0, 300, { scale: 20 });
    const solids = solidsOf(levelWith([...wells, bridge]));
    expect(solidsNear(solids, { x: 21, z: 41 }, 1).map(({ prop }) => prop)).toEqual([propOf('well', 20, 40), bridge]);
  });
});

describe('the kit', () => {
  it.each(KIT_KINDS)('has a %s that is light, and founded below its origin', (kind) => {
    const { positions, indices, colours } = kitGeometryOf(kind);
    expect(indices.length / 3).toBeLessThan(1600);
    expect(colours.length).toBe(positions.length);
    expect(positions.every(Number.isFinite)).toBe(true);
    expect(shapeOf({ models: [] }, kind).min.y).toBeLessThanOrEqual(-1.5);
  });

  it.each(['fence', 'wall'])('has a %s that leaves no gap to its next copy', (kind) => {
    const level = levelWith([propOf(kind, 0, 0), propOf(kind, 0, KIT[kind].tileMeters)], groundOf());
    for (let z = 0; z < KIT[kind].tileMeters; z += 0.01)
      expect(metersToSolid(solidsOf(level), { x: -1, y: 0.72, z }, { x: 1, y: 0.72, z })).toBeLessThan(1);
  });
});
