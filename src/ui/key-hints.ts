// The lines of the key guide and the hints of the status line, from the descriptions of commands and controls.
import { isInModeOf, keysWork, type Guided, type Registry, type State } from '../store';
import { element } from './dom';
import { keyNamesOf } from './key-names';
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
function withKeyNames(commands: readonly PageCommand[]): (PageCommand & Pick<KeyLine, 'keys'>)[] {
  return commands
    .map((command) => ({ ...command, keys: keyNamesOf(command).slice(0, 1) }))
    .filter(({ keys }) => keys.length > 0);
}

/** By heading: first the modes in their order, then the other groups, and last the keys that work anywhere. */
export function keyGuideOf(registry: Registry, commands: readonly PageCommand[]): Map<string, KeyLine[]> {
  const headingOf = ({ group, modes }: Guided): string =>
    group ?? registry.modes.get(modes?.[0] ?? '')?.label ?? ANYWHERE;
  const described = [...withKeyNames(commands), ...registry.controls.filter(({ isHintOnly }) => !isHintOnly)];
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
  const ofCommands = withKeyNames(commands).map((command) => ({
    ...command,
    works: (state: State) => keysWork(command, state),
  }));
  const ofControls = registry.controls.map((control) => ({
    ...control,
    works: (state: State) => isInModeOf(control, state),
  }));
  const hints = [...ofControls, ...ofCommands]
    .flatMap(({ hint, keys, works }) => (hint ? { keys, order: 0, ...hint, works } : []))
    .sort((a, b) => a.order - b.order);
  return (state) => {
    const shown = hints.filter((hint) => hint.works(state) && (hint.when?.(state) ?? true));
    return grouped(shown, ({ text }) => text).map((same) => ({
      keys: distinct(same.flatMap(({ keys }) => keys)),
      action: same[0]!.text,
    }));
  };
}

export function keyLineElement({ keys, action }: KeyLine): HTMLElement {
  const caps = keys.map((key) => element('kbd', '', key.replace(/\+(?=.)/g, ' ')));
  return element('div', 'hint', element('span', 'keys', ...caps), element('span', '', action));
}
