import type { State } from '../../../store';

export interface Pane {
  readonly root: HTMLElement;
  /** Called whenever the state changes, but only while it is the one that shows. */
  show(state: State): void;
}

export const MODE_COLOURS = { Walk: '#8fd694', Run: '#6cc1ff', Sprint: '#ff9d8a' };
export const RIDDEN_COLOUR = '#f2c16b';
