// Edited maps, judged by StormLib for the archive and by mdx-m3-viewer's parsers for its members.
import { unzipSync } from 'fflate';
import { beforeAll, describe, expect, it } from 'vitest';
import { openMpq, readMember } from '../../src/common/mpq';
import { levelWithFile, writeLevelAs } from '../../src/store';
import { beginTileStroke, cornersOf, placeOfVertex, setVertex, valueAt } from '../../src/terrain/core';
import { openW3e } from '../../src/terrain/core/formats/w3e-file';
import { readW3x } from '../../src/terrain/core/formats/w3x';
import { writeW3x } from '../../src/terrain/core/formats/w3x-export';
import { terrainPathingOf, updatedPathing } from '../../src/terrain/core/warcraft/pathing';
import { expectGracefulOnDamage } from '../support/damage';
import { fixture, lacksSamples, sample } from '../support/files';
import { readGround, writeLevel } from '../support/ground-files';
import { openInto, openStore, REGISTRY } from '../support/store';
import { dooBytes, membersOf, w3xBytes } from '../support/w3x';
import { flatW3e, flatWpm } from '../support/w3e';
import { cliffed, doodadsIn, pathingIn, rowsOfLayer, terrainIn } from '../support/warcraft-ground';

const SQUARE = { isSquare: true };
const at = (column, row) => placeOfVertex({ columns: 33, rows: 33, cellMeters: 2 }, column, row);
const cellAt = (column, row) => 128 * row + column;
/** A doodad's footprint, inside where the shallow water will be. */
const BLOCKED_CELL = cellAt(4 * 6, 4 * 6);

async function mapOf(version, more = {}) {
  const wpm = flatWpm();
  wpm[16 + BLOCKED_CELL] = 0xca;
  const members = {
    'war3map.w3e': flatW3e(version),
    'war3map.wpm': wpm,
    'war3map.doo': dooBytes([{ id: 'LTlt', x: 0, y: 0 }]),
    'war3map.j': Buffer.from('function main'),
    'war3mapImported\\horn.wav': Buffer.from('toot'),
    ...more,
  };
  return { name: 'my.w3x', bytes: await w3xBytes(members) };
}

/** A plateau on 13 to 19 with a ramp to the east on rows 15 to 17, shallow and deep water, and a patch of rock. */
function edited(flat) {
  let terrain = cliffed(flat, 'raise', at(16, 16), 6, SQUARE);
  terrain = cliffed(terrain, 'ramp', at(19.5, 16), 3);
  terrain = cliffed(terrain, 'shallow', at(6, 6), 4, SQUARE);
  terrain = cliffed(terrain, 'deep', at(26, 6), 4, SQUARE);
  return beginTileStroke(at(6, 26), 1, { radiusMeters: 0.1 })(terrain, at(6, 26));
}

async function editedLevelOf(map) {
  const level = levelWithFile(REGISTRY, await readGround(map));
  return { ...level, terrain: edited(level.terrain) };
}

function expectSameGround(terrain, expected) {
  for (const layerOf of [cornersOf, ({ heightMeters }) => heightMeters, ({ waterMeters }) => waterMeters])
    expect(rowsOfLayer(layerOf(terrain))).toEqual(rowsOfLayer(layerOf(expected)));
}

describe.each([11, 12])('an edited map with terrain of version %i', (version) => {
  let map, level, bytes, members;
  beforeAll(async () => {
    map = await mapOf(version);
    level = await editedLevelOf(map);
    ({ bytes } = await writeLevel(level, 'out.w3x'));
    members = await membersOf(bytes);
  });

  it('reopens the same, and keeps its other members', async () => {
    expectSameGround(readW3x({ name: 'out.w3x', bytes }).terrain, level.terrain);
    const before = await membersOf(map.bytes);
    for (const name of ['war3map.j', 'war3mapImported\\horn.wav', '(listfile)'])
      expect(members[name]).toEqual(before[name]);
    expect(doodadsIn(members['war3map.doo']).doodads.map(({ id }) => id)).toEqual(['LTlt']);
  });

  it('has the records that the format describes, and all others as they were', () => {
    const w3e = members['war3map.w3e'];
    const size = version === 11 ? 7 : 8;
    const recordAt = (column, row) =>
      w3e.subarray(w3e.length - size * (33 * 33 - 33 * row - column)).toString('hex', 0, size);
    const records = [[16, 16], [20, 16], [26, 6], [6, 26]].map(([column, row]) => recordAt(column, row)); // prettier-ignore
    expect(records).toEqual(
      version === 11
        ? ['002000200010f3', '00200020101002', '002000204010f0', '002000200110f2']
        : ['00200020000010f3', '0020002040001002', '00200020000110f0', '00200020010010f2'],
    );
    const lastRows = 33 * 6 * size;
    expect(w3e.subarray(-lastRows)).toEqual(Buffer.from(flatW3e(version).subarray(-lastRows)));
  });

  it("has the World Editor's pathing for cliffs, ramps, water and rock, and keeps a doodad's", () => {
    const { size, pathing } = pathingIn(members['war3map.wpm']);
    const tilesAlong = (row, first, count) =>
      Array.from({ length: count }, (_, index) =>
        pathing[cellAt(4 * (first + index) + 1, 4 * row + 1)].toString(16),
      ).join(' ');
    expect([...size]).toEqual([128, 128]);
    expect(tilesAlong(16, 11, 11)).toBe('40 ca 40 40 40 40 40 40 40 40 40');
    expect(tilesAlong(17, 18, 4)).toBe('40 ca ca 40');
    expect(tilesAlong(5, 2, 8)).toBe('40 ca 8 8 8 8 ca 40');
    expect(tilesAlong(5, 22, 8)).toBe('40 ca a a a a a 40');
    expect(tilesAlong(26, 5, 3)).toBe('40 48 40');
    expect(pathing[BLOCKED_CELL] & 0x0a).toBe(0x0a);
  });
});

it("is read by mdx-m3-viewer's terrain parser as it was edited", async () => {
  const { bytes } = await writeLevel(await editedLevelOf(await mapOf(11)), 'out.w3x');
  const { corners } = terrainIn((await membersOf(bytes))['war3map.w3e']);
  expect(corners[16].slice(18, 23).map(({ layerHeight, ramp }) => [layerHeight, ramp > 0])).toEqual([
    [3, false],
    [3, true],
    [2, true],
    [2, true],
    [2, false],
  ]);
  expect(corners[6][6]).toMatchObject({ layerHeight: 1, groundHeight: 0, waterHeight: 0, water: 0x40 });
  expect([corners[16][13].cliffTexture, corners[26][6].groundTexture]).toEqual([0, 1]);
});

describe('pathing', () => {
  it('keeps its bytes when only dry ground is sculpted', async () => {
    const map = await mapOf(11);
    const { bytes } = writeW3x(setVertex(readW3x(map).terrain, { column: 6, row: 6 }, 3, 'none'), 'out.w3x');
    expect((await membersOf(bytes))['war3map.wpm']).toEqual((await membersOf(map.bytes))['war3map.wpm']);
  });

  it('opens again where a pond is filled in', async () => {
    const dug = writeW3x(cliffed(readW3x(await mapOf(11)).terrain, 'deep', at(26, 6), 4, SQUARE), 'dug.w3x');
    const { terrain } = readW3x({ name: 'dug.w3x', bytes: dug.bytes });
    const { bytes } = writeW3x(cliffed(terrain, 'level', at(22, 6), 14, SQUARE), 'out.w3x');
    const { pathing } = pathingIn((await membersOf(bytes))['war3map.wpm']);
    expect([...pathing.keys()].filter((cell) => pathing[cell] !== 0x40)).toEqual([BLOCKED_CELL]);
  });

  it('is left alone, with a warning, if it is damaged', async () => {
    const map = await mapOf(11, { 'war3map.wpm': flatWpm().subarray(0, 99) });
    const { warnings } = writeW3x(edited(readW3x(map).terrain), 'out.w3x');
    expect(warnings[0]).toMatch(/out.w3x \(war3map.wpm\).*Pathing stays as it was/);
    const file = openW3e({ name: 'war3map.w3e', bytes: flatW3e() });
    expectGracefulOnDamage({ name: 'war3map.wpm', bytes: flatWpm() }, (wpm) => updatedPathing(wpm, file, file), 30);
  });

  it.skipIf(lacksSamples).each(['sote-256x256.w3x', 'signed-forest-160x96.w3x', 'hm3w-64x64.w3x'])(
    'of %s blocks every cell that our rule does, but for one in a thousand',
    (name) => {
      const mpq = openMpq(sample(`warcraft/${name}`));
      const ours = terrainPathingOf(openW3e({ name, bytes: readMember(mpq, 'war3map.w3e') }));
      const { pathing } = pathingIn(readMember(mpq, 'war3map.wpm'));
      expect(ours.filter((flags, cell) => flags & ~pathing[cell] & 0x0e).length).toBeLessThan(ours.length / 1000);
    },
  );
});

describe('as a folder', () => {
  it('holds what the archive does, and opens the same', async () => {
    const level = await editedLevelOf(await mapOf(12));
    const zip = await writeLevelAs(REGISTRY, 'w3x-folder', level, 'my.zip');
    const members = await membersOf((await writeLevel(level, 'my.w3x')).bytes);
    const named = Object.entries(members).filter(([name]) => !name.startsWith('('));
    expect(unzipSync(zip.bytes)).toEqual(
      Object.fromEntries(named.map(([name, bytes]) => [`my.w3x/${name.replace('\\', '/')}`, new Uint8Array(bytes)])),
    );
    const store = openStore();
    await openInto(store, { name: 'my.zip', bytes: zip.bytes });
    expectSameGround(store.getState().level.terrain, level.terrain);
  });

  it('is refused where a member has no name that a folder can hold', async () => {
    const level = await editedLevelOf(await mapOf(11, { '..\\outside.txt': Buffer.from('a') }));
    await expect(writeLevelAs(REGISTRY, 'w3x-folder', level, 'my.zip')).rejects.toThrow('would lose 1 file');
  });
});

it.each([
  ['my_fly.j', 'jass', {}],
  ['my_fly.lua', 'lua', { 'war3map.lua': Buffer.from('-- main') }],
])('comes with %s, the library of the map as it was written', async (libraryName, id, more) => {
  const level = await editedLevelOf(await mapOf(11, more));
  const files = unzipSync((await writeLevelAs(REGISTRY, 'w3x-library', level, 'my.zip')).bytes);
  expect(Object.keys(files)).toEqual(['my.w3x', libraryName]);
  const libraryOf = async (map) =>
    (await writeLevelAs(REGISTRY, id, levelWithFile(REGISTRY, await readGround(map)), libraryName)).bytes;
  expect(files[libraryName]).toEqual(await libraryOf({ name: 'my.w3x', bytes: files['my.w3x'] }));
  expect(files[libraryName]).not.toEqual(await libraryOf(await mapOf(11, more)));
});

it('keeps its cliffs, ramps and tiles in the level file', async () => {
  const level = await editedLevelOf(await mapOf(11));
  const saved = await readGround({ name: 'my.sandtable', bytes: (await writeLevel(level, 'my.sandtable')).bytes });
  expect(saved.level.terrain.warcraft).toEqual(level.terrain.warcraft);
  const { terrain } = (await readGround(fixture('levels/terrain-v4-cliffs.sandtable'))).level;
  expect([19, 20, 21].map((column) => valueAt(terrain.warcraft.cliffMeters, column, 16))).toEqual([2, 1, 0]);
  expectSameGround(terrain, level.terrain);
});
