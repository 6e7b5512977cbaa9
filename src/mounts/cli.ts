import type { Command } from 'commander';
import { examples } from '../cli/help';
import { print, readInput, warn } from '../cli/io';
import type { CliPart } from '../cli/part';
import { showPrintingProgress } from '../cli/progress';
import {
  defaultsTakenInWords,
  readMountTable,
  readRideScript,
  rideCsv,
  rowNamesOf,
  tuningOf,
  type DataTable,
} from './core';
import { STOCK_TABLES } from './model/stock';

function tableFrom(kind: 'saddles' | 'rates', path: string | undefined): DataTable {
  if (path === undefined) return STOCK_TABLES[kind];
  const opened = readMountTable(readInput(path), [kind]);
  warn(defaultsTakenInWords(opened));
  return opened.table;
}

function addRideCommand(program: Command): void {
  program
    .command('ride')
    .description('ride on flat ground, and print every tick as CSV')
    .argument('<input.json>', 'the stick over time')
    .option('--saddles <file>', 'a SaddleTable as CSV or JSON, in place of the built-in one')
    .option('--rates <file>', 'a MountMovementRatesTable as CSV or JSON, in place of the built-in one')
    .option('--saddle <row>', 'the saddle to ride (default: the first row)')
    .addHelpText(
      'after',
      examples('ride gallop.json > gallop.csv', 'ride gallop.json --saddles SaddleTable.csv --saddle Horse_Defense'),
    )
    .action((path: string, options: { saddles?: string; rates?: string; saddle?: string }) => {
      const script = readRideScript(readInput(path));
      const saddles = tableFrom('saddles', options.saddles);
      const rates = tableFrom('rates', options.rates);
      const saddle = options.saddle ?? rowNamesOf(saddles)[0]!;
      return print(
        rideCsv(script, tuningOf({ ...STOCK_TABLES, saddles, rates, saddle }), showPrintingProgress('Riding')),
      );
    });
}

export const cli: CliPart = { addCommands: addRideCommand };
