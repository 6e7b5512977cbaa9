import { expect, it } from 'vitest';
import { editPart, notify, openingLevel, replaceLevel, undo } from '../../src/store';
import { openBench } from '../support/bench';
import { terrainOf } from '../support/terrain';

it('keeps the notice with a button while later ones come and go', () => {
  const { store } = openBench(terrainOf(9, 9));
  notify(store, 'error', 'Not autosaved', { label: 'Download it', run: () => undefined });
  for (const text of 'abcde') notify(store, 'info', text);
  expect(store.getState().ui.notices.map(({ text }) => text)).toEqual(['Not autosaved', 'c', 'd', 'e']);
});

it('stops offering Undo for a level once that has been undone, and only then', () => {
  const { store } = openBench(terrainOf(9, 9));
  const shown = () => store.getState().ui.notices.map(({ text }) => text);
  replaceLevel(store, 'Open', openingLevel(store.getState().registry), 'Undo brings yours back.');
  editPart(store, 'Rename', 'name', () => 'Other');
  undo(store);
  expect(shown()).toEqual(['Undo brings yours back.']);
  undo(store);
  expect(shown()).toEqual([]);
});
