import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { flyHeightAt, flyNodes, nodeGridOf } from '../../src/flight/core';
import { groundAt, placeOfVertex, wholeRect } from '../../src/terrain/core';
import { readW3e } from '../../src/terrain/core/formats/w3e';
import { lacksSamples, sample } from '../support/files';
import { airspaceOver, anyRows, heightAt, terrainFromRows, terrainOf } from '../support/terrain';

const ENGINE = { model: 'engine' };
const nodesOf = (airspace) => flyNodes(airspace, wholeRect(nodeGridOf(airspace.terrain)));

/** The five steps of the published procedure, word for word and slowly. */
function slowFlyHeight({ terrain, props, rules: { maximizeRadius: radius, smoothLevels, treeUnits } }, column, row) {
  const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);
  const trees = props.map((prop) => ({
    x: Math.round(2 * prop.x + 2 * (terrain.columns - 1)),
    y: Math.round(2 * (terrain.rows - 1) - 2 * prop.z),
    top: groundAt(terrain, prop) + treeUnits / 64,
  }));
  const cell = (x, y) =>
    Math.max(
      heightAt(terrain, Math.floor((x + 2) / 4), Math.floor((y + 2) / 4)),
      ...trees.filter((tree) => Math.abs(x + 0.5 - tree.x) < 2 && Math.abs(y + 0.5 - tree.y) < 2).map(({ top }) => top),
    );
  const highest = (x, y) =>
    Math.max(
      ...range(y - radius, y + radius).map((v) => Math.max(...range(x - radius, x + radius).map((u) => cell(u, v)))),
    );
  const halved = (level, x, y) =>
    level === 0
      ? highest(x, y)
      : [0, 1, 2, 3].reduce((sum, corner) => sum + halved(level - 1, 2 * x + (corner & 1), 2 * y + (corner >> 1)), 0) /
        4;
  const [x, y] = [
    [column, terrain.columns],
    [row, terrain.rows],
  ].map(([vertex, count]) =>
    Math.min(Math.max((4 * vertex) / 2 ** smoothLevels - 0.5, 0), Math.ceil((4 * (count - 1)) / 2 ** smoothLevels) - 1),
  );
  return [0, 1, 2, 3].reduce((sum, corner) => {
    const weight = (corner & 1 ? x % 1 : 1 - (x % 1)) * (corner >> 1 ? y % 1 : 1 - (y % 1));
    return weight === 0
      ? sum
      : sum + weight * halved(smoothLevels, Math.floor(x) + (corner & 1), Math.floor(y) + (corner >> 1));
  }, 0);
}

describe('the engine model', () => {
  it.each([
    [
      { '0,0': 256 },
      [
        [0, 0],
        [2, 0],
        [2, 2],
        [4, 0],
        [1, 0],
        [3, 0],
      ],
      [256, 128, 64, 0, 192, 64],
    ],
    [
      { '1,1': 256 },
      [
        [0, 0],
        [2, 0],
        [0, 2],
        [2, 2],
      ],
      [256, 256, 256, 256],
    ],
    [{ '-2,0': 256, '2,0': 256 }, [[0, 0]], [256]],
    [{ '-2,0': 256, '0,-2': 256 }, [[0, 0]], [192]],
    [{ '-2,0': 200, '0,-2': 100 }, [[0, 0]], [125]],
    [{ '-2,0': 128, '2,0': 256, '0,-2': 256 }, [[0, 0]], [224]],
  ])('gives the published heights for %o', (peaks, places, expected) => {
    const terrain = terrainOf(15, 15, (column, row) => peaks[`${column - 7},${row - 7}`] ?? 0);
    expect(
      places.map(([east, north]) =>
        flyHeightAt(airspaceOver(terrain, ENGINE), placeOfVertex(terrain, 7 + east, 7 + north)),
      ),
    ).toEqual(expected);
  });

  it('equals the procedure done slowly, at any radius and smoothing, with and without trees', () => {
    const anyRules = fc.oneof(fc.constant({}), fc.record({ maximizeRadius: fc.nat(7), smoothLevels: fc.nat(4) }));
    const anyPlace = fc.record({
      x: fc.integer({ min: -40, max: 40 }).map((value) => value / 7),
      z: fc.integer({ min: -40, max: 40 }).map((value) => value / 7),
    });
    fc.assert(
      fc.property(
        anyRows(9),
        anyRules,
        fc.array(anyPlace, { maxLength: 2 }),
        fc.nat(8),
        fc.nat(8),
        (rows, rules, trees, column, row) => {
          const airspace = airspaceOver(terrainFromRows(rows), { ...ENGINE, ...rules, treeUnits: 40_000 }, trees);
          expect(flyHeightAt(airspace, placeOfVertex(airspace.terrain, column, row))).toBeCloseTo(
            slowFlyHeight(airspace, column, row),
            3,
          );
          expect(nodesOf(airspace)[0]).toBeCloseTo(slowFlyHeight(airspace, 1, 1), 3);
        },
      ),
    );
  });

  it('lifts flyers over a tree by its fly-over height, which the article does not', () => {
    const terrain = terrainOf(15, 15, () => 3);
    const over = (rules, tree) =>
      64 * (flyHeightAt(airspaceOver(terrain, rules, [{ x: 0, z: 0, ...tree }]), { x: 0, z: 0 }) - 3);
    expect([over({}), over(ENGINE), over({ ...ENGINE, treeUnits: 32 }), over(ENGINE, { flyOverUnits: 256 })]).toEqual([
      0, 100, 32, 256,
    ]);
  });

  it.skipIf(lacksSamples)(
    'mirrors exactly on a mirrored Icecrown, and the article is never above it (needs SANDTABLE_SAMPLES)',
    () => {
      const { terrain } = readW3e(sample('warcraft/v11-icecrown-128x128.w3e'));
      const [plain, mirrored] = [(column) => column, (column) => 128 - column].map((from) =>
        terrainOf(129, 129, (column, row) => heightAt(terrain, from(column), row)),
      );
      const nodes = nodesOf(airspaceOver(plain, ENGINE));
      const image = nodesOf(airspaceOver(mirrored, ENGINE));
      const article = nodesOf(airspaceOver(plain));
      expect(image.map((_, index) => image[index ^ 63])).toEqual(nodes);
      expect([
        article.some((meters, index) => meters > nodes[index]),
        article.some((meters, index) => meters < nodes[index]),
      ]).toEqual([false, true]);
    },
  );
});
