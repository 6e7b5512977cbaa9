// Other people's programs, which write and read files for the tests. A test that needs a missing one is skipped.
import { execFileSync, spawnSync } from 'node:child_process';
import { delimiter, join } from 'node:path';

/** Looks along the whole PATH, since other programs are called `convert` too. */
function findProgram(names, versionFlag, signature) {
  const candidates = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const path = candidates.find((candidate) =>
    signature.test(spawnSync(candidate, [versionFlag], { encoding: 'utf8', timeout: 30_000 }).output?.join('') ?? ''),
  );
  if (!path) return undefined;
  const run = (cwd, ...args) => execFileSync(path, args, { cwd, stdio: 'pipe', maxBuffer: 2 ** 28 });
  return Object.assign(run, { withInput: (input, ...args) => execFileSync(path, args, { input, stdio: 'pipe' }) });
}

/** Each gives a function of a folder and arguments that returns the program's output, or undefined if it is missing. */
export const findImageMagick = () => findProgram(['magick', 'convert'], '-version', /ImageMagick/);
export const findGdal = (name = 'gdal_translate') => findProgram([name], '--version', /^GDAL/m);
export const findOpenExr = (name) => findProgram([name], '-h', /usage/i);
export const findBlender = () => findProgram(['blender'], '--version', /^Blender/m);
export const findLua = () => findProgram(['lua5.3', 'lua'], '-v', /^Lua 5\.3/);
