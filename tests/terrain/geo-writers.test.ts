// GDAL and ImageMagick write the files, and say what is in them.
import { rmSync } from 'node:fs';
import { afterAll, describe, expect, it } from 'vitest';
import { sidecarsOnDisk } from '../../src/cli/sidecars';
import { writeGeoTiff } from '../../src/terrain/core/formats/write-geotiff';
import { fileAt } from '../support/files';
import { scratchFolder } from '../support/folders';
import { readGround } from '../support/ground-files';
import { findGdal, findImageMagick } from '../support/programs';
import { rowsOf } from '../support/terrain';

const translate = findGdal();
const transform = findGdal('gdaltransform');
const magick = findImageMagick();

const COLUMNS = 37;
const ROWS = 21;
const US_FOOT = 1200 / 3937;
/** From 1 to 100, so that every type holds them. */
const VALUES = Array.from({ length: COLUMNS * ROWS }, (_, index) => 1 + ((7 * index + (index % COLUMNS) ** 2) % 100));
const gridOf = (values) =>
  `ncols ${COLUMNS}\nnrows ${ROWS}\nxllcorner 500000\nyllcorner 4000000\ncellsize 10\n${values.join(' ')}\n`;
const HOLED = VALUES.map((value, index) => (index % 100 === 50 ? 0 : value));
const SIGNED = VALUES.map((value) => 300 * value - 15_000);
const bandVrt = (band) =>
  `<VRTDataset rasterXSize="${COLUMNS}" rasterYSize="${ROWS}"><GeoTransform>500000,10,0,4000000,0,-10</GeoTransform>
   <VRTRasterBand dataType="Byte" band="1">${band}<SimpleSource><SourceFilename relativeToVRT="1">land.asc</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>`;

const { pathOf, put } = scratchFolder({
  'land.asc': gridOf(VALUES),
  'holed.asc': gridOf(HOLED),
  'signed.asc': gridOf(SIGNED),
  'land.pgm': `P2 ${COLUMNS} ${ROWS} 65535 ${VALUES.map((value) => 655 * value).join(' ')}\n`,
  ...Object.fromEntries(
    ['ft', 'US survey foot', 'centimetre', 'metre'].map((unit) => [
      `${unit.replaceAll(' ', '-')}.vrt`,
      bandVrt(`<UnitType>${unit}</UnitType>`),
    ]),
  ),
  'palette.vrt': bandVrt(
    `<ColorInterp>Palette</ColorInterp><ColorTable>${'<Entry c1="9" c2="90" c3="0" c4="255"/>'.repeat(101)}</ColorTable>`,
  ),
});
afterAll(() => rmSync(pathOf(), { recursive: true }));

const names = (function* () {
  for (let count = 0; ; count++) yield `out${count}`;
})();
/** `line` ends in the extension to write. A word such as TILED=YES is a creation option, and ~ stands for a space. */
function written(program, line) {
  const words = line
    .split(/ +/)
    .flatMap((word) => (/^(?!AREA)[A-Z_]+=/.test(word) ? ['-co', word] : word.replaceAll('~', ' ')));
  const name = `${names.next().value}.${words.pop()}`;
  program(pathOf(), ...words, name);
  return pathOf(name);
}
const open = (path, options) => readGround(fileAt(path), { sidecars: sidecarsOnDisk(path).map(fileAt), ...options });
const northFirst = ({ terrain }) => rowsOf(terrain).toReversed().flat();

function expectHeights(opened, expected, toleranceMeters = 1e-4) {
  const errors = northFirst(opened).map((meters, index) => Math.abs(meters - (expected[index] ?? meters)));
  expect(errors.length).toBe(expected.length);
  expect(Math.max(...errors)).toBeLessThan(toleranceMeters);
}

const TILES = 'TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16';
const BIG = 'ENDIANNESS=BIG';

describe.skipIf(!translate || !transform)('what GDAL writes (needs GDAL)', () => {
  const TYPES = ['Byte', 'UInt16', 'Int16', 'UInt32', 'Int32', 'UInt64', 'Int64', 'Float32', 'Float64'];
  it.each([
    ...TYPES.flatMap((type) => [`-ot ${type}`, `-ot ${type} ${BIG} COMPRESS=LZW PREDICTOR=2 ${TILES}`]),
    ...['-ot Float32', '-ot Float64', '-ot Float32 NBITS=16'].map((type) => `${type} COMPRESS=ZSTD PREDICTOR=3`),
    ...['-ot Byte NBITS=7', '-ot UInt16 NBITS=12', `-ot UInt16 NBITS=11 ${BIG}`, `-ot UInt32 NBITS=20 ${TILES}`],
    `-ot Float32 NBITS=16 ${BIG}`,
    `-ot Int16 ${BIG} BIGTIFF=YES BLOCKYSIZE=1 COMPRESS=PACKBITS`,
    '-ot Int16 -b 1 -b 1 COMPRESS=DEFLATE PREDICTOR=2',
    `-ot Float32 -b 1 -b 1 INTERLEAVE=BAND ${TILES}`,
    '-ot Float32 COMPRESS=LERC',
    '-of COG -ot Float32 BLOCKSIZE=16',
    '-mo AREA_OR_POINT=Point',
    'PROFILE=BASELINE',
    '--config GDAL_PAM_ENABLED NO -ot UInt16 PROFILE=BASELINE TFW=YES',
  ])('has its heights and cells: %s', async (flags) => {
    const opened = await open(written(translate, `${flags} land.asc tif`));
    expect([northFirst(opened), opened.terrain.cellMeters, opened.unstated]).toEqual([VALUES, 10, undefined]);
    expect(opened.terrain.origin.west).toBe(flags.includes('Point') ? 500_005 : 500_000);
  });

  it.each(['-ot Int16', `-ot Int32 ${BIG} COMPRESS=DEFLATE PREDICTOR=2`, '-ot Int64'])(
    'has heights below 0: %s',
    async (flags) => expect(northFirst(await open(written(translate, `${flags} signed.asc tif`)))).toEqual(SIGNED),
  );

  it.each([
    ['-a_scale 0.1 -a_offset -50 land.asc tif', 0.1, -50],
    ['-a_scale 0.1 -a_offset -50 PROFILE=BASELINE land.asc tif', 0.1, -50],
    ['-a_scale 0.1 -a_offset -50 -of AAIGrid land.asc asc', 0.1, -50],
    ['-a_scale 0.1 -a_offset -50 -ot UInt16 land.asc png', 0.1, -50],
    ['-a_scale 2 -a_offset 10 -a_srs EPSG:26913+6360 land.asc tif', 2 * US_FOOT, 10 * US_FOOT],
    ['-a_srs EPSG:26913+8228 land.asc tif', 0.3048, 0],
    ['-a_srs EPSG:26913+6360 GEOTIFF_VERSION=1.0 land.asc tif', US_FOOT, 0],
    ['-a_srs EPSG:26913+6360 -of AAIGrid land.asc asc', US_FOOT, 0],
    ['-a_srs EPSG:26913+5703 land.asc tif', 1, 0],
    ['-a_srs EPSG:26913+5715 land.asc tif', -1, 0],
    ['-a_srs EPSG:26913+5715 -of AAIGrid land.asc asc', -1, 0],
    ['-ot UInt16 WORLDFILE=YES --config GDAL_PAM_ENABLED NO land.asc png', 1, 0],
    ['ft.vrt tif', 0.3048, 0],
    ['US-survey-foot.vrt tif', US_FOOT, 0],
    ['centimetre.vrt tif', 0.01, 0],
    ['-of AAIGrid ft.vrt asc', 0.3048, 0],
    ['palette.vrt tif', 1, 0],
  ])('has its units: %s', async (line, scale, offset) => {
    const opened = await open(written(translate, line));
    expectHeights(
      opened,
      VALUES.map((value) => value * scale + offset),
    );
    expect(opened.terrain.cellMeters).toBe(10);
  });

  const MASKED = '-ot Float32 -a_nodata none -mask 1 -b 1';
  it.each([
    '-a_nodata 0 holed.asc tif',
    '-a_nodata 0 -ot UInt16 PROFILE=BASELINE holed.asc tif',
    `${MASKED} --config GDAL_TIFF_INTERNAL_MASK YES holed.asc tif`,
    `${MASKED} --config GDAL_TIFF_INTERNAL_MASK NO holed.asc tif`,
    `${MASKED} -of COG BLOCKSIZE=16 holed.asc tif`,
    '-ot UInt16 -b 1 -b 1 ALPHA=YES holed.asc tif',
    '-ot Float32 -b 1 -b 1 ALPHA=YES INTERLEAVE=BAND holed.asc tif',
  ])('has its voids: %s', async (line) => {
    const opened = await open(written(translate, line));
    expect(opened.warnings).toEqual([expect.stringContaining('filled 8 voids')]);
    expectHeights(
      opened,
      HOLED.map((value) => value || undefined),
    );
    expect(Math.min(...northFirst(opened))).toBe(1);
  });

  /** A grid of square cells about a longitude and latitude, and the metres that GDAL measures across it. */
  function placed(system, [longitude, latitude], cell) {
    const convert = (from, to, points) => {
      const text = transform.withInput(
        points.map((point) => `${point.join(' ')}\n`).join(''),
        '-s_srs',
        from,
        '-t_srs',
        to,
      );
      return String(text)
        .trim()
        .split('\n')
        .map((line) => line.split(' ').map(Number));
    };
    const definition = system.replaceAll('~', ' ');
    const [[x, y]] = convert('EPSG:4326', definition, [[longitude, latitude]]);
    const east = (cell * (COLUMNS - 1)) / 2;
    const north = (cell * (ROWS - 1)) / 2;
    const ends = convert(definition, 'EPSG:4978', [
      [x - east, y],
      [x + east, y],
      [x, y - north],
      [x, y + north],
    ]);
    const between = (from, to) => Math.hypot(...from.map((meters, axis) => meters - to[axis]));
    const corners = [x - east - cell / 2, y + north + cell / 2, x + east + cell / 2, y - north - cell / 2];
    return {
      flags: `-a_srs ${system} -a_ullr ${corners.join(' ')}`,
      widthMeters: between(ends[0], ends[1]),
      depthMeters: between(ends[2], ends[3]),
    };
  }

  it.each([
    ['EPSG:2263', [-74, 40.7], 30],
    ['EPSG:2222', [-110, 33], 30],
    ['EPSG:3857', [9, 60], 20],
    ['EPSG:3395', [170, -45], 20],
    ['EPSG:3994', [170, -60], 20],
    ['EPSG:3413', [-40, 84], 20],
    ['EPSG:3031', [100, -87], 20],
    ['EPSG:3034', [10, 50], 20],
    ['EPSG:4087', [10, 55], 20],
    ['EPSG:6933', [10, 55], 20],
    ['+proj=eqearth~+datum=WGS84', [0, 55], 20],
    ['EPSG:4326', [10, 55], 0.001],
    ['EPSG:4807', [3, 46], 0.001],
    ['+proj=merc~+lat_ts=30~+datum=WGS84~+units=ft', [9, 60], 20],
    ['+proj=stere~+lat_0=-90~+lat_ts=-60~+datum=WGS84', [9, -85], 20],
    ['+proj=utm~+zone=33~+datum=WGS84~+units=us-ft', [15, 45], 20],
  ])('covers the ground that GDAL measures in %s, as a TIFF and with a .prj', async (system, place, cell) => {
    const { flags, widthMeters, depthMeters } = placed(system, place, cell);
    for (const output of ['land.asc tif', '-of AAIGrid land.asc asc']) {
      const { columns, rows, cellMeters } = (await open(written(translate, `${flags} ${output}`))).terrain;
      // Making cells square may gain or lose half a cell, and some projections take the Earth for a sphere.
      expect(Math.abs((columns - 1) * cellMeters - widthMeters)).toBeLessThan(
        0.007 * widthMeters + (columns === COLUMNS ? 0 : cellMeters / 2),
      );
      expect(Math.abs((rows - 1) * cellMeters - depthMeters)).toBeLessThan(
        0.007 * depthMeters + (rows === ROWS ? 0 : cellMeters / 2),
      );
    }
  });

  it('finds our export of a grid in feet where the grid was', async () => {
    const source = written(translate, '-a_srs EPSG:2263 -a_ullr 990000 200210 990370 200000 land.asc tif');
    put('ours.tif', writeGeoTiff((await open(source)).terrain, 'ours.tif').bytes);
    const cornerOf = (path) =>
      String(transform.withInput('0 0\n', '-t_srs', 'EPSG:4326', path))
        .split(' ', 2)
        .map(Number);
    expect(cornerOf(pathOf('ours.tif'))).toEqual(cornerOf(source).map((degrees) => expect.closeTo(degrees, 6)));
  });

  it.each([
    ['-ot Byte COMPRESS=JPEG', 'its compression, JPEG, cannot be read'],
    ['-ot UInt32 NBITS=24', 'its 24-bit unsigned samples cannot be read'],
    ['-ot CFloat32', 'its samples are complex numbers'],
    ['-a_ullr 370 210 0 0', 'its columns run from east to west'],
  ])('is refused with the true cause: %s', (flags, cause) =>
    expect(open(written(translate, `${flags} land.asc tif`))).rejects.toThrow(cause),
  );
});

describe.skipIf(!magick)('a TIFF that ImageMagick writes (needs ImageMagick)', () => {
  const FLOAT = '-define quantum:format=floating-point';
  it.each([
    ...[1, 4, 8, 12, 16, 32].flatMap((depth) =>
      ['lsb', 'msb'].map((order) => `-depth ${depth} -compress None -define tiff:endian=${order}`),
    ),
    ...[16, 32, 64].map((depth) => `${FLOAT} -depth ${depth} -compress Zip`),
    ...['LZW', 'Zip', 'RLE'].map((compression) => `-depth 16 -compress ${compression} -define tiff:endian=msb`),
    '-depth 16 -compress LZW -define tiff:tile-geometry=16x16',
    '-depth 16 -compress LZW -define tiff:fill-order=lsb',
    '-depth 16 -type TrueColorAlpha -compress Zip',
    '-depth 8 -type TrueColor -interlace Plane',
    '-depth 8 -define quantum:polarity=min-is-white',
    '-depth 8 -type Palette',
    '-depth 4 -type Palette',
  ])('has its heights: %s', async (flags) => {
    const path = written(magick, `land.pgm ${flags} tif`);
    const theirs = magick(pathOf(), path, '-channel', 'R', '-separate', '-depth', '16', '-endian', 'LSB', 'gray:-');
    const expected = VALUES.map((_, index) => theirs.readUInt16LE(2 * index));
    expectHeights(await open(path, { range: { min: 0, max: 65_535 } }), expected, 1.01);
  });

  it.each([
    [`${FLOAT} -depth 24 -compress Zip`, 'its 24-bit float samples cannot be read'],
    ['-colorspace CMYK', 'its colours are in CMYK'],
    ['-monochrome -compress Group4', 'its compression, CCITT fax, cannot be read'],
  ])('is refused with the true cause: %s', (flags, cause) =>
    expect(open(written(magick, `land.pgm ${flags} tif`))).rejects.toThrow(cause),
  );
});
