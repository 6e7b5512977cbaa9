import fc from 'fast-check';
import { decode } from 'fast-png';
import { unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { getParam, levelWithFile, setParam, undo, writeLevelAs, writeLevelFile } from '../../src/store';
import * as core from '../../src/terrain/core';
import { applyDabs, changeMaterial, MATERIALS, materialsOf, sampleGround } from '../../src/terrain/core';
import { mechanic } from '../../src/terrain/model';
import { fixture } from '../support/files';
import { readLevelFile } from '../support/levels';
import { laid } from '../support/paths';
import { openStore, REGISTRY } from '../support/store';
import { dab, terrainOf } from '../support/terrain';

const levelOn = (terrain) => levelWithFile(REGISTRY, { kind: 'terrain', name: 'Test', terrain });
const paint = (material, changes) => dab({ brush: 'paint', material, falloff: 0.05, ...changes });
const inClimate = (terrain, climate) => ({ ...terrain, shading: { ...terrain.shading, climate } });

/** The materials at a place, as whole percentages. */
function mixAt(terrain, x, z = 0) {
  const shares = [...sampleGround(terrain, { x, z }).shares].map((share) => Math.round(100 * share));
  return Object.fromEntries(MATERIALS.map((id, index) => [id, shares[index]]).filter(([, share]) => share > 0));
}

/** Red in its left half and blue in its right. */
function halvedTexture(widthMeters) {
  const texels = new Uint32Array(1024 * 1024).map((_, at) => (at % 1024 < 512 ? 0xff0000ff : 0xffff0000));
  return { fileName: 'halves.png', pixels: new Uint8Array(texels.buffer), aspect: 1, widthMeters };
}

/** Level at 0 m west of x = -20, then 26.6° up to x = 20 and 20 m, then 56.3°. Its summit is far above all that. */
const ramp = () => ({
  ...terrainOf(65, 9, (column) => Math.min(Math.max(column - 22, 0), 20) + 3 * Math.max(column - 42, 0)),
  shading: { climate: 'meadow', valleyMeters: 0, summitMeters: 300 },
});
const PLACES = [-40, 0, 30];

describe('the rules', () => {
  it.each([
    [{}, ['grass', 'grass', 'rock']],
    [{ minSlopeDegrees: 15 }, ['grass', 'extra1', 'extra1']],
    [{ minSlopeDegrees: 15, maxSlopeDegrees: 45 }, ['grass', 'extra1', 'rock']],
    [{ maxSlopeDegrees: 3 }, ['extra1', 'grass', 'rock']],
    [{ minHeightMeters: 22 }, ['grass', 'grass', 'extra1']],
    [{ maxHeightMeters: 22, minSlopeDegrees: 15 }, ['grass', 'extra1', 'rock']],
    [{ isBase: true }, ['extra1', 'extra1', 'rock']],
  ])('%j give %j on level ground, a slope and a cliff', (rules, expected) => {
    const terrain = changeMaterial(ramp(), 'extra1', rules);
    expect(PLACES.map((x) => mixAt(terrain, x))).toEqual(expected.map((id) => ({ [id]: 100 })));
  });

  it('put sand as far above the water as the shore rule says', () => {
    const flooded = { ...ramp(), seaMeters: 8 };
    const wider = changeMaterial(flooded, 'sand', { shoreMeters: 3 });
    expect([mixAt(flooded, -4), mixAt(flooded, 0), mixAt(wider, 0)]).toEqual([
      { sand: 100 },
      { grass: 100 },
      { sand: 100 },
    ]);
  });

  it('and any paint give shares that add up to 1, under a road too', () => {
    const limit = (max) => fc.option(fc.integer({ min: 0, max }));
    const rules = fc.record({
      minSlopeDegrees: limit(90),
      maxSlopeDegrees: limit(90),
      minHeightMeters: limit(90),
      maxHeightMeters: limit(90),
      slidesOff: fc.boolean(),
    });
    const id = fc.constantFrom(...MATERIALS);
    const coats = fc.array(fc.tuple(id, fc.double({ min: 0, max: 1, noNaN: true })), { maxLength: 6 });
    const start = laid(ramp(), 'road', [
      [-10, -6],
      [-10, 6],
    ]);
    fc.assert(
      fc.property(fc.array(fc.tuple(id, rules)), coats, fc.integer({ min: -70, max: 70 }), (changes, dabs, x) => {
        const ruled = changes.reduce((terrain, change) => changeMaterial(terrain, ...change), start);
        const painted = applyDabs(
          ruled,
          dabs.map(([material, strength]) => paint(material, { strength, radiusMeters: 40 })),
        );
        const { shares, colour } = sampleGround(painted, { x: x + 0.3, z: 0.7 });
        expect(shares.reduce((a, b) => a + b)).toBeCloseTo(1, 9);
        expect(Math.min(...shares, ...colour)).toBeGreaterThan(-1e-9);
      }),
      { numRuns: 60 },
    );
  });
});

describe('paint', () => {
  it('of each material covers that of any other, and wears off', () => {
    const flat = terrainOf(9, 9);
    for (const under of MATERIALS) {
      for (const over of MATERIALS)
        expect(mixAt(applyDabs(flat, [paint(under), paint(over)]), 0)).toEqual({ [over]: 100 });
      expect(core.hasPaint(applyDabs(flat, [paint(under), paint(under, { isInverted: true, radiusMeters: 30 })]))).toBe(
        false,
      );
    }
  });

  it('and materials keep their places through a crop and a resize', () => {
    const terrain = applyDabs(changeMaterial(terrainOf(33, 33), 'dirt', { isBase: true }), [
      paint('extra3', { x: 20 }),
    ]);
    const cut = core.reshapeTerrain(terrain, { kind: 'crop', margins: { west: 10, east: 0, south: 0, north: 0 } });
    const finer = core.reshapeTerrain(terrain, { kind: 'resize', size: { columns: 65, rows: 65 }, cellMeters: 1 });
    expect([mixAt(cut, 10), mixAt(cut, -4), mixAt(finer, 20)]).toEqual([
      { extra3: 100 },
      { dirt: 100 },
      { extra3: 100 },
    ]);
  });
});

describe("the ground's colour", () => {
  it('is that of a texture at its size in metres, and its mean from far away', () => {
    const terrain = changeMaterial(terrainOf(33, 33), 'grass', { texture: halvedTexture(10) });
    const colourAt = (x, pixelMeters) => sampleGround(terrain, { x, z: 3 }, pixelMeters).colour;
    expect([2, 7, 12, -2].map((x) => colourAt(x, 0.1).map(Math.round))).toEqual([
      [1, 0, 0],
      [0, 0, 1],
      [1, 0, 0],
      [0, 0, 1],
    ]);
    const [red, , blue] = colourAt(2, 50);
    expect([red, blue]).toEqual([expect.closeTo(0.5, 0), expect.closeTo(red, 1)]);
  });

  it("is a planet's own where nothing is painted", () => {
    const flat = changeMaterial(terrainOf(33, 33), 'extra2', { colour: 0x00ff00 });
    const terrain = applyDabs({ ...flat, colour: core.fillLayer(core.unpainted(flat), () => 0xff0000ff) }, [
      paint('extra2'),
    ]);
    expect([20, 0].map((x) => sampleGround(terrain, { x, z: 0 }).colour.map(Math.round))).toEqual([
      [1, 0, 0],
      [0, 1, 0],
    ]);
  });
});

describe('splat maps', () => {
  const filesFor = async (preset, terrain) =>
    unzipSync((await writeLevelAs(REGISTRY, preset, levelOn(terrain), 'Test.zip')).bytes);
  async function channelsAtCorner(terrain) {
    const files = await filesFor('godot', terrain);
    return ['splat-grass-dirt-rock-sand.png', 'splat-snow.png'].flatMap((path) => [
      ...decode(files[path]).data.subarray(0, 4),
    ]);
  }

  it.each([
    ['meadow', 0],
    ['ash', 1],
    ['desert', 3],
    ['snow', 4],
  ])('have the level ground of %s in channel %i', async (climate, channel) => {
    expect((await channelsAtCorner(inClimate(terrainOf(9, 9), climate))).indexOf(255)).toBe(channel);
  });

  it('give a renamed material its own channel, and name it', async () => {
    const terrain = changeMaterial(inClimate(terrainOf(9, 9), 'desert'), 'extra1', { name: 'Lava' });
    expect(await channelsAtCorner(terrain)).toEqual([0, 0, 0, 0, 0, 255, 0, 0]);
    const files = await filesFor('unreal', terrain);
    expect(Object.keys(files).filter((path) => path.includes('layer-extra'))).toEqual(['layer-extra1.png']);
    expect(Buffer.from(files['README.txt']).toString()).toContain('layer-extra1: Lava');
  });
});

describe('the level file', () => {
  const FILE = fixture('levels/terrain-v4-materials.sandtable');

  it('opens with its materials, texture and paint, and is written back the same', async () => {
    const level = readLevelFile(FILE);
    expect(materialsOf(level.terrain.shading)[5]).toMatchObject({
      name: 'Tiles',
      maxSlopeDegrees: 3,
      texture: { fileName: 'halves.png', widthMeters: 10 },
    });
    expect(PLACES.map((x) => mixAt(level.terrain, x))).toEqual([{ extra1: 100 }, { extra3: 100 }, { rock: 100 }]);
    expect(sampleGround(level.terrain, { x: -38, z: 0 }, 0.1).colour.map(Math.round)).toEqual([1, 0, 0]);
    const [before, after] = [FILE.bytes, await writeLevelFile(REGISTRY, level)].map((bytes) => unzipSync(bytes));
    for (const path of Object.keys(before).filter((name) => name.startsWith('terrain')))
      expect(Buffer.from(after[path]).equals(before[path]), path).toBe(true);
  });

  it.each([
    [
      'a short texture',
      (entries) => (entries['terrain/textures/5.rgba'] = new Uint8Array(9)),
      /5\.rgba\): a texture has 4194304 bytes, not 9/,
    ],
    ['two bases', (_, json) => (json.materials[1].isBase = true), /2 materials are the base/],
    ['seven materials', (_, json) => json.materials.pop(), /materials/],
    ['a slope past upright', (_, json) => (json.materials[2].minSlopeDegrees = 91), /materials\.2\.minSlopeDegrees/],
  ])('is refused with %s', (_, damage, message) => {
    const entries = unzipSync(FILE.bytes);
    const json = JSON.parse(Buffer.from(entries['terrain.json']).toString());
    damage(entries, json);
    const bytes = zipSync({ ...entries, 'terrain.json': Buffer.from(JSON.stringify(json)) }, { level: 0 });
    expect(() => readLevelFile({ name: 'my.sandtable', bytes })).toThrow(message);
  });

  it('needs version 4 only once a material is changed or one of the last four is painted', () => {
    const flat = terrainOf(9, 9);
    const terrains = [
      applyDabs(flat, [paint('sand')]),
      applyDabs(flat, [paint('snow')]),
      changeMaterial(flat, 'dirt', { colour: 0 }),
    ];
    expect(terrains.map((terrain) => core.TERRAIN_SECTION.write(terrain).data.version)).toEqual([2, 4, 4]);
  });
});

describe('editing', () => {
  it('acts on the chosen material, keeps a range in order, and is undone', () => {
    const store = openStore(levelOn(ramp()));
    setParam(store, 'tool.paint.material', 'extra2');
    setParam(store, 'material.slopeRule', 'between');
    expect(mixAt(store.getState().level.terrain, 0).extra2).toBeGreaterThan(80);
    setParam(store, 'material.minSlope', 50);
    expect(getParam(store, 'material.maxSlope')).toBe(50);
    undo(store);
    undo(store);
    expect(mixAt(store.getState().level.terrain, 0)).toEqual({ grass: 100 });
  });

  it('never leaves a level without a base', () => {
    const store = openStore(levelOn(ramp()));
    setParam(store, 'tool.paint.material', 'grass');
    expect(() => setParam(store, 'material.base', false)).toThrow('Grass stays the base');
  });

  it('counts a texture and the second layer of paint in the history, once', () => {
    const flat = terrainOf(9, 9);
    const textured = changeMaterial(flat, 'rock', { texture: halvedTexture(4) });
    const renamed = changeMaterial(textured, 'rock', { name: 'Brick' });
    const pairs = [
      [textured, flat],
      [renamed, textured],
      [applyDabs(flat, [paint('snow')]), flat],
    ];
    expect(pairs.map((pair) => mechanic.bytesOnlyIn(...pair))).toEqual([4 * 1024 * 1024, 0, 4 * 128 * 128]);
  });
});
