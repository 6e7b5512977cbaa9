// Rows for values that are not parameters: a colour, and a choice from a list that changes.
import type { Controller, GUI } from 'lil-gui';
import type { Store } from '../store';
import { element } from './dom';
import { accessor, addRow } from './panel';
import { resetButton, type Setting } from './reset';

/** Colours are `#rrggbb`. One visit to the picker is one undo step. */
export function addColour(
  folder: GUI,
  store: Store,
  { label, help }: { readonly label: string; readonly help: string },
  setting: Setting<string>,
): Controller {
  let gesture = Symbol();
  const value = accessor(
    () => setting.read(store.getState()),
    (colour) => setting.write(colour, gesture),
  );
  const swatch = folder.addColor(value, 'value').name(label);
  swatch.domElement.title = help;
  swatch.$widget.prepend(resetButton(store, setting));
  store.subscribe(setting.read, () => swatch.updateDisplay());
  return swatch.onFinishChange(() => (gesture = Symbol()));
}

/** A list that only picks which thing the panel shows needs no `reset`. */
export function addChoice(folder: GUI, label: string, list: HTMLElement, ...reset: HTMLElement[]): HTMLElement {
  return addRow(folder, 'choice', element('span', '', label), element('div', '', ...reset, list));
}
