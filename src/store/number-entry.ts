// One visit to a number field, from the first key to Enter or Esc. It makes one undo step, or leaves no trace.
import { InputError } from '../common/errors';
import { typedValue, type Quantity } from '../common/typed-value';
import { cancelGesture } from './edit';
import type { Gesture } from './history';
import { orSayWhy } from './notices';
import type { State } from './state';
import type { Store } from './store';

export interface NumberSetting {
  readonly quantity: Quantity;
  readonly read: (state: State) => number;
  /** May throw an InputError. */
  readonly write: (value: number, gesture: Gesture) => void;
  /** Whether a value takes effect while it is still being typed. Otherwise it waits for Enter. */
  readonly isLive?: (state: State) => boolean;
}

export interface NumberEntry {
  /** False if the text would be refused. */
  type(text: string): boolean;
  /** A refusal becomes a notice, and cancels the entry. */
  confirm(text: string): void;
  cancel(): void;
}

export function beginNumberEntry(store: Store, { quantity, read, write, isLive }: NumberSetting): NumberEntry {
  const gesture = Symbol();
  const before = read(store.getState());
  const writesAsTyped = isLive?.(store.getState()) ?? false;

  function type(text: string): boolean {
    try {
      const value = typedValue(quantity, text);
      if (writesAsTyped) write(value, gesture);
      return true;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  function cancel(): void {
    if (!writesAsTyped || cancelGesture(store, gesture)) return;
    // A setting that is not in the level, such as a brush's radius, has no undo step to take back.
    if (read(store.getState()) !== before) orSayWhy(store, () => write(before, gesture));
  }

  function confirm(text: string): void {
    const isTaken = orSayWhy(store, () => {
      const value = typedValue(quantity, text);
      // Typing the old value again leaves no undo step, though its first digits took effect.
      if (value === before) cancel();
      write(value, gesture);
    });
    if (!isTaken) cancel();
  }

  return { type, confirm, cancel };
}
