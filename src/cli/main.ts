#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { existsSync } from 'node:fs';
import { version } from '../../package.json';
import { extensionOf } from '../common/bytes';
import { InputError, messageOf } from '../common/errors';
import type { Registry } from '../store';
import { examples } from './help';
import { DEFAULT_PORT, wholeNumberUpTo } from './options';
import type { CliPart } from './part';
import { CLI_ENTRIES } from './parts';
import { eraseProgress } from './progress';
import { warnOfRepeatedOptions, warnOfUnused } from './unused-options';

const BAD_INPUT = 1;
const BAD_USAGE = 2;

const EXAMPLES = examples(
  'map.w3x',
  'scripts/walker.bos objects3d/walker.s3o',
  'fly map.w3x --model engine > fly.csv',
  'convert hills.png hills.asc --range 0,300 --cell 2',
  'cob compile scripts/*.bos --out-dir build',
);

const program = new Command('sandtable')
  .description('A level sandbox. Without a command, it serves the app on 127.0.0.1.')
  .version(version)
  .exitOverride()
  .enablePositionalOptions()
  .showHelpAfterError('Add --help for usage.')
  .addHelpText('after', EXAMPLES);

async function loadRegistry(): Promise<Registry> {
  const { MECHANICS } = await import('../mechanics');
  return (await import('../store')).createRegistry(MECHANICS);
}

const quickEntry = CLI_ENTRIES.find(({ quickCommands }) => quickCommands?.includes(process.argv[2] ?? ''));
const parts: CliPart[] = [];
for (const { load } of quickEntry ? [quickEntry] : CLI_ENTRIES) parts.push((await load()).cli);
for (const part of parts) await part.addCommands?.(program, loadRegistry);

program
  .argument('[files...]', 'files or folders to open; scripts and tables reload when they change')
  .option('--port <n>', `the port; 0 takes any free one (default: ${DEFAULT_PORT})`, wholeNumberUpTo(65_535))
  .option('--no-open', 'do not open a browser')
  .helpCommand(true)
  .hook('preSubcommand', (_, command) =>
    warnOfUnused(program, ['--port', '--no-open'], `The ${command.name()} command serves nothing`),
  )
  .action(async (files: string[], options: { port?: number; open: boolean }) => {
    const [first] = files;
    if (first !== undefined && !extensionOf(first) && !existsSync(first))
      program.error(`error: unknown command '${first}'`);
    await (await import('./serve')).serve({ registry: await loadRegistry(), parts }, files, options);
  });
warnOfRepeatedOptions(program);

// A reader such as `head` may close the pipe early, and that is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`Cannot write the result: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : BAD_INPUT);
});

try {
  await program.parseAsync().finally(eraseProgress);
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : BAD_USAGE;
  else {
    console.error(error instanceof InputError ? error.message : `Sandtable failed: ${messageOf(error)}`);
    process.exitCode = BAD_INPUT;
  }
}
