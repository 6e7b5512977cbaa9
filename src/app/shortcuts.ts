import { clamp } from '../common/maths';
import type { NumberParam } from '../common/params';
import { wheelPixels } from '../render/pointer';
import {
  frameAll,
  isEditing,
  LEVEL_EXTENSION,
  OVERLAY_SWITCHES,
  PARAMS,
  redo,
  returnCamera,
  setParam,
  showAtmosphereTab,
  stepClock,
  toggleParam,
  undo,
  updateUi,
  type State,
  type Store,
} from '../store';
import type { Keyboard } from '../ui/keyboard';
import type { ToolbarActions } from '../ui/toolbar';

const LEVEL_SWITCHES = {
  KeyV: 'view.clear',
  KeyN: 'fly.nodes',
  KeyL: 'fly.labels',
  KeyZ: 'fly.profile',
  ...Object.fromEntries(Object.entries(OVERLAY_SWITCHES).map(([name, [, key]]) => [`Key${key}`, `overlay.${name}`])),
};

const NEXT_MODES = { sculpt: 'place', place: 'sculpt', script: 'sculpt' };

/** The first of these settings that the tool in hand has. */
function settingInHand({ ui }: State, names: readonly string[]): NumberParam<State> | undefined {
  const prefix = ui.mode === 'sculpt' ? `tool.${ui.tool}` : ui.mode === 'place' ? ui.place.tool : '';
  return names.map((name) => PARAMS.get(`${prefix}.${name}`)).find((param) => param?.kind === 'number');
}

function bindToolKeys(store: Store, keyboard: Keyboard, canvas: HTMLElement): void {
  const sizes = ['radius', 'width'];
  const strengths = ['strength'];
  function nudge(names: readonly string[], change: (value: number) => number): void {
    const param = settingInHand(store.getState(), names);
    if (param)
      setParam(
        store,
        param.id,
        clamp(Number(change(param.read(store.getState())).toPrecision(3)), param.min, param.max),
      );
  }
  function bind(keys: string[], names: readonly string[], change: (value: number) => number): void {
    const when = (): boolean => settingInHand(store.getState(), names) !== undefined;
    keyboard.bind({ keys, when, repeats: true, run: () => nudge(names, change) });
  }
  bind(['[', 'BracketLeft'], sizes, (meters) => meters / 1.2);
  bind([']', 'BracketRight'], sizes, (meters) => meters * 1.2);
  bind(['-'], strengths, (strength) => strength - 0.05);
  bind(['=', '+'], strengths, (strength) => strength + 0.05);
  canvas.addEventListener(
    'wheel',
    (event) => event.shiftKey && nudge(sizes, (meters) => meters * Math.exp(-0.0015 * wheelPixels(event))),
    { passive: true },
  );
}

export function bindShortcuts(store: Store, keyboard: Keyboard, canvas: HTMLElement, actions: ToolbarActions): void {
  const ui = (): State['ui'] => store.getState().ui;
  const when = (): boolean => isEditing(ui());
  keyboard.bind({ keys: ['Mod+KeyZ'], repeats: true, run: () => undo(store) });
  keyboard.bind({ keys: ['Mod+Shift+KeyZ', 'Mod+KeyY'], repeats: true, run: () => redo(store) });
  keyboard.bind({ keys: ['Mod+KeyO'], run: actions.chooseFiles });
  function save(): void {
    // A name or a number that is being typed belongs in the file.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    actions.download(LEVEL_EXTENSION);
  }
  keyboard.bind({ keys: ['Mod+KeyS'], run: save });
  keyboard.bind({ keys: ['Mod+KeyK'], run: actions.showPalette });
  keyboard.bind({ keys: ['/'], when: () => ui().mode !== 'planet', run: () => showAtmosphereTab(store, 'console') });
  keyboard.bind({ keys: ['?'], run: actions.showKeys });
  keyboard.bind({ keys: ['.'], when: () => ui().mode !== 'script', repeats: true, run: () => stepClock(store, 1) });
  keyboard.bind({ keys: ['KeyF'], when, run: () => frameAll(store) });
  keyboard.bind({ keys: ['KeyB'], when, run: () => returnCamera(store) });
  keyboard.bind({
    keys: ['KeyY'],
    when,
    run: () => setParam(store, 'brush.symmetry', ui().symmetry === 'none' ? ui().lastSymmetry : 'none'),
  });
  keyboard.bind({
    keys: ['Backquote'],
    when,
    run: () => setParam(store, 'mode', NEXT_MODES[ui().editMode]),
  });
  keyboard.bind({
    keys: ['Escape'],
    priority: -1,
    when,
    run: () => updateUi(store, { node: null, vertex: null, tape: null, bench: { ...ui().bench, piece: null } }),
  });
  keyboard.bind({ keys: ['Space'], run: () => toggleParam(store, 'clock.paused') });
  for (const [key, id] of Object.entries(LEVEL_SWITCHES))
    keyboard.bind({ keys: [key], when: () => ui().mode !== 'planet', run: () => toggleParam(store, id) });
  bindToolKeys(store, keyboard, canvas);
}
