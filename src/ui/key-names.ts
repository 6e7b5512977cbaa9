// Keys as they are written on screen.
import type { Param } from '../common/params';
import type { Registry, State } from '../store';

const NAMES: Readonly<Record<string, string>> = {
  Mod: 'Ctrl',
  Escape: 'Esc',
  Delete: 'Del',
  Backquote: '`',
  BracketLeft: '[',
  BracketRight: ']',
};

type Keyed = { readonly keys?: readonly string[] };

/** `Mod+Shift+KeyZ` is "Ctrl+Shift+Z". */
function keyName(key: string): string {
  return key.replace(/[A-Z]\w+/g, (part) => NAMES[part] ?? part.replace(/^(Key|Digit)/, ''));
}

export function keyNamesOf({ keys = [] }: Keyed): string[] {
  return [...new Set(keys.map(keyName))];
}

export function withKeys(help: string, command: Keyed): string {
  const names = keyNamesOf(command);
  return names.length > 0 ? `${help.replace(/\.$/, '')} (${names.join(' or ')})` : help;
}

/** Its help, with the keys of the command that flips it or changes it. */
export function paramTooltip({ commands, tools }: Registry, { id, help }: Param<State>): string {
  const keysOf = (...ids: string[]): string =>
    commands.flatMap((command) => (ids.includes(command.id) ? keyNamesOf(command)[0]! : [])).join(' and ');
  if (tools.some(({ sizeParamId }) => sizeParamId === id))
    return `${help} Also ${keysOf('tool.smaller', 'tool.larger')}, or Shift with the wheel.`;
  if (tools.some(({ strengthParamId }) => strengthParamId === id))
    return `${help} Also ${keysOf('tool.weaker', 'tool.stronger')}.`;
  return withKeys(help, commands.find(({ paramId }) => paramId === id) ?? {});
}
