// Pictures that ImageMagick, GDAL and OpenEXR's own tools write, and our EXR as those tools read it.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openingLevel } from '../../src/store';
import { layerStatistics } from '../../src/terrain/core';
import { damaged, expectSoundOrRefused } from '../support/damage';
import { fileAt } from '../support/files';
import { readGround, writeLevel } from '../support/ground-files';
import { findGdal, findImageMagick, findOpenExr } from '../support/programs';
import { REGISTRY } from '../support/store';
import { rowsOf, terrainFromRows } from '../support/terrain';

const magick = findImageMagick();
const gdal = findGdal();
const makeTiled = findOpenExr('exrmaketiled');
const multiPart = findOpenExr('exrmultipart');
const folder = mkdtempSync(join(tmpdir(), 'sandtable-'));
afterAll(() => rmSync(folder, { recursive: true }));

// Odd sizes leave part bytes, part blocks and part tiles.
const COLUMNS = 75;
const ROWS = 43;
const LAND = Array.from({ length: COLUMNS * ROWS }, (_, at) =>
  Math.round(16_000 * (2.04 + Math.sin((at % COLUMNS) / 9) + Math.cos(at / COLUMNS / 5))),
);
const words = Buffer.from(Uint16Array.from(LAND).buffer).swap16();
writeFileSync(join(folder, 'land.pgm'), Buffer.concat([Buffer.from(`P5 ${COLUMNS} ${ROWS} 65535\n`), words]));

const AS_STORED = { range: { min: 0, max: 65_535 } };
const open = (name, options = AS_STORED) => readGround(fileAt(join(folder, name)), options);
const northFirst = ({ terrain }) => rowsOf(terrain).reverse().flat();
const run = (program, line) => program(folder, ...line.split(' ').filter(Boolean));

/** Debian packages ImageMagick's EXR writer apart. */
const magickWritesExr = magick !== undefined && /EXR +rw/.test(run(magick, '-list format').toString());

function expectHeights(ours, theirs, tolerance) {
  expect(ours).toHaveLength(theirs.length);
  expect(Math.max(...ours.map((height, at) => Math.abs(height - theirs[at])))).toBeLessThanOrEqual(tolerance);
}

/** One channel, as ImageMagick reads it back. */
function channelOf(name, channel) {
  const bytes = run(magick, `${name} -set colorspace sRGB -channel ${channel} -separate -depth 16 -endian MSB gray:-`);
  return Array.from({ length: bytes.length / 2 }, (_, at) => bytes.readUInt16BE(2 * at));
}

describe.skipIf(!magick)('what ImageMagick writes (needs ImageMagick)', () => {
  const png = (type, depth, before = '') => `${before} -define png:color-type=${type} -define png:bit-depth=${depth}`;
  const PNGS = [
    ...[1, 2, 4, 8, 16].map((depth) => png(0, depth, `-depth ${depth}`)),
    ...[2, 4, 6].flatMap((type) => [8, 16].map((depth) => png(type, depth, `-depth ${depth}`))),
    ...[1, 2, 4, 8].map((depth) => png(3, depth, `-depth ${depth}`)),
  ];
  // A value in 8 bits is 257 of these steps. JPEG decoders may round differently, and 5 bits may be widened in two ways.
  it.each([
    ...PNGS.flatMap((flags) => [`${flags} a.png`, `${flags} -interlace PNG a.png`]).map((line) => [line, 0.01]),
    ...['-type Grayscale', '-type TrueColor', '-type TrueColor -sampling-factor 2x2', '-interlace JPEG'].map(
      (flags) => [`${flags} a.jpg`, 2 * 257],
    ),
    ...['BMP', 'BMP2', 'BMP3'].flatMap((kind) =>
      ['-type TrueColor', '-type Palette -compress None', '-depth 4 -type Palette', '-depth 1 -type Palette'].map(
        (flags) => [`-depth 8 ${flags} ${kind}:a.bmp`, 0.01],
      ),
    ),
    ['-depth 8 -type Palette -compress RLE BMP3:a.bmp', 0.01],
    ['-depth 8 -type TrueColorAlpha a.bmp', 0.01],
    ['-type TrueColor -define bmp:subtype=RGB565 a.bmp', 258],
    ...['Grayscale', 'TrueColor', 'TrueColorAlpha', 'Palette'].flatMap((type) =>
      ['None', 'RLE'].map((compression) => [
        `-depth 8 -type ${type} -compress ${compression} -orient TopLeft a.tga`,
        0.01,
      ]),
    ),
  ])('has its heights: %s', async (line, tolerance) => {
    const name = line.slice(-5);
    run(magick, `land.pgm ${line}`);
    expectHeights(northFirst(await open(name)), channelOf(name, 'R'), tolerance);
  });

  it.each([png(0, 8), png(2, 8), png(4, 8), png(6, 16), '-define png:format=png8'])(
    'has a void for each transparent pixel: %s',
    async (flags) => {
      run(
        magick,
        `land.pgm -depth 8 -fill black +antialias -draw rectangle\t3,4,7,6 -transparent black ${flags} a.png`,
      );
      const { terrain, warnings } = await open('a.png');
      const coarse = flags.includes('depth=16') ? [] : [expect.stringContaining('coarse steps')];
      expect(warnings).toEqual([...coarse, 'a.png: filled 15 voids from the neighbouring heights.']);
      expect(layerStatistics(terrain.heightMeters).min).toBeGreaterThan(0);
    },
  );

  it.each([
    ['-depth 8', 257],
    ['-depth 16 -endian LSB', 0.01],
    ['-depth 16 -endian MSB', 0.01],
    ['-depth 32 -define quantum:format=floating-point', 0.01],
  ])('has its heights in a RAW: %s', async (flags, tolerance) => {
    run(magick, `land.pgm ${flags} gray:a_75x43.raw`);
    expectHeights(northFirst(await open('a_75x43.raw')), LAND, tolerance);
  });

  it('is refused with the true cause if it is a JPEG in CMYK', async () => {
    run(magick, 'land.pgm -colorspace CMYK a.jpg');
    await expect(open('a.jpg')).rejects.toThrow('a.jpg: it is a JPEG in CMYK.');
  });
});

describe.skipIf(!magickWritesExr)("an EXR that ImageMagick writes (needs ImageMagick's EXR writer)", () => {
  it.each(['None', 'RLE', 'ZipS', 'Zip', 'Piz', 'Pxr24', 'B44', 'B44A'])('has its heights: %s', async (compression) => {
    run(magick, `land.pgm -compress ${compression} a.exr`);
    expectHeights(northFirst(await open('a.exr')), channelOf('a.exr', 'R'), 1);
  });

  it('is refused with the true cause if its channels are subsampled', async () => {
    run(magick, 'land.pgm -crop 74x42+0+0 +repage -define exr:color-type=YC a.exr');
    await expect(open('a.exr')).rejects.toThrow('a.exr: it has subsampled channels');
  });
});

describe.skipIf(!gdal)('what GDAL writes (needs GDAL)', () => {
  const TO_BYTES = '-ot Byte -scale 0 65535 0 255';
  it.each([
    ['a.png', '', 0.01],
    ['a.png', TO_BYTES, 129],
    ['a.bmp', TO_BYTES, 129],
    ['a.jpg', `${TO_BYTES} -co QUALITY=100`, 3 * 257],
  ])('has its heights: %s %s', async (name, flags, tolerance) => {
    run(gdal, `${flags} land.pgm ${name}`);
    expectHeights(northFirst(await open(name)), LAND, tolerance);
  });

  it('has a void for each pixel of no data', async () => {
    run(gdal, `-a_nodata 0 -srcwin -1 0 ${COLUMNS + 1} ${ROWS} land.pgm a.png`);
    expect((await open('a.png')).warnings).toEqual([`a.png: filled ${ROWS} voids from the neighbouring heights.`]);
  });
});

describe.skipIf(!makeTiled || !multiPart)("OpenEXR's own tools (needs OpenEXR)", () => {
  const METERS = LAND.map((value) => Math.fround(value / 70 - 100));
  beforeAll(async () => {
    const rows = Array.from({ length: ROWS }, (_, row) => METERS.slice(row * COLUMNS, (row + 1) * COLUMNS)).reverse();
    const { bytes } = await writeLevel({ ...openingLevel(REGISTRY), terrain: terrainFromRows(rows) }, 'ours.exr');
    writeFileSync(join(folder, 'ours.exr'), bytes);
  });

  /** The last channel, as OpenEXR unpacks it: in one tile that is not compressed, the floats end the file. */
  function unpackedByOpenExr(name) {
    run(makeTiled, `-z none -t ${COLUMNS} ${ROWS} ${name} plain.exr`);
    const pixels = readFileSync(join(folder, 'plain.exr')).subarray(-12 * COLUMNS * ROWS);
    return METERS.map((_, at) => pixels.readFloatLE(4 * (at + 2 * COLUMNS * (1 + Math.floor(at / COLUMNS)))));
  }

  it('read our export exactly', () => {
    expect(unpackedByOpenExr('ours.exr')).toEqual(METERS);
  });

  it.each([
    ...['none', 'rle', 'zip', 'piz', 'pxr24', 'b44'].map((compression) => [`-z ${compression} -t 32 24`, 0]),
    // DWA's cosine transform rounds differently in each reader, by up to a step of a 16-bit float.
    ['-z dwaa -t 32 24', 2],
    ['-z dwab', 2],
    ['-m -t 16 16', 0],
    ['-r -t 16 16', 0],
  ])('write tiles of floats that have their heights: %s', async (flags, tolerance) => {
    run(makeTiled, `${flags} ours.exr tiled.exr`);
    expectHeights(northFirst(await open('tiled.exr', {})), unpackedByOpenExr('tiled.exr'), tolerance);
  });

  it('write a file of two parts, whose first is read', async () => {
    run(makeTiled, 'ours.exr tiled.exr');
    run(multiPart, '-combine -i ours.exr::one tiled.exr::two -o parts.exr');
    const opened = await open('parts.exr', {});
    expect([northFirst(opened), opened.warnings]).toEqual([
      METERS,
      [expect.stringContaining("first part's channel R")],
    ]);
  });

  it.each(['zip', 'piz', 'dwaa'])(
    'write %s tiles that are read or refused by name when damaged',
    async (compression) => {
      run(makeTiled, `-z ${compression} ours.exr tiled.exr`);
      const expectFinite = (opened) => expect(northFirst(opened).every(Number.isFinite)).toBe(true);
      await expectSoundOrRefused(damaged(fileAt(join(folder, 'tiled.exr'))), readGround, expectFinite, 20);
    },
  );
});
