// The panel "Fog and frustum".
import type GUI from 'lil-gui';
import { descendIfFogbound, watch, type State, type Store } from '../../store';
import { commandButton } from '../../ui/command-button';
import { element, setText } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { addRow, bindParams, showWhile } from '../../ui/panel';
import {
  COLOUR_CHANNELS,
  describeMissingFog,
  describeOverridden,
  hasScriptedLook,
  isDrawerShownInPlay,
  isOverridden,
  lookKeysOf,
  PLACE_PLANE_COMMANDS,
  TAB_COMMANDS,
  WRITE_INTO_SCRIPT,
} from '../model';
import { COPY_LOOK } from './copy-commands';
import { addFogSwatch } from './fog-colour';
import { addAidsFolder, addSceneryFolder, addWideScreensFolder } from './folders';
import { keepAndStopButtons } from './keep-and-stop';

/** Returns what adds controls for values of the look. Each lights up while a script has set its value. */
function lookControlsIn(panel: GUI, store: Store): (ids: readonly string[]) => void {
  let hasJustLeftClearView = false;
  store.subscribe((state, before) => {
    hasJustLeftClearView = before.ui.clearView && !state.ui.clearView;
  });
  // Only a change that ends clear view may move the camera. In game view, thick fog is what was asked for.
  function onChange(): void {
    if (hasJustLeftClearView) descendIfFogbound(store);
  }

  return (ids) => {
    for (const [index, { domElement }] of bindParams(panel, store, ids, onChange).entries()) {
      const keys = lookKeysOf(ids[index]!);
      const isSetByScript = (state: State): boolean => keys.some((key) => isOverridden(state, key));
      watch(store, isSetByScript, (isSet) => domElement.classList.toggle('in-use', isSet));
    }
  };
}

/** A row that shows while there is something to say. */
function addRemark(panel: GUI, store: Store, describe: (state: State) => string, ...buttons: HTMLElement[]): void {
  const sentence = element('p');
  const row = addRow(panel, 'fog-remark', sentence, ...buttons);
  row.role = 'status';
  watch(store, describe, (text) => {
    setText(sentence, text);
    row.hidden = text === '';
  });
}

export function addAtmospherePanel(context: PageContext): void {
  const { store, panels } = context;
  const panel = panels.add({ title: 'Fog and frustum', order: 60 });
  const addLookControls = lookControlsIn(panel, store);

  addRow(
    panel,
    'calls openers',
    commandButton(context, TAB_COMMANDS.ruler),
    commandButton(context, TAB_COMMANDS.console, { label: 'Console' }),
    commandButton(context, COPY_LOOK, { label: 'Copy as BSL' }),
  );
  showWhile(store, hasScriptedLook, [addRow(panel, 'scripted', 'Set by a script', ...keepAndStopButtons(context))]);
  bindParams(panel, store, ['fog.preset'], () => descendIfFogbound(store));
  bindParams(panel, store, ['fog.sky']);
  addLookControls(['fog.start', 'fog.startMeters', 'fog.end', 'fog.endMeters']);
  // Below the start and the end, so that those do not move from under the pointer when a remark appears.
  addRemark(panel, store, describeMissingFog);
  addRemark(panel, store, describeOverridden, commandButton(context, WRITE_INTO_SCRIPT));
  addRow(panel, 'calls snug', ...PLACE_PLANE_COMMANDS.map((command) => commandButton(context, command)));
  addFogSwatch(panel, context);
  addLookControls(COLOUR_CHANNELS.map((channel) => `fog.${channel}`));
  addLookControls(['frustum.far', 'frustum.fov', 'frustum.horizontalFov']);
  addWideScreensFolder(panel, context);
  addAidsFolder(panel, context);
  addSceneryFolder(panel, context);

  // The drawer shows what these controls do, so they come into view with it.
  function openWithDrawer(isDrawerOpen: boolean): void {
    if (isDrawerOpen) panels.openAlone(panel);
  }
  watch(store, ({ ui }) => ui.atmosphere.tab !== 'none', openWithDrawer);
  store.subscribe(isDrawerShownInPlay, openWithDrawer);
}
