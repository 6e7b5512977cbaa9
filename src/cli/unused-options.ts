// No option is accepted and then ignored in silence. These warn and do not refuse, so that older scripts still run.
import type { Command } from 'commander';
import { warn } from './io';

/** Names those of these options that the user gave. `reason` begins the sentence, as in "No map is written". */
export function warnOfUnused(command: Command, longFlags: readonly string[], reason: string): void {
  const given = command.options.filter(
    (option) => longFlags.includes(option.long!) && command.getOptionValueSource(option.attributeName()) === 'cli',
  );
  warn(given.map(({ long }) => `${reason}, so ${long!} was not used.`));
}

/** Of an option that takes one value, only the last counts. This covers the command and all those under it. */
export function warnOfRepeatedOptions(command: Command): void {
  for (const option of command.options) {
    const values = new Set<unknown>();
    command.on(`option:${option.name()}`, (value: unknown) => {
      const isList = Array.isArray(command.getOptionValue(option.attributeName()));
      if (isList || values.has(value)) return;
      values.add(value);
      if (values.size === 2) warn([`${option.long!} was given more than once, so only the last was used.`]);
    });
  }
  command.commands.forEach(warnOfRepeatedOptions);
}
