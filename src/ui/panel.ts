import GUI, { type Controller } from 'lil-gui';
import { initialOf, type Param, type ParamValue } from '../common/params';
import {
  orSayWhy,
  paramOf,
  setParam,
  watch,
  type Gesture,
  type Mode,
  type RunJob,
  type State,
  type Store,
} from '../store';
import { byId, element, setText } from './dom';
import type { Keyboard } from './keyboard';
import { NumberControl } from './number-control';
import { resetButton, type Setting } from './reset';

/** What the app lends to its panels. */
export interface PanelActions {
  readonly keyboard: Keyboard;
  readonly runJob: RunJob;
  readonly download: (format: string) => void;
  readonly chooseFiles: () => void;
  readonly chooseFolder: () => void;
}

export type Panels = Readonly<
  Record<'terrain' | 'place' | 'unit' | 'overlays' | 'flight' | 'atmosphere' | 'mount' | 'view', GUI>
>;

/** Each with the mode that it opens in. */
const panels = new Map<GUI, Mode | undefined>();

export function openPanelsOf(mode: Mode): void {
  for (const [panel, openIn] of panels) panel.open(mode === openIn);
}

/** Closes the other panels, so that this one is in view. */
export function openAlone(panel: GUI): void {
  for (const other of panels.keys()) other.open(other === panel);
  panel.domElement.scrollIntoView({ block: 'start' });
}

/** A panel in the column on the right. It opens when its mode begins, and closes when another does. */
export function createPanel(store: Store, title: string, openIn?: Mode): GUI {
  const panel = new GUI({ container: byId('panels'), title, touchStyles: 0 });
  watch(store, ({ ui }) => ui.mode, (mode) => panel.open(mode === openIn)); // prettier-ignore
  // lil-gui's slide needs several frames, and where frames are slow it leaves a panel half open for seconds.
  panel.openAnimated = (isOpen = true) => {
    panel.open(isOpen);
    if (isOpen) panel.domElement.scrollIntoView({ block: 'nearest' });
    return panel;
  };
  panels.set(panel, openIn);
  return panel;
}

/** The column's panels in their order, still empty. Place and Unit show only in their modes. */
export function createPanels(store: Store): Panels {
  watch(store, ({ ui }) => ui.mode, () => (byId('panels').scrollTop = 0)); // prettier-ignore
  function onlyIn(title: string, mode: Mode): GUI {
    const panel = createPanel(store, title, mode);
    showWhile(store, ({ ui }) => ui.mode === mode, [panel.domElement]);
    return panel;
  }
  return {
    terrain: createPanel(store, 'Terrain', 'sculpt'),
    place: onlyIn('Place', 'place'),
    unit: onlyIn('Unit', 'script'),
    overlays: createPanel(store, 'Overlays', 'sculpt'),
    flight: createPanel(store, 'Fly height'),
    atmosphere: createPanel(store, 'Fog and frustum'),
    mount: createPanel(store, 'Mount', 'ride'),
    view: createPanel(store, 'View and clock'),
  };
}

/** A switch, or with `choices` (labels by value) a list. */
export function addSwitchOrList<Value extends ParamValue>(
  folder: GUI,
  store: Store,
  setting: Setting<Value>,
  choices?: Readonly<Record<string, string>>,
): Controller {
  const write = (own: Value): unknown => orSayWhy(store, () => setting.write(own));
  const value = accessor(() => setting.read(store.getState()), write);
  const options = choices && Object.fromEntries(Object.entries(choices).map(([own, label]) => [label, own]));
  const control = options ? folder.add(value, 'value', options) : folder.add(value, 'value');
  store.subscribe(setting.read, () => control.updateDisplay());
  control.$widget.append(
    resetButton(store, { ...setting, write }, (own) => choices?.[String(own)] ?? (own ? 'on' : 'off')),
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
    const param = typeof given === 'string' ? paramOf(given) : given;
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
    control.domElement.title = param.help;
    control.domElement.dataset.param = param.id;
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
): void {
  watch(store, isShown, (shown) =>
    rows.forEach((row) => ((row instanceof HTMLElement ? row : row.domElement).hidden = !shown)),
  );
}
