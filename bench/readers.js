// What ten times the input costs each reader, through the built command line: node bench/readers.js
import { encode } from 'fast-png';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { costOfCommand } from './command-cost.js';
import { gridOf, rollingHeight } from './common.js';

const FOLDER = mkdtempSync(join(tmpdir(), 'sandtable-'));
const ROUNDS = 3;

const costOf = (line) => costOfCommand(FOLDER, line);
const lines = (count, lineOf) => Array.from({ length: count }, (_, index) => lineOf(index)).join('\n');
const sideOf = (count) => Math.round(Math.sqrt(count));
const integers = (side) => new Uint16Array(gridOf(side, (column, row) => 30_000 + 1000 * rollingHeight(column, row)));
const put = (name, content) => writeFileSync(join(FOLDER, name), content);
const written = (make) => (name, count) => put(name, make(count));

function converted(name, count) {
  put('source.r16', integers(sideOf(count)));
  costOf(`convert source.r16 ${name}`);
}

const asc = (side) =>
  `ncols ${side}\nnrows ${side}\ncellsize 2\n${lines(side, (row) => Array.from({ length: side }, (_, column) => rollingHeight(column, row).toFixed(2)).join(' '))}`;
const png = (side) => encode({ width: side, height: side, channels: 1, depth: 16, data: integers(side) });
const csv = (count) => `---,RunSpeed,Note\n${lines(count, (row) => `R${row},"750.000000","${'note '.repeat(40)}"`)}`;
const json = (count) =>
  JSON.stringify(Array.from({ length: count }, (_, row) => ({ Name: `R${row}`, RunSpeed: 750, Seat: { X: row } })));
const bos = (count) =>
  `piece base;\n${lines(count, (at) => `F${at}() { turn base to y-axis <${at % 90}> speed <90>; sleep 100; }`)}`;
const bsl = (count) =>
  `func main { fade0 }\n${lines(count, (at) => `func void fade${at}(void) { gl_fog_start_changeto(0.9, 60); sleep 60 }`)}`;

const VERTICES = 4097 * 4097;
const RIDE = 'ride ride.json --saddles';
/** A file, the command that reads it, its largest count of vertices, rows or functions, and its maker. */
const READERS = [
  ['a.asc', 'info', VERTICES, written((count) => asc(sideOf(count)))],
  ['a.png', 'info', VERTICES, written((count) => png(sideOf(count)))],
  ['a.r16', 'info', VERTICES, written((count) => integers(sideOf(count)))],
  ['a.tif', 'info', VERTICES, converted],
  ['a.sandtable', 'info', VERTICES, converted],
  ['a.csv', RIDE, 50_000, written(csv)],
  ['a.json', RIDE, 50_000, written(json)],
  ['a.bos', 'cob compile', 40_000, written(bos)],
  ['a.bsl', 'bsl --frames 0', 100_000, written(bsl)],
];

put('ride.json', '{"version":1,"ticks":0,"input":[]}');
console.log('| File | Size | Seconds at a tenth, and whole | MB at a tenth, and whole |\n| --- | --- | --- | --- |');
for (const [name, command, most, make] of READERS.filter(([name]) => name.includes(process.argv[2] ?? ''))) {
  // What the smallest file costs is the start of the command, and is taken off.
  const [start, tenth, whole] = [4, Math.round(most / 10), most].map((count) => {
    make(name, count);
    const costs = Array.from({ length: ROUNDS }, () => costOf(`${command} ${name}`));
    return costs.sort((a, b) => a.seconds - b.seconds)[0];
  });
  const pair = (key, decimals) => [tenth, whole].map((cost) => (cost[key] - start[key]).toFixed(decimals)).join(', ');
  const megabytes = (statSync(join(FOLDER, name)).size / 2 ** 20).toFixed(0);
  console.log(`| ${name.slice(1)} | ${megabytes} MB | ${pair('seconds', 2)} | ${pair('megabytes', 0)} |`);
}
rmSync(FOLDER, { recursive: true });
