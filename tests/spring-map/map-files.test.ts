import fc from 'fast-check';
import { zipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { InputError } from '../../src/common/errors';
import { loadLua } from '../../src/common/lua';
import { decodeDxt } from '../../src/common/pictures/dxt';
import { readS3o } from '../../src/cob/core';
import { draftMap } from '../../src/spring-map/core/files';
import { encodeDxt1 } from '../../src/spring-map/core/files/dxt1';
import { luaFile, luaFileWith, settingField } from '../../src/spring-map/core/files/lua-text';
import { addMetalSpot, findMetalSpots } from '../../src/spring-map/core/files/metal';
import { planMap } from '../../src/spring-map/core/files/plan';
import { readSmfPart } from '../../src/spring-map/core/files/smf';
import { readSmt } from '../../src/spring-map/core/files/smt';
import { skyOf } from '../../src/spring-map/model/files/sky';
import { exportFile, levelEntries, levelFromEntries, purposeOf, undo } from '../../src/store';
import {
  groundAt,
  loadGroundBaker,
  picturePixelsOf,
  reshapeTerrain,
  setVertex,
  uniformLayer,
} from '../../src/terrain/core';
import { damaged, expectGracefulOnDamage, expectSoundOrRefused, withWordsMoved } from '../support/damage';
import { fixture, textFile } from '../support/files';
import { readGround } from '../support/ground-files';
import { readLevelFile } from '../support/levels';
import { sphereGlb } from '../support/model-files';
import { exportMap, lopsidedLevel, lopsidedMeters, openMap, partsOfSmf, withoutLevel } from '../support/spring-maps';
import { contextOf, noticesIn, openInto, openStore, REGISTRY } from '../support/store';
import { terrainOf } from '../support/terrain';

const LEVEL = lopsidedLevel();
const SMF = 'maps/lopsided.smf';
const SMT = 'maps/lopsided.smt';
const lua = (text) => new Uint8Array(Buffer.from(text));
const run = async (bytes) => (await loadLua()).runDefinition({ name: 'a.lua', bytes });
const placesOf = (things, digits = 2) => things.map(({ x, z }) => [x, z].map((meters) => +meters.toFixed(digits)));
const changedPaths = (before, after) =>
  [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .filter((path) => !before[path] || !after[path] || !Buffer.from(before[path]).equals(after[path]))
    .sort();

let exported;
/** The same map as someone else's, and the level that it opens as. */
let foreign;
let opened;
beforeAll(async () => {
  exported = await exportMap(LEVEL);
  foreign = { ...withoutLevel(exported.files), 'LuaGaia/main.lua': lua('-- Its own code') };
  opened = (await openMap(foreign)).level;
});

describe('DXT1', () => {
  const errorsOf = (data) => {
    const back = decodeDxt('DXT1', encodeDxt1({ width: 4, height: 4, data }), 4, 4).data;
    expect(back.filter((_, at) => at % 4 === 3).every((alpha) => alpha === 255)).toBe(true);
    return [...data].map((byte, at) => Math.abs(byte - back[4 * Math.floor(at / 3) + (at % 3)]));
  };
  const colour = fc.tuple(fc.nat(255), fc.nat(255), fc.nat(255));
  const blockOf = (colourAt) => Uint8Array.from({ length: 48 }, (_, at) => colourAt(Math.floor(at / 3))[at % 3]);

  it('meets a flat colour to within 2', () =>
    fc.assert(fc.property(colour, (flat) => Math.max(...errorsOf(blockOf(() => flat))) <= 2)));
  it('meets two colours to within a step of 5 bits', () =>
    fc.assert(
      fc.property(
        colour,
        colour,
        fc.nat(0xffff),
        (a, b, mask) => Math.max(...errorsOf(blockOf((pixel) => ((mask >> pixel) & 1 ? a : b)))) <= 8,
      ),
    ));
  it('makes no pixel of any block transparent', () =>
    fc.assert(fc.property(fc.uint8Array({ minLength: 48, maxLength: 48 }), (data) => void errorsOf(data))));
});

it('finds a metal spot again where it was put, with its metal', () => {
  const elmos = fc.double({ min: 100, max: 900, noNaN: true });
  fc.assert(
    fc.property(elmos, elmos, fc.double({ min: 0.3, max: 9, noNaN: true }), (x, z, metalPerSecond) => {
      const map = {
        squaresEast: 128,
        squaresSouth: 128,
        bytes: new Uint8Array(4096),
        maxMetal: 1,
        extractorRadiusElmos: 90,
      };
      expect(addMetalSpot(map, { x, z, metalPerSecond })).toBe(true);
      const { spots } = findMetalSpots(map);
      expect(spots).toHaveLength(1);
      expect(Math.hypot(spots[0].x - x, spots[0].z - z)).toBeLessThan(1);
      expect(spots[0].metalPerSecond).toBeCloseTo(metalPerSecond, 2);
    }),
  );
});

it('writes any name into Lua as text', () =>
  fc.assert(
    fc.asyncProperty(fc.string({ unit: fc.constantFrom(...'a1"\'\\\n\r\x01]-[é山 ') }), async (name) => {
      expect((await run(luaFile({ name }))).get('name')).toBe(name);
      const changed = await run(
        luaFileWith(lua('\ufeffreturn { Name = "old" } -- end'), [settingField(['name'], name)]),
      );
      expect([...changed]).toEqual([['name', name]]);
    }),
    { numRuns: 30 },
  ));

describe('a level that is no whole map', () => {
  const level = lopsidedLevel({ east: 201, south: 100 });

  it.each([
    ['pad', [256, 128], 'padded by 440 elmos from west to east, and padded by 224 elmos'],
    ['crop', [128, 128], 'cropped by 584 elmos from west to east, and padded by 224 elmos'],
  ])('is fitted by %s, and says so', (fit, size, words) => {
    const { frame, warnings } = planMap(level, fit);
    expect([frame.squaresEast, frame.squaresSouth]).toEqual(size);
    expect(warnings).toEqual([expect.stringContaining(words)]);
  });

  it('is cropped without being stretched, and gets two starts if it keeps none', async () => {
    const springMap = { ...level.springMap, starts: [{ x: 99, z: 0, headingDegrees: 0 }] };
    const { files, warnings } = await exportMap({ ...level, springMap }, 'lopsided.sdz', { fit: 'crop' });
    expect(partsOfSmf(files[SMF]).elmosAt(10, 50)).toBeCloseTo(8 * lopsidedMeters(37 + 10, 50 - 14), 1);
    expect(warnings.join()).toMatch(/left out: 1 start.*gets two/);
    expect((await run(files['mapinfo.lua'])).get('teams').size).toBe(2);
  });

  it('is refused by name if it is too large to pad', () =>
    expect(exportMap({ ...level, terrain: terrainOf(3, 3, () => 0, 2000) }, 'vast.sdz')).rejects.toThrow(
      /^vast.sdz: .* 64 × 64, and the limit is 32 × 32/,
    ));

  it('says that its lakes are left dry', () => {
    const terrain = { ...LEVEL.terrain, waterMeters: uniformLayer(LEVEL.terrain, 5) };
    expect(planMap({ ...LEVEL, terrain }, 'pad').warnings).toEqual([expect.stringContaining('left dry')]);
  });
});

describe('our own map', () => {
  it("opens as its level, which the page's workers export to the same bytes", async () => {
    const store = openStore();
    await openInto(store, exported);
    const { level } = store.getState();
    expect([level.name, purposeOf(level), level.terrain.picture]).toEqual(['lopsided', 'spring', undefined]);
    expect([level.springMap, level.placement]).toEqual([LEVEL.springMap, LEVEL.placement]);
    expect(Buffer.from((await exportFile(contextOf(store), 'sdz')).bytes).equals(exported.bytes)).toBe(true);
  });

  it('opens as a map once another program has changed it', async () => {
    const info = Buffer.from(exported.files['mapinfo.lua']).toString().replace('x = 192', 'x = 200');
    const { level, warnings } = await openMap({ ...exported.files, 'mapinfo.lua': lua(info) });
    expect([level.springMap.starts[0].x, warnings]).toEqual([-39, [expect.stringContaining('has changed')]]);
  });

  it("has a user's model as an S3O in elmos, at its scale and lift", async () => {
    const store = openStore(opened);
    await openInto(store, await sphereGlb(), await sphereGlb({ name: 'other.glb' }));
    const { level } = store.getState();
    const kind = level.placement.models.find(({ fileName }) => fileName === 'ball.glb').id;
    const props = [{ x: 0, z: 0, headingDegrees: 0, kind, scale: 3, liftMeters: 1 }];
    const { files } = await exportMap({ ...level, placement: { ...level.placement, props } });
    const { pieces, textureNames } = readS3o({ name: 'a.s3o', bytes: files['objects3d/sandtable1_ball0.s3o'] });
    const heights = pieces[0].vertices.filter((_, at) => at % 8 === 1);
    expect([Math.min(...heights), Math.max(...heights)]).toEqual([8, 56]);
    expect(textureNames.map((name) => `unittextures/${name}` in files)).toEqual([true, true]);
  });
});

describe("another's map", () => {
  it('brings its heights, water, starts, metal, vents and features', () => {
    const { terrain, springMap, placement } = opened;
    expect([opened.name, purposeOf(opened), terrain.seaMeters]).toEqual(['lopsided', 'spring', 0]);
    expect(groundAt(terrain, { x: 36, z: -44 })).toBeCloseTo(lopsidedMeters(100, 20), 2);
    expect(placesOf(springMap.starts)).toEqual(placesOf(LEVEL.springMap.starts));
    expect(placesOf(springMap.vents)).toEqual([[33, 5]]);
    expect(placesOf(springMap.metalSpots, 1)).toEqual([[21, -44], [-30.3, 12.7]]); // prettier-ignore
    expect(springMap.metalSpots.map(({ metalPerSecond }) => metalPerSecond)).toEqual([4.5, 2]);
    expect(placesOf(placement.props)).toEqual(placesOf(LEVEL.placement.props));
    expect(placement.props[0].headingDegrees).toBe(90);
    expect(placement.props.map(({ kind }) => placement.models.some(({ id }) => id === kind))).toEqual([
      true,
      true,
      true,
    ]);
  });

  it('shows its texture, also after a crop', async () => {
    const bake = await loadGroundBaker();
    const grid = {
      width: 32,
      height: 32,
      west: 1 / 16,
      north: 1 / 16,
      pixelWidthMeters: 1 / 8,
      pixelHeightMeters: 1 / 8,
    };
    const tile = decodeDxt('DXT1', foreign[SMT].subarray(32 + 680 * (16 * 32 + 16)), 32, 32).data.filter(
      (_, at) => at % 4 < 3,
    );
    expect(bake(opened.terrain, grid).colours).toEqual(tile);
    const cropped = reshapeTerrain(opened.terrain, {
      kind: 'crop',
      margins: { west: 20, east: 0, north: 0, south: 0 },
    });
    expect(bake(cropped, { ...grid, west: grid.west - 10 }).colours).toEqual(tile);
  });

  it('goes back byte for byte, also after its level is saved and opened', async () => {
    const saved = levelFromEntries(REGISTRY, 'a.sandtable', levelEntries(REGISTRY, opened));
    const { files, warnings } = await exportMap(saved);
    expect([changedPaths(foreign, files), warnings]).toEqual([[], []]);
  });

  it('opens from a folder as one undo step', async () => {
    const store = openStore();
    const before = store.getState().level;
    await openInto(store, ...Object.entries(foreign).map(([path, bytes]) => ({ name: `My map/${path}`, bytes })));
    expect(changedPaths(foreign, (await exportMap(store.getState().level)).files)).toEqual([]);
    expect(noticesIn(store)).toEqual([expect.stringContaining('Opened')]);
    undo(store);
    expect(store.getState().level).toBe(before);
  });

  it('gets new tiles only under a new peak, and keeps the rest', async () => {
    const terrain = setVertex(opened.terrain, { column: 50, row: 126 - 20 }, 20, 'none');
    const { files } = await exportMap({ ...opened, terrain });
    expect(changedPaths(foreign, files)).toEqual([SMF, SMT]);
    const tileOf = (bytes, tile) => Buffer.from(bytes.subarray(32 + 680 * tile, 32 + 680 * (tile + 1)));
    const changed = [...Array(1024).keys()].filter(
      (tile) => !tileOf(files[SMT], tile).equals(tileOf(foreign[SMT], tile)),
    );
    expect(changed).toEqual([5 * 32 + 12]);
    const [before, after] = [foreign, files].map((map) => partsOfSmf(map[SMF]));
    expect(after.elmosAt(50, 22)).toBeCloseTo(160, 1);
    expect(after.heights.filter((byte, at) => byte !== before.heights[at]).length).toBeLessThanOrEqual(2);
    expect(after.minimap.filter((byte, at) => byte !== before.minimap[at]).length).toBeLessThan(800);
    expect(after.metal.equals(before.metal)).toBe(true);
  });

  it('has new cliffs in the colour of its old ones', async () => {
    // The turf is green and the rock grey, so a cliff has about as much blue as green.
    const bluenessAt = async (terrain) => {
      const grid = { width: 1, height: 1, west: -13, north: -42, pixelWidthMeters: 1, pixelHeightMeters: 1 };
      const [, green, blue] = (await loadGroundBaker())(terrain, grid).colours;
      return blue / green;
    };
    expect(await bluenessAt(opened.terrain)).toBeLessThan(0.65);
    expect(await bluenessAt(setVertex(opened.terrain, { column: 50, row: 106 }, 20, 'none'))).toBeGreaterThan(0.8);
  });

  it('takes moved metal, and leaves the other spot as it was', async () => {
    const [kept, moved] = opened.springMap.metalSpots;
    const springMap = { ...opened.springMap, metalSpots: [kept, { ...moved, x: 40, z: 40 }] };
    const { level } = await openMap((await exportMap({ ...opened, springMap })).files);
    expect(level.springMap.metalSpots[0]).toEqual(kept);
    expect(placesOf(level.springMap.metalSpots.slice(1), 1)).toEqual([[40, 40]]);
  });

  it("takes edits to the feature placer's features and to metal that is laid out in Lua", async () => {
    const rows = ['pine_a', 'boulder', 'GeoVent'].map(
      (name, at) => `{ name = '${name}', x = ${8 * at}, z = 16, rot = "0" }`,
    );
    const map = {
      ...foreign,
      'mapconfig/featureplacer/config.lua': lua('return VFS.Include("mapconfig/featureplacer/set.lua")'),
      'mapconfig/featureplacer/set.lua': lua(`return { objectlist = { ${rows.join()} } }`),
      'mapconfig/map_metal_layout.lua': lua('return { spots = { { x = 512, z = 520, metal = 1.8 } } }'),
    };
    const { level, warnings } = await openMap(map);
    expect(warnings).toEqual([expect.stringContaining('pine_a, boulder')]);
    expect([level.springMap.vents.length, placesOf(level.springMap.metalSpots)]).toEqual([2, [[0, 1]]]);
    const [pine, boulder] = level.placement.props.slice(3);
    expect([pine.kind, boulder.kind]).toEqual(['fir', 'rock']);

    const props = [...level.placement.props.slice(0, 3), { ...pine, x: 5 }, boulder];
    const metalSpots = [{ ...level.springMap.metalSpots[0], metalPerSecond: 3 }];
    const { files } = await exportMap({
      ...level,
      placement: { ...level.placement, props },
      springMap: { ...level.springMap, metalSpots },
    });
    expect(changedPaths(map, files)).toEqual([
      'mapconfig/featureplacer/config.lua',
      'mapconfig/map_metal_layout.lua',
      SMF,
    ]);
    const back = (await openMap(files)).level;
    expect([back.placement.props, back.springMap.metalSpots]).toEqual([props, metalSpots]);
  });

  it('without its tile file says so, and is exported with our look', async () => {
    const { level, warnings } = await openMap({ ...foreign, [SMT]: foreign[SMT].subarray(0, 5000) });
    expect(warnings).toEqual([expect.stringMatching(/lopsided.smt: its 1024 tiles would take.*Sandtable's materials/)]);
    // Baking is slow, and the same as for a new map, so the tiles are left blank.
    const draft = await draftMap(level, 'pad');
    const { files } = await draft.finish('lopsided', await skyOf(REGISTRY, level), []);
    const back = await openMap(Object.fromEntries(files));
    expect(draft.texture.keepsPicture).toBe(false);
    expect([back.warnings, picturePixelsOf(back.level.terrain.picture, 3).width]).toEqual([[], 128]);
  });
});

describe('damage', () => {
  it('to a tile file is refused by name', () =>
    expectGracefulOnDamage({ name: 'a.smt', bytes: foreign[SMT].subarray(0, 32 + 2 * 680) }, (file) =>
      readSmt(file, 2),
    ));

  it.each([
    ['tiles', 60, 120],
    ['features', 72, 200],
  ])("to the .smf's %s is refused by name", (part, pointerByte, count) => {
    const header = Buffer.from(foreign[SMF].subarray(0, 80));
    const body = foreign[SMF].subarray(header.readInt32LE(pointerByte)).subarray(0, count);
    // A map of 8 × 8 squares with nothing but this part, so that the damage falls on it.
    for (const [value, at] of [[8, 24], [8, 28], [80, pointerByte]]) header.writeInt32LE(value, at); // prettier-ignore
    const good = { name: 'a.smf', bytes: Buffer.concat([header, body]) };
    readSmfPart(good, part);
    expectGracefulOnDamage(good, (file) => readSmfPart(file, part));
  });

  it.each([
    ['mapinfo.lua', withWordsMoved, /smf$/],
    ['features/sandtable.lua', withWordsMoved, /smf$|rock/],
    ['objects3d/sandtable_rock2.s3o', damaged, /smf$|^features/],
  ])('to %s leaves a level that can be saved', (path, damage, neededPaths) => {
    const needed = Object.entries(foreign).filter(([other]) => neededPaths.test(other));
    const open = ({ bytes }) => openMap({ ...Object.fromEntries(needed), [path]: bytes });
    const save = ({ level }) => void levelFromEntries(REGISTRY, 'a.sandtable', levelEntries(REGISTRY, level));
    return expectSoundOrRefused(damage({ name: path, bytes: foreign[path] }), open, save, 8);
  });

  it('does not let a mapinfo.lua that never ends keep the map from opening', async () => {
    const { bytes } = textFile('', 'local map = { name = "Endless" } while true do end return map');
    const { level, warnings } = await openMap({ ...foreign, 'mapinfo.lua': bytes });
    expect([level.name, warnings]).toEqual(['Endless', [expect.stringContaining('mapinfo.lua')]]);
  });

  it('to a mapinfo.lua is named again when an export has to change that file', async () => {
    const { level } = await openMap({
      [SMF]: foreign[SMF],
      [SMT]: foreign[SMT],
      'mapinfo.lua': lua('return { name = "A" x }'),
    });
    expect((await exportMap(level, 'B.sdz')).warnings).toContainEqual(
      expect.stringContaining('only if the engine can run it'),
    );
  });

  it('to the heights refuses the map', () =>
    expect(readGround({ name: 'a.sdz', bytes: zipSync({ [SMF]: foreign[SMF].subarray(0, 900) }) })).rejects.toThrow(
      InputError,
    ));
});

it('opens a stored level whole, with the texture and the files of its map', async () => {
  const level = readLevelFile(fixture('levels/spring-v1-map.sandtable'));
  expect([...picturePixelsOf(level.terrain.picture, 3).data.subarray(0, 4)]).toEqual([255, 0, 0, 255]);
  expect(Buffer.from(level.springMap.opened.files.get('readme.txt')).toString()).toBe('Red all over');
  expect(level.springMap.opened.tileFilePaths).toEqual(['maps/red.smt']);
});
