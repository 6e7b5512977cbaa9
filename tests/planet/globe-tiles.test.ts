import fc from 'fast-check';
import { DataUtils, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import * as globe from '../../src/planet/core';
import { eyeOf, outOfPicture } from '../../src/planet/view/camera/eye';
import { rayThrough } from '../../src/planet/view/camera/lens';
import { pickSurface } from '../../src/planet/view/pick';
import { viewOf } from '../../src/planet/view/viewpoint';
import { cameraAt, hillyPlanet, LENS, planetOf, quickTile, RADIUS } from './globe-support';

const { buildTile, chooseTiles, createTileCache, directionIn, keyOf, neighbourOf, placeOnTile, TILE_CELLS } = globe;

const addresses = fc
  .record({
    face: fc.nat(5),
    level: fc.nat(24),
    places: fc.array(fc.oneof(fc.constantFrom(0, 1), fc.double({ min: 0, max: 1, noNaN: true })), {
      minLength: 2,
      maxLength: 2,
    }),
  })
  .map(({ face, level, places }) => {
    const [column, row] = places.map((share) => Math.round(share * (2 ** level - 1)));
    return { face, level, column, row };
  });

/** Where a tile's side is, so many cells along it. */
const onSide = (side, cells) => [[0, cells], [TILE_CELLS, cells], [cells, 0], [cells, TILE_CELLS]][side]; // prettier-ignore
const nameAt = (address, [column, row]) => directionIn(address, column / TILE_CELLS, row / TILE_CELLS).join();
const pointOf = ({ originMeters, vertices }, [column, row]) =>
  new Vector3().fromArray(vertices, 4 * (row * (TILE_CELLS + 1) + column)).add(new Vector3(...originMeters));

describe('the cube-sphere', () => {
  it('gives neighbours the same edge to the last bit, across faces too', () => {
    const edge = (address, side) =>
      Array.from({ length: TILE_CELLS + 1 }, (_, cells) => nameAt(address, onSide(side, cells)))
        .sort()
        .join();
    fc.assert(
      fc.property(addresses, fc.nat(3), (address, side) => {
        const neighbour = neighbourOf(address, side);
        expect(keyOf(neighbour)).not.toBe(keyOf(address));
        expect([0, 1, 2, 3].map((its) => edge(neighbour, its))).toContain(edge(address, side));
      }),
      { numRuns: 500 },
    );
  });

  it('finds the tile of a direction, and turns every face outward', () => {
    fc.assert(
      fc.property(addresses, (address) => {
        const { across, up, ...found } = placeOnTile(directionIn(address, 0.25, 0.625), address.level);
        expect(found).toEqual(address);
        expect([across, up]).toEqual([expect.closeTo(0.25, 6), expect.closeTo(0.625, 6)]);
        const [corner, right, above] = [[0, 0], [1, 0], [0, 1]].map((at) => new Vector3(...directionIn(address, ...at))); // prettier-ignore
        expect(right.sub(corner).cross(above.sub(corner)).dot(corner)).toBeGreaterThan(0);
      }),
    );
  });
});

describe('a tile', () => {
  it('writes half floats as three reads them', () => {
    for (const value of [0, 1, -2, 0.333, 9000, -11_000, 0.01])
      expect(Math.abs(DataUtils.fromHalfFloat(globe.createHalfFloatEncoder()(value)) - value)).toBeLessThanOrEqual(
        Math.abs(value) / 2048,
      );
    expect(DataUtils.fromHalfFloat(globe.createHalfFloatEncoder()(-1e9))).toBe(-65_504);
  });

  it.each([
    ['the north pole', [0, 0, 1]],
    ['the date line', [-1, 0, 0.3]],
    ['a corner of the cube', [1, 1, 1]],
  ])('has the heights and gradients of a known ground at %s', (_, direction) => {
    // The height is x / 1000, so the gradient is the level part of (1 / 1000, 0, 0).
    const nodes = {
      at: { type: 'surfacePos' },
      x: { type: 'vectorElement', vector: 'at', element: 0 },
      height: { type: 'multiply', a: 'x', b: 0.001 },
    };
    const address = placeOnTile(direction, 18);
    const tile = buildTile(planetOf(nodes, { ocean: { isPresent: false } }), address, TILE_CELLS);
    for (const corner of [
      [0, 0],
      [16, 0],
      [6, 10],
      [16, 16],
    ]) {
      // prettier-ignore
      const up = new Vector3(...directionIn(address, corner[0] / 16, corner[1] / 16));
      expect(pointOf(tile, corner).distanceTo(up.clone().multiplyScalar(RADIUS * (1 + up.x / 1000)))).toBeLessThan(
        1e-5,
      );
      const at = 4 * (corner[1] * 17 + corner[0]);
      const gradient = new Vector3(...Array.from(tile.relief.subarray(at, at + 3), DataUtils.fromHalfFloat));
      // Half floats round anything under 0.00006 up to that.
      expect(gradient.distanceTo(new Vector3(0.001, 0, 0).projectOnPlane(up))).toBeLessThan(0.00011);
    }
  });
});

/** Pairs up the stretches of the tiles' edges. One that has no twin must face ground that is not drawn. */
function expectNoCracks(drawn) {
  const keys = new Set(drawn.map(({ tile }) => keyOf(tile.address)));
  const isDrawn = (direction) =>
    Array.from({ length: 25 }, (_, up) => keyOf(placeOnTile(direction, 24), up)).some((key) => keys.has(key));
  const lone = new Map();
  const gaps = [0];
  for (const { tile, strides } of drawn) {
    strides.forEach((stride, side) => {
      expect(stride).toBeLessThanOrEqual(TILE_CELLS);
      for (let cells = 0; cells < TILE_CELLS; cells += stride) {
        const ends = [onSide(side, cells), onSide(side, cells + stride)];
        const name = ends
          .map((end) => nameAt(tile.address, end))
          .sort()
          .join();
        const [from, to] = ends.map((end) => pointOf(tile, end));
        const twin = lone.get(name);
        const middle = from.clone().lerp(to, 0.5);
        if (lone.delete(name)) gaps.push(twin.middle.distanceTo(middle) / from.distanceTo(to));
        else lone.set(name, { middle, tile, side, cells: cells + stride / 2 });
      }
    });
  }
  // As a share of a cell: what 32-bit floats leave.
  expect(Math.max(...gaps)).toBeLessThan(1e-5);
  const open = [...lone.values()].filter(({ tile, side, cells }) => {
    const [column, row] = onSide(side, cells + 0.001).map(
      (at, axis) => (at + 0.01 * globe.SIDES[side][axis]) / TILE_CELLS,
    );
    return isDrawn(directionIn(tile.address, column, row));
  });
  expect(open).toHaveLength(0);
  return isDrawn;
}

describe('the quadtree', () => {
  const planet = hillyPlanet();

  it.each([
    ['from orbit', cameraAt(20, 0, 11_400_000)],
    ['over the north pole', cameraAt(90, 0, 2, 0, -10)],
    ['over the south pole', cameraAt(-89.99, 77, 3000, 180, -35)],
    ['on the date line', cameraAt(10, 180, 2, 90, -5)],
    ['at a corner of the cube', cameraAt(35.2644, 45, 40, 200, -50)],
  ])('has no crack or hole %s, at any stage of building', (_, camera) => {
    const cache = createTileCache();
    const budget = { tilePixels: 150, splits: 120 };
    const view = viewOf({ planet, selection: { drawn: [] } }, { camera, showsClouds: true }, LENS);
    let selection = chooseTiles(view, budget, cache.get);
    for (let round = 0; selection.requests.some(({ texels }) => texels === globe.ROUGH_TEXELS); round++) {
      // Workers answer in any order, so some of the requests are passed over each time.
      for (const { addresses, texels } of selection.requests.filter(
        (_, index) => (index < 12 || index % 5 === 0) && (index + round) % 3 > 0,
      ))
        for (const address of addresses) cache.add(quickTile(planet, address, texels));
      selection = chooseTiles(view, budget, cache.get, new Set(selection.drawn.map(({ tile }) => tile)));
      if (round % 3 === 0) expectNoCracks(selection.drawn);
    }
    const isDrawn = expectNoCracks(selection.drawn);
    expect(selection.used.length).toBeLessThanOrEqual(6 + 4 * budget.splits);

    const eye = eyeOf(camera, planet);
    const rays = Array.from({ length: 17 * 10 }, (_, at) => rayThrough(LENS, 80 * (at % 17), 80 * Math.floor(at / 17)));
    const seen = rays.flatMap((ray) => pickSurface(cache.get, RADIUS, eye.position, outOfPicture(eye, ray)) ?? []);
    expect(seen.length).toBeGreaterThan(20);
    expect(seen.filter((point) => !isDrawn(point.toArray()))).toEqual([]);
    // Standing on the ground, cells are under a metre.
    if (camera.heightMeters === 2) expect(Math.max(...selection.drawn.map(({ tile }) => tile.address.level))).toBe(20);
  });
});
