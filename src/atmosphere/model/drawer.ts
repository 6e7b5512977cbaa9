// Opening and closing the atmosphere's card in the drawer.
import { closeCards, leaveCloseUp, modeOf, returnToEditing, updateUi } from '../../store';
import type { DrawerCard, State, Store } from '../../store';
import type { Span } from '../core';
import { updateAtmosphereUi, type AtmosphereTab } from './state';

const CARD_ID = 'atmosphere';

/** It keeps its tab, but does not show, in a close-up or away from the level. */
export function isDrawerShown(state: State): boolean {
  const { kind } = modeOf(state);
  return state.ui.atmosphere.tab !== 'none' && (kind === 'layout' || kind === 'play');
}

export function closeDrawer(store: Store): void {
  updateAtmosphereUi(store, { tab: 'none' });
}

export const DRAWER_CARD: DrawerCard = { id: CARD_ID, isOpen: isDrawerShown, close: closeDrawer };

/** Leaves a mode in which the card does not show, and closes the other cards to make room. */
export function showAtmosphereTab(store: Store, tab: AtmosphereTab): void {
  const before = store.getState();
  const { kind } = modeOf(before);
  if (kind !== 'play') {
    leaveCloseUp(store);
    returnToEditing(store);
  }
  // A close-up looks down at its subject, where no fog shows.
  if (kind === 'closeUp') updateUi(store, { camera: { ...before.ui.camera, pitchDegrees: 0 } });
  if (!isDrawerShown(before)) closeCards(store, CARD_ID);
  updateAtmosphereUi(store, { tab });
}

export function focusConsole(store: Store): void {
  closeCards(store, CARD_ID);
  showAtmosphereTab(store, 'console');
  updateAtmosphereUi(store, { focusRequest: Symbol() });
}

/** Shows a place in a script, in the editor. */
export function revealInEditor(store: Store, at: Span, { takesFocus = true } = {}): void {
  showAtmosphereTab(store, 'scripts');
  updateAtmosphereUi(store, { fileName: at.file, revealRequest: { at, takesFocus } });
}
