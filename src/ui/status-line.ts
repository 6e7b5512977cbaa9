import { modeOf, watch, type Figure, type State, type Store } from '../store';
import { byId, element, setText } from './dom';
import { createHints, keyLineElement } from './key-hints';
import type { PageContext } from './page';
import { showForPurposes, showWhile } from './panel';

function figureElement(store: Store, figure: Figure): HTMLElement {
  const value = element('span');
  const root = element('span', 'figure', element('span', 'name', figure.name), value);
  watch(
    store,
    (state) => figure.subjectOf(state),
    (subject) => {
      root.hidden = subject === null;
      if (subject !== null) setText(value, figure.describe(subject, store.getState().level));
    },
  );
  showForPurposes(store, figure, root);
  return root;
}

function invitationIn(state: State): string {
  return modeOf(state).invitation ?? state.registry.modes.get(state.ui.editMode)?.invitation ?? '';
}

/** The mechanics' figures, or the mode's invitation while there are none, and the keys that work now. */
export function showStatusLine({ store, commands }: PageContext): void {
  const { registry } = store.getState();
  const invitation = element('span', 'name');
  const figures = registry.figures.map((figure) => figureElement(store, figure));
  const hints = element('div', 'hints');
  byId('status').append(element('div', 'figures', invitation, ...figures), hints);

  watch(store, invitationIn, (text) => setText(invitation, text));
  showWhile(store, (state) => registry.figures.every((figure) => figure.subjectOf(state) === null), [invitation]);
  const hintsIn = createHints(registry, [...commands.values()]);
  watch(
    store,
    (state) => JSON.stringify(hintsIn(state)),
    () => hints.replaceChildren(...hintsIn(store.getState()).map(keyLineElement)),
  );
}
