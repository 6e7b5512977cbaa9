import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { openMpq, readMember } from '../../src/common/mpq';
import { decompress } from '../../src/common/mpq-compression';
import { levelWithFile } from '../../src/store';
import { applyDabs, placeOfVertex, setVertex, tileColoursOf, valueAt } from '../../src/terrain/core';
import { readW3e, writeW3e } from '../../src/terrain/core/formats/w3e';
import { readW3x } from '../../src/terrain/core/formats/w3x';
import { writeW3x } from '../../src/terrain/core/formats/w3x-export';
import { expectGracefulOnDamage } from '../support/damage';
import { jsonAt, lacksSamples, sample, samplePath } from '../support/files';
import { eroded } from '../support/erosion';
import { laid } from '../support/paths';
import { dab, heightAt, rowsOf, terrainOf } from '../support/terrain';
import { w3eBytes, w3eFile } from '../support/w3e';
import { dooBytes, membersOf, STORED, w3bBytes, w3xBytes } from '../support/w3x';
import { readGround, writeLevel } from '../support/ground-files';
import { REGISTRY } from '../support/store';

const SPEC = { columns: 33, rows: 33, offset: [-1024, -2048], vertex: (column, row) => ({ ground: column + 2 * row }) };
const W3E = w3eBytes(SPEC);
const mapOf = async (members, stored) => ({
  name: 'my.w3x',
  bytes: await w3xBytes(
    { 'War3Map.w3e': W3E, 'war3map.j': Buffer.from('function main'.repeat(900)), ...members },
    stored,
  ),
});

describe('a map archive', () => {
  it.each(Object.keys(STORED))('opens and takes an edit with its members stored as %s', async (kind) => {
    const map = await mapOf({}, STORED[kind]);
    const { terrain } = readW3x(map);
    expect(heightAt(terrain, 5, 20) * 64).toBe(45);
    expect(writeW3x(terrain, 'out.w3x')).toEqual({ bytes: map.bytes, warnings: [] });

    const { bytes, warnings } = writeW3x(setVertex(terrain, { column: 5, row: 20 }, 1, 'none'), 'out.w3x');
    const before = await membersOf(map.bytes);
    const after = await membersOf(bytes);
    const edited = w3eBytes({
      ...SPEC,
      vertex: (column, row) => (column === 5 && row === 20 ? { ground: 64 } : SPEC.vertex(column, row)),
    });
    expect(before).toHaveProperty('(attributes)');
    expect(after).toEqual({ ...before, '(attributes)': undefined, 'War3Map.w3e': Buffer.from(edited) });
    expect(bytes.subarray(0, 512)).toEqual(map.bytes.subarray(0, 512));
    expect(warnings).toEqual([expect.stringContaining('recalculate shadows')]);
  });

  it('is refused by name and cause', async () => {
    const map = await mapOf({});
    expect(() => readW3x({ ...map, bytes: map.bytes.subarray(0, 900) })).toThrow(/my.w3x: its hash table .* cut short/);
    const empty = await w3xBytes({ 'a.txt': Buffer.from('a') });
    expect(() => readW3x({ name: 'a.w3x', bytes: empty })).toThrow('has no war3map.w3e');
    expect(() => writeW3x(terrainOf(33, 33), 'new.w3x')).toThrow('only an opened map');
    expectGracefulOnDamage(
      await mapOf(
        { 'war3map.doo': dooBytes([{ id: 'B000', x: 0, y: 0 }]), 'war3map.w3b': w3bBytes(2, 'LTlt', 'B000', 9) },
        STORED.plain,
      ),
      readW3x,
      100,
    );
    for (const kind of ['pkware', 'bzip2', 'sparse']) expectGracefulOnDamage(await mapOf({}, STORED[kind]), readW3x);
  });

  it.each([
    ['LZMA', 0x12],
    ['Huffman coding', 0x01],
  ])('is not called damaged if it is packed with %s', async (name, compression) => {
    const map = await mapOf({}, [0x200, compression]);
    expect(() => readW3x(map)).toThrow(`my.w3x: war3map.w3e is packed with ${name}, which cannot be read.`);
  });

  it('unpacks no more of a bzip2 sector than it declares', async () => {
    const archive = await w3xBytes({ zeros: new Uint8Array(5000) }, [0x1000200, STORED.bzip2[1]]);
    const sector = archive.subarray(Buffer.from(archive).indexOf('\x10BZh'));
    expect(decompress(sector, 5000)).toEqual(new Uint8Array(5000));
    expect(() => decompress(sector, 4999)).toThrow('more than its 4999 bytes');
  });

  it('unpacks sparse runs of every length', async () => {
    const runs = Array.from({ length: 300 }, (_, length) => [Buffer.alloc(length), Buffer.alloc(length, 7)]);
    const member = new Uint8Array(Buffer.concat(runs.flat()));
    const bytes = await w3xBytes({ runs: member }, STORED.sparse);
    expect(bytes.length).toBeLessThan(0.6 * member.length);
    expect(readMember(openMpq({ name: 'my.w3x', bytes }), 'runs')).toEqual(member);
  });

  it.each([
    [{ version: 6 }, 1],
    [{ version: 7 }, 2],
    [{ version: 8 }, 2],
    [{ version: 8, hasSkins: true }, 3],
  ])('gives its living trees, and their fly-over heights: %o', async (layout, typesVersion) => {
    const doodads = [
      { id: 'LTlt', x: 1024, y: 0, itemSets: [2, 0] },
      { id: 'LOtr', x: 0, y: 0 },
      { id: 'LTlt', x: 0, y: 0, life: 0 },
      { id: 'ATtc', x: 1152, y: 256 },
      { id: 'B001', x: -1024, y: -2048 },
    ];
    const map = await mapOf({
      'war3map.doo': dooBytes(doodads, layout),
      'war3map.w3b': w3bBytes(typesVersion, 'LTlt', 'B001', 333),
    });
    expect(readW3x(map).trees.map(({ x, z, flyOverUnits }) => [x, z, flyOverUnits])).toEqual([
      [0, 0, undefined],
      [2, -4, 256],
      [-32, 32, 333],
    ]);
  });

  it('opens without trees that cannot be read, and says so', async () => {
    const { trees, warnings } = readW3x(
      await mapOf({ 'war3map.doo': dooBytes([{ id: 'LTlt', x: 0, y: 0 }]).subarray(0, 40) }),
    );
    expect([trees, warnings]).toEqual([
      undefined,
      [expect.stringMatching(/my.w3x \(war3map.doo\).*without its trees/)],
    ]);
  });

  it('says which edits have no place in it', async () => {
    const level = levelWithFile(
      REGISTRY,
      await readGround(await mapOf({ 'war3map.doo': dooBytes([{ id: 'LTlt', x: 0, y: 0 }]) })),
    );
    expect((await writeLevel(level, 'out.w3x')).warnings).toEqual([]);
    const terrain = applyDabs(level.terrain, [dab({ brush: 'paint' }), dab({ brush: 'water', targetMeters: 3 })]);
    const house = { kind: 'cottage', x: 5, z: 5, headingDegrees: 0, scale: 1 };
    const { warnings } = await writeLevel(
      { ...level, terrain, placement: { ...level.placement, props: [...level.placement.props, house] } },
      'out.w3x',
    );
    expect(warnings).toEqual(
      ['no place for the paint', 'no type for 1 other prop or box', 'recalculate shadows'].map((words) =>
        expect.stringContaining(words),
      ),
    );
  });
});

describe("a Warcraft map's cliffs", () => {
  const cliffed = (ground) =>
    readW3e(
      w3eFile({
        columns: 17,
        rows: 17,
        vertex: (column, row) => ({ layer: column > 8 ? 4 : 2, ground: ground(column, row) }),
      }),
    ).terrain;
  const bare = cliffed(() => 0);

  it.each(['smooth', 'flatten', 'terrace', 'hydraulic', 'thermal'])('are left alone by %s', (brush) => {
    expect(applyDabs(bare, [dab({ brush, x: -3, radiusMeters: 14, sizeMeters: 3 })])).toBe(bare);
  });

  it('are left alone by a road and by eroding the map, while the ground on them is shaped', async () => {
    const road = laid(
      bare,
      'road',
      [
        [-12, 0],
        [12, 0],
      ],
      { widthMeters: 6, shoulderMeters: 4 },
    );
    expect(rowsOf(road)).toEqual(rowsOf(bare));
    expect(rowsOf(await eroded(bare, { kind: 'thermal', talusDegrees: 20 }))).toEqual(rowsOf(bare));
    const levelled = applyDabs(
      cliffed((column, row) => 4 * row),
      [dab({ brush: 'flatten', radiusMeters: 99, falloff: 0.1, targetMeters: 1 })],
    );
    expect(rowsOf(levelled)).toEqual(rowsOf(cliffed(() => 64)));
  });

  it('are marked where a tile has corners on two layers', () => {
    expect([7, 8, 9].map((column) => valueAt(tileColoursOf(bare), column, 3) >>> 24)).toEqual([0, 255, 0]);
  });
});

describe.skipIf(lacksSamples)('real map archives (needs SANDTABLE_SAMPLES)', () => {
  const files = lacksSamples
    ? []
    : jsonAt(samplePath('warcraft/manifest.json')).files.filter(({ w3eSha256 }) => w3eSha256);

  it.each(files)(
    '$file holds the terrain of its manifest, and every other member survives an edit',
    async ({ file, w3eSha256, probes }) => {
      const source = sample(`warcraft/${file}`);
      const { terrain, warnings } = readW3x(source);
      expect([createHash('sha256').update(terrain.origin.bytes).digest('hex'), warnings]).toEqual([w3eSha256, []]);
      expect(probes.map(([column, row]) => [column, row, heightAt(terrain, column, row) * 64])).toEqual(probes);

      const raised = applyDabs(terrain, [dab()]);
      const before = await membersOf(source.bytes);
      const after = await membersOf(writeW3x(raised, file).bytes);
      const changed = Object.keys(before).filter(
        (name) => name !== '(attributes)' && !after[name]?.equals(before[name]),
      );
      expect(Object.keys(before).length).toBeGreaterThan(10);
      expect(changed.map((name) => after[name].equals(writeW3e(raised, file).bytes))).toEqual([true]);
    },
  );

  it('finds the trees that mdx-m3-viewer counts', () => {
    const { trees } = readW3x(sample('warcraft/sote-256x256.w3x'));
    // The living LTlt, YTct, NTtw, ZTtw, ATtr and ITtw; then NTtc and ITtc.
    expect([undefined, 256].map((units) => trees.filter(({ flyOverUnits }) => flyOverUnits === units).length)).toEqual([
      2029 + 11 + 20 + 1 + 8 + 8,
      43 + 76,
    ]);
  });

  it('calls the first 30,000 bytes of a map cut short', () => {
    const { name, bytes } = sample('warcraft/hm3w-64x64.w3x');
    expect(() => readW3x({ name, bytes: bytes.subarray(0, 30_000) })).toThrow('cut short');
  });

  it('changes one ground field by 40 for a vertex raised by 10', () => {
    const source = sample('warcraft/v11-ponds-96x128.w3e');
    const bytes = Buffer.from(
      writeW3e(setVertex(readW3e(source).terrain, { column: 29, row: 83 }, 10 / 64, 'none'), 'out.w3e').bytes,
    );
    const at = 69 + 7 * (83 * 97 + 29);
    bytes.writeUInt16LE(bytes.readUInt16LE(at) - 40, at);
    expect(bytes.equals(source.bytes)).toBe(true);
  });

  it('centres a dab at world (5376, 0) of an off-centre map on vertex (58, 48)', () => {
    const { terrain } = readW3e(sample('warcraft/v11-forest-offcentre-160x96.w3e'));
    const raised = applyDabs(terrain, [dab(placeOfVertex(terrain, (5376 + 2048) / 128, 6144 / 128))]);
    expect([terrain, raised].map((ground) => heightAt(ground, 58, 48) * 64)).toEqual([1057.25, 1057.25 + 128]);
  });
});
