// The panel "Fog and frustum".
import type { Controller, GUI } from 'lil-gui';
import { formatDecimal } from '../../common/text';
import { descendIfFogbound, watch, type State, type Store } from '../../store';
import { commandButton } from '../../ui/command-button';
import { element, setText } from '../../ui/dom';
import { NumberControl } from '../../ui/number-control';
import type { PageContext } from '../../ui/page';
import { addRow, bindParams, showWhile } from '../../ui/panel';
import { EVERY_MODE } from '../../ui/panels';
import { metersTo } from '../core';
import {
  COLOUR_CHANNELS,
  describeMissingFog,
  describeOverridden,
  hasScriptedLook,
  isDrawerShown,
  isOverridden,
  lookKeysOf,
  lookOf,
  PLACE_PLANE_COMMANDS,
  TAB_COMMANDS,
  WRITE_INTO_SCRIPT,
} from '../model';
import { COPY_LOOK } from './copy-commands';
import { addFogSwatch } from './fog-colour';
import { addAidsFolder, addSceneryFolder, addWideScreensFolder } from './folders';
import { keepAndStopButtons } from './keep-and-stop';
import { addTimeOfDay } from './sky-rows';

/** Returns what adds controls for values of the look. Each lights up while a script has set its value. */
function lookControlsIn(panel: GUI, store: Store): (ids: readonly string[]) => Controller[] {
  let hasJustLeftClearView = false;
  store.subscribe((state, before) => {
    hasJustLeftClearView = before.ui.clearView && !state.ui.clearView;
  });
  // Only a change that ends clear view may move the camera. In game view, thick fog is what was asked for.
  function onChange(): void {
    if (hasJustLeftClearView) descendIfFogbound(store);
  }

  return (ids) => {
    const controls = bindParams(panel, store, ids, onChange);
    for (const [index, { domElement }] of controls.entries()) {
      const keys = lookKeysOf(ids[index]!);
      const isSetByScript = (state: State): boolean => keys.some((key) => isOverridden(state, key));
      watch(store, isSetByScript, (isSet) => domElement.classList.toggle('in-use', isSet));
    }
    return controls;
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

/** Oni's own figure for a plane says little by itself, so the slider has it in metres. */
function addPlaneRows(panel: GUI, store: Store): void {
  const addLookControls = lookControlsIn(panel, store);
  for (const plane of ['start', 'end'] as const) {
    const [control] = addLookControls([`fog.${plane}`]);
    if (!(control instanceof NumberControl)) continue;
    control.showInSlider((state) => {
      const meters = metersTo(lookOf(state), plane);
      return `${formatDecimal(meters, meters < 100 ? 1 : 0)} m`;
    });
  }
}

/** All but the few rows that are in sight in every mode. */
function addMoreFolder(panel: GUI, context: PageContext): GUI {
  const { store } = context;
  const more = panel.addFolder('More: colour, sky, far plane, BSL').close();
  const addLookControls = lookControlsIn(more, store);
  addRow(
    more,
    'calls openers',
    commandButton(context, TAB_COMMANDS.ruler, { label: 'Ruler' }),
    commandButton(context, TAB_COMMANDS.console, { label: 'Console' }),
    commandButton(context, COPY_LOOK, { label: 'Copy as BSL' }),
  );
  bindParams(more, store, ['fog.sky', 'sky.bearing', 'sky.cloudCover']);
  addLookControls(['fog.startMeters', 'fog.endMeters']);
  addRow(more, 'calls snug', ...PLACE_PLANE_COMMANDS.map((command) => commandButton(context, command)));
  addFogSwatch(more, context);
  bindParams(more, store, ['fog.followsSky']);
  addLookControls(COLOUR_CHANNELS.map((channel) => `fog.${channel}`));
  addLookControls(['frustum.far', 'frustum.horizontalFov']);
  addWideScreensFolder(more, context);
  addAidsFolder(more, context);
  addSceneryFolder(more, context);
  return more;
}

export function addAtmospherePanel(context: PageContext): void {
  const { store, panels } = context;
  const panel = panels.add({
    title: 'Fog and frustum',
    order: 60,
    opensIn: EVERY_MODE,
    leadsWhile: isDrawerShown,
    givesWay: true,
  });
  bindParams(panel, store, ['fog.preset'], () => descendIfFogbound(store));
  addTimeOfDay(panel, store);
  addPlaneRows(panel, store);
  lookControlsIn(panel, store)(['frustum.fov']);
  // Below the sliders, so that those do not move from under the pointer when a remark appears.
  showWhile(store, hasScriptedLook, [addRow(panel, 'scripted', 'Set by a script', ...keepAndStopButtons(context))]);
  addRemark(panel, store, describeMissingFog);
  addRemark(panel, store, describeOverridden, commandButton(context, WRITE_INTO_SCRIPT));
  const more = addMoreFolder(panel, context);
  // The drawer shows what these controls do, so they come into view with it.
  watch(store, isDrawerShown, (isShown) => more.open(isShown));
}
