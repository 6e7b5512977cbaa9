// What Ctrl+K finds: every command and every parameter, from their descriptions.
import type { Param } from '../../common/params';
import { formatDecimal } from '../../common/text';
import { canRun, isInModeOf, orSayWhy, runCommand, toggleParam, type State, type Store } from '../../store';
import { keyNamesOf, paramTooltip } from '../key-names';
import type { PageCommand, PageContext } from '../page';

export interface Entry {
  readonly label: string;
  /** Where it lives. */
  readonly place: string;
  readonly help: string;
  readonly value?: string;
  /** Further words that find it. */
  readonly words?: string;
  /** A parameter that is returned has no control on the screen now, and must be asked for. */
  run(): Param<State> | undefined;
}

function commandEntry(context: PageContext, command: PageCommand): Entry {
  const state = context.store.getState();
  return {
    label: command.labelIn?.(state) ?? command.label,
    place: command.place ?? '',
    help: command.helpIn?.(state) ?? command.help,
    value: keyNamesOf(command)[0] ?? '',
    run() {
      runCommand(context, command);
      return undefined;
    },
  };
}

export function valueInWords(param: Param<State>, state: State): string {
  if (param.kind === 'number') return `${formatDecimal(param.read(state), param.decimals)} ${param.unit}`.trim();
  return param.kind === 'choice' ? (param.choices[param.read(state)] ?? '') : param.read(state) ? 'On' : 'Off';
}

/** The panel and the folders that hold a control, outermost first. */
function foldersOf(control: Element): Element[] {
  const folder = control.parentElement?.closest('.lil-gui');
  return folder ? [...foldersOf(folder), folder] : [];
}

function placeOf(control: Element): string {
  const titles = foldersOf(control).map((folder) => folder.querySelector('.lil-title')?.textContent);
  return [...titles, control.closest('.card')?.ariaLabel].filter(Boolean).join(' › ');
}

function reveal(control: HTMLElement): void {
  for (const folder of foldersOf(control))
    if (folder.classList.contains('lil-closed')) folder.querySelector<HTMLElement>('.lil-title')?.click();
  control.scrollIntoView({ block: 'center' });
  control.querySelector<HTMLElement>('input, select')?.focus();
}

/** Choosing a parameter flips it if it is a switch, and otherwise leads to its control, if that is on the screen. */
function paramEntry(store: Store, param: Param<State>): Entry | [] {
  const controls = [...document.querySelectorAll<HTMLElement>(`[data-param="${param.id}"]`)];
  const control = controls.find((candidate) => !candidate.closest('[hidden]'));
  if (!param.write && !control) return [];
  return {
    label: param.label,
    place: control ? placeOf(control) : param.id,
    help: paramTooltip(store.getState().registry, param),
    value: valueInWords(param, store.getState()),
    words: `${param.id} ${param.id.replace(/[A-Z]/g, ' $&')}`,
    run() {
      if (param.kind === 'switch') orSayWhy(store, () => toggleParam(store, param.id));
      else if (control) reveal(control);
      else return param;
      return undefined;
    },
  };
}

export function allEntries(context: PageContext): Entry[] {
  const { store, commands } = context;
  const state = store.getState();
  // A command that only flips a switch under the switch's own name would be listed twice.
  const repeatsParam = ({ paramId = '', label }: PageCommand): boolean =>
    state.registry.params.get(paramId)?.label === label;
  const offered = [...commands.values()].filter((command) => !repeatsParam(command) && canRun(command, state));
  // Where two share a label, the one of the present mode is meant.
  const ordered = offered.toSorted((a, b) => Number(isInModeOf(b, state)) - Number(isInModeOf(a, state)));
  const ofState = state.registry.mechanics.flatMap((mechanic) => mechanic.commandsIn?.(state) ?? []);
  return [
    ...[...ordered, ...ofState].map((command) => commandEntry(context, command)),
    ...[...state.registry.params.values()].flatMap((param) => paramEntry(store, param)),
  ];
}

/** Every word must begin one of an entry's. Those whose own label has them come first, and those that only their help fits last. */
export function matching(entries: readonly Entry[], query: string): Entry[] {
  const wanted = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (wanted.length === 0) return [...entries];
  const beginsAWord = (text: string, word: string): boolean =>
    text
      .split(word)
      .slice(0, -1)
      .some((before, index) => (before === '' ? index === 0 : !/[a-z]$/.test(before)));
  const hasAll = (text: string): boolean => wanted.every((word) => beginsAWord(text.toLowerCase(), word));
  const rankOf = ({ label, place, words = '', help }: Entry): number =>
    [
      label.toLowerCase().replace('…', '') === wanted.join(' '),
      label.toLowerCase().startsWith(wanted.join(' ')),
      hasAll(label),
      hasAll(`${label} ${place} ${words}`),
      hasAll(`${label} ${place} ${words} ${help}`),
    ].indexOf(true);
  const ranked = entries.map((entry) => ({ entry, rank: rankOf(entry) })).filter(({ rank }) => rank >= 0);
  return ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry);
}
