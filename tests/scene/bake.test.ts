import { describe, expect, it } from 'vitest';
import { fractalNoise } from '../../src/common/random';
import { readGroundFile } from '../../src/store';
import { changeMaterial, fillLayer, loadGroundBaker, TEXTURE_BYTES, withSea } from '../../src/terrain/core';
import { laid } from '../support/paths';
import { REGISTRY } from '../support/store';
import { terrainOf } from '../support/terrain';
import { w3eFile } from '../support/w3e';

const bakeGround = await loadGroundBaker();
const FLAT = terrainOf(65, 65);

const gridAt = (west, north, width, height, meters) => ({
  ...{ west, north, width, height },
  pixelWidthMeters: meters,
  pixelHeightMeters: meters,
});
const colourAt = (terrain, x, z) => [...bakeGround(terrain, gridAt(x, z, 1, 1, 0.25)).colours];
const isGreen = ([red, green, blue]) => green > red && green > 1.3 * blue;
const isBrown = ([red, green, blue]) => red > green && green > blue;

describe('the baked ground', () => {
  it('is the same in tiles as in one piece', () => {
    const hills = terrainOf(65, 65, (column, row) => 90 * fractalNoise(column / 20, row / 20, 1, 3));
    const terrain = laid(withSea(hills, 35), 'road', [[-50, -20], [50, 10]]); // prettier-ignore
    const whole = bakeGround(terrain, gridAt(-32, -32, 64, 64, 1));
    const southEast = bakeGround(terrain, gridAt(0, 0, 32, 32, 1));
    for (const list of ['colours', 'normals']) {
      const rows = Array.from({ length: 32 }, (_, row) => [
        ...whole[list].subarray(3 * (64 * (32 + row) + 32), 3 * 64 * (33 + row)),
      ]);
      expect([...southEast[list]]).toEqual(rows.flat());
    }
  });

  it('follows the rules: sand by the water, grass above it, rock on a wall and snow on top', () => {
    const ground = withSea(
      terrainOf(65, 65, (column) => (column < 16 ? 0.3 : Math.min(Math.max(5, 8 * (column - 40)), 70))),
      0,
    );
    const [sand, grass, rock, snow] = [-50, -10, 22, 55].map((x) => colourAt(ground, x, 0));
    expect(isBrown(sand) && sand[0] > 190).toBe(true);
    expect(isGreen(grass)).toBe(true);
    expect(Math.max(...rock) - Math.min(...rock)).toBeLessThan(25);
    expect(Math.max(...rock)).toBeLessThan(200);
    expect(Math.min(...snow)).toBeGreaterThan(220);
  });

  it('has a road that is crisp though it is narrower than a cell', () => {
    const terrain = laid(terrainOf(17, 17, () => 0, 30), 'road', [[-200, 10], [200, 10]]); // prettier-ignore
    expect([7.5, 12.5].map((z) => isBrown(colourAt(terrain, 0, z)))).toEqual([true, true]);
    expect([4.5, 15.5].map((z) => isGreen(colourAt(terrain, 0, z)))).toEqual([true, true]);
  });

  it("has paint, with the user's texture the right way up", () => {
    // The picture's top half is red, and the rest blue.
    const pixels = new Uint8Array(TEXTURE_BYTES).map((_, at) =>
      at % 4 === (at < TEXTURE_BYTES / 2 ? 0 : 2) ? 255 : 0,
    );
    const textured = changeMaterial(FLAT, 'dirt', {
      texture: { fileName: 'a.png', pixels, aspect: 1, widthMeters: 40 },
    });
    const terrain = { ...textured, paint: fillLayer(FLAT.paint, (column) => (column > 32 ? 0xff00 : 0)) };
    const strongChannels = (z) => colourAt(terrain, 20, z).map((value) => value > 128);
    expect([10, 30].map(strongChannels)).toEqual([[true, false, false], [false, false, true]]); // prettier-ignore
    expect(isGreen(colourAt(terrain, -20, 10))).toBe(true);
  });

  it("has a planet's own colours", () => {
    const terrain = { ...FLAT, colour: fillLayer(FLAT.paint, (_, row) => (row > 32 ? 0xff0000c8 : 0xffc80000)) };
    const near = (value) => expect.toSatisfy((byte) => Math.abs(byte - value) < 16);
    expect(colourAt(terrain, 0, -30)).toEqual([near(200), 0, 0]);
    expect(colourAt(terrain, 0, 30)).toEqual([0, 0, near(200)]);
  });

  it("has a Warcraft map's tiles, which are all blighted here", async () => {
    const { terrain } = await readGroundFile(REGISTRY, w3eFile({ columns: 9, rows: 9 }));
    const misses = colourAt(terrain, 0, 0).map((byte, channel) => Math.abs(byte - [0x56, 0x4a, 0x58][channel]));
    expect(Math.max(...misses)).toBeLessThan(8);
  });
});
