import { Option, type Command } from 'commander';
import { GROUND_INPUT_HELP, readGroundInput, withReadFlags, type ReadFlags } from '../cli/ground-input';
import { examples } from '../cli/help';
import { print } from '../cli/io';
import { numberWithin, wholeNumberUpTo } from '../cli/options';
import type { CliPart } from '../cli/part';
import { showPrintingProgress } from '../cli/progress';
import { warnOfUnused } from '../cli/unused-options';
import { levelWithFile, type Registry } from '../store';
import { FLY_MODELS, flyCsv, RADIUS_CELLS_RANGE, SMOOTH_LEVELS_RANGE, type FlyModel } from './core';
import { airspaceOf } from './model';

interface FlyFlags extends ReadFlags {
  readonly model?: FlyModel;
  readonly maximizeRadius?: number;
  readonly smoothLevels?: number;
  readonly treeHeight?: number;
}

async function fly(registry: Registry, path: string, flags: FlyFlags, command: Command): Promise<void> {
  const airspace = airspaceOf(levelWithFile(registry, await readGroundInput(registry, path, flags)));
  const rules = {
    model: flags.model ?? airspace.rules.model,
    maximizeRadius: flags.maximizeRadius ?? airspace.rules.maximizeRadius,
    smoothLevels: flags.smoothLevels ?? airspace.rules.smoothLevels,
    treeUnits: flags.treeHeight ?? airspace.rules.treeUnits,
  };
  const hasEngineFlags = (flags.maximizeRadius ?? flags.smoothLevels ?? flags.treeHeight) !== undefined;
  if (hasEngineFlags && rules.model !== 'engine')
    command.error('error: --maximize-radius, --smooth-levels and --tree-height need --model engine');
  if (airspace.props.every(({ flyOverUnits }) => typeof flyOverUnits === 'number'))
    warnOfUnused(command, ['--tree-height'], `${path} has no tree that lacks a fly-over height of its own`);
  await print(flyCsv({ ...airspace, rules }, showPrintingProgress('Working out fly heights')));
}

function addCommands(program: Command, loadRegistry: () => Promise<Registry>): void {
  withReadFlags(program.command('fly'))
    .description('print the natural fly height of every odd vertex as CSV')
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
    .addHelpText('after', examples('fly map.w3x > fly.csv', 'fly map.w3x --model engine --smooth-levels 2'))
    .action(async (path: string, flags: FlyFlags, command: Command) => fly(await loadRegistry(), path, flags, command));
}

export const cli: CliPart = { addCommands };
