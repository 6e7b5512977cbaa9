// The dialog that lists a game's units.
import { X } from 'lucide';
import { counted } from '../../common/text';
import { reportFailure, type Context } from '../../store';
import { button, element } from '../../ui/dom';
import type { GameUnit } from '../core';
import { openGameUnit, updateBench, type Game } from '../model';

function rowOf(unit: GameUnit, run: () => void): HTMLButtonElement {
  const { name, title, description, script, model, problems } = unit;
  const lacks = script ? (model ? '' : 'no model') : 'no script';
  const row = button({ label: title, help: problems.join(' ') || `${script?.path ?? ''}\n${model?.path ?? ''}`, run });
  row.append(element('span', 'muted', description), element('span', 'lacks', lacks), element('code', '', name));
  return Object.assign(row, { ariaLabel: title === name ? name : `${title} (${name})` });
}

function showList(context: Context, { files, units }: Game): void {
  const { store } = context;
  const search = Object.assign(element('input', 'text-field'), {
    type: 'text',
    ariaLabel: 'Search the units',
    placeholder: 'Search by name or description',
    autofocus: true,
  });
  const rows = units.map((unit) =>
    rowOf(unit, () => {
      dialog.close();
      reportFailure(store, openGameUnit(context, unit, files));
    }),
  );
  const count = element('p', 'muted', counted(units.length, 'unit'));
  const header = element(
    'header',
    '',
    element('h2', '', 'Choose a unit'),
    count,
    button({ label: 'Close', icon: X, isIconOnly: true, run: () => dialog.close() }),
  );
  const dialog = Object.assign(element('dialog', 'unit-list', header, search, element('div', 'rows', ...rows)), {
    ariaLabel: 'Choose a unit',
  });
  search.addEventListener('input', () => {
    const words = search.value.toLowerCase().split(/\s+/);
    for (const row of rows) row.hidden = !words.every((word) => row.textContent.toLowerCase().includes(word));
    count.textContent = `${rows.filter(({ hidden }) => !hidden).length} of ${counted(units.length, 'unit')}`;
  });
  search.addEventListener('keydown', ({ key }) => {
    const exact = rows[units.findIndex(({ name }) => name === search.value.trim().toLowerCase())];
    if (key === 'Enter') (exact ?? rows.find(({ hidden }) => !hidden))?.click();
  });
  dialog.addEventListener('close', () => {
    dialog.remove();
    updateBench(store, { isChoosing: false });
  });
  document.body.append(dialog);
  dialog.showModal();
}

export function offerUnitList(context: Context): void {
  context.store.subscribe(
    ({ ui: { bench } }) => (bench.isChoosing ? bench.game : null),
    (game) => {
      document.querySelector('.unit-list')?.remove();
      if (game) showList(context, game);
    },
  );
}
