// Rows for lil-gui panels, each bound to the store.
import type GUI from 'lil-gui';
import type { Controller } from 'lil-gui';
import { initialOf, type Param, type ParamValue } from '../common/params';
import type { ForPurposes } from '../common/purpose';
import { orSayWhy, paramOf, setParam, suits, watch, type Gesture, type State, type Stop, type Store } from '../store';
import { element, setText } from './dom';
import { paramTooltip, watchKeyCaps } from './key-names';
import { NumberControl } from './number-control';
import { resetButton, type Setting } from './reset';

/** A switch, or with `choices` (labels by value) a list. */
export function addSwitchOrList<Value extends ParamValue>(
  folder: GUI,
  store: Store,
  setting: Setting<Value>,
  choices?: Readonly<Record<string, string>>,
): Controller {
  const write = (value: Value): unknown => orSayWhy(store, () => setting.write(value));
  const bound = accessor(() => setting.read(store.getState()), write);
  const options = choices && Object.fromEntries(Object.entries(choices).map(([value, label]) => [label, value]));
  const control = options ? folder.add(bound, 'value', options) : folder.add(bound, 'value');
  store.subscribe(setting.read, () => control.updateDisplay());
  control.$widget.append(
    resetButton(store, { ...setting, write }, (value) => choices?.[String(value)] ?? (value ? 'on' : 'off')),
  );
  return control;
}

/** Adds a control for each parameter, from its description alone. `onTouch` follows each change that the user makes. */
export function bindParams(
  folder: GUI,
  store: Store,
  params: readonly (string | Param<State>)[],
  onTouch?: () => void,
): Controller[] {
  return params.map((given) => {
    const param = typeof given === 'string' ? paramOf(store, given) : given;
    function write(value: ParamValue, gesture?: Gesture): void {
      setParam(store, param.id, value, gesture);
      onTouch?.();
    }
    const initialIn = (state: State): ParamValue | undefined => initialOf<State, ParamValue>(param, state);
    const choices = param.kind === 'choice' ? param.choices : undefined;
    const control =
      param.kind === 'number'
        ? new NumberControl(folder, store, param, write)
        : addSwitchOrList<ParamValue>(folder, store, { read: param.read, write, initialIn }, choices);
    watchKeyCaps(store, () => (control.domElement.title = paramTooltip(store.getState(), param)));
    control.domElement.dataset.param = param.id;
    showForPurposes(store, param, control.domElement);
    return control.name(param.label);
  });
}

/** An object for lil-gui to bind to, with no value of its own. */
export function accessor<Value>(read: () => Value, write: (value: Value) => void): { value: Value } {
  return {
    get value() {
      return read();
    },
    set value(next) {
      write(next);
    },
  };
}

export function addRow(folder: GUI, className: string, ...children: (Node | string)[]): HTMLElement {
  const row = element('div', `panel-row ${className}`, ...children);
  folder.$children.append(row);
  return row;
}

export function addReadout(folder: GUI, store: Store, label: string, describe: (state: State) => string): HTMLElement {
  const value = element('span');
  watch(store, describe, (text) => setText(value, text));
  return addRow(folder, 'readout', element('span', '', label), value);
}

export function addHelp(folder: GUI, store: Store, describe: (state: State) => string): void {
  const row = addRow(folder, 'help');
  watch(store, describe, (text) => setText(row, text));
}

export function showWhile(
  store: Store,
  isShown: (state: State) => boolean,
  rows: readonly (HTMLElement | Controller)[],
): Stop {
  return watch(store, isShown, (shown) =>
    rows.forEach((row) => ((row instanceof HTMLElement ? row : row.domElement).hidden = !shown)),
  );
}

/** Takes it off the screen for levels that it does not suit. It leaves `hidden` to `showWhile`, so both may be used. */
export function showForPurposes(store: Store, described: ForPurposes, shown: HTMLElement): void {
  if (!described.purposes) return;
  watch(
    store,
    ({ level }) => suits(described, level),
    (isSuited) => shown.toggleAttribute('data-unsuited', !isSuited),
  );
}
