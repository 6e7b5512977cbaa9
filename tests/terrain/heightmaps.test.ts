import fc from 'fast-check';
import { encode } from 'fast-png';
import { writeArrayBuffer } from 'geotiff';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/common/errors';
import { levelWithFile, openingLevel } from '../../src/store';
import { generateTerrain, layerStatistics, setVertex } from '../../src/terrain/core';
import { decodeAsc } from '../../src/terrain/core/formats/asc';
import { decodeGeoTiff } from '../../src/terrain/core/formats/geotiff';
import { decodeHgt } from '../../src/terrain/core/formats/hgt';
import { decodePng, readPngTerrain } from '../../src/terrain/core/formats/png';
import { decodeRaw } from '../../src/terrain/core/formats/raw';
import { readSmf, writeSmf } from '../../src/terrain/core/formats/smf';
import { openSmf } from '../../src/terrain/core/formats/smf-file';
import { expectGracefulOnDamage, expectSoundOrRefused } from '../support/damage';
import { jsonAt, lacksSamples, sample, samplePath } from '../support/files';
import { anyRows, heightAt, rowsOf, terrainFromRows } from '../support/terrain';
import { pngFile } from '../support/unit-files';
import { readGround, writeLevel } from '../support/ground-files';
import { openInto, openStore, REGISTRY } from '../support/store';

const AS_STORED = { range: { min: 0, max: 65_535 } };
const LEVEL = openingLevel(REGISTRY);
const written = async (terrain, name, options) => ({
  name,
  ...(await writeLevel({ ...LEVEL, terrain }, name, options)),
});
const HILLS = generateTerrain({
  columns: 48,
  rows: 20,
  cellMeters: 3,
  landform: 'hills',
  seed: 4,
  reliefMeters: 30,
  climate: 'meadow',
});
const png = (image) => ({ name: 'hill.png', bytes: encode({ width: 2, height: 2, ...image }) });

function smfFile(side = 3) {
  const bytes = Buffer.alloc(100 + 2 * side * side + 5, 7);
  bytes.write('spring map file\0');
  [1, 5, side - 1, side - 1, 8, 8, 32, 0, 0, 100, ...Array(5).fill(bytes.length - 5)].forEach((value, index) =>
    bytes.writeInt32LE(value, 16 + 4 * index),
  );
  [-80, 432].forEach((elmos, index) => bytes.writeFloatLE(elmos, 44 + 4 * index));
  for (let index = 0; index < side * side; index++) bytes.writeUInt16LE(1024 * index, 100 + 2 * index);
  return { name: 'isle.smf', bytes: new Uint8Array(bytes) };
}

describe('a PNG', () => {
  it.each([
    ['16-bit grey', { channels: 1, depth: 16, data: Uint16Array.of(0, 13_107, 52_428, 65_535) }],
    ['8-bit grey', { channels: 1, data: Uint8Array.of(0, 51, 204, 255) }],
    ['grey with alpha', { channels: 2, data: Uint8Array.of(0, 9, 51, 9, 204, 9, 255, 9) }],
    [
      '16-bit RGB',
      {
        channels: 3,
        depth: 16,
        data: Uint16Array.from([0, 13_107, 52_428, 65_535].flatMap((value) => [value, value, value])),
      },
    ],
    [
      'a palette',
      {
        channels: 1,
        data: Uint8Array.of(3, 2, 1, 0),
        palette: [255, 204, 51, 0].map((value) => [value, value, value]),
      },
    ],
  ])('in %s spans the range, north row first', (_, image) => {
    const { terrain, warnings, unstated } = readPngTerrain(png(image), { range: { min: -10, max: 40 } });
    const coarse = image.depth === 16 ? [] : [expect.stringContaining('only 256 levels of grey')];
    expect([rowsOf(terrain).flat(), warnings]).toEqual([[30, 40, -10, 0], coarse]);
    expect(unstated.guesses).toBe('hill.png: guessed 2 m cells, the north row first.');
    expect(
      rowsOf(readPngTerrain(png(image), { range: { min: -10, max: 40 }, firstRow: 'south' }).terrain).flat(),
    ).toEqual([-10, 0, 30, 40]);
  });

  it('of our own opens again without a question, under any name', async () => {
    const { terrain, unstated } = await readGround({ ...(await written(HILLS, 'a.png')), name: 'renamed.dat' });
    expect([unstated, terrain.cellMeters, heightAt(terrain, 7, 5)]).toEqual([
      undefined,
      3,
      expect.closeTo(heightAt(HILLS, 7, 5), 3),
    ]);
  });

  it('is refused by its header if it is too large, and by its cause if it is damaged', () => {
    const file = png({ channels: 1, data: new Uint8Array(4) });
    const huge = Buffer.from(file.bytes);
    huge.writeUInt32BE(60_000, 16);
    expect(() => readPngTerrain({ ...file, bytes: huge })).toThrow(
      'hill.png: the terrain has 60000 × 2 vertices. The limit',
    );
    expect(() => readPngTerrain({ ...file, bytes: file.bytes.subarray(0, 50) })).toThrow('cut short');
    expectGracefulOnDamage(file, readPngTerrain);
  });

  it('is refused as soon as it unpacks to more pixels than its header has', () => {
    const file = pngFile({ width: 2, height: 2, colourType: 0 }, new Uint8Array(1e6));
    expect(() => readPngTerrain(file)).toThrow('unpacks to more than');
  });
});

describe('a RAW', () => {
  it.each([
    ['r16', 'swap16'],
    ['r32', 'swap32'],
  ])('as .%s comes back from its own file name, in either byte order', async (extension, swap) => {
    const { bytes, nameSuffix } = await written(HILLS, `hills.${extension}`);
    for (const [content, order] of [
      [bytes, 'little'],
      [Buffer.from(bytes)[swap](), 'big'],
    ]) {
      const opened = await readGround({ name: `hills${nameSuffix}.${extension.toUpperCase()}`, bytes: content });
      expect([
        opened.unstated?.settings.byteOrder ?? 'little',
        opened.terrain.cellMeters,
        levelWithFile(REGISTRY, opened).name,
      ]).toEqual([order, 3, 'hills']);
      expect(rowsOf(opened.terrain)).toEqual(
        rowsOf(HILLS).map((row) => row.map((meters) => expect.closeTo(meters, 3))),
      );
    }
  });

  it('that is no square is refused with its likely size, which a preview may take', async () => {
    const file = await written(HILLS, 'hills.r16');
    await expect(readGround(file)).rejects.toThrow(/hills.r16: it has 960 heights.*cut short.*48x20/);
    expect((await readGround(file, { isPreview: true })).unstated.settings.size).toEqual({ columns: 48, rows: 20 });
    await expect(readGround({ ...file, bytes: file.bytes.subarray(1) })).rejects.toThrow(
      'no whole number of 16-bit heights',
    );
  });

  it('goes by its name even where its heights spell a magic number', async () => {
    const { terrain } = await readGround(
      { name: 'a.raw', bytes: Buffer.from('PK\x03\x04W3E!') },
      { ...AS_STORED, byteOrder: 'little' },
    );
    expect(heightAt(terrain, 0, 1)).toBe(0x4b50);
  });

  it('says how many heights it clamped and rounded', async () => {
    const { warnings } = await written(
      terrainFromRows([
        [-1, 0],
        [0.33, 99],
      ]),
      'a.r16',
      { range: { min: 0, max: 10 } },
    );
    expect(warnings).toEqual([
      'a.r16: 2 heights had to be clamped to the range of 0 to 10 m.',
      'a.r16: 1 height had to be rounded to steps of 0.15 mm.',
    ]);
  });
});

describe('a GeoTIFF', () => {
  const tiff = (values, metadata) => ({
    name: 'dem.tif',
    bytes: new Uint8Array(writeArrayBuffer(values, { width: 3, height: 2, ...metadata })),
  });
  const PROJECTED = {
    ModelPixelScale: [30, 30, 0],
    ModelTiepoint: [0, 0, 0, 600_000, 5_000_060, 0],
    GTModelTypeGeoKey: 1,
    ProjectedCSTypeGeoKey: 32_632,
  };

  it('keeps its place on the map through an export', async () => {
    const { terrain, warnings } = await readGround(
      tiff(Float32Array.of(1, -77, 1, 4, 1, 6), { ...PROJECTED, GDAL_NODATA: '-77' }),
    );
    expect([rowsOf(terrain).flat(), terrain.cellMeters, warnings]).toEqual([
      [4, 1, 6, 1, 1, 1],
      30,
      ['dem.tif: filled 1 void from the neighbouring heights.'],
    ]);
    expect((await readGround(await written(terrain, 'out.tif'))).terrain.origin).toEqual({
      kind: 'asc',
      anchor: 'corner',
      west: 600_000,
      south: 5_000_000,
      epsg: 32_632,
    });
  });

  it('in feet has its cells in metres', async () => {
    expect(
      (await readGround(tiff(new Float32Array(6), { ...PROJECTED, ProjLinearUnitsGeoKey: 9002 }))).terrain.cellMeters,
    ).toBeCloseTo(9.144);
  });

  it('never fails without its name', async () => {
    const { name, bytes } = await written(
      terrainFromRows([
        [1, 2],
        [3, 4],
      ]),
      'dem.tif',
    );
    await expect(readGround({ name, bytes: bytes.subarray(0, -3) })).rejects.toThrow(/dem.tif: .*cut short/);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.nat(300), fc.nat(255)), { maxLength: 3 }), async (edits) => {
        const damaged = bytes.slice();
        for (const [at, value] of edits) damaged[at] = value;
        await readGround({ name, bytes: damaged }).catch((error) =>
          expect([error instanceof InputError, error.message]).toEqual([true, expect.stringContaining(name)]),
        );
      }),
      { numRuns: 300 },
    );
  });
});

describe('any terrain', () => {
  it.each(['tif', 'r32'])('comes back exactly from .%s', (extension) =>
    fc.assert(
      fc.asyncProperty(
        anyRows(
          7,
          fc.integer({ min: -9000, max: 9000 }).map((value) => Math.fround(value / 7)),
        ),
        async (rows) => {
          const terrain = terrainFromRows(rows);
          const opened = await readGround(await written(terrain, `a.${extension}`), {
            size: terrain,
            byteOrder: 'little',
          });
          expect(rowsOf(opened.terrain)).toEqual(rows);
        },
      ),
    ),
  );
});

describe('an SRTM tile', () => {
  it('takes its latitude from its name, and keeps its summit when its cells are made square', async () => {
    const bytes = Buffer.alloc(2 * 1201 * 1201);
    bytes.writeInt16BE(900, 2 * (1201 * 301 + 7));
    const { terrain } = await readGround({ name: 's61w070.HGT', bytes });
    const cellMeters = (111_320 / 1200) * Math.cos((60.5 * Math.PI) / 180);
    expect([terrain.columns, terrain.rows, terrain.cellMeters]).toEqual([
      1201,
      Math.round(111_320 / cellMeters) + 1,
      expect.closeTo(cellMeters, 9),
    ]);
    expect(heightAt(terrain, 7, terrain.rows - 1 - Math.round((301 * (terrain.rows - 1)) / 1200))).toBe(900);
    await expect(readGround({ name: 'N00E000.hgt', bytes: bytes.subarray(2) })).rejects.toThrow('cut short');
  });

  it('is offered a sea where much of it lies at 0 m', async () => {
    const bytes = Buffer.alloc(2 * 1201 * 1201).fill(1, 2 * 1201 * 300);
    const store = openStore(LEVEL);
    await openInto(store, { name: 'N00E000.hgt', bytes });
    const offers = () => store.getState().ui.notices.filter(({ action }) => action);
    expect(offers().map(({ text }) => text)).toEqual([expect.stringContaining('About 25% of it lies at 0 m')]);
    offers()[0].action.run();
    expect([store.getState().level.terrain.seaMeters, offers()]).toEqual([0.5, []]);
  });

  it('gives finite ground or a refusal by name, whatever its name and its bytes', () => {
    const name = fc.stringMatching(/^[NSns]?[0-9]{0,3}[EWew]?[0-9]{3}\.hgt$/);
    const pattern = fc.constantFrom([0x80, 0], [0x7f, 0xff], [0, 0], [0x80, 0, 1, 2, 0xff]);
    const files = fc
      .tuple(fc.oneof(name, fc.constantFrom('N89E000.hgt', 'N90E000.hgt', 'S90W180.hgt')), pattern, fc.nat(3))
      .map(([own, fill, loss]) => ({
        name: own,
        bytes: Buffer.alloc(2 * 1201 ** 2 - (loss >> 1) * (loss & 1), Buffer.from(fill)),
      }));
    function expectSound({ terrain }) {
      const { min, max } = layerStatistics(terrain.heightMeters);
      expect([Number.isFinite(min + max), terrain.cellMeters > 0]).toEqual([true, true]);
    }
    return expectSoundOrRefused(files, readGround, expectSound, 6);
  });
});

describe('a Spring map', () => {
  it('is in metres, north row first, with water at 0', () => {
    const { terrain } = readSmf(smfFile());
    expect([rowsOf(terrain), terrain.cellMeters, terrain.seaMeters]).toEqual([
      [
        [-4, -3, -2],
        [-7, -6, -5],
        [-10, -9, -8],
      ],
      1,
      0,
    ]);
  });

  it('comes back byte for byte, and an edit changes only its own height', () => {
    const file = smfFile();
    const { terrain } = readSmf(smfFile());
    expect(writeSmf(terrain, 'out.smf')).toEqual({ bytes: file.bytes, warnings: [] });
    file.bytes.set([0, 0x80], 100);
    expect(writeSmf(setVertex(terrain, { column: 0, row: 2 }, 22, 'none'), 'out.smf').bytes).toEqual(file.bytes);
  });

  it('grows its range for ground that has outgrown it, and says so', () => {
    const tall = setVertex(readSmf(smfFile()).terrain, { column: 1, row: 1 }, 100, 'none');
    const { bytes, warnings } = writeSmf(tall, 'out.smf');
    expect(rowsOf(readSmf({ name: 'out.smf', bytes }).terrain)).toEqual(
      rowsOf(tall).map((row) => row.map((meters) => expect.closeTo(meters, 2))),
    );
    expect(warnings.at(-1)).toContain('range grew to -80 to 801 elmos');
  });

  it('is refused by name if it is damaged', () => {
    expect(() => readSmf({ name: 'isle.smf', bytes: smfFile().bytes.subarray(0, 110) })).toThrow('cut short');
    expectGracefulOnDamage(smfFile(), readSmf);
  });
});

describe.skipIf(lacksSamples)('real heightmaps (needs SANDTABLE_SAMPLES)', () => {
  const open = (file, options) => readGround(sample(`heightmaps/${file}`), options);
  function decodeSmf(file) {
    const smf = openSmf(file);
    return {
      ...smf,
      values: Float32Array.from({ length: smf.columns * smf.rows }, (_, index) =>
        smf.heights.getUint16(2 * index, true),
      ),
    };
  }
  const decodeR16 = (file) => decodeRaw(file, 2, {});
  const DECODERS = {
    png: decodePng,
    r16: decodeR16,
    raw: decodeR16,
    tif: decodeGeoTiff,
    asc: decodeAsc,
    hgt: decodeHgt,
    smf: decodeSmf,
  };

  it.each(lacksSamples ? [] : jsonAt(samplePath('heightmaps/manifest.json')).files)(
    '$file decodes to its manifest',
    async (manifest) => {
      const { columns, rows, values } = await DECODERS[manifest.file.split('.').pop()](
        sample(`heightmaps/${manifest.file}`),
      );
      const known = values.filter(Number.isFinite);
      const { min, max, mean, cells = manifest.nodataCells } = manifest.withoutVoids ?? manifest;
      expect([columns, rows, values.length - known.length]).toEqual([manifest.width, manifest.height, cells]);
      expect([known.reduce((a, b) => Math.min(a, b)), known.reduce((a, b) => Math.max(a, b))]).toEqual(
        [min, max].map(Math.fround),
      );
      expect(known.reduce((a, b) => a + b, 0) / known.length).toBeCloseTo(mean, 4);
      expect(manifest.probes.map(([column, row]) => values[row * columns + column])).toEqual(
        manifest.probes.map(([, , value]) => (value === -32_768 ? NaN : Math.fround(value))),
      );
    },
  );

  it('keeps all 2,011 heights of Fuji, in metres, and exports the same values', async () => {
    const { terrain } = await open('fuji-gray16.png');
    expect([new Set(rowsOf(terrain).flat()).size, heightAt(terrain, 73, 511 - 70)]).toEqual([2011, 934]);
    const exported = await written(terrain, 'out.png');
    expect([decodePng(exported).values, exported.warnings]).toEqual([
      decodePng(sample('heightmaps/fuji-gray16.png')).values,
      [],
    ]);
  });

  it.each(['gameplay-256x256.r16', 'unity-513x513.raw'])(
    'reads %s the same when it is byte-swapped, and exports it unchanged',
    async (name) => {
      const { bytes } = sample(`heightmaps/${name}`);
      const { terrain } = await readGround({ name, bytes: Buffer.from(bytes).swap16() });
      expect(Buffer.from((await written(terrain, 'out.r16')).bytes).equals(bytes)).toBe(true);
    },
  );

  it.each([
    ['vinschgau-float32-lzw.tif', 388, 3863, '445 voids'],
    ['undeclared-voids-float32.tif', -10, 1909, '282 voids'],
    ['west-bijou-gully.asc', 1680.78, 1725.43, '2,739 voids'],
    ['N57E011.hgt', -6, 163, '49.84 × 92.77 m cells became square'],
  ])('opens %s with heights from %d to %d', async (file, min, max, notice) => {
    const { terrain, warnings, unstated } = await open(file);
    expect(layerStatistics(terrain.heightMeters)).toMatchObject({ min: expect.closeTo(min), max: expect.closeTo(max) });
    expect([warnings[0], unstated]).toEqual([expect.stringContaining(notice), undefined]);
  });

  it('gives the Spring map back byte for byte', async () => {
    const { terrain } = await open('map-blueprint.smf');
    expect(heightAt(terrain, 16, 128 - 47)).toBeCloseTo((-260 + (28_263 / 65_536) * 1000) / 8, 5);
    expect(Buffer.from(writeSmf(terrain, 'out.smf').bytes).equals(sample('heightmaps/map-blueprint.smf').bytes)).toBe(
      true,
    );
  });
});
