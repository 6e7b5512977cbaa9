// Ctrl+K: finds any command or parameter.
import { messageOf } from '../../common/errors';
import type { Param, ParamValue } from '../../common/params';
import { typedValue } from '../../common/typed-value';
import { orSayWhy, setParam, type State, type Store } from '../../store';
import { fieldUnitOf } from '../../terrain/core';
import { element } from '../dom';
import type { PageContext } from '../page';
import { allEntries, valueInWords, type Entry } from './entries';
import { matching } from './matching';

const MAX_ROWS = 60;
const PROMPT = 'Find a command or a parameter';

/** The ways to set a parameter that has no control on the screen: its choices, or the number being typed. Throws if that will not do. */
function answersFor(store: Store, param: Param<State>, typed: string): Entry[] {
  const answer = (label: string, value: ParamValue): Entry => ({
    label,
    place: param.id,
    help: param.help,
    run: () => void orSayWhy(store, () => setParam(store, param.id, value)),
  });
  if (param.kind === 'choice')
    return matching(
      Object.entries(param.choices).map(([value, label]) => answer(label, value)),
      typed,
    );
  if (param.kind !== 'number' || typed.trim() === '') return [];
  const fieldUnit = fieldUnitOf(param, store.getState().level);
  const value = typedValue(fieldUnit, typed);
  return [answer(`Set ${param.label} to ${value} ${fieldUnit.unit}`, value / fieldUnit.scale)];
}

/** Returns what opens it. */
export function createPalette(context: PageContext): () => void {
  const { store } = context;
  const input = Object.assign(element('input'), {
    type: 'text',
    role: 'combobox',
    ariaLabel: PROMPT,
    ariaExpanded: 'true',
    autocomplete: 'off',
    spellcheck: false,
  });
  const list = Object.assign(element('div'), { id: 'palette-list', role: 'listbox', ariaLabel: 'Matches' });
  const help = element('p');
  const dialog = document.body.appendChild(
    Object.assign(element('dialog', 'palette', input, list, help), { ariaLabel: PROMPT }),
  );
  input.setAttribute('aria-controls', list.id);
  dialog.setAttribute('closedby', 'any');
  let entries: Entry[] = [];
  let found: Entry[] = [];
  let chosen = 0;
  let asked = undefined as Param<State> | undefined;

  function choose(index: number): void {
    chosen = (index + found.length) % found.length;
    [...list.children].forEach((row, rowIndex) => (row.ariaSelected = String(rowIndex === chosen)));
    list.children[chosen]?.scrollIntoView({ block: 'nearest' });
    input.setAttribute('aria-activedescendant', list.children[chosen]?.id ?? '');
    help.textContent = (found[chosen]?.help ?? asked?.help ?? 'Nothing has those words.') || 'Enter runs it.';
  }

  function rowOf(entry: Entry, index: number): HTMLElement {
    const row = element(
      'div',
      '',
      element('span', '', entry.label),
      element('small', '', entry.place),
      element('span', 'value', entry.isDisabled ? 'Not available now' : (entry.value ?? '')),
    );
    row.addEventListener('click', () => run(entry));
    row.addEventListener('pointermove', () => index === chosen || choose(index));
    return Object.assign(row, {
      role: 'option',
      id: `palette-${index}`,
      ariaDisabled: String(entry.isDisabled ?? false),
    });
  }

  function search(): void {
    let refusal = '';
    try {
      found = (asked ? answersFor(store, asked, input.value) : matching(entries, input.value)).slice(0, MAX_ROWS);
    } catch (error) {
      found = [];
      refusal = messageOf(error);
    }
    list.replaceChildren(...found.map(rowOf));
    choose(0);
    if (refusal) help.textContent = refusal;
  }

  function open(param?: Param<State>): void {
    asked = param;
    entries = param ? [] : allEntries(context);
    input.value = '';
    input.placeholder = param ? `${param.label}, now ${valueInWords(param, store.getState())}` : PROMPT;
    dialog.showModal();
    search();
  }

  function run(entry: Entry): void {
    if (entry.isDisabled) {
      input.focus();
      return;
    }
    dialog.close();
    const param = entry.run();
    if (param) open(param);
  }

  input.addEventListener('input', search);
  input.addEventListener('keydown', (event) => {
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') choose(chosen + (event.key === 'ArrowDown' ? 1 : -1));
    else if (event.key === 'Enter' && found[chosen]) run(found[chosen]!);
    else if (event.key === 'Escape' || (event.key.toLowerCase() === 'k' && (event.ctrlKey || event.metaKey)))
      dialog.close();
    else return;
    event.preventDefault();
  });
  return () => open();
}
