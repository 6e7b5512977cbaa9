import { X } from 'lucide';
import { haveSameItems } from '../common/memo';
import type { State, Store } from '../store';
import { button, byId, element } from './dom';
import { makeResizable } from './drawer';

export interface CardSpec {
  readonly className: string;
  readonly label: string;
  /** The id under which the height that the user gives it is kept. Without one, it cannot be resized. */
  readonly heightId?: string;
  isOpen(state: State): boolean;
  /** It is shown anew when any of these changes, at most once a frame. */
  dependsOn(state: State): readonly unknown[];
  show(state: State): void;
  readonly close: () => void;
}

export interface Card {
  readonly root: HTMLElement;
  readonly title: HTMLElement;
  readonly note: HTMLElement;
  readonly body: HTMLElement;
}

/** A card in the drawer, with a heading and a button that closes it. */
export function createCard(store: Store, spec: CardSpec): Card {
  const card = { title: element('h2'), note: element('span', 'note'), body: element('div', 'body') };
  const header = element(
    'header',
    '',
    card.title,
    card.note,
    button({ label: 'Close', icon: X, isIconOnly: true, run: spec.close }),
  );
  const root = Object.assign(element('section', `card ${spec.className}`, header, card.body), {
    ariaLabel: spec.label,
    hidden: true,
  });
  byId('drawer').append(root);
  if (spec.heightId) makeResizable(store, root, spec.heightId);
  let isWaiting = false;

  function show(): void {
    isWaiting = false;
    root.hidden = !spec.isOpen(store.getState());
    if (!root.hidden) spec.show(store.getState());
  }
  store.subscribe(
    (state) => (spec.isOpen(state) ? spec.dependsOn(state) : []),
    () => {
      if (!isWaiting) requestAnimationFrame(show);
      isWaiting = true;
    },
    { equalityFn: haveSameItems },
  );
  // A card that is loaded on first use is wanted at once.
  if (spec.isOpen(store.getState())) requestAnimationFrame(show);
  return { ...card, root };
}
