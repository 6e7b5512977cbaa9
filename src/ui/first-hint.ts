import { X } from 'lucide';
import { chosenTool, updateUi, watch, type State, type Store } from '../store';
import { button, byId, element, setText } from './dom';
import { controlKeyName, watchKeyCaps } from './key-names';

function key(store: Store, written: string): HTMLElement {
  const cap = element('kbd');
  watchKeyCaps(store, (caps) => setText(cap, controlKeyName(written, caps)));
  return cap;
}

/** In the text, a key stands in square brackets. */
function tip(store: Store, title: string, text: string): HTMLElement {
  const parts = text.split(/\[(.+?)\]/).map((part, index) => (index % 2 === 1 ? key(store, part) : part));
  return element('li', '', element('strong', '', title), element('span', '', ...parts));
}

function hasTriedSomething(state: State): boolean {
  const { registry, history, ui } = state;
  const isCardOpen = registry.cards.some((card) => card.isOpen(state));
  return history.earlier.length > 0 || ui.mode !== registry.initialUi.mode || isCardOpen;
}

/** For a first visit. It goes for good once something has been tried. */
export function showFirstHint(store: Store): void {
  const { registry, ui } = store.getState();
  if (!ui.showsHint) return;
  const close = (): void => updateUi(store, { showsHint: false });
  const tips = element(
    'ol',
    '',
    ...registry.mechanics.flatMap(({ firstTip }) => (firstTip ? tip(store, firstTip.title, firstTip.text) : [])),
  );
  const more = element('p', 'note', key(store, 'Ctrl K'), ' finds anything. ', key(store, '?'), ' lists keys.');
  const header = element(
    'header',
    '',
    element('h2', '', 'Three things to try'),
    button({ label: 'Close the hint', icon: X, isIconOnly: true, run: close }),
  );
  const card = byId('drawer').appendChild(
    Object.assign(element('section', 'card first-hint', header, tips, more), { ariaLabel: 'Three things to try' }),
  );
  const stops = [
    store.subscribe(hasTriedSomething, close),
    store.subscribe(chosenTool, close),
    watch(
      store,
      ({ ui }) => ui.showsHint,
      (isShown) => {
        if (isShown) return;
        card.remove();
        stops.forEach((stop) => stop());
      },
    ),
  ];
}
