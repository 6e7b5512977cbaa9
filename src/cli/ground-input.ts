// A terrain or a level as the input of a command, with flags for what a heightmap does not say.
import { Option, type Command } from 'commander';
import { statSync } from 'node:fs';
import { join, normalize, relative } from 'node:path';
import { InputError } from '../common/errors';
import {
  extensionsInWords,
  GROUND_EXTENSIONS,
  groundPathIn,
  readGroundFile,
  remarksOn,
  unusedSettingWarnings,
  type GroundFile,
  type Registry,
} from '../store';
import {
  BIT_DEPTHS,
  CELL_METERS_RANGE,
  ENCODINGS,
  mapFolderOf,
  type BitDepth,
  type Encoding,
  type GridSize,
  type ImportSettings,
  type Range,
} from '../terrain/core';
import { readInput, reading, warn } from './io';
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
}

const FLAG_NAMES: Readonly<Record<keyof ImportSettings, string>> = {
  range: '--range',
  cellMeters: '--cell',
  size: '--size',
  byteOrder: '--byte-order',
  firstRow: '--first-row',
  encoding: '--encoding',
  bitDepth: '--depth',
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

/** Prints the reader's guesses and warnings, and names any flag that had no use, unless it is among `alsoForOutput`. */
export async function readGroundInput(
  registry: Registry,
  path: string,
  flags: ReadFlags,
  alsoForOutput: readonly string[] = [],
): Promise<GroundFile> {
  const { range, cell, size, byteOrder, firstRow, encoding, depth } = flags;
  const bitDepth = depth && Number(depth);
  const settings = Object.entries({ range, cellMeters: cell, size, byteOrder, firstRow, encoding, bitDepth });
  const groundPath = groundPathOf(registry, path);
  const opened = await readGroundFile(registry, readInput(groundPath), {
    sidecars: companionPathsOf(groundPath).map(readInput),
    ...Object.fromEntries(settings.filter(([, value]) => value !== undefined)),
    onProgress: showProgress(`Reading ${path}`),
  });
  const forInputAlone = Object.fromEntries(settings.filter(([setting]) => !alsoForOutput.includes(setting)));
  warn([...remarksOn(opened), ...unusedSettingWarnings(opened, forInputAlone, (setting) => FLAG_NAMES[setting])]);
  return opened;
}
