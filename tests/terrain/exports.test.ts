import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { Raycaster, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, it } from 'vitest';
import { levelWithFile, openingLevel, writeLevelAs } from '../../src/store';
import { applyDabs, groundAt } from '../../src/terrain/core';
import { gltfErrorsIn } from '../support/gltf';
import { dab, terrainOf } from '../support/terrain';
import { writeLevel } from '../support/ground-files';
import { REGISTRY } from '../support/store';

const levelOn = (terrain) => levelWithFile(REGISTRY, { kind: 'terrain', name: 'Test', terrain });

async function exportFor(preset, level) {
  const { bytes, figures } = await writeLevelAs(REGISTRY, preset, level, 'Test.zip');
  const files = unzipSync(bytes);
  // The last RAW is the copy that has no watermark.
  const [path, map] = Object.entries(files).findLast(([name]) => name.startsWith('heightmap'));
  const texts = Object.fromEntries(figures);
  const numbersOf = (label) => texts[label].match(/-?[\d.]+/g).map(Number);
  return { files, numbersOf, samples: path.endsWith('.png') ? decode(map).data : new Uint16Array(map.slice().buffer) };
}

describe('an engine preset', () => {
  it.each([
    ['godot', 33, 0],
    ['unreal', 64, 0],
    ['spring', 129, 0],
    ['unity', 33, 1056],
  ])('for %s has %i samples a side, and a north-west peak at sample %i', async (preset, side, peak) => {
    const { samples } = await exportFor(
      preset,
      levelOn(terrainOf(33, 33, (column, row) => (column === 0 && row === 32 ? 9 : 0))),
    );
    expect([samples.length, samples.indexOf(65_535)]).toEqual([side * side, peak]);
  });

  it('for Unity makes an even slope of 256 into 257, even to its last row and column', async () => {
    const { samples } = await exportFor('unity', levelOn(terrainOf(256, 256, (column, row) => column + row)));
    expect(samples.byteLength).toBe(132_098);
    expect(
      samples.every(
        (value, index) => Math.abs(value - (65_535 * ((index % 257) + Math.floor(index / 257))) / 512) < 0.51,
      ),
    ).toBe(true);
  });

  // Each engine's own formula, from its documentation, with the numbers that we tell the user to type.
  it.each([
    ['unity', (value, numbersOf) => numbersOf('Position')[1] + (value / 65_536) * numbersOf('Terrain Size')[1]],
    [
      'unreal',
      (value, numbersOf) => (numbersOf('Location')[2] + ((value - 32_768) / 128) * numbersOf('Scale')[2]) / 100,
    ],
    ['godot', (value, numbersOf, [min, max] = numbersOf('R16 Range')) => min + (value / 65_535) * (max - min)],
    [
      'spring',
      (value, numbersOf, [min] = numbersOf('minheight')) =>
        5 + (min + (value / 65_536) * (numbersOf('maxheight')[0] - min)) / 8,
    ],
  ])('for %s gives the true heights once its figures are typed in', async (preset, metersOf) => {
    const { samples, numbersOf, files } = await exportFor(
      preset,
      levelOn({ ...terrainOf(65, 65, (column) => 3 * column - 20), seaMeters: 5 }),
    );
    expect([samples[0], samples.at(-1)].map((value) => metersOf(value, numbersOf))).toEqual([
      expect.closeTo(-20, 3),
      expect.closeTo(172, 3),
    ]);
    expect(Buffer.from(files['README.txt']).toString()).toMatch(/Water (Y: 5|Z: 500|height: 0)/);
  });

  it('has material maps that add up to 255, with paint over the automatic rock', async () => {
    const terrain = applyDabs(
      terrainOf(33, 33, (column) => 3 * Math.max(column - 28, 0)),
      [dab({ brush: 'paint', material: 'sand', x: -16, z: -16 })],
    );
    const { files } = await exportFor('godot', levelOn(terrain));
    const [first, second] = ['splat-grass-dirt-rock-sand.png', 'splat-snow.png'].map(
      (path) => decode(files[path]).data,
    );
    const pixel = (column, row) => [
      ...first.subarray(4 * (33 * row + column), 4 * (33 * row + column) + 4),
      second[4 * (33 * row + column)],
    ];
    expect([pixel(8, 8), pixel(8, 24), pixel(31, 8)]).toEqual([
      [0, 0, 0, 255, 0],
      [255, 0, 0, 0, 0],
      [0, 0, 255, 0, 0],
    ]);
    expect(new Set(Array.from({ length: 33 * 33 }, (_, index) => pixel(index, 0).reduce((a, b) => a + b)))).toEqual(
      new Set([255]),
    );
  });

  it('lists what is placed, on the ground, and has a water map once there is a lake', async () => {
    const level = openingLevel(REGISTRY);
    const terrain = applyDabs(level.terrain, [dab({ brush: 'water', targetMeters: 9 })]);
    const dry = await exportFor('unreal', level);
    const wet = await exportFor('unreal', { ...level, terrain });
    const { placed } = JSON.parse(Buffer.from(dry.files['placed.json']));
    expect(placed.slice(0, 6).map(({ kind }) => kind)).toEqual(['flyer', 'flyer', 'flyer', 'unit', 'start', 'oak']);
    expect(placed[5]).toMatchObject({ x: -62, z: 100, y: expect.closeTo(groundAt(terrain, { x: -62, z: 100 }), 5) });
    expect([dry, wet].map(({ files }) => 'water.png' in files)).toEqual([false, true]);
  });
});

describe('a .glb', () => {
  it("passes Khronos's validator", async () => {
    const terrain = terrainOf(33, 17, (column, row) => 10 * Math.sin(column) - row / 3, 0.7);
    const { bytes } = await writeLevel(levelOn(terrain), 'Test.glb');
    expect(await gltfErrorsIn(bytes)).toEqual([]);
  });

  it("loads in three's own loader as the ground, facing up, at the chosen detail", async () => {
    const terrain = terrainOf(65, 33, (column, row) => column / 2 + row);
    const { bytes } = await writeLevel(levelOn(terrain), 'Test.glb', { size: { columns: 9, rows: 5 } });
    const [mesh] = (await new GLTFLoader().parseAsync(bytes.slice().buffer, '')).scene.children;
    const [hit] = new Raycaster(new Vector3(21, 500, -13), new Vector3(0, -1, 0)).intersectObject(mesh);
    expect([mesh.geometry.index.count / 3, hit.point.y]).toEqual([
      2 * 8 * 4,
      expect.closeTo(groundAt(terrain, { x: 21, z: -13 }), 4),
    ]);
    expect(hit.normal.angleTo(new Vector3(-0.25, 1, 0.5))).toBeCloseTo(0, 3);
  });
});
