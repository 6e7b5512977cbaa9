// Compiles all of a game's scripts with the built command line and, if given, with BARScriptCompiler.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const BIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const ROUNDS = 5;

const compiledName = (source) => source.replace(/\.bos$/i, '.cob');

function secondsOf(work) {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

/** One process for each folder, since scripts in different folders may share a name. */
function compileWithOurs(scripts, sources, outFolder) {
  for (const folder of new Set(sources.map(dirname))) {
    const names = sources.filter((source) => dirname(source) === folder).map((source) => basename(source));
    const command = [BIN, 'cob', 'compile', ...names, '--out-dir', join(outFolder, folder)];
    spawnSync(process.execPath, command, { cwd: join(scripts, folder), stdio: 'ignore' });
  }
}

/** It writes beside each source, so it gets a copy of the folder. $PYTHON names a Python that has pcpp. */
function timePublicCompiler(compilerFolder, scripts, sources, copy) {
  const python = process.env.PYTHON ?? 'python3';
  const compiler = resolve(compilerFolder, 'bos2cob_py3.py');
  if (!existsSync(compiler)) throw new Error(`There is no ${compiler}.`);
  if (spawnSync(python, ['-c', 'import pcpp']).status !== 0)
    throw new Error(`BARScriptCompiler needs pcpp: run "${python} -m pip install pcpp", or set PYTHON.`);
  cpSync(scripts, copy, { recursive: true, filter: (path) => !/\.cob$/i.test(path) });
  const publicSeconds = secondsOf(() => {
    for (const source of sources)
      spawnSync(python, [compiler, basename(source)], { cwd: join(copy, dirname(source)), stdio: 'ignore' });
  });
  const publicCompiled = sources.filter((source) => existsSync(join(copy, compiledName(source)))).length;
  return { publicSeconds, publicCompiled };
}

/**
 * `seconds` is the median wall time of five runs, each into an empty folder, with the start of the process.
 * `shipped` counts the compiled scripts that come with a .cob, and `sameBytes` those where ours is identical.
 */
export async function benchCompile(gameFolder, publicCompilerFolder) {
  if (!existsSync(BIN)) throw new Error('Run "npm run build" first.');
  const scripts = resolve(gameFolder, readdirSync(gameFolder).find((name) => /^scripts$/i.test(name)) ?? '.');
  const paths = readdirSync(scripts, { recursive: true });
  const sources = paths.filter((path) => /\.bos$/i.test(path));
  if (sources.length === 0) throw new Error(`${scripts} holds no .bos file.`);
  const pathsInLowerCase = new Map(paths.map((path) => [path.toLowerCase(), join(scripts, path)]));
  const shippedOf = (name) => pathsInLowerCase.get(name.toLowerCase());
  const scratch = mkdtempSync(join(tmpdir(), 'sandtable-bench-'));
  try {
    const times = Array.from({ length: ROUNDS }, (_, round) =>
      secondsOf(() => compileWithOurs(scripts, sources, join(scratch, String(round)))),
    );
    const oursOf = (name) => join(scratch, '0', name);
    const compiled = sources.map(compiledName).filter((name) => existsSync(oursOf(name)));
    const shipped = compiled.filter(shippedOf);
    return {
      files: sources.length,
      compiled: compiled.length,
      shipped: shipped.length,
      sameBytes: shipped.filter((name) => readFileSync(oursOf(name)).equals(readFileSync(shippedOf(name)))).length,
      seconds: times.sort((a, b) => a - b)[ROUNDS >> 1],
      ...(publicCompilerFolder && timePublicCompiler(publicCompilerFolder, scripts, sources, join(scratch, 'public'))),
    };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
