// The lines of the key guide and the hints of the status line, from the descriptions of commands and controls.
import type { KeyCaps } from '../common/key-layouts';
import { isInModeOf, keysWork, type Guided, type Registry, type State } from '../store';
import { element } from './dom';
import { controlKeyName, keyNamesOf } from './key-names';
import type { PageCommand } from './page';

/** Keys, as written on screen, and what they do. */
export interface KeyLine {
  readonly keys: readonly string[];
  readonly action: string;
}

const ANYWHERE = 'Anywhere';

function grouped<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  return [...new Set(items.map(keyOf))].map((key) => items.filter((item) => keyOf(item) === key));
}

const distinct = (words: readonly string[]): string[] => [...new Set(words)];

/** A command shows its first key alone, to keep lines short. Its tooltip has them all. */
function withKeyNames(commands: readonly PageCommand[], caps: KeyCaps): (PageCommand & Pick<KeyLine, 'keys'>)[] {
  return commands
    .map((command) => ({ ...command, keys: keyNamesOf(command, caps).slice(0, 1) }))
    .filter(({ keys }) => keys.length > 0);
}

const controlKeyNames = (keys: readonly string[], caps: KeyCaps): string[] =>
  keys.map((key) => controlKeyName(key, caps));

/** By heading: first the modes in their order, then the other groups, and last the keys that work anywhere. */
export function keyGuideOf(
  registry: Registry,
  commands: readonly PageCommand[],
  caps: KeyCaps,
): Map<string, KeyLine[]> {
  const headingOf = ({ group, modes }: Guided): string =>
    group ?? registry.modes.get(modes?.[0] ?? '')?.label ?? ANYWHERE;
  const controls = registry.controls
    .filter(({ isHintOnly }) => !isHintOnly)
    .map((control) => ({ ...control, keys: controlKeyNames(control.keys, caps) }));
  const described = [...withKeyNames(commands, caps), ...controls];
  const modeLabels = [...registry.modes.values()].map(({ label }) => label);
  const headings = distinct([
    ...modeLabels,
    ...described.map(headingOf).filter((heading) => heading !== ANYWHERE),
    ANYWHERE,
  ]);

  function linesUnder(heading: string): KeyLine[] {
    const members = described.filter((item) => headingOf(item) === heading);
    return grouped(members, (item) => item.row ?? item).map((row) => ({
      keys: distinct(row.flatMap(({ keys }) => keys)),
      action: distinct(row.map(({ label }) => label.replace('…', ''))).join(', '),
    }));
  }
  const sections = headings.map((heading) => [heading, linesUnder(heading)] as const);
  return new Map(sections.filter(([, lines]) => lines.length > 0));
}

/** Returns what gives the keys that are worth a mention in a state. */
export function createHints(registry: Registry, commands: readonly PageCommand[]): (state: State) => KeyLine[] {
  const ofCommands = commands
    .filter(({ keys }) => keys?.length)
    .map((command) => ({
      hint: command.hint,
      keysOn: (caps: KeyCaps) => keyNamesOf(command, caps).slice(0, 1),
      works: (state: State) => keysWork(command, state),
    }));
  const ofControls = registry.controls.map((control) => ({
    hint: control.hint,
    keysOn: (caps: KeyCaps) => controlKeyNames(control.keys, caps),
    works: (state: State) => isInModeOf(control, state),
  }));
  const hints = [...ofControls, ...ofCommands]
    .flatMap(({ hint, keysOn, works }) => (hint ? { order: 0, ...hint, keysOn, works } : []))
    .sort((a, b) => a.order - b.order);
  return (state) => {
    const caps = state.ui.keyCaps;
    const shown = hints.filter((hint) => hint.works(state) && (hint.when?.(state) ?? true));
    return grouped(shown, ({ text }) => text).map((same) => ({
      keys: distinct(same.flatMap(({ keys, keysOn }) => (keys ? controlKeyNames(keys, caps) : keysOn(caps)))),
      action: same[0]!.text,
    }));
  };
}

export function keyLineElement({ keys, action }: KeyLine): HTMLElement {
  const caps = keys.map((key) => element('kbd', '', key.replace(/\+(?=.)/g, ' ')));
  return element('div', 'hint', element('span', 'keys', ...caps), element('span', '', action));
}
