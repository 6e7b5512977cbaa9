import type { Pointer } from '../../../render/pointer-tools';
import type { Store } from '../../../store';

/** From 0 to 1. With pen pressure switched off, a pen presses as fully as a mouse. */
export function pressureOf(store: Store, pointer: Pointer): number {
  return store.getState().ui.pen === 'off' ? 1 : pointer.pressure;
}
