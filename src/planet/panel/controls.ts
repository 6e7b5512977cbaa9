// Small pieces that the planet's panels share.
import type GUI from 'lil-gui';
import { InputError } from '../../common/errors';
import { notify, type State, type Store } from '../../store';
import { byId } from '../../ui/dom';
import { createPanel, showWhile } from '../../ui/panel';

export const isOnPlanet = ({ ui }: State): boolean => ui.mode === 'planet';

/** A panel of Planet mode. These load late, so each puts itself before the panel that it should precede. */
export function createPlanetPanel(store: Store, title: string, isShown = isOnPlanet, opens = true): GUI {
  const panel = createPanel(store, title, opens ? 'planet' : undefined);
  panel.domElement.classList.add('planet-panel');
  byId('panels').insertBefore(panel.domElement, byId('panels').querySelector(':scope > :not(.planet-panel)'));
  showWhile(store, isShown, [panel.domElement]);
  return panel;
}

export const sentence = (text: string): string => text.replace(/^./, (first) => first.toUpperCase());

/** Makes an edit, or says why it was refused. */
export function attempt(store: Store, change: () => void): void {
  try {
    change();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notify(store, 'warning', sentence(error.message));
  }
}

/** Four digits or so, with the reader's minus sign. */
export function figure(value: number): string {
  const size = Math.abs(value);
  const notation = size >= 1e10 || (size < 1e-4 && size > 0) ? 'scientific' : 'standard';
  const digits =
    size >= 1000 && notation === 'standard' ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return (value + 0).toLocaleString('en', { notation, ...digits }).replace('-', '−');
}

export const distanceInWords = (meters: number): string =>
  meters < 2000 ? `${figure(meters)} m` : `${figure(meters / 1000)} km`;
