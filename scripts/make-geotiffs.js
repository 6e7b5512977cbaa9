// Has GDAL write one grid in each of its ways, as test fixtures. Needs gdal_translate on PATH.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const TILES = 'TILED=YES BLOCKXSIZE=32 BLOCKYSIZE=32';
const WAYS = {
  // Long enough to fill the code table and start it again.
  lzw: ['Float64', 'COMPRESS=LZW BLOCKYSIZE=40'],
  'lzw-tiles': ['Float32', `COMPRESS=LZW PREDICTOR=3 ${TILES}`],
  deflate: ['Int16', 'COMPRESS=DEFLATE PREDICTOR=2 BLOCKYSIZE=7'],
  packbits: ['Float32', 'COMPRESS=PACKBITS BIGTIFF=YES'],
  zstd: ['Int16', `COMPRESS=ZSTD ENDIANNESS=BIG ${TILES}`],
  lerc: ['Float32', 'COMPRESS=LERC BLOCKYSIZE=16', '-a_nodata nan'],
  'lerc-deflate': ['Int16', `COMPRESS=LERC_DEFLATE ${TILES}`],
  sparse: ['Float32', 'COMPRESS=DEFLATE SPARSE_OK=TRUE TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16', '-a_nodata nan'],
  bands: ['Int16', 'COMPRESS=DEFLATE INTERLEAVE=BAND', '-b 1 -b 1'],
  'lerc-zstd': ['Float64', 'COMPRESS=LERC_ZSTD'],
};

const folder = mkdtempSync(join(tmpdir(), 'geotiffs-'));
for (const [name, [type, options, more = '']] of Object.entries(WAYS)) {
  const heightAt = (column, row) =>
    column >= 64 && row < 16
      ? more.includes('nan')
        ? 'nan'
        : -9999
      : 1000 + ((7 * column * column + 131 * row * column) % 9973);
  const rows = Array.from({ length: 40 }, (_, row) => Array.from({ length: 72 }, (_, column) => heightAt(column, row)));
  const header = 'ncols 72\nnrows 40\nxllcorner 0\nyllcorner 0\ncellsize 30\nNODATA_value -9999.0\n';
  writeFileSync(join(folder, 'grid.asc'), header + rows.map((row) => `${row.join(' ')}\n`).join(''));
  const flags = `-q -ot ${type} ${options.replace(/\S+/g, '-co $&')} ${more}`.trim().split(' ');
  execFileSync('gdal_translate', [...flags, join(folder, 'grid.asc'), `tests/fixtures/geotiff/${name}.tif`]);
}
rmSync(folder, { recursive: true });
