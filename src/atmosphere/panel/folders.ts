// The panel's folders, which start closed.
import type GUI from 'lil-gui';
import { comeDownToEyeHeight, watch, type State } from '../../store';
import { commandButton } from '../../ui/command-button';
import type { PageContext } from '../../ui/page';
import { addHelp, addReadout, addRow, bindParams, showWhile } from '../../ui/panel';
import {
  FOV_COMMANDS,
  hasScenery,
  LEVEL_UNDER_SCENERY,
  OPEN_SCENERY,
  REMOVE_SCENERY,
  SCENERY_PARAMS,
  sceneryIn,
  STAND_IN_SCENERY,
} from '../model';

export function addWideScreensFolder(panel: GUI, context: PageContext): void {
  const { store } = context;
  const folder = panel.addFolder('Wide screens').close();
  bindParams(folder, store, ['frustum.guides']);
  addHelp(folder, store, () => "The FOV that keeps a 4:3 cutscene's width:");
  addRow(folder, 'calls chips', ...FOV_COMMANDS.map((command) => commandButton(context, command)));
}

export function addAidsFolder(panel: GUI, { store }: PageContext): void {
  const folder = panel.addFolder('Judge by eye').close();
  bindParams(folder, store, ['fog.planes']);
  bindParams(folder, store, ['fog.figures'], () => {
    if (store.getState().ui.atmosphere.showsFigures) comeDownToEyeHeight(store, 'The figures stand on the ground');
  });
  bindParams(folder, store, ['frustum.outside']);
  showWhile(store, ({ ui }) => ui.atmosphere.isOutside, bindParams(folder, store, ['frustum.outsideMeters']));
  bindParams(folder, store, ['frustum.near']);
}

export function addSceneryFolder(panel: GUI, context: PageContext): void {
  const { store } = context;
  const folder = panel.addFolder('Scenery').close();
  const paramIds = SCENERY_PARAMS.map(({ id }) => id);
  showWhile(store, (state) => !hasScenery(state), [addRow(folder, 'calls wide', commandButton(context, OPEN_SCENERY))]);
  showWhile(store, hasScenery, [
    addReadout(folder, store, 'Prop', (state) => sceneryIn(state)?.model.name ?? ''),
    ...bindParams(folder, store, paramIds),
    addRow(
      folder,
      'calls chips',
      commandButton(context, STAND_IN_SCENERY, { label: 'Stand in it' }),
      commandButton(context, LEVEL_UNDER_SCENERY, { label: 'Level ground' }),
      commandButton(context, REMOVE_SCENERY, { label: 'Remove' }),
    ),
  ]);
  // A model that was set down at a height of its own is a place to stand in, where any other is a mere prop.
  const isPlace = (state: State): boolean => sceneryIn(state)?.prop.fixedMeters !== undefined;
  watch(store, isPlace, (isOpen) => {
    folder.open(isOpen);
    if (isOpen) panel.open();
  });
}
