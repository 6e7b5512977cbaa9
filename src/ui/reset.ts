import { RotateCcw } from 'lucide';
import { watch, type Gesture, type State, type Store } from '../store';
import { button } from './dom';

/** A value in the store, as a control sees it. */
export interface Setting<Value> {
  readonly read: (state: State) => Value;
  readonly write: (value: Value, gesture?: Gesture) => void;
  /** What a reset restores, where there is such a value. */
  readonly initialIn?: (state: State) => Value | undefined;
}

/** It shows only while there is something to restore. */
export function resetButton<Value>(
  store: Store,
  { read, write, initialIn = () => undefined }: Setting<Value>,
  inWords: (value: Value) => string = String,
): HTMLButtonElement {
  const run = (): void => write(initialIn(store.getState())!, Symbol());
  const made = Object.assign(button({ label: 'Reset', icon: RotateCcw, isIconOnly: true, run }), {
    className: 'reset',
  });
  watch(
    store,
    (state) => {
      const initial = initialIn(state);
      return initial === read(state) ? undefined : initial;
    },
    (initial) => {
      made.disabled = initial === undefined;
      if (initial !== undefined) made.title = `Reset to ${inWords(initial)}`;
    },
  );
  // The level's unit may have changed since the value did.
  made.addEventListener('pointerenter', () => {
    const initial = initialIn(store.getState());
    if (initial !== undefined) made.title = `Reset to ${inWords(initial)}`;
  });
  // A switch's row is a label, which would take the click for its own.
  made.addEventListener('click', (event) => event.preventDefault());
  return made;
}
