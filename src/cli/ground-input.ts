// A terrain or a level as the input of a command, with flags for what a heightmap does not say.
import { Option, type Command } from 'commander';
import { statSync } from 'node:fs';
import { basename, dirname, join, normalize, relative, resolve } from 'node:path';
import { InputError } from '../common/errors';
import {
  extensionsInWords,
  GROUND_EXTENSIONS,
  groundPathIn,
  isInSpringMap,
  readGroundFile,
  remarksOn,
  unusedSettingWarnings,
  wholeMapOptions,
  type GroundFile,
  type Registry,
} from '../store';
import {
  BIT_DEPTHS,
  CELL_METERS_RANGE,
  CELL_UNITS,
  ENCODINGS,
  HEIGHT_UNITS,
  mapFolderOf,
  springMapRootOf,
  type BitDepth,
  type CellUnit,
  type Encoding,
  type HeightUnit,
  type GridSize,
  type ImportOptions,
  type ImportSettings,
  type Range,
} from '../terrain/core';
import { fileFinder, readInput, reading, warn } from './io';
import { pathsUnder, withSlashes } from './named-files';
import { gridSize, heightRange, numberWithin } from './options';
import { showProgress } from './progress';
import { sidecarsOnDisk } from './sidecars';

export interface ReadFlags {
  readonly range?: Range;
  readonly cell?: number;
  readonly size?: GridSize;
  readonly byteOrder?: 'little' | 'big';
  readonly firstRow?: 'north' | 'south';
  readonly encoding?: Encoding;
  readonly depth?: `${BitDepth}`;
  readonly heightUnit?: HeightUnit;
  readonly cellUnit?: CellUnit;
}

const FLAG_NAMES: Readonly<Record<keyof ImportSettings, string>> = {
  range: '--range',
  cellMeters: '--cell',
  size: '--size',
  byteOrder: '--byte-order',
  firstRow: '--first-row',
  encoding: '--encoding',
  bitDepth: '--depth',
  heightUnit: '--height-unit',
  cellUnit: '--cell-unit',
};

export const GROUND_INPUT_HELP = `${extensionsInWords(GROUND_EXTENSIONS)}, or a folder or zip that holds one`;

export function withReadFlags(command: Command, sizeHelp = 'the vertices of a RAW that is not square'): Command {
  return command
    .option(
      '--range <min,max>',
      'the metres that the lowest and highest value of a picture or RAW stand for',
      heightRange,
    )
    .option('--cell <m>', "the metres between a heightmap's vertices", numberWithin(CELL_METERS_RANGE))
    .option('--size <colsxrows>', sizeHelp, gridSize)
    .addOption(
      new Option('--byte-order <order>', 'of a RAW that is read (default: guessed)').choices(['little', 'big']),
    )
    .addOption(
      new Option('--first-row <side>', 'of a heightmap that is read (default: north)').choices(['north', 'south']),
    )
    .addOption(
      new Option('--encoding <kind>', "how a picture's colours give heights (default: guessed)").choices(ENCODINGS),
    )
    .addOption(
      new Option('--depth <bits>', 'of a RAW that is read; 32 is floats (default: guessed)').choices(
        BIT_DEPTHS.map(String),
      ),
    )
    .addOption(
      new Option('--height-unit <unit>', "of the heights that are read (default: the file's)").choices(HEIGHT_UNITS),
    )
    .addOption(
      new Option('--cell-unit <unit>', "of a grid's cell size (default: the file's, or guessed)").choices(CELL_UNITS),
    );
}

/** A folder stands for the terrain in it. */
function groundPathOf(registry: Registry, path: string): string {
  if (!reading(path, () => statSync(path)).isDirectory()) return mapFolderOf(path) ? normalize(path) : path;
  const paths = pathsUnder(path).map((found) => withSlashes(relative(path, found)));
  const inside = groundPathIn(registry, path, paths);
  if (inside === undefined) throw new InputError(`${path}: it is a folder, with no level or terrain in it.`);
  return join(path, inside);
}

/** Its sidecars, which in a map that is saved as a folder are all the other files. */
function companionPathsOf(groundPath: string): string[] {
  const folder = mapFolderOf(groundPath);
  return folder === undefined ? sidecarsOnDisk(groundPath) : pathsUnder(folder).filter((path) => path !== groundPath);
}

/** The files that come with it. An .smf in its map's folder takes all the others there. */
function companionsOf(groundPath: string, givenPath: string): ImportOptions {
  const whole = (path: string): string => withSlashes(resolve(path));
  const exists = (path: string): boolean => fileFinder()(dirname(path), basename(path)) !== undefined;
  const root = springMapRootOf(whole(groundPath), exists, `${whole(givenPath)}/`);
  if (root === undefined) return { sidecars: companionPathsOf(groundPath).map(readInput) };
  const paths = pathsUnder(root)
    .map(whole)
    .filter((path) => isInSpringMap(root, path));
  return wholeMapOptions(root, whole(groundPath), paths.map(readInput));
}

/** Names the flags that would settle a unit that was guessed. */
function unitHints(opened: GroundFile, flags: ReadFlags): string[] {
  const guessed = (opened.kind === 'terrain' && opened.unstated?.settings) || {};
  const names = (['cellUnit', 'heightUnit'] as const)
    .filter((unit) => guessed[unit] && !flags[unit])
    .map((unit) => FLAG_NAMES[unit]);
  return names.length > 0 ? [`If that is wrong, give ${names.join(' or ')}.`] : [];
}

/** Prints the reader's guesses and warnings, and names any flag that had no use, unless it is among `alsoForOutput`. */
export async function readGroundInput(
  registry: Registry,
  path: string,
  flags: ReadFlags,
  alsoForOutput: readonly string[] = [],
): Promise<GroundFile> {
  const { range, cell, size, byteOrder, firstRow, encoding, depth, heightUnit, cellUnit } = flags;
  const bitDepth = depth && Number(depth);
  const settings = Object.entries({
    range,
    cellMeters: cell,
    size,
    byteOrder,
    firstRow,
    encoding,
    bitDepth,
    heightUnit,
    cellUnit,
  });
  const groundPath = groundPathOf(registry, path);
  const opened = await readGroundFile(registry, readInput(groundPath), {
    ...companionsOf(groundPath, path),
    ...Object.fromEntries(settings.filter(([, value]) => value !== undefined)),
    isRangeForOutput: alsoForOutput.includes('range'),
    onProgress: showProgress(`Reading ${path}`),
  });
  const forInputAlone = Object.fromEntries(settings.filter(([setting]) => !alsoForOutput.includes(setting)));
  warn([
    ...remarksOn(opened),
    ...unitHints(opened, flags),
    ...unusedSettingWarnings(opened, forInputAlone, (setting) => FLAG_NAMES[setting]),
  ]);
  return opened;
}
