import fc from 'fast-check';
import { PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { buildLayer, createTerrain, editLayer, editRect, placeOfVertex, valueAt } from '../../src/terrain/core';
import { createTileCache } from '../../src/terrain/view/low/tile-cache';
import { choosePatches, PATCH_CELLS, type Patch } from '../../src/terrain/view/patches';

const hills = (column: number, row: number): number => 30 * Math.sin(column / 17) * Math.cos(row / 23);
const TERRAIN = createTerrain(buildLayer({ columns: 301, rows: 201 }, hills), 2);

describe('the patches of ground', () => {
  it('cover each vertex in view, within their budget', () => {
    const meters = fc.integer({ min: -300, max: 300 });
    const point = fc.tuple(meters, fc.integer({ min: -30, max: 150 }), meters);
    fc.assert(
      fc.property(point, point, (eye, target) => {
        const camera = new PerspectiveCamera(45, 16 / 9, 0.4, 5000);
        camera.position.set(...eye);
        camera.lookAt(...target);
        camera.updateMatrixWorld();
        const patches = choosePatches(TERRAIN, camera, { floorMeters: -50, maxPatches: 40, isGroundAlone: true });
        const isWithin = (offset: number, step: number): boolean => offset >= 0 && offset <= step * PATCH_CELLS;
        const uncovered = [];
        for (let row = 0; row < TERRAIN.rows; row += 5) {
          for (let column = 0; column < TERRAIN.columns; column += 5) {
            const { x, z } = placeOfVertex(TERRAIN, column, row);
            const onScreen = new Vector3(x, valueAt(TERRAIN.heightMeters, column, row), z).project(camera);
            const isCovered = patches.some(
              ({ firstColumn, firstRow, step }) =>
                isWithin(column - firstColumn, step) && isWithin(row - firstRow, step),
            );
            if ([...onScreen].every((value) => Math.abs(value) < 1) && !isCovered) uncovered.push([column, row]);
          }
        }
        expect(uncovered).toEqual([]);
        expect(patches.length).toBeLessThanOrEqual(40);
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

describe("Low's baked tiles", () => {
  const level = { id: 'a', terrain: TERRAIN };
  const rowOfPatches = (count: number, firstRow = 0): Patch[] =>
    Array.from({ length: count }, (_, index) => ({
      firstColumn: index * PATCH_CELLS,
      firstRow,
      step: 1,
      distanceMeters: 0,
      error: 0,
    }));

  it('are baked once, then under an edit at once, and elsewhere two a frame after it', () => {
    const tiles = createTileCache(8);
    const patches = rowOfPatches(5);
    const heightMeters = editLayer(TERRAIN.heightMeters, (draft) =>
      editRect(draft, { firstColumn: 40, firstRow: 8, columns: 1, rows: 1 }, () => 99),
    );
    const edited = { ...level, terrain: { ...TERRAIN, heightMeters } };
    const baked = [level, level, edited, edited, edited, edited].map((each) => tiles.plan(each, [], patches)!.toBake);
    // The look changes within 15 cells of column 40, which touches the patches from column 16 to 64.
    expect(baked).toEqual([[0, 1, 2, 3, 4], [], [1, 2, 3], [0, 4], [], []]);
  });

  it('give up only tiles that are out of view when the atlas is full', () => {
    const tiles = createTileCache(4);
    const [oldest] = rowOfPatches(4);
    const first = tiles.plan(level, [], rowOfPatches(4))!;
    const second = tiles.plan(level, [], [...rowOfPatches(3, 16), oldest!])!;
    expect(second.toBake).toEqual([0, 1, 2]);
    expect(second.slots[3]).toBe(first.slots[0]);
    expect([...second.slots].sort()).toEqual([0, 1, 2, 3]);
  });

  it('are left out while the sun is being dragged, and all baked once it has stopped', () => {
    const tiles = createTileCache(32);
    const counts = [9, 10, 11, 11].map((hour) => tiles.plan(level, [hour], rowOfPatches(18))?.toBake.length);
    expect(counts).toEqual([18, undefined, undefined, 18]);
  });
});
