// Lists a made-up game of 1,000 units, beside only reading its definitions and scripts from disk and compiling them.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { filesOfFolder } from '../src/cob/cli/units';
import { buildBos, listUnits, writeCob } from '../src/cob/core';

const UNIT_COUNT = 1000;
const ROUNDS = 5;

const POST_PROCESSING = `for name, unit in pairs(UnitDefs) do
  unit.maxdamage = unit.maxdamage * 1.1
  unit.customparams.side = name:sub(1, 4)
end`;

/** About as long as a definition of Balanced Annihilation: 50 fields, a weapon and a wreck. */
function definitionOf(name) {
  const fields = (count) => Array.from({ length: count }, (_, index) => `field${index} = ${index / 4},`).join('\n');
  return `return { ${name} = {
    name = "Unit ${name}", objectname = "${name}", maxvelocity = 1.5, maxdamage = 100, ${fields(50)}
    customparams = { ${fields(5)} },
    featuredefs = { dead = { ${fields(15)} } },
    weapons = { { def = "gun" } },
    weapondefs = { gun = { reloadtime = 2, ${fields(25)} } },
  } }`;
}

/** Every unit has the stock walker's script, as a source in a subfolder and compiled, and its model. */
function writeGame(folder) {
  const source = readFileSync('assets/walker/walker.bos');
  const compiled = writeCob(buildBos({ name: 'walker.bos', bytes: source }).program);
  const model = readFileSync('assets/walker/walker.s3o');
  for (const inside of ['units', 'scripts/source', 'objects3d', 'gamedata'])
    mkdirSync(join(folder, inside), { recursive: true });
  writeFileSync(join(folder, 'modinfo.lua'), 'return { name = "Bench" }');
  writeFileSync(join(folder, 'gamedata/unitdefs_post.lua'), POST_PROCESSING);
  for (let index = 0; index < UNIT_COUNT; index++) {
    const name = `unit${index}`;
    writeFileSync(join(folder, `units/${name}.lua`), definitionOf(name));
    writeFileSync(join(folder, `scripts/source/${name}.bos`), source);
    writeFileSync(join(folder, `scripts/${name}.cob`), compiled);
    writeFileSync(join(folder, `objects3d/${name}.s3o`), model);
  }
}

function readAndCompile(folder) {
  for (const name of readdirSync(join(folder, 'units'))) readFileSync(join(folder, 'units', name));
  for (const name of readdirSync(join(folder, 'scripts/source'))) {
    const { program } = buildBos({ name, bytes: readFileSync(join(folder, 'scripts/source', name)) });
    if (!program) throw new Error(`${name} does not compile.`);
  }
}

async function list(folder) {
  const units = await listUnits(filesOfFolder(folder));
  const whole = units.filter(
    ({ compiled, model, definition }) => compiled && model && definition.get('maxdamage') > 100,
  );
  if (whole.length !== UNIT_COUNT) throw new Error(`Only ${whole.length} units were listed whole.`);
}

/** The median milliseconds of each, taken in turns. */
export async function listLargeGame() {
  const folder = mkdtempSync(join(tmpdir(), 'sandtable-bench-'));
  try {
    writeGame(folder);
    const times = { list: [], readAndCompile: [] };
    for (let round = 0; round < ROUNDS; round++) {
      for (const [name, work] of Object.entries({ list, readAndCompile })) {
        const start = performance.now();
        await work(folder);
        times[name].push(performance.now() - start);
      }
    }
    const median = (values) => values.sort((a, b) => a - b)[ROUNDS >> 1];
    return { list: median(times.list), readAndCompile: median(times.readAndCompile) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
