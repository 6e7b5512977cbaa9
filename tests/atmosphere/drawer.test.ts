import { describe, expect, it } from 'vitest';
import { isDrawerShown, showAtmosphereTab } from '../../src/atmosphere/model';
import { enterMode } from '../../src/store';
import { openStore } from '../support/store';

const openCardsIn = (state) => state.registry.cards.filter((card) => card.isOpen(state)).map(({ id }) => id);

describe("the atmosphere's drawer", () => {
  it.each([
    ['place', 'place'],
    ['script', 'sculpt'],
    ['planet', 'sculpt'],
    ['ride', 'ride'],
  ])('opens alone from %s, in %s', (from, to) => {
    const store = openStore();
    enterMode(store, from);
    showAtmosphereTab(store, 'ruler');
    expect([store.getState().ui.mode, openCardsIn(store.getState())]).toEqual([to, ['atmosphere']]);
  });

  it('waits behind the workbench, and stays when a ride begins', () => {
    const store = openStore();
    showAtmosphereTab(store, 'console');
    enterMode(store, 'script');
    expect(isDrawerShown(store.getState())).toBe(false);
    enterMode(store, 'ride');
    expect(openCardsIn(store.getState())).toEqual(['atmosphere']);
  });
});
