import { watch, type State, type Store } from '../store';
import { button, type ButtonSpec } from './dom';

/** A button that is lit while something holds in the store. */
export function toggleButton(store: Store, isOn: (state: State) => boolean, spec: ButtonSpec): HTMLButtonElement {
  const made = button(spec);
  watch(store, isOn, (on) => (made.ariaPressed = String(on)));
  return made;
}
