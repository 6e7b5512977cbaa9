// The palette: a button for every kind of prop.
import { watch, type State } from '../../store';
import { button, element } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { kindsIn, shapeOf } from '../core';

export interface PaletteChoice {
  isChosen(state: State, kind: string): boolean;
  choose(kind: string): void;
}

export function createPalette({ store }: PageContext, choice: PaletteChoice): HTMLElement {
  const root = element('div', 'panel-row calls chips');
  function show(): void {
    const state = store.getState();
    const { placement } = state.level;
    const buttons = kindsIn(placement).map((kind) => {
      const made = button({ label: shapeOf(placement, kind).name, run: () => choice.choose(kind) });
      made.ariaPressed = String(choice.isChosen(state, kind));
      return made;
    });
    root.replaceChildren(...buttons);
  }
  watch(store, ({ level }) => level.placement.models, show);
  store.subscribe(({ ui }) => ui.place, show);
  return root;
}
