import { expect, it } from 'vitest';
import { notify } from '../../src/store';
import { openBench } from '../support/bench';
import { terrainOf } from '../support/terrain';

it('keeps the notice with a button while later ones come and go', () => {
  const { store } = openBench(terrainOf(9, 9));
  notify(store, 'error', 'Not autosaved', { label: 'Download it', run: () => undefined });
  for (const text of 'abcde') notify(store, 'info', text);
  expect(store.getState().ui.notices.map(({ text }) => text)).toEqual(['Not autosaved', 'c', 'd', 'e']);
});
