import type GUI from 'lil-gui';
import { ClipboardCopy, Crosshair, Pipette, Ruler, SquareTerminal } from 'lucide';
import {
  comeDownToEyeHeight,
  descendIfFogbound,
  editAtmosphere,
  hasScriptedLook,
  isOverridden,
  levelGroundUnderScenery,
  lookKeysOf,
  lookOf,
  setParam,
  showAtmosphereTab,
  standInScenery,
  updateAtmosphereUi,
  watch,
  type State,
  type Store,
} from '../../store';
import { button } from '../../ui/dom';
import { onFirstUse } from '../../ui/on-first-use';
import {
  accessor,
  addHelp,
  addReadout,
  addRow,
  bindParams,
  openAlone,
  showWhile,
  type PanelActions,
} from '../../ui/panel';
import { toggleButton } from '../../ui/toggle-button';
import {
  CUTSCENE_FOV_DEGREES,
  lookAsBsl,
  ONI_FRUSTUM,
  SCENERY_PARAMS,
  SKIES,
  type AtmosphereTab,
  type Rgb,
} from '../core';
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
  let gesture = Symbol();
  function write(colour: Rgb): void {
    for (const [index, channel] of CHANNELS.entries()) {
      setParam(store, `fog.${channel}`, Number(colour[index]!.toFixed(3)), gesture);
      onTouch();
    }
  }
  const shareIn = (hex: string, at: number): number => parseInt(hex.slice(at, at + 2), 16) / 255;
  const value = accessor(
    () => hexOf(lookOf(store.getState())),
    (hex) => write([shareIn(hex, 1), shareIn(hex, 3), shareIn(hex, 5)]),
  );
  const swatch = panel.addColor(value, 'value').name('Fog colour');
  swatch.onFinishChange(() => (gesture = Symbol()));
  swatch.domElement.title = 'The three channels, as one colour.';
  store.subscribe(
    (state) => hexOf(lookOf(state)),
    () => swatch.updateDisplay(),
  );
  function takeFromSky(): void {
    gesture = Symbol();
    write(SKIES[store.getState().level.atmosphere.sky].horizon);
    gesture = Symbol();
  }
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

function addFrustumFolder(panel: GUI, store: Store, onTouch: () => void): void {
  bindLook(panel, store, ['frustum.far', 'frustum.fov', 'frustum.horizontalFov'], onTouch);
  const folder = panel.addFolder('Wide screens').close();
  bindParams(folder, store, ['frustum.guides']);
  addHelp(folder, store, () => "The FOV that keeps a 4:3 cutscene's width:");
  const chip = (label: string, help: string, degrees: number): HTMLElement =>
    toggleButton(store, (state) => lookOf(state).fovDegrees === degrees, {
      label,
      help: `${help}: gs_fov_set(${degrees})`,
      run: () => setParam(store, 'frustum.fov', degrees),
    });
  const chips = Object.entries(CUTSCENE_FOV_DEGREES).map(([aspect, degrees]) =>
    chip(`On ${aspect}`, `On a ${aspect} screen`, degrees),
  );
  addRow(folder, 'calls chips', ...chips, chip('Restore 45°', "Oni's own", ONI_FRUSTUM.fovDegrees));
}

function addAidsFolder(panel: GUI, store: Store): void {
  const folder = panel.addFolder('Judge by eye').close();
  bindParams(folder, store, ['fog.planes']);
  bindParams(folder, store, ['fog.figures'], () => {
    if (store.getState().ui.atmosphere.showsFigures) comeDownToEyeHeight(store, 'The figures stand on the ground');
  });
  const [, reach] = bindParams(folder, store, ['frustum.outside', 'frustum.outsideMeters']);
  showWhile(store, ({ ui }) => ui.atmosphere.isOutside, [reach!]);
  bindParams(folder, store, ['frustum.near']);
}

function addSceneryFolder(panel: GUI, store: Store, { chooseFiles }: PanelActions): void {
  const folder = panel.addFolder('Scenery').close();
  const filesIn = ({ level }: State): readonly { name: string }[] | undefined => level.atmosphere.scenery?.files;
  const open = button({
    label: 'Open a glTF or an OBJ…',
    help: 'A street or a room to judge the fog in, with its materials and pictures',
    run: chooseFiles,
  });
  showWhile(store, (state) => !filesIn(state), [addRow(folder, 'calls wide', open)]);
  showWhile(store, (state) => filesIn(state) !== undefined, [
    addReadout(folder, store, 'File', (state) => filesIn(state)?.[0]?.name ?? ''),
    ...bindParams(
      folder,
      store,
      SCENERY_PARAMS.map(({ id }) => id),
    ),
    addRow(
      folder,
      'calls chips',
      button({ label: 'Stand in it', help: 'Put the camera inside, at eye height', run: () => standInScenery(store) }),
      button({
        label: 'Level ground',
        help: 'Bring the ground to its floor, and clear the trees there',
        run: () => levelGroundUnderScenery(store),
      }),
      button({
        label: 'Remove',
        help: 'Take the scenery out of the level',
        run: () => editAtmosphere(store, { scenery: null }),
      }),
    ),
  ]);
  store.subscribe(filesIn, (files) => folder.open(files !== undefined));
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
  addFrustumFolder(panel, store, onTouch);
  addAidsFolder(panel, store);
  addSceneryFolder(panel, store, actions);

  const hasDrawer = ({ ui }: State): boolean => ui.atmosphere.tab !== 'none';
  watch(store, hasDrawer, (isOpen) => isOpen && openAlone(panel));
  const loadDrawer = onFirstUse(store, 'The console', hasDrawer, async () =>
    (await import('./drawer')).addAtmosphereDrawer(store, actions),
  );
  panel.$title.addEventListener('click', () => void loadDrawer());
}
