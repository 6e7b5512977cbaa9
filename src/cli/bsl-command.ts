import type { Command } from 'commander';
import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  checkedProgram,
  checkScriptSizes,
  lookCsv,
  ONI_LOOK,
  problemInWords,
  skippedInWords,
  startedRun,
  tried,
  type Remark,
} from '../atmosphere/core';
import { extensionOf, type NamedBytes } from '../common/bytes';
import { InputError, quoted } from '../common/errors';
import { checkOneLevel, SCRIPT_EXTENSION } from '../store';
import { withGlobalScripts } from './companions';
import { examples } from './help';
import { print, readInput, warn } from './io';
import { wholeNumberUpTo } from './options';
import { showProgress } from './progress';

/** Nearly two days. */
const MAX_FRAMES = 10_000_000;

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

function scriptsIn(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => extensionOf(name) === SCRIPT_EXTENSION && !name.startsWith('.'));
  return names.sort().map((name) => join(folder, name));
}

function pathsAt(path: string): string[] {
  if (!isFolder(path)) return [path];
  if (scriptsIn(path).length === 0)
    throw new InputError(`${path}: there is no .bsl file in it. Name one level's folder.`);
  return withGlobalScripts(path).flatMap(scriptsIn);
}

function readScripts(given: readonly string[]): NamedBytes[] {
  const scripts = [...new Map(given.flatMap(pathsAt).map((path) => [resolve(path), path])).values()].map(readInput);
  checkScriptSizes(scripts.map(({ name, bytes }) => ({ name, size: bytes.length })));
  checkOneLevel(scripts);
  return scripts;
}

function inWords(remarks: readonly Remark[], wanted: Remark['tone']): string[] {
  return [
    ...new Set(
      remarks.flatMap(({ tone, at, text }) => (tone === wanted && at ? problemInWords({ at, message: text }) : [])),
    ),
  ];
}

export function addBslCommand(program: Command): void {
  program
    .command('bsl')
    .description("run Oni scripts, and print every frame's fog and frustum as CSV")
    .argument('<path...>', "a level's folder, or its .bsl files")
    .requiredOption('--frames <n>', 'the last frame, at 60 to the second', wholeNumberUpTo(MAX_FRAMES))
    .option('--call <name>', 'the function to run', 'main')
    .addHelpText('after', examples('bsl IGMD/dream_lab --frames 60 --call fadefog > fog.csv'))
    .action(async (paths: string[], { frames, call }: { frames: number; call: string }) => {
      const scripts = readScripts(paths);
      const { functions, problems } = checkedProgram(scripts);
      if (!functions.has(call))
        throw new InputError(`${paths.join(', ')}: there is no function ${quoted(call)}. Name one with --call.`);
      const run = startedRun(scripts, ONI_LOOK, call);
      const onProgress = showProgress('Running');
      // A trial run first, so that a failure prints no rows.
      const { remarks, skipped } = tried(run, ONI_LOOK, frames, onProgress);
      const [fault] = inWords(remarks, 'error');
      if (fault) throw new InputError(fault);
      warn(
        [...problems.map(problemInWords), ...inWords(remarks, 'warning'), skippedInWords(skipped, 12)].filter(Boolean),
      );
      await print(lookCsv(run, ONI_LOOK, frames));
    });
}
