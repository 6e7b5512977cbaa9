// Converts a grid of 4097 × 4097 with the built command and with gdal_translate, as whole processes: node bench/gdal.js
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { costOfCommand } from './command-cost.js';
import { gridOf, median, rollingHeight } from './common.js';

const SIDE = 4097;
const ROUNDS = 3;
const FLOATS = `source_${SIDE}x${SIDE}_cell2m.r32`;
const ENVI_HEADER = `ENVI\nsamples = ${SIDE}\nlines = ${SIDE}\nbands = 1\ndata type = 4\ninterleave = bsq\nbyte order = 0\n`;

/** What is timed, its target, our command and GDAL's. */
const JOBS = [
  ['Reading a 4097² .asc', 1, 'convert a.asc out.r32', '-of ENVI a.asc gdal.bin'],
  ['Reading a Deflate GeoTIFF', 2, 'convert a.tif out.r32', '-of ENVI a.tif gdal.bin'],
  ['Reading a 16-bit PNG', 2, 'convert a.png out.r32', '-of ENVI -ot Float32 a.png gdal.bin'],
  ['Writing that .asc', 1, `convert ${FLOATS} out.asc`, `-of AAIGrid ${FLOATS} gdal.asc`],
];

function timed(run) {
  const startMs = performance.now();
  return { ...run(), seconds: (performance.now() - startMs) / 1000 };
}

/** Nothing if GDAL is not installed. */
export function benchAgainstGdal() {
  if (spawnSync('gdal_translate', ['--version']).status !== 0) return [];
  const folder = mkdtempSync(join(tmpdir(), 'sandtable-'));
  function translate(line) {
    const { status, stderr } = spawnSync('gdal_translate', ['-q', ...line.split(' ')], { cwd: folder });
    if (status !== 0) throw new Error(`gdal_translate ${line}: ${stderr}`);
  }
  try {
    const surveyed = (column, row) => Math.round(100 * (100 + rollingHeight(column, row))) / 100;
    writeFileSync(join(folder, FLOATS), gridOf(SIDE, surveyed));
    writeFileSync(join(folder, FLOATS.replace('.r32', '.hdr')), ENVI_HEADER);
    const placed = `-a_ullr 0 ${2 * SIDE} ${2 * SIDE} 0 ${FLOATS}`;
    translate(`-of AAIGrid -co DECIMAL_PRECISION=2 ${placed} a.asc`);
    translate(`-co COMPRESS=DEFLATE ${placed} a.tif`);
    translate(`-of PNG -ot UInt16 -scale 0 200 0 65535 ${FLOATS} a.png`);
    return JOBS.map(([label, target, ours, theirs]) => {
      const turns = Array.from({ length: ROUNDS }, () => ({
        ours: timed(() => costOfCommand(folder, ours)),
        theirs: timed(() => translate(theirs)),
      }));
      return {
        label,
        target,
        seconds: median(turns.map((turn) => turn.ours.seconds)),
        gdalSeconds: median(turns.map((turn) => turn.theirs.seconds)),
        peakMib: median(turns.map((turn) => turn.ours.megabytes)),
      };
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function describeAgainstGdal({ label, target, seconds, gdalSeconds, peakMib }) {
  const times = `${seconds.toFixed(2)} s against GDAL's ${gdalSeconds.toFixed(2)} s`;
  return `${label}: ${times}, ${(seconds / gdalSeconds).toFixed(2)} times (target ${target}), in ${peakMib.toFixed(0)} MiB.`;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const result of benchAgainstGdal()) console.log(describeAgainstGdal(result));
