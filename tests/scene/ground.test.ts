import fc from 'fast-check';
import { Matrix3, Triangle, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { fractalNoise, valueNoise } from '../../src/common/random';
import { loadTerrainScene, placeOfVertex, withSea } from '../../src/terrain/core';
import { laid } from '../support/paths';
import { anyRows, heightAt, terrainFromRows, terrainOf } from '../support/terrain';
import { levelWith, pixelReader, sceneOf, trianglesUnder } from './support';

const hills = (column, row) => 40 * fractalNoise(column / 40, row / 40, 1, 5);

/** Calls `visit` with the mesh's height over each vertex of the level, once for each triangle that covers it. */
function eachCoveredVertex(terrain, triangles, visit) {
  const { columns, rows, cellMeters } = terrain;
  const weights = new Vector3();
  for (const corners of triangles) {
    const flat = corners.map(([x, , z]) =>
      new Vector3(x / cellMeters + (columns - 1) / 2, (rows - 1) / 2 - z / cellMeters, 0).round(),
    );
    const triangle = new Triangle(...flat);
    const low = flat.reduce((least, corner) => least.clone().min(corner));
    const high = flat.reduce((most, corner) => most.clone().max(corner));
    for (let row = low.y; row <= high.y; row++) {
      for (let column = low.x; column <= high.x; column++) {
        triangle.getBarycoord(new Vector3(column, row, 0), weights);
        if (Math.min(weights.x, weights.y, weights.z) > -1e-9)
          visit(column, row, weights.dot(new Vector3(...corners.map(([, y]) => y))));
      }
    }
  }
}

function worstErrorOf(terrain, triangles) {
  const covered = new Set();
  let worst = 0;
  eachCoveredVertex(terrain, triangles, (column, row, meters) => {
    covered.add(row * terrain.columns + column);
    worst = Math.max(worst, Math.abs(meters - heightAt(terrain, column, row)));
  });
  expect(covered.size).toBe(terrain.columns * terrain.rows);
  return worst;
}

/** Every triangle faces up, and an edge that only one triangle has lies on the level's rim. */
function expectOneSheet(terrain, triangles) {
  const rim = placeOfVertex(terrain, terrain.columns - 1, 0);
  const edges = triangles.flatMap((corners) => corners.map((corner, at) => [corner, corners[(at + 1) % 3]]));
  const known = new Set(edges.map(String));
  const isOnRim = ([from, to]) =>
    (from[0] === to[0] && Math.abs(from[0]) === rim.x) || (from[2] === to[2] && Math.abs(from[2]) === rim.z);
  expect(known.size).toBe(edges.length);
  expect(edges.filter((edge) => !known.has(String(edge.toReversed())) && !isOnRim(edge))).toEqual([]);
  const facesUp = ([a, b, c]) => (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]) > 0;
  expect(triangles.filter((corners) => !facesUp(corners))).toEqual([]);
}

const groundOf = async (terrain, options) =>
  trianglesUnder((await sceneOf(levelWith(terrain), options)).node('Ground'));

describe("a scene's ground", () => {
  it.each([
    [0.1, 0.5],
    [1, 0.1],
  ])('is one sheet over its chunks, within %f m, with under %f of the triangles', async (errorMeters, share) => {
    const spikeAndCliff = (column, row) => (column === 70 && row === 33 ? 1.5 : 0) + (column + row > 200 ? 30 : 0);
    const terrain = terrainOf(150, 131, (column, row) => hills(column, row) + spikeAndCliff(column, row));
    const { node } = await sceneOf(levelWith(terrain), { errorMeters });
    const triangles = trianglesUnder(node('Ground'));
    expect(node('Ground').listChildren()).toHaveLength(4);
    expectOneSheet(terrain, triangles);
    expect(worstErrorOf(terrain, triangles)).toBeLessThanOrEqual(errorMeters + 1e-6);
    expect(triangles.length).toBeLessThan(share * 2 * 149 * 130);
  });

  it('keeps to any error on any heights', () =>
    fc.assert(
      fc.asyncProperty(anyRows(12), fc.constantFrom(0.001, 50, 300), async (rows, errorMeters) => {
        const terrain = terrainFromRows(rows);
        const triangles = await groundOf(terrain, { errorMeters, texturePixels: 8 });
        expectOneSheet(terrain, triangles);
        expect(worstErrorOf(terrain, triangles)).toBeLessThanOrEqual(errorMeters + 1e-6);
      }),
      { numRuns: 40 },
    ));

  it('takes a larger error where it would pass the limit on triangles, and says so', async () => {
    const terrain = terrainOf(65, 65, (column, row) => valueNoise(column, row, 1));
    const options = { errorMeters: 0.01, texturePixels: 8, maxTriangles: 2000, onProgress: () => undefined };
    const { nodes, warnings } = await (await loadTerrainScene())(terrain, options);
    expect(nodes[0].children[0].mesh.primitives[0].indices.length / 3).toBeLessThanOrEqual(2000);
    expect(nodes[0].extras.errorMeters).toBeGreaterThan(0.01);
    expect(warnings[0]).toContain(
      `2,000 triangles, so 1 of its 1 chunks are only within ${nodes[0].extras.errorMeters} m`,
    );
  });

  it('has a normal map that brings back the ripples which the mesh left out', async () => {
    // The ripples are 0.2 m high, on ground that rises to the east and the north.
    const heightOf = (x, z) => 0.3 * x - 0.2 * z + 0.2 * Math.sin(x / 2) + 0.2 * Math.sin(z / 3);
    const gentle = terrainOf(65, 65, (column, row) => heightOf((column - 32) / 2, (32 - row) / 2), 0.5);
    const terrain = { ...gentle, shading: { climate: 'meadow', valleyMeters: 500, summitMeters: 1000 } };
    const { node } = await sceneOf(levelWith(terrain), { errorMeters: 2, texturePixels: 256 });
    const [primitive] = node('Ground 1-1').getMesh().listPrimitives();
    const normalAt = pixelReader(primitive.getMaterial().getNormalTexture());
    const indices = primitive.getIndices().getArray();
    const misses = { mesh: 0, mapped: 0 };
    for (let first = 0; first < indices.length; first += 3) {
      const middle = (name) =>
        [0, 1, 2]
          .map((corner) =>
            new Vector3().fromArray([...primitive.getAttribute(name).getElement(indices[first + corner], []), 0]),
          )
          .reduce((sum, value) => sum.add(value))
          .divideScalar(3);
      const { x, z } = middle('POSITION');
      const truth = new Vector3(-0.3 - 0.1 * Math.cos(x / 2), 1, 0.2 - (0.2 / 3) * Math.cos(z / 3));
      const normal = middle('NORMAL').normalize();
      const tangent = middle('TANGENT').normalize();
      const frame = new Matrix3().fromArray([...tangent, ...normal.clone().cross(tangent), ...normal]);
      const mapped = new Vector3(...normalAt(...middle('TEXCOORD_0'))).subScalar(127.5).applyMatrix3(frame);
      misses.mesh = Math.max(misses.mesh, normal.angleTo(truth));
      misses.mapped = Math.max(misses.mapped, mapped.angleTo(truth));
    }
    expect(misses.mesh).toBeGreaterThan(0.1);
    expect(misses.mapped).toBeLessThan(0.03);
  });

  it('never buries a road, however large the error', async () => {
    const terrain = laid(terrainOf(97, 65, hills), 'road', [[-80, -40], [0, 10], [70, -20]]); // prettier-ignore
    const { node } = await sceneOf(levelWith(terrain), { errorMeters: 20 });
    const [road] = node('Roads').listChildren();
    const exact = new Set();
    eachCoveredVertex(terrain, trianglesUnder(node('Ground')), (column, row, meters) => {
      if (Math.abs(meters - heightAt(terrain, column, row)) < 1e-5) exact.add(`${column} ${row}`);
    });
    const corners = trianglesUnder(road).flat();
    expect(corners.length).toBeGreaterThan(1000);
    expect(corners.filter(([x, , z]) => !exact.has(`${Math.round(x / 2 + 48)} ${Math.round(32 - z / 2)}`))).toEqual([]);
    const { curve, widthsMeters } = road.getExtras();
    expect([curve[0], curve.at(-1)].map(([x, , z]) => [x, z])).toEqual([[-80, -40], [70, -20]]); // prettier-ignore
    expect(new Set(widthsMeters)).toEqual(new Set([8]));
  });

  it('has level water over just the ground that is under the sea, clear in the shallows', async () => {
    // The ground falls 1 m a cell to the east, and is at the sea's level at x = 1.
    const terrain = withSea(
      terrainOf(33, 17, (column) => 20 - column),
      3.5,
    );
    const { node } = await sceneOf(levelWith(terrain));
    const corners = trianglesUnder(node('Water')).flat();
    expect(new Set(corners.map(([, y]) => y))).toEqual(new Set([3.5]));
    expect([Math.min(...corners.map(([x]) => x)), Math.max(...corners.map(([x]) => x))]).toEqual([0, 32]);
    const colourAt = pixelReader(node('Water 1-1').getMesh().listPrimitives()[0].getMaterial().getBaseColorTexture());
    expect(colourAt(0.53, 0.5)[3]).toBeLessThan(200);
    expect(colourAt(1, 0.5)[3]).toBeGreaterThan(250);
  });
});
