// What Ctrl+K finds. It is read off the page and the parameters, so there is no second list to keep in step.
import type { Param } from '../../common/params';
import { formatDecimal } from '../../common/text';
import { orSayWhy, PARAMS, setParam, type State, type Store } from '../../store';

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

const foldersOf = (inner: Element): Element[] => {
  const folder = inner.parentElement?.closest('.lil-gui');
  return folder ? [...foldersOf(folder), folder] : [];
};

function placeOf(inner: Element): string {
  const titles = foldersOf(inner).map((folder) => folder.querySelector('.lil-title')?.textContent);
  const owner = inner.closest('.menu')?.previousElementSibling ?? inner.closest('.card, .rail');
  return [...titles, owner?.ariaLabel].filter(Boolean).join(' › ');
}

function commandOf(store: Store, own: HTMLButtonElement): Entry {
  const label = own.ariaLabel ?? own.textContent;
  const mode = own.closest<HTMLElement>('.rail')?.dataset.mode;
  return {
    label,
    place: placeOf(own),
    help: own.title === label ? '' : own.title,
    run() {
      if (mode) setParam(store, 'mode', mode);
      own.click();
      return undefined;
    },
  };
}

function commandsIn(store: Store): Entry[] {
  const isOffered = (own: Element): boolean => own.closest('.rail') !== null || !own.closest('[hidden]');
  return [...document.querySelectorAll<HTMLButtonElement>(':is(#toolbar, #tools, #panels, #drawer) button')]
    .filter((own) => !own.matches(':disabled, .lil-title, .reset') && !own.popoverTargetElement && isOffered(own))
    .map((own) => commandOf(store, own));
}

export function valueInWords(param: Param<State>, state: State): string {
  if (param.kind === 'number') return `${formatDecimal(param.read(state), param.decimals)} ${param.unit}`.trim();
  return param.kind === 'choice' ? (param.choices[param.read(state)] ?? '') : param.read(state) ? 'On' : 'Off';
}

function reveal(row: HTMLElement): void {
  for (const folder of foldersOf(row))
    if (folder.classList.contains('lil-closed')) folder.querySelector<HTMLElement>('.lil-title')?.click();
  row.scrollIntoView({ block: 'center' });
  row.querySelector<HTMLElement>('input, select')?.focus();
}

function settingOf(store: Store, param: Param<State>): Entry | [] {
  const rows = [...document.querySelectorAll<HTMLElement>(`[data-param="${param.id}"]`)];
  const row = rows.find((own) => !own.closest('[hidden]'));
  if (!param.write && !row) return [];
  return {
    label: param.label,
    place: row ? placeOf(row) : param.id,
    help: param.help,
    value: valueInWords(param, store.getState()),
    words: `${param.id} ${param.id.replace(/[A-Z]/g, ' $&')}`,
    run() {
      if (param.kind === 'switch') orSayWhy(store, () => setParam(store, param.id, !param.read(store.getState())));
      else if (row) reveal(row);
      else return param;
      return undefined;
    },
  };
}

export function allEntries(store: Store): Entry[] {
  return [...commandsIn(store), ...[...PARAMS.values()].flatMap((param) => settingOf(store, param))];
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
