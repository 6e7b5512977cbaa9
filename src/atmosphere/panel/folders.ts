// The panel's folders, which start closed.
import type GUI from 'lil-gui';
import {
  comeDownToEyeHeight,
  editAtmosphere,
  levelGroundUnderScenery,
  lookOf,
  setParam,
  standInScenery,
  watch,
  type State,
  type Store,
} from '../../store';
import { button } from '../../ui/dom';
import { addHelp, addReadout, addRow, bindParams, showWhile, type PanelActions } from '../../ui/panel';
import { toggleButton } from '../../ui/toggle-button';
import { CUTSCENE_FOV_DEGREES, ONI_FRUSTUM, SCENERY_PARAMS } from '../core';

export function addWideScreensFolder(panel: GUI, store: Store): void {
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

export function addAidsFolder(panel: GUI, store: Store): void {
  const folder = panel.addFolder('Judge by eye').close();
  bindParams(folder, store, ['fog.planes']);
  bindParams(folder, store, ['fog.figures'], () => {
    if (store.getState().ui.atmosphere.showsFigures) comeDownToEyeHeight(store, 'The figures stand on the ground');
  });
  const [, reach] = bindParams(folder, store, ['frustum.outside', 'frustum.outsideMeters']);
  showWhile(store, ({ ui }) => ui.atmosphere.isOutside, [reach!]);
  bindParams(folder, store, ['frustum.near']);
}

export function addSceneryFolder(panel: GUI, store: Store, { chooseFiles }: PanelActions): void {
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
  watch(store, filesIn, (files) => folder.open(files !== undefined));
}
