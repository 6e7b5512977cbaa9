// What Ctrl+K finds: every command and every parameter, from their descriptions.
import type { Param } from '../../common/params';
import { formatDecimal } from '../../common/text';
import { canRun, isInModeOf, orSayWhy, runCommand, suits, toggleParam, type State, type Store } from '../../store';
import { fieldUnitOf } from '../../terrain/core';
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
  /** It is found, but cannot run now. */
  readonly isDisabled?: boolean;
  /** A parameter that is returned has no control on the screen now, and must be asked for. */
  run(): Param<State> | undefined;
}

function commandEntry(context: PageContext, command: PageCommand): Entry {
  const state = context.store.getState();
  return {
    label: command.labelIn?.(state) ?? command.label,
    place: command.place ?? '',
    help: command.helpIn?.(state) ?? command.help,
    value: keyNamesOf(command, state.ui.keyCaps)[0] ?? '',
    words: command.keywords ?? '',
    isDisabled: !canRun(command, state),
    run() {
      runCommand(context, command);
      return undefined;
    },
  };
}

export function valueInWords(param: Param<State>, state: State): string {
  if (param.kind === 'number') {
    const { scale, decimals, unit } = fieldUnitOf(param, state.level);
    return `${formatDecimal(param.read(state) * scale, decimals)} ${unit}`.trim();
  }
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

/** Opens the panels around a control, and gives it the focus. */
export function reveal(control: HTMLElement): void {
  for (const folder of foldersOf(control))
    if (folder.classList.contains('lil-closed')) folder.querySelector<HTMLElement>('.lil-title')?.click();
  control.scrollIntoView({ block: 'center' });
  control.querySelector<HTMLElement>('input, select')?.focus();
}

/** For one with no control on the screen: the tool that it is a setting of, or else its id. */
function placeOfHidden({ registry }: State, { id }: Param<State>): string {
  return registry.tools.find((tool) => id.startsWith(`tool.${tool.id}.`))?.label ?? id;
}

function controlOf({ id }: Param<State>): HTMLElement | undefined {
  const controls = [...document.querySelectorAll<HTMLElement>(`[data-param="${id}"]`)];
  return controls.find((candidate) => !candidate.closest('[hidden], [data-unsuited]'));
}

/** Choosing a parameter flips it if it is a switch, and otherwise leads to its control, if that is on the screen. */
function paramEntry(store: Store, param: Param<State>): Entry | [] {
  const control = controlOf(param);
  if (!param.write && !control) return [];
  const flipper = store.getState().registry.commands.find(({ paramId }) => paramId === param.id);
  const choices = param.kind === 'choice' ? Object.values(param.choices) : [];
  return {
    label: param.label,
    place: control ? placeOf(control) : placeOfHidden(store.getState(), param),
    help: paramTooltip(store.getState(), param),
    value: valueInWords(param, store.getState()),
    words: [param.keywords, flipper?.keywords, param.id, param.id.replace(/[A-Z]/g, ' $&'), ...choices].join(' '),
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
  const offered = [...commands.values()].filter((command) => suits(command, state.level) && !repeatsParam(command));
  // Where two share a label, the one of the present mode is meant.
  const ordered = offered.toSorted((a, b) => Number(isInModeOf(b, state)) - Number(isInModeOf(a, state)));
  // Each mode and each tool has a command of its own.
  const repeatedIds = ['mode', ...[...state.registry.modes.values()].map(({ toolParamId }) => toolParamId)];
  const params = [...state.registry.params.values()].filter(
    (param) => suits(param, state.level) && !repeatedIds.includes(param.id),
  );
  // Of two that fit alike, the one with a control on the screen is meant, and then a tool's setting.
  const standingOf = (param: Param<State>): number => (controlOf(param) ? 0 : param.id.startsWith('tool.') ? 1 : 2);
  const standings = new Map(params.map((param) => [param, standingOf(param)]));
  params.sort((a, b) => standings.get(a)! - standings.get(b)!);
  const ofState = state.registry.mechanics.flatMap((mechanic) => mechanic.commandsIn?.(state) ?? []);
  return [
    ...[...ordered, ...ofState].map((command) => commandEntry(context, command)),
    ...params.flatMap((param) => paramEntry(store, param)),
  ];
}
