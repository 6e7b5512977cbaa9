// A terrain or a level as the input of a command, with flags for what a heightmap does not say.
import { Option, type Command } from 'commander';
import {
  extensionsInWords,
  GROUND_EXTENSIONS,
  readGroundFile,
  remarksOn,
  terrainIn,
  type GroundFile,
  type Registry,
} from '../store';
import { CELL_METERS_RANGE, type GridSize, type Range } from '../terrain/core';
import { readInput, warn } from './io';
import { gridSize, heightRange, numberWithin } from './options';
import { showProgress } from './progress';

export interface ReadFlags {
  readonly range?: Range;
  readonly cell?: number;
  readonly size?: GridSize;
  readonly byteOrder?: 'little' | 'big';
  readonly firstRow?: 'north' | 'south';
}

export const GROUND_INPUT_HELP = extensionsInWords(GROUND_EXTENSIONS);

export function withReadFlags(command: Command, sizeHelp = 'the vertices of a RAW that is not square'): Command {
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

/** Prints the reader's guesses and warnings. */
export async function readGroundInput(registry: Registry, path: string, flags: ReadFlags): Promise<GroundFile> {
  const { range, cell, size, byteOrder, firstRow } = flags;
  const settings = Object.entries({ range, cellMeters: cell, size, byteOrder, firstRow });
  const opened = await readGroundFile(registry, readInput(path), {
    ...Object.fromEntries(settings.filter(([, value]) => value !== undefined)),
    onProgress: showProgress(`Reading ${path}`),
  });
  const isCellFixed = cell !== undefined && terrainIn(opened).cellMeters !== cell;
  warn([
    ...remarksOn(opened),
    ...(isCellFixed ? [`${path}: its format fixes its cell size, so --cell was not used.`] : []),
  ]);
  return opened;
}
