import { InvalidArgumentError, type Command } from 'commander';
import { extensionOf } from '../common/bytes';
import { flyCsv } from '../flight/core';
import {
  exampleLevel,
  FILE_EXTENSIONS,
  FILE_EXTENSIONS_IN_WORDS,
  levelWithFile,
  readUserFile,
  terrainIn,
  writeUserFile,
  type OpenedFile,
} from '../store';
import { layerStatistics } from '../terrain/core';
import { print, readInput, warn, writeOutput } from './io';

function open(path: string): OpenedFile {
  const opened = readUserFile(readInput(path));
  warn(opened.warnings);
  return opened;
}

function outputPath(path: string): string {
  if (FILE_EXTENSIONS.includes(extensionOf(path))) return path;
  throw new InvalidArgumentError(`It must end in one of ${FILE_EXTENSIONS_IN_WORDS}.`);
}

export function addTerrainCommands(program: Command): void {
  program
    .command('info')
    .description("print a terrain's size and heights as JSON")
    .argument('<file>', FILE_EXTENSIONS_IN_WORDS)
    .action((path: string) => {
      const { columns, rows, cellMeters, heightMeters } = terrainIn(open(path));
      const { min, max, mean } = layerStatistics(heightMeters);
      console.log(
        JSON.stringify({ columns, rows, cellMeters, minMeters: min, maxMeters: max, meanMeters: mean }, null, 2),
      );
    });

  program
    .command('convert')
    .description('convert a terrain or level, by extension')
    .argument('<in>', FILE_EXTENSIONS_IN_WORDS)
    .argument('<out>', FILE_EXTENSIONS_IN_WORDS, outputPath)
    .action((inPath: string, outPath: string) => {
      const { bytes, warnings } = writeUserFile(levelWithFile(exampleLevel(), open(inPath)), outPath);
      writeOutput(outPath, bytes);
      warn(warnings);
    });

  program
    .command('fly')
    .description('print the natural fly height of every odd vertex as CSV')
    .argument('<terrain>', FILE_EXTENSIONS_IN_WORDS)
    .action((path: string) => print(flyCsv(terrainIn(open(path)))));
}
