// Measures each speed target beside what it is compared with, and prints a table. See docs/speed.md.
// Usage: npm run bench -- [--long] [--only PART]… [GAME_FOLDER [BARSCRIPTCOMPILER_FOLDER]]
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { LONG_PARTS, PARTS } from './parts.js';

const WHAT_WIDTH = 70;
const FIGURE_WIDTH = 11;

function printLine([what, ...figures]) {
  console.log(what.padEnd(WHAT_WIDTH) + figures.map((figure) => figure.padStart(FIGURE_WIDTH)).join(''));
}

/** A row without a limit is only a figure. */
function printRow([what, ours, other, limit, unit = 'ms']) {
  const amount = (value) => (value === undefined ? '' : `${Number(value.toPrecision(3))} ${unit}`);
  const ratio = ours !== undefined && other ? (ours / other).toPrecision(3) : '';
  const verdict = limit === undefined ? [] : [limit.toFixed(2), ours <= limit * other ? 'met' : 'MISSED'];
  printLine([what, amount(ours), amount(other), ratio, ...verdict]);
}

const { values, positionals } = parseArgs({
  options: { long: { type: 'boolean', default: false }, only: { type: 'string', multiple: true } },
  allowPositionals: true,
});
const allParts = { ...PARTS, ...LONG_PARTS };
const names = values.only ?? Object.keys(values.long ? allParts : PARTS);
const unknown = names.find((name) => !Object.hasOwn(allParts, name));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are ${Object.keys(allParts).join(', ')}.`);

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}, Chromium on SwiftShader\n`);
printLine(['What, against what', 'Ours', 'Other', 'Ratio', 'At most']);
for (const name of names) {
  const startMs = performance.now();
  const rows = await allParts[name]({ isLong: values.long, folders: positionals });
  console.log(`\n${name} (${Math.round((performance.now() - startMs) / 1000)} s)`);
  for (const row of rows) printRow(row);
}
console.log(`\nThat took ${Math.round(performance.now() / 1000)} s.`);
