// The text field for a number in the store. Enter or leaving it confirms, and Esc cancels.
import { beginNumberEntry, type NumberEntry, type NumberSetting, type Store } from '../store';
import { element } from './dom';

export interface NumberField {
  readonly input: HTMLInputElement;
  /** Shows the store's value, unless another is being typed. */
  show(): void;
  /** Takes what has been typed, and keeps the focus. */
  confirm(): void;
}

export function numberField(
  store: Store,
  setting: NumberSetting,
  format: (value: number) => string = String,
): NumberField {
  const input = Object.assign(element('input'), {
    type: 'text',
    inputMode: 'decimal',
    autocomplete: 'off',
    spellcheck: false,
  });
  let entry: NumberEntry | undefined;

  function show(): void {
    if (entry) return;
    const value = setting.read(store.getState());
    const text = Number.isFinite(value) ? format(value) : '';
    // Setting the same text again would drop the selection.
    if (input.value !== text) input.value = text;
  }

  function finish(isConfirmed: boolean): void {
    const finished = entry;
    const text = input.value;
    entry = undefined;
    if (isConfirmed) finished?.confirm(text);
    else finished?.cancel();
    input.ariaInvalid = null;
    show();
  }

  input.addEventListener('focus', () => input.select());
  input.addEventListener('input', () => {
    entry ??= beginNumberEntry(store, setting);
    input.ariaInvalid = String(!entry.type(input.value));
  });
  input.addEventListener('blur', () => finish(true));
  input.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    event.preventDefault();
    finish(event.key === 'Enter');
    input.blur();
  });
  return { input, show, confirm: () => finish(true) };
}
