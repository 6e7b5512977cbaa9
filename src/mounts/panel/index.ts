import { watch, type State, type Store } from '../../store';
import { bindParams, createPanel } from '../../ui/panel';
import { ACCEL_COLUMNS, currentMode, MOVING_MODES, RATE_COLUMNS, rateParamId, tuningOf } from '../core';
import { addRideDrawer } from './drawer';

/** The id of the acceleration that the horse is using. */
function rateInUse({ level, sim, ui }: State): string | undefined {
  const { speedCmPerSecond, target } = sim.mount.motion;
  const mode = currentMode(tuningOf(level.mounts.tables), speedCmPerSecond);
  return ui.mode === 'ride' && mode !== 'Stationary' ? rateParamId(mode, ACCEL_COLUMNS[target]) : undefined;
}

export function addMountPanel(store: Store): void {
  const panel = createPanel(store, 'Horse', 'ride');
  bindParams(
    panel,
    store,
    MOVING_MODES.map((mode) => `saddle.${mode}Speed`),
  );
  for (const mode of MOVING_MODES) {
    const folder = panel.addFolder(`Rates in ${mode} mode`).open(mode === 'Run');
    const ids = RATE_COLUMNS.map((column) => rateParamId(mode, column));
    const controls = bindParams(folder, store, ids);
    watch(store, rateInUse, (id) => {
      folder.$title.classList.toggle('in-use', id !== undefined && ids.includes(id));
      controls.forEach((control, index) => control.domElement.classList.toggle('in-use', ids[index] === id));
    });
  }
  addRideDrawer(store);
}
