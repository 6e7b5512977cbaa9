import type { Command } from 'commander';
import { readRateTable, readRideScript, readSaddleTable, rideCsv, tuningOf } from '../mounts/core';
import { STOCK_TABLES } from '../store';
import { print, readInput } from './io';

export function addRideCommand(program: Command): void {
  program
    .command('ride')
    .description('ride on flat ground, and print every tick as CSV')
    .argument('<input.json>', 'the stick over time')
    .option('--saddles <file>', 'a SaddleTable as CSV, in place of the built-in one')
    .option('--rates <file>', 'a MountMovementRatesTable as CSV, in place of the built-in one')
    .option('--saddle <row>', 'the saddle to ride (default: the first row)')
    .action((path: string, options: { saddles?: string; rates?: string; saddle?: string }) => {
      const script = readRideScript(readInput(path));
      const saddles =
        options.saddles === undefined ? STOCK_TABLES.saddles : readSaddleTable(readInput(options.saddles));
      const rates = options.rates === undefined ? STOCK_TABLES.rates : readRateTable(readInput(options.rates));
      return print(rideCsv(script, tuningOf({ saddles, rates, saddle: options.saddle ?? saddles.rows[0]![0]! })));
    });
}
