import { InvalidArgumentError, Option, type Command } from 'commander';
import { extensionOf } from '../common/bytes';
import { FLY_MODELS, flyCsv, RADIUS_CELLS_RANGE, SMOOTH_LEVELS_RANGE, type FlyModel } from '../flight/core';
import {
  airspaceOf,
  EXPORT_EXTENSIONS,
  extensionsInWords,
  figuresInWords,
  levelWithFile,
  OPEN_EXTENSIONS,
  readUserFile,
  remarksOn,
  terrainIn,
  writeUserFile,
  type OpenedFile,
} from '../store';
import {
  CELL_METERS_RANGE,
  ENGINE_PRESETS,
  formatNamed,
  layerStatistics,
  type GridSize,
  type PresetName,
  type Range,
} from '../terrain/core';
import { examples } from './help';
import { print, readInput, warn, writeOutput } from './io';
import { gridSize, heightRange, numberWithin, wholeNumberUpTo } from './options';
import { showProgress } from './progress';

interface ReadFlags {
  readonly range?: Range;
  readonly cell?: number;
  readonly size?: GridSize;
  readonly byteOrder?: 'little' | 'big';
  readonly firstRow?: 'north' | 'south';
}

interface FlyFlags extends ReadFlags {
  readonly model?: FlyModel;
  readonly maximizeRadius?: number;
  readonly smoothLevels?: number;
  readonly treeHeight?: number;
}

const INPUTS = extensionsInWords(OPEN_EXTENSIONS);

function withReadFlags(command: Command, sizeHelp = 'the vertices of a RAW that is not square'): Command {
  return command
    .option(
      '--range <min,max>',
      'the metres that the lowest and highest integer of a PNG or RAW stand for',
      heightRange,
    )
    .option('--cell <m>', "the metres between a heightmap's vertices", numberWithin(CELL_METERS_RANGE))
    .option('--size <colsxrows>', sizeHelp, gridSize)
    .addOption(
      new Option('--byte-order <order>', 'of a RAW that is read (default: guessed)').choices(['little', 'big']),
    )
    .addOption(
      new Option('--first-row <side>', 'of a heightmap that is read (default: north)').choices(['north', 'south']),
    );
}

async function open(path: string, { range, cell, size, byteOrder, firstRow }: ReadFlags): Promise<OpenedFile> {
  const given = Object.entries({ range, cellMeters: cell, size, byteOrder, firstRow }).filter(
    ([, value]) => value !== undefined,
  );
  const opened = await readUserFile(readInput(path), {
    ...Object.fromEntries(given),
    onProgress: showProgress(`Reading ${path}`),
  });
  const isCellFixed = cell !== undefined && terrainIn(opened).cellMeters !== cell;
  warn([
    ...remarksOn(opened),
    ...(isCellFixed ? [`${path}: its format fixes its cell size, so --cell was not used.`] : []),
  ]);
  return opened;
}

function outputPath(path: string): string {
  if ([...EXPORT_EXTENSIONS, 'zip'].includes(extensionOf(path))) return path;
  throw new InvalidArgumentError(`It must end in one of ${extensionsInWords(EXPORT_EXTENSIONS)}.`);
}

async function convert(
  inPath: string,
  outPath: string,
  flags: ReadFlags & { preset?: PresetName },
  command: Command,
): Promise<void> {
  const { range, size, preset } = flags;
  if (!preset && extensionOf(outPath) === 'zip') command.error('error: a .zip needs --preset');
  const opened = await open(inPath, flags);
  const isRangeUsed =
    preset !== undefined ||
    formatNamed(outPath)?.hasRange === true ||
    (opened.kind === 'terrain' && opened.terrain.origin?.kind === 'integers');
  if (range && !isRangeUsed)
    warn([`Neither ${inPath} nor ${outPath} is a PNG or RAW of integers, so --range was not used.`]);
  const written = await writeUserFile(levelWithFile(undefined, opened), outPath, {
    ...(range && { range }),
    ...(size && { size }),
    ...(preset && { preset }),
    onProgress: showProgress(`Writing ${outPath}`),
  });
  writeOutput(outPath, written.bytes);
  warn([...figuresInWords(outPath, written), ...written.warnings]);
}

async function fly(path: string, flags: FlyFlags, command: Command): Promise<void> {
  const airspace = airspaceOf(levelWithFile(undefined, await open(path, flags)));
  const {
    model,
    maximizeRadius,
    smoothLevels,
    treeHeight: treeUnits,
  } = { ...airspace.rules, treeHeight: airspace.rules.treeUnits, ...flags };
  if (model !== 'engine' && (flags.maximizeRadius ?? flags.smoothLevels ?? flags.treeHeight) !== undefined) {
    command.error('error: --maximize-radius, --smooth-levels and --tree-height need --model engine');
  }
  await print(
    flyCsv(
      { ...airspace, rules: { model, maximizeRadius, smoothLevels, treeUnits } },
      showProgress('Working out fly heights'),
    ),
  );
}

export function addTerrainCommands(program: Command): void {
  withReadFlags(program.command('info'))
    .description("print a terrain's size and heights as JSON")
    .argument('<file>', INPUTS)
    .addHelpText('after', examples('info map.w3x', 'info hills.png --range 0,300 --cell 2'))
    .action(async (path: string, flags: ReadFlags) => {
      const { columns, rows, cellMeters, heightMeters } = terrainIn(await open(path, flags));
      const { min, max, mean } = layerStatistics(heightMeters);
      const figures = { columns, rows, cellMeters, minMeters: min, maxMeters: max, meanMeters: mean };
      await print([`${JSON.stringify(figures, null, 2)}\n`]);
    });

  withReadFlags(program.command('convert'), 'the vertices of a RAW that is read; any other input is resampled to them')
    .description('convert a terrain or level, by extension')
    .argument('<in>', INPUTS)
    .argument('<out>', `${extensionsInWords(EXPORT_EXTENSIONS)}, or .zip with --preset`, outputPath)
    .addOption(
      new Option('--preset <engine>', "an engine's size and row order; a .zip gets material maps and more").choices(
        Object.keys(ENGINE_PRESETS),
      ),
    )
    .addHelpText(
      'after',
      examples('convert hills.png hills.asc --range 0,300 --cell 2', 'convert map.w3x map.zip --preset unity'),
    )
    .action(convert);

  withReadFlags(program.command('fly'))
    .description('print the natural fly height of every odd vertex as CSV')
    .argument('<terrain>', INPUTS)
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
    .action(fly);
}
