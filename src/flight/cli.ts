import { Option, type Command } from 'commander';
import { GROUND_INPUT_HELP, readGroundInput, withReadFlags, type ReadFlags } from '../cli/ground-input';
import { examples } from '../cli/help';
import { print, warn } from '../cli/io';
import { numberWithin, wholeNumberUpTo } from '../cli/options';
import type { CliPart } from '../cli/part';
import { showPrintingProgress } from '../cli/progress';
import { warnOfUnused } from '../cli/unused-options';
import { levelWithFile, type Registry } from '../store';
import {
  FLY_MODELS,
  flyCsv,
  flyLibrary,
  LIBRARY_LANGUAGES,
  libraryWarnings,
  RADIUS_CELLS_RANGE,
  SMOOTH_LEVELS_RANGE,
  type FlyModel,
  type LibraryLanguage,
} from './core';
import { airspaceOf } from './model';

interface FlyFlags extends ReadFlags {
  readonly model?: FlyModel;
  readonly maximizeRadius?: number;
  readonly smoothLevels?: number;
  readonly treeHeight?: number;
  readonly library?: LibraryLanguage;
  readonly inGame?: boolean;
}

async function fly(registry: Registry, path: string, flags: FlyFlags, command: Command): Promise<void> {
  const { library: language, inGame: isInGame = false } = flags;
  if (isInGame && !language) command.error('error: --in-game needs --library');
  if (isInGame && flags.model === 'engine')
    command.error("error: --in-game works out the article's rule, so it cannot take --model engine");
  const level = levelWithFile(registry, await readGroundInput(registry, path, flags));
  const airspace = airspaceOf(level);
  const rules = {
    model: isInGame ? 'article' : (flags.model ?? airspace.rules.model),
    maximizeRadius: flags.maximizeRadius ?? airspace.rules.maximizeRadius,
    smoothLevels: flags.smoothLevels ?? airspace.rules.smoothLevels,
    treeUnits: flags.treeHeight ?? airspace.rules.treeUnits,
  };
  const hasEngineFlags = (flags.maximizeRadius ?? flags.smoothLevels ?? flags.treeHeight) !== undefined;
  if (hasEngineFlags && rules.model !== 'engine')
    command.error('error: --maximize-radius, --smooth-levels and --tree-height need --model engine');
  if (airspace.props.every(({ flyOverUnits }) => typeof flyOverUnits === 'number'))
    warnOfUnused(command, ['--tree-height'], `${path} has no tree that lacks a fly-over height of its own`);
  const chosen = { ...airspace, rules };
  const onProgress = showPrintingProgress('Working out fly heights');
  if (!language) return print(flyCsv(chosen, onProgress));
  const library = flyLibrary(chosen, level.name, { language, isInGame }, onProgress);
  warn(libraryWarnings(chosen, isInGame));
  await print([library]);
}

function addCommands(program: Command, loadRegistry: () => Promise<Registry>): void {
  withReadFlags(program.command('fly'))
    .description('print the natural fly height of every odd vertex as CSV, or a library that gives it in the game')
    .argument('<terrain>', GROUND_INPUT_HELP)
    .addOption(
      new Option('--model <model>', "the rule (default: a level's own, or article)").choices(Object.keys(FLY_MODELS)),
    )
    .option(
      '--maximize-radius <cells>',
      "the engine's MaximizeRadius (default: 6)",
      wholeNumberUpTo(RADIUS_CELLS_RANGE.max),
    )
    .option('--smooth-levels <n>', "the engine's SmoothLevels (default: 3)", wholeNumberUpTo(SMOOTH_LEVELS_RANGE.max))
    .option(
      '--tree-height <units>',
      "the engine's fly-over height of a tree (default: 100)",
      numberWithin({ min: 0, max: 10_000 }),
    )
    .addOption(
      new Option('--library <language>', 'print a script for the map, with its heights baked in').choices(
        Object.keys(LIBRARY_LANGUAGES),
      ),
    )
    .option('--in-game', "make the library work the article's rule out from the game's ground instead")
    .addHelpText(
      'after',
      examples(
        'fly map.w3x > fly.csv',
        'fly map.w3x --model engine --smooth-levels 2',
        'fly map.w3x --library lua > fly.lua',
      ),
    )
    .action(async (path: string, flags: FlyFlags, command: Command) => fly(await loadRegistry(), path, flags, command));
}

export const cli: CliPart = { addCommands };
