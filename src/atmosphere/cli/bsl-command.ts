// `sandtable bsl`: runs Oni's scripts without the page.
import type { Command } from 'commander';
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { examples } from '../../cli/help';
import { print, readInput, warn } from '../../cli/io';
import { wholeNumberUpTo } from '../../cli/options';
import { showPrintingProgress } from '../../cli/progress';
import { extensionOf, type NamedBytes } from '../../common/bytes';
import { InputError, quoted } from '../../common/errors';
import {
  checkedProgram,
  checkOneLevel,
  checkScriptSizes,
  describeSkipped,
  lookCsv,
  ONI_LOOK,
  problemInWords,
  runUntilError,
  SCRIPT_EXTENSION,
  startedRun,
  type ConsoleMessage,
} from '../core';
import { globalFolderFor, isFolder } from './companions';

/** Nearly two days. */
const MAX_FRAMES = 10_000_000;

function scriptsIn(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => extensionOf(name) === SCRIPT_EXTENSION && !name.startsWith('.'));
  return names.sort().map((name) => join(folder, name));
}

function pathsAt(path: string): string[] {
  if (!isFolder(path)) return [path];
  if (scriptsIn(path).length === 0)
    throw new InputError(`${path}: there is no .bsl file in it. Name one level's folder.`);
  return [path, ...globalFolderFor(path)].flatMap(scriptsIn);
}

function readScripts(given: readonly string[]): NamedBytes[] {
  const scripts = [...new Map(given.flatMap(pathsAt).map((path) => [resolve(path), path])).values()].map(readInput);
  checkScriptSizes(scripts.map(({ name, bytes }) => ({ name, size: bytes.length })));
  checkOneLevel(scripts);
  return scripts;
}

/** Those of one tone, each once, with their places. */
function describeMessages(messages: readonly ConsoleMessage[], wanted: ConsoleMessage['tone']): string[] {
  const lines = messages.flatMap(({ tone, at, text }) =>
    tone === wanted && at ? problemInWords({ at, message: text }) : [],
  );
  return [...new Set(lines)];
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
      const onProgress = showPrintingProgress('Running');
      // A trial run first, so that a failure prints no rows.
      const { messages, skipped } = runUntilError(run, ONI_LOOK, frames, onProgress);
      const [error] = describeMessages(messages, 'error');
      if (error) throw new InputError(error);
      const warnings = new Set([...problems.map(problemInWords), ...describeMessages(messages, 'warning')]);
      warn([...warnings, describeSkipped(skipped, 12)].filter(Boolean));
      await print(lookCsv(run, ONI_LOOK, frames));
    });
}
