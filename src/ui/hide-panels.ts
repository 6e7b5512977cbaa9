// Gives the whole window to the 3D view, and keeps every way back open.
import { updateUi, watch, type State } from '../store';
import { commandButton, commandNamed } from './command-button';
import { byId, element, setText } from './dom';
import { keyNamesOf, watchKeyCaps } from './key-names';
import type { PageContext } from './page';

const COMMAND_ID = 'view.hidePanels';
const PART_IDS = ['toolbar', 'tools', 'panels', 'drawer', 'status'];

/** The parts move off the screen but can still take the focus. So Tab, Ctrl+K and the console's key bring them back. */
export function allowHidingPanels(context: PageContext): void {
  const { store } = context;
  const parts = PART_IDS.map(byId);
  const wayBack = Object.assign(commandButton(context, COMMAND_ID, { label: 'Show panels' }), { id: 'show-panels' });
  const cap = wayBack.appendChild(element('kbd'));
  watchKeyCaps(store, (caps) => setText(cap, keyNamesOf(commandNamed(context, COMMAND_ID), caps)[0]!));
  byId('view').after(wayBack);

  function showPanels(): void {
    if (store.getState().ui.hidesPanels) updateUi(store, { hidesPanels: false });
  }
  function follow(isHidden: boolean): void {
    document.documentElement.classList.toggle('hides-panels', isHidden);
    wayBack.hidden = !isHidden;
    const focused = document.activeElement;
    if (isHidden && focused instanceof HTMLElement && parts.some((part) => part.contains(focused))) focused.blur();
  }
  watch(store, ({ ui }) => ui.hidesPanels, follow);
  for (const part of parts) part.addEventListener('focusin', showPanels);
  // A card that opens out of sight would look like a command that does nothing.
  for (const card of store.getState().registry.cards) {
    store.subscribe(
      (state: State) => card.isOpen(state),
      (isOpen) => isOpen && showPanels(),
    );
  }
}
