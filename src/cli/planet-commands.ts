import type { Command } from 'commander';

export function addPlanetCommands(program: Command): void {
  program.command('planet').description('Work with planet files.');
}
