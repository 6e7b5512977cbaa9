import fc from 'fast-check';
import { PerspectiveCamera } from 'three';
import { describe, expect, it } from 'vitest';
import { buildLayer, DRY_METERS, pathsOf } from '../../src/terrain/core';
import { dominantLevelOf, poolsOf } from '../../src/terrain/view/water/levels-in-view';
import { crossSectionsOf } from '../../src/terrain/view/water/river-geometry';
import { seaOverTile, waterOverTile } from '../../src/terrain/view/water/still-geometry';
import { laid } from '../support/paths';
import { terrainOf } from '../support/terrain';

const overAllTiles = (terrain, over) => terrain.heightMeters.tiles.flatMap((_, index) => over(terrain, index));
const areaOf = (positions) => poolsOf(positions).reduce((sum, { squareMeters }) => sum + squareMeters, 0);

/** Flat ground 10 m down, with water over rectangles of vertices: west, south, east, north and the level. */
function flooded(columns, rows, ...lakes) {
  const levelAt = (column, row) =>
    lakes.find(([west, south, east, north]) => column >= west && column <= east && row >= south && row <= north)?.[4];
  const waterMeters = buildLayer({ columns, rows }, (column, row) => levelAt(column, row) ?? DRY_METERS);
  return { ...terrainOf(columns, rows, () => -10), waterMeters };
}

/** The length of the edges that no other triangle shares. A crack adds to it. */
function outlineMetersOf(positions) {
  const unshared = new Map();
  for (let start = 0; start < positions.length; start += 9) {
    for (const [from, to] of [
      [0, 3],
      [3, 6],
      [6, 0],
    ]) {
      // prettier-ignore
      const [a, b] = [from, to].map((offset) => [positions[start + offset], positions[start + offset + 2]]);
      if (!unshared.delete(`${b} ${a}`)) unshared.set(`${a} ${b}`, Math.hypot(a[0] - b[0], a[1] - b[1]));
    }
  }
  return [...unshared.values()].reduce((sum, meters) => sum + meters, 0);
}

describe('still water', () => {
  it('covers a lake and one cell around it, with no overlap and no crack, across tiles', () => {
    const near = fc.integer({ min: 2, max: 127 });
    const far = fc.integer({ min: 130, max: 397 });
    fc.assert(
      fc.property(near, near, far, far, (west, south, east, north) => {
        const positions = overAllTiles(flooded(400, 400, [west, south, east, north, 0]), waterOverTile);
        const widthMeters = 2 * (east - west + 2);
        const lengthMeters = 2 * (north - south + 2);
        expect(areaOf(positions)).toBeCloseTo(widthMeters * lengthMeters);
        expect(outlineMetersOf(positions)).toBeCloseTo(2 * (widthMeters + lengthMeters));
      }),
      { numRuns: 3, examples: [[100, 100, 390, 390]] },
    );
  });

  it("is on Low only where the ground is under the sea's level", () => {
    // Columns 0 to 9 are under water, which takes three squares of four cells.
    const terrain = { ...terrainOf(129, 129, (column) => column - 9.5), seaMeters: 0 };
    expect(areaOf(overAllTiles(terrain, seaOverTile))).toBe(24 * 256);
  });

  it('mirrors the land at the level that fills most of the view', () => {
    // A pond at 5 m around x = −100, and a lake at 0 m from x = 0 eastward.
    const pools = poolsOf(overAllTiles(flooded(129, 129, [9, 59, 19, 69, 5], [64, 20, 120, 108, 0]), waterOverTile));
    function levelFrom(x, y, targetX, targetY = 0) {
      const camera = new PerspectiveCamera(45, 1);
      camera.position.set(x, y, 0);
      camera.lookAt(targetX, targetY, 0);
      camera.updateMatrixWorld();
      return dominantLevelOf(pools, camera);
    }
    expect([levelFrom(-120, 10, -80), levelFrom(-120, 400, 0), levelFrom(-120, 10, -200)]).toEqual([5, 0, undefined]);
  });
});

describe("a river's surface", () => {
  // The ground falls eastward: by 1 in 2 as far as x = −40, and then by 1 in 20.
  const slope = terrainOf(129, 65, (column) => (column < 44 ? 44 - column : (44 - column) / 10));
  function sectionsOf(terrain, fromX, toX) {
    const places = [0, 0.25, 0.5, 0.75, 1].map((share) => [fromX + share * (toX - fromX), 0]);
    const withRiver = laid(terrain, 'river', places);
    const sections = crossSectionsOf(withRiver, pathsOf(withRiver)[0]);
    return (x) => sections.find((section) => section.x >= x);
  }

  it.each([
    [-120, 120],
    [120, -120],
  ])('flows downhill, and faster where it is steep (from x = %i)', (fromX, toX) => {
    // prettier-ignore
    const at = sectionsOf(slope, fromX, toX);
    const secondsOver20Meters = (x) => at(x + 20).travelSeconds - at(x).travelSeconds;
    expect([at(-90).downstream.x, at(-90).grade, at(60).grade]).toEqual(
      [1, 0.5, 0.05].map((n) => expect.closeTo(n, 1)),
    );
    expect(secondsOver20Meters(-100)).toBeGreaterThan(0);
    expect(secondsOver20Meters(50)).toBeGreaterThan(2 * secondsOver20Meters(-100));
  });

  it('comes to the level of the sea, and fades out in it', () => {
    // The coast is at x = 40.
    const at = sectionsOf({ ...slope, seaMeters: -4 }, -120, 120);
    expect(at(-20)).toMatchObject({ opacity: 1, openness: 0 });
    expect(at(100)).toMatchObject({ y: -4, opacity: 0, openness: 1 });
  });
});
