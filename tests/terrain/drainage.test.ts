import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { distanceBetween } from '../../src/common/maths';
import { fractalNoise } from '../../src/common/random';
import {
  centreLineOf,
  changeLakes,
  drainageFrom,
  groundAt,
  nearestSampleOf,
  nearestVertex,
  pathThrough,
  placeOfVertex,
  riverAlong,
  riverGroundOf,
  waterAt,
  waterGroundOf,
  withLakeTiles,
  withPaths,
} from '../../src/terrain/core';
import { heightAt, terrainOf } from '../support/terrain';
import { bowl, clickOn, isOnEdge, neighboursOf, relaxed, roughGround } from '../support/water';

const OPTIONS = { widthMeters: 10, shoulderMeters: 6, depthMeters: 2 };

const drainageOf = (terrain, spring) => drainageFrom(riverGroundOf(terrain), spring);
const riverFrom = (terrain, spring) => riverAlong(terrain, drainageOf(terrain, spring), OPTIONS);
const vertexAt = (terrain, place) => Object.values(nearestVertex(terrain, place));

/** A valley that falls to the east along z = 0. */
const valley = () => terrainOf(129, 65, (column, row) => 40 - column / 4 + Math.abs(row - 32) / 2);

describe('the drainage', () => {
  it.each([0, 10, 22.5, 37, 45, 200, 301])('runs straight down a cone at %s°', (degrees) => {
    const cone = terrainOf(201, 201, (column, row) => 200 - Math.hypot(column - 100, row - 100));
    const spring = { x: 60 * Math.cos((degrees * Math.PI) / 180), z: 60 * Math.sin((degrees * Math.PI) / 180) };
    const { places, mouthMeters } = drainageOf(cone, spring);
    const [first] = places;
    const offRadius = ({ x, z }) => Math.abs(x * first.z - z * first.x) / Math.hypot(first.x, first.z);
    // Within a cell and a half, where the steepest of eight steps can stray by a fifth of the way.
    expect(Math.max(...places.map(offRadius))).toBeLessThan(3);
    expect([isOnEdge(cone, vertexAt(cone, places.at(-1))), mouthMeters]).toEqual([true, null]);
  });

  it('leaves a bowl by its notch', () => {
    const { places } = drainageOf(bowl(-7.5), { x: -30, z: 10 });
    const onRim = places.filter(({ x, z }) => Math.abs(Math.hypot(x, z) - 42) < 3);
    expect(onRim).toEqual([40, 42, 44].map((x) => ({ x, z: 0 })));
  });

  it('ends at the sea', () => {
    const { places, mouthMeters } = drainageOf({ ...valley(), seaMeters: 15 }, { x: -100, z: 20 });
    expect([places.at(-1), mouthMeters]).toEqual([placeOfVertex(valley(), 101, 32), 15]);
  });

  it('is not turned aside by a road', () => {
    const road = pathThrough(valley(), 'road', [{ x: -20, z: -60 }, { x: 20, z: 60 }], OPTIONS); // prettier-ignore
    const dammed = withPaths(valley(), [{ ...road, points: road.points.map((point) => ({ ...point, y: 60 })) }]);
    expect(drainageOf(dammed, { x: -100, z: 20 })).toEqual(drainageOf(valley(), { x: -100, z: 20 }));
  });

  it('never climbs the surface that a slow relaxation leaves on random ground, and reaches the edge', () => {
    const inner = fc.integer({ min: 1, max: 26 });
    let throughPitsCount = 0;
    fc.assert(
      fc.property(fc.nat(1e6), fc.constantFrom(0, 2), inner, inner, (seed, step, column, row) => {
        const ground = roughGround(seed, 28, step);
        const { places } = drainageOf(ground, placeOfVertex(ground, column, row));
        const route = places.map((place) => vertexAt(ground, place));
        const spillAt = relaxed(ground);
        expect([route[0], isOnEdge(ground, route.at(-1))]).toEqual([[column, row], true]);
        for (const [index, vertex] of route.slice(1).entries()) {
          expect(neighboursOf(ground, route[index])).toContainEqual(vertex);
          expect(spillAt(vertex)).toBeLessThanOrEqual(spillAt(route[index]));
        }
        throughPitsCount += Number(route.some((vertex) => spillAt(vertex) > heightAt(ground, ...vertex)));
      }),
    );
    expect(throughPitsCount).toBeGreaterThan(40);
  });
});

describe('a traced river', () => {
  it('has few points, keeps to the drainage, widens and never climbs', () => {
    for (let seed = 1; seed <= 12; seed++) {
      const hills = terrainOf(
        129,
        129,
        (column, row) => 60 - row / 3 + 25 * fractalNoise(column / 20, row / 20, seed, 4),
      );
      const drainage = drainageOf(hills, { x: 0, z: 70 });
      const river = riverAlong(hills, drainage, OPTIONS);
      expect(river.points.length).toBeLessThan(drainage.places.length / 4);
      const strays = drainage.places.map((place) => distanceBetween(nearestSampleOf(river, place), place));
      expect(Math.max(...strays)).toBeLessThan(OPTIONS.widthMeters);
      const line = centreLineOf(river);
      for (const [index, sample] of line.slice(1).entries()) {
        expect(sample.y).toBeLessThanOrEqual(line[index].y);
        expect(sample.widthMeters).toBeGreaterThanOrEqual(line[index].widthMeters);
      }
      expect([line[0].widthMeters, line.at(-1).widthMeters]).toEqual([4, 10]);
    }
  });

  it('meets a lake at its level', () => {
    const lake = withLakeTiles(bowl(), changeLakes(waterGroundOf(bowl()), [clickOn(bowl(), [32, 39], -13)]).tiles);
    const river = riverFrom(lake, { x: -38, z: 0 });
    const mouth = river.points.at(-1);
    const carved = withPaths(lake, [river]);
    expect(waterAt(carved, mouth)).toBeCloseTo(-13, 4);
    for (let x = -34; x < 0; x += 2)
      expect(waterAt(carved, { x, z: 0 })).toBeGreaterThan(groundAt(carved, { x, z: 0 }));
  });

  it('joins the river that it runs into', () => {
    const main = riverFrom(valley(), { x: -110, z: 0 });
    const tributary = riverFrom(withPaths(valley(), [main]), { x: -40, z: 50 });
    expect(tributary.points.at(-1)).toMatchObject({ joinedTo: main.id, z: expect.closeTo(0, 3) });
  });

  it('is refused in water, and where it would have to climb', () => {
    expect(() => riverFrom({ ...valley(), seaMeters: 15 }, { x: 110, z: 0 })).toThrow('too near the water');
    const crater = terrainOf(33, 33, (column, row) => Math.hypot(column - 16, row - 16));
    expect(() => riverFrom(crater, { x: 10, z: 0 })).toThrow('uphill');
  });
});
