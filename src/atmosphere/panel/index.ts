import type GUI from 'lil-gui';
import { ClipboardCopy, Crosshair, Pipette, Ruler, SquareTerminal } from 'lucide';
import { channelsOf } from '../../common/colour';
import {
  descendIfFogbound,
  hasScriptedLook,
  isOverridden,
  lookKeysOf,
  lookOf,
  setParam,
  showAtmosphereTab,
  updateAtmosphereUi,
  watch,
  type Gesture,
  type State,
  type Store,
} from '../../store';
import { button } from '../../ui/dom';
import { addRow, bindParams, openAlone, showWhile, type PanelActions } from '../../ui/panel';
import { addColour } from '../../ui/rows';
import { toggleButton } from '../../ui/toggle-button';
import { DAYLIGHT, lookAsBsl, SKIES, type AtmosphereTab, type Rgb } from '../core';
import { addAtmosphereDrawer } from './drawer';
import { addAidsFolder, addSceneryFolder, addWideScreensFolder } from './folders';
import { copyLines, hexOf, keepAndStopButtons } from './shared';

const CHANNELS = ['red', 'green', 'blue'] as const;

/** Controls that light up while a script has set their value. */
function bindLook(folder: GUI, store: Store, ids: readonly string[], onTouch: () => void): void {
  for (const [index, { domElement }] of bindParams(folder, store, ids, onTouch).entries()) {
    const keys = lookKeysOf(ids[index]!);
    watch(
      store,
      (state) => keys.length === 1 && isOverridden(state, keys[0]!),
      (is) => domElement.classList.toggle('in-use', is),
    );
  }
}

function addColourRows(panel: GUI, store: Store, onTouch: () => void): void {
  function write(colour: Rgb, gesture: Gesture = Symbol()): void {
    for (const [index, channel] of CHANNELS.entries()) {
      setParam(store, `fog.${channel}`, Number(colour[index]!.toFixed(3)), gesture);
      onTouch();
    }
  }
  // Eight bits a channel would come back a little off the default.
  const colourOf = (hex: string): Rgb =>
    hex === hexOf(DAYLIGHT) ? [DAYLIGHT.red, DAYLIGHT.green, DAYLIGHT.blue] : channelsOf(hex);
  const swatch = addColour(
    panel,
    store,
    { label: 'Fog colour', help: 'The three channels, as one colour.' },
    {
      read: (state) => hexOf(lookOf(state)),
      write: (hex, gesture) => write(colourOf(hex), gesture),
      initialIn: () => hexOf(DAYLIGHT),
    },
  );
  const takeFromSky = (): void => write(SKIES[store.getState().level.atmosphere.sky].horizon);
  swatch.$widget.append(
    button({
      label: 'Fog colour from the sky',
      help: "Take the fog's colour from the sky's horizon",
      icon: Pipette,
      isIconOnly: true,
      run: takeFromSky,
    }),
  );
  bindLook(
    panel,
    store,
    CHANNELS.map((channel) => `fog.${channel}`),
    onTouch,
  );
}

function addPlacingRow(panel: GUI, store: Store, { keyboard }: PanelActions): void {
  const placing = ({ ui }: State): string | null => ui.atmosphere.placing;
  const buttons = (['start', 'end'] as const).map((plane) =>
    toggleButton(store, (state) => placing(state) === plane, {
      label: `Place ${plane}`,
      help: `Then click the ground where the fog should ${plane}`,
      icon: Crosshair,
      run: () => updateAtmosphereUi(store, { placing: placing(store.getState()) === plane ? null : plane }),
    }),
  );
  addRow(panel, 'calls snug', ...buttons);
  keyboard.bind({
    keys: ['Escape'],
    priority: 1,
    when: () => placing(store.getState()) !== null,
    run: () => updateAtmosphereUi(store, { placing: null }),
  });
}

export function addAtmospherePanel(panel: GUI, store: Store, actions: PanelActions): void {
  // Only a touch that leaves clear view may move the camera. In game view, thick fog is what was asked for.
  let leftClearView = false;
  store.subscribe((state, before) => (leftClearView = before.ui.clearView && !state.ui.clearView));
  function onTouch(): void {
    if (leftClearView) descendIfFogbound(store);
  }

  const tabButton = (tab: AtmosphereTab, label: string, help: string, icon: typeof Ruler): HTMLElement =>
    button({ label, help, icon, run: () => showAtmosphereTab(store, tab) });
  addRow(
    panel,
    'calls openers',
    tabButton('ruler', 'Ruler', 'Drag the fog along a ruler of distances', Ruler),
    tabButton('console', 'Console', 'Type BSL, and edit and run scripts (/)', SquareTerminal),
    button({
      label: 'Copy as BSL',
      help: 'Copy the lines that give the present look',
      icon: ClipboardCopy,
      run: () => copyLines(store, lookAsBsl(lookOf(store.getState()))),
    }),
  );
  showWhile(store, hasScriptedLook, [addRow(panel, 'scripted', 'Set by a script', ...keepAndStopButtons(store))]);
  bindParams(panel, store, ['fog.preset'], () => descendIfFogbound(store));
  bindParams(panel, store, ['fog.sky']);
  bindLook(panel, store, ['fog.start', 'fog.startMeters', 'fog.end', 'fog.endMeters'], onTouch);
  addPlacingRow(panel, store, actions);
  addColourRows(panel, store, onTouch);
  bindLook(panel, store, ['frustum.far', 'frustum.fov', 'frustum.horizontalFov'], onTouch);
  addWideScreensFolder(panel, store);
  addAidsFolder(panel, store);
  addSceneryFolder(panel, store, actions);

  const hasDrawer = ({ ui }: State): boolean => ui.atmosphere.tab !== 'none';
  watch(store, hasDrawer, (isOpen) => isOpen && openAlone(panel));
  store.subscribe(
    (state) => hasDrawer(state) && state.ui.mode === 'ride',
    (ridesWithIt) => ridesWithIt && openAlone(panel),
  );
  addAtmosphereDrawer(store, actions);
}
