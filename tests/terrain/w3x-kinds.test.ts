// Warcraft maps as people really have them: protected, old, in a campaign, or saved as a folder.
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { readGroundInput } from '../../src/cli/ground-input';
import { listNamedFiles } from '../../src/cli/named-files';
import { exportFile, levelWithFile } from '../../src/store';
import { layerStatistics, setVertex, valueAt } from '../../src/terrain/core';
import { writeW3e } from '../../src/terrain/core/formats/w3e';
import { readW3x } from '../../src/terrain/core/formats/w3x';
import { writeW3x } from '../../src/terrain/core/formats/w3x-export';
import { expectGracefulOnDamage } from '../support/damage';
import { fixture, textFile } from '../support/files';
import { scratchFolder } from '../support/folders';
import { readGround, writeLevel } from '../support/ground-files';
import { readLevelFile } from '../support/levels';
import { contextOf, noticesIn, openInto, openStore, REGISTRY } from '../support/store';
import { w3eBytes } from '../support/w3e';
import { dooBytes, membersOf, STORED, w3xBytes } from '../support/w3x';

const PLAIN = fixture('warcraft/plain.w3x');
const W3E = fixture('warcraft/hill.w3x/war3map.w3e').bytes;
const DOO = fixture('warcraft/hill.w3x/war3map.doo').bytes;
const kindsOf = (trees) => trees.map(({ kind }) => kind);
const mapOf = async (members) => ({ name: 'my.w3x', bytes: await w3xBytes({ 'war3map.w3e': W3E, ...members }) });

/** The plain map with words of its archive header overwritten, by their bytes from the magic. */
function falsified(name, words) {
  const bytes = Buffer.from(PLAIN.bytes);
  for (const [at, word] of Object.entries(words)) bytes.writeUInt32LE(word, 512 + Number(at));
  return { name, bytes: new Uint8Array(bytes) };
}

const PROTECTED = [
  ...['long-block-count', 'long-hash-count', 'false-first-header'].map((name) => fixture(`warcraft/${name}.w3x`)),
  falsified('false-sizes.w3x', { 4: 0x504f7856, 8: 0xfffffff0 }),
  falsified('false-size-and-counts.w3x', { 8: 0x7fffffff, 24: 0x10000, 28: 0x10000 }),
  falsified('overflowing-counts.w3x', { 24: 0x10000010, 28: 0xf0000002 }),
];

describe('a protected map', () => {
  it.each(PROTECTED)('$name opens as the plain one, and StormLib reads its export', async (map) => {
    const { terrain, trees, warnings } = readW3x(map);
    const { min, max } = layerStatistics(terrain.heightMeters);
    expect([terrain.columns, terrain.rows, min, max, kindsOf(trees), warnings]).toEqual([33, 33, 0, 2, ['fir'], []]);

    const edited = setVertex(terrain, { column: 5, row: 20 }, 1, 'none');
    const { bytes } = writeW3x(edited, 'out.w3x');
    const expected = [writeW3e(edited, 'out.w3e').bytes, DOO].map((member) => Buffer.from(member));
    expect(Object.values(await membersOf(bytes))).toEqual(expect.arrayContaining(expected));
    expect(readW3x({ name: 'out.w3x', bytes }).trees).toEqual(trees);
  });

  it.each([PLAIN, ...PROTECTED])('$name is refused when it is cut short, wherever that is', ({ name, bytes }) => {
    for (let length = 4; length < bytes.length; length++)
      expect(() => readW3x({ name, bytes: bytes.subarray(0, length) }), `${length} bytes`).toThrow('cut short');
  });

  it('is read or refused by name, whatever its damage', () => {
    for (const map of PROTECTED.slice(0, 3)) expectGracefulOnDamage(map, readW3x, 100);
  });

  it.each(['zlib', 'pkware', 'bzip2'])('opens with its members stored as single units of %s', async (kind) => {
    const bytes = await w3xBytes({ 'war3map.w3e': W3E }, [0x1000200, STORED[kind][1]]);
    expect(readW3x({ name: 'my.w3x', bytes }).terrain.origin.bytes).toEqual(W3E);
  });
});

describe('a campaign', () => {
  it('is called one, with its maps', async () => {
    await expect(readGround(fixture('warcraft/two-maps.w3n'))).rejects.toThrow(
      /^two-maps.w3n: it is a campaign, with 2 maps: \S+.w3x, \S+.w3x\. /,
    );
  });
});

describe('doodads', () => {
  const FIR = { id: 'LTlt', x: 0, y: 0 };

  it('of version 6 give their tree', () => {
    const { trees, warnings } = readW3x(fixture('warcraft/old.w3m'));
    expect([trees, warnings]).toEqual([readW3x(PLAIN).trees, []]);
  });

  it.each([{ version: 6 }, { version: 7 }, { version: 8, hasSkins: true }])(
    'need no list of cliff doodads, and may have bytes after it: %o',
    async (layout) => {
      const whole = dooBytes([FIR, FIR], layout);
      for (const bytes of [whole.subarray(0, -8), Buffer.concat([whole, Buffer.alloc(3)])])
        expect(kindsOf(readW3x(await mapOf({ 'war3map.doo': bytes })).trees)).toEqual(['fir', 'fir']);
    },
  );

  it('of an unknown version are not called damaged', async () => {
    expect(readW3x(await mapOf({ 'war3map.doo': dooBytes([FIR], { version: 9 }) })).warnings).toEqual([
      'my.w3x (war3map.doo): it is doodad version 9. Versions 6 to 8 can be read. The map opened without its trees and doodads.',
    ]);
  });

  it('of stock types survive a list of custom types that cannot be read', async () => {
    const { trees, warnings } = readW3x(await mapOf({ 'war3map.doo': DOO, 'war3map.w3b': Buffer.of(2, 0) }));
    expect([kindsOf(trees), warnings]).toEqual([['fir'], [expect.stringContaining('without its custom types')]]);
  });
});

describe('a map saved as a folder', () => {
  const FILES = {
    'war3map.w3e': W3E,
    'war3map.doo': DOO,
    'war3map.lua': textFile('', 'function main() end\n'.repeat(400)).bytes,
    'war3map.imp': new Uint8Array(),
    'war3mapImported/Bäume/Straße.png': Uint8Array.of(1, 2, 3),
  };
  const IN_FOLDER = Object.entries(FILES).map(([path, bytes]) => [`hill.w3x/${path}`, bytes]);

  async function expectWholeMap(level) {
    expect([level.name, level.terrain.columns, kindsOf(level.placement.props)]).toEqual(['hill', 33, ['fir']]);
    const terrain = setVertex(level.terrain, { column: 5, row: 20 }, 1, 'none');
    const members = await membersOf((await writeLevel({ ...level, terrain }, 'out.w3x')).bytes);
    const expected = Object.entries({ ...FILES, 'war3map.w3e': writeW3e(terrain, 'out.w3e').bytes });
    expect(members).toEqual({
      ...Object.fromEntries(expected.map(([path, bytes]) => [path.replaceAll('/', '\\'), Buffer.from(bytes)])),
      '(listfile)': expect.anything(),
    });
  }

  it.each([
    ['as it is', IN_FOLDER.map(([name, bytes]) => ({ name, bytes }))],
    ['in another folder', IN_FOLDER.map(([name, bytes]) => ({ name: `maps/${name}`, bytes }))],
    ['in a zip', [{ name: 'maps.zip', bytes: zipSync(Object.fromEntries(IN_FOLDER)) }]],
  ])('opens in the page %s, and exports with all its files', async (_, files) => {
    const store = openStore();
    await openInto(store, ...files);
    expect(noticesIn(store)).toEqual([expect.stringMatching(/^Opened hill.w3x.*1 tree/)]);
    await expectWholeMap(store.getState().level);
  });

  it.each(['hill.w3x', 'hill.w3x/', 'hill.w3x/war3map.w3e'])('opens on the command line as %s', async (path) => {
    const { pathOf } = scratchFolder({ ...Object.fromEntries(IN_FOLDER), 'hill.w3x/.git/HEAD': 'hidden' });
    await expectWholeMap(levelWithFile(REGISTRY, await readGroundInput(REGISTRY, pathOf(path), {})));
  });

  it('is served whole', () => {
    const { pathOf } = scratchFolder(Object.fromEntries(IN_FOLDER));
    const served = listNamedFiles({ registry: REGISTRY, parts: [] }, [pathOf('hill.w3x')]);
    expect(served.map(({ path }) => path).sort()).toEqual(IN_FOLDER.map(([path]) => path).sort());
  });

  it('keeps its trees when its files come loose, but is then no whole map to export', async () => {
    const store = openStore();
    await openInto(store, { name: 'war3map.w3e', bytes: W3E }, { name: 'war3map.doo', bytes: DOO });
    expect(kindsOf(store.getState().level.placement.props)).toEqual(['fir']);
    await expect(writeLevel(store.getState().level, 'out.w3x')).rejects.toThrow('only an opened map');
  });
});

describe('a map is offered for export under its own extension', () => {
  const offeredIn = (store) =>
    REGISTRY.exporters
      .filter(({ group, isOffered }) => group === 'For Warcraft III' && (isOffered?.(store.getState()) ?? true))
      .map(({ id }) => id);

  it.each([
    ['old.w3m', 'w3m'],
    ['plain.w3x', 'w3x'],
  ])('%s, also after saving the level', async (name, id) => {
    const level = levelWithFile(REGISTRY, await readGround(fixture(`warcraft/${name}`)));
    const saved = { name: 'my.sandtable', bytes: (await writeLevel(level, 'my.sandtable')).bytes };
    const store = openStore(readLevelFile(saved));
    expect(offeredIn(store)).toEqual(['w3e', id, 'w3x-folder', 'w3x-library', 'csv', 'jass']);
    expect(await exportFile(contextOf(store), id)).toEqual(fixture(`warcraft/${name}`));
  });

  it('in a level of terrain version 3', () => {
    expect(offeredIn(openStore(readLevelFile(fixture('levels/terrain-v3.sandtable'))))).toEqual([
      'w3e',
      'w3m',
      'w3x-folder',
      'w3x-library',
      'csv',
      'jass',
    ]);
  });
});

describe('an Ashenvale level that was saved with its water 12.8 units low', () => {
  it('opens with it right, widened lakes too, and leaves other water alone', async () => {
    const vertex = (column) => ({ layer: 0, ...(column < 2 && { water: 16 }) });
    const bytes = w3eBytes({ tileset: 'A', columns: 6, rows: 2, vertex });
    const level = levelWithFile(REGISTRY, await readGround({ name: 'a.w3e', bytes }));
    const tile = level.terrain.waterMeters.tiles[0].slice();
    tile.set([(16 - 89.6) / 64, (16 - 89.6) / 64, (16 - 89.6) / 64, 3]);
    const old = { ...level, terrain: { ...level.terrain, waterMeters: { columns: 6, rows: 2, tiles: [tile] } } };
    const reopened = async (saved) =>
      readLevelFile({ name: 'a.sandtable', bytes: (await writeLevel(saved, 'a.sandtable')).bytes });
    const once = await reopened(old);
    for (const { terrain } of [once, await reopened(once)]) {
      const units = [0, 1, 2, 3].map((column) => valueAt(terrain.waterMeters, column, 0) * 64);
      expect(units).toEqual([-60.8, -60.8, -60.8, 192].map((expected) => expect.closeTo(expected, 4)));
    }
  });
});
