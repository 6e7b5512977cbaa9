// Keys as they are written on screen, with the user's own key caps.
import { DEFAULT_KEY_CAPS, type KeyCaps } from '../common/key-layouts';
import { capOf } from '../common/key-places';
import type { Param } from '../common/params';
import { watch, type State, type Store } from '../store';

const NAMES: Readonly<Record<string, string>> = { Escape: 'Esc', Delete: 'Del' };

type Keyed = { readonly keys?: readonly string[] };

/** `Mod+Shift+KeyZ` is "Ctrl+Shift+Z". */
function keyName(key: string, { layout, isMac }: KeyCaps): string {
  if (key.startsWith('Mod+')) return key.replace('Mod', isMac ? 'Cmd' : 'Ctrl').replace(/Key|Digit/, '');
  return NAMES[key] ?? capOf(key, layout);
}

/** A control's keys, which are written for QWERTY on a PC, such as "Shift W" or "Ctrl drag". */
export function controlKeyName(written: string, { layout, isMac }: KeyCaps): string {
  // Cmd+Space is the Mac's own search, so the editors keep Ctrl for it.
  if (written === 'Ctrl Space') return written;
  if (written.startsWith('Ctrl')) return isMac ? written.replace('Ctrl', 'Cmd') : written;
  const withCaps = written.replace(/\b[A-Z]\b/g, (letter) => capOf(`Key${letter}`, layout));
  return isMac ? withCaps.replace('Alt', 'Option') : withCaps;
}

export function keyNamesOf({ keys = [] }: Keyed, caps = DEFAULT_KEY_CAPS): string[] {
  return [...new Set(keys.map((key) => keyName(key, caps)))];
}

export function withKeys(help: string, command: Keyed, caps: KeyCaps): string {
  const names = keyNamesOf(command, caps);
  return names.length > 0 ? `${help.replace(/\.$/, '')} (${names.join(' or ')})` : help;
}

/** Shows something that names keys, now and whenever more is learnt of the keyboard. */
export function watchKeyCaps(store: Store, show: (caps: KeyCaps) => unknown): void {
  watch(store, ({ ui }) => ui.keyCaps, show);
}

/** Its help, with the keys of the command that flips it or changes it. */
export function paramTooltip({ registry: { commands, tools }, ui }: State, { id, help }: Param<State>): string {
  const keysOf = (...ids: string[]): string =>
    commands.flatMap((command) => (ids.includes(command.id) ? keyNamesOf(command, ui.keyCaps)[0]! : [])).join(' and ');
  if (tools.some(({ sizeParamId }) => sizeParamId === id))
    return `${help} Also ${keysOf('tool.smaller', 'tool.larger')}, or Shift with the wheel.`;
  if (tools.some(({ strengthParamId }) => strengthParamId === id))
    return `${help} Also ${keysOf('tool.weaker', 'tool.stronger')}.`;
  return withKeys(help, commands.find(({ paramId }) => paramId === id) ?? {}, ui.keyCaps);
}
