// What can be typed, for the console's and the editor's completion and help.
import { BSL_COMMANDS, BSL_VARIABLES, signatureOf, type Program } from '../../core';

export interface Completion {
  readonly name: string;
  readonly signature: string;
  readonly help: string;
  /** What follows the name. */
  readonly suffix: string;
}

export const GAME_NAMES: readonly Completion[] = [
  ...[...BSL_VARIABLES].map(([name, { help }]) => ({ name, signature: `float ${name}`, help, suffix: ' = ' })),
  ...[...BSL_COMMANDS].map(([name, { parameters, help }]) => ({
    name,
    signature: signatureOf(name, parameters),
    help,
    suffix: ' ',
  })),
];

export function namesIn({ functions, globals }: Program): Completion[] {
  return [
    ...GAME_NAMES,
    ...[...functions.values()].map(({ name, parameters, at }) => ({
      name,
      signature: signatureOf(name, parameters),
      help: `In ${at.file}, line ${at.line}.`,
      suffix: parameters.length > 0 ? ' ' : '',
    })),
    ...[...globals.keys()].map((name) => ({ name, signature: name, help: 'A variable of the level.', suffix: '' })),
  ];
}
