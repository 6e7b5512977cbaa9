// Exports a map of 16 × 16, and has Debian's mapcompile compile the same texture. Alone: node bench/spring-map.js [SIZE]
import { encode } from 'fast-png';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { costOfCommand } from './command-cost.js';

const MAPCOMPILE = '/usr/games/mapcompile';
const FAST_COMPRESSION = '2';
const OUT = 'node_modules/.cache/bench/spring';
const BMP_HEADER_BYTES = 54;

function processorSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Uncompressed, so that mapcompile spends no time on unpacking it. */
function blankBmp(side) {
  const bmp = Buffer.alloc(BMP_HEADER_BYTES + 3 * side * side);
  bmp.write('BM');
  for (const [index, value] of [bmp.length, 0, BMP_HEADER_BYTES, 40, side, side, 1 + (24 << 16)].entries())
    bmp.writeInt32LE(value, 2 + 4 * index);
  return bmp;
}

/** A BMP has blue first, and its bottom row first. */
function putBlock(bmp, side, { firstColumn, firstRow }, { width, height, data }) {
  for (let row = 0, from = 0; row < height; row++) {
    let to = BMP_HEADER_BYTES + 3 * ((side - 1 - 32 * firstRow - row) * side + 32 * firstColumn);
    for (let column = 0; column < width; column++, from += 3)
      for (let channel = 2; channel >= 0; channel--) bmp[to++] = data[from + channel];
  }
}

/** Processor seconds. It writes the .smf and the .smt, and neither bakes nor zips. */
function timeMapcompile(folder, bmp, squares) {
  const plain = (side, data) =>
    encode({ width: side, height: side, channels: 1, depth: 8 * data.BYTES_PER_ELEMENT, data });
  writeFileSync(join(folder, 'texture.bmp'), bmp);
  writeFileSync(
    join(folder, 'heights.png'),
    plain(
      squares + 1,
      new Uint16Array((squares + 1) ** 2).map((_, at) => at),
    ),
  );
  writeFileSync(join(folder, 'metal.png'), plain(squares / 2, new Uint8Array((squares / 2) ** 2)));
  const command = `${MAPCOMPILE} -t texture.bmp -h heights.png -m metal.png -maxh 500 -minh 0 -ct ${FAST_COMPRESSION} -o other`;
  // The second line of `times` has the minutes and seconds that the shell's children took.
  const times = execFileSync('sh', ['-c', `${command} >/dev/null 2>&1; times`], { cwd: folder, encoding: 'utf8' });
  if (statSync(join(folder, 'other.smt')).size < 1000) throw new Error('mapcompile wrote no tiles.');
  const spans = [...times.split('\n')[1].matchAll(/(\d+)m([\d.]+)s/g)];
  return spans.reduce((sum, [, minutes, seconds]) => sum + 60 * minutes + Number(seconds), 0);
}

/** In processor seconds. `mapcompile` is undefined where that is not installed. */
export async function benchSpringMap(sizeUnits = 16) {
  const output = { entryFileNames: 'bench.mjs', chunkFileNames: '[name].mjs' };
  await build({ logLevel: 'error', build: { outDir: OUT, ssr: 'bench/spring-level.js', rolldownOptions: { output } } });
  const { springLevel, levelFileOf, exportInSteps } = await import(pathToFileURL(resolve(OUT, 'bench.mjs')));
  const folder = mkdtempSync(join(tmpdir(), 'sandtable-'));
  try {
    const level = springLevel(sizeUnits);
    const side = 512 * sizeUnits;
    const bmp = blankBmp(side);
    const steps = await exportInSteps(level, processorSeconds, (block, pixels) => putBlock(bmp, side, block, pixels));
    const mapcompile = existsSync(MAPCOMPILE) ? timeMapcompile(folder, bmp, side / 8) : undefined;
    writeFileSync(join(folder, 'a.sandtable'), levelFileOf(level));
    return { ...steps, mapcompile, convert: costOfCommand(folder, 'convert a.sandtable a.sdz') };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (import.meta.url === pathToFileURL(process.argv[1]).href)
  console.log(await benchSpringMap(Number(process.argv[2] ?? 16)));
