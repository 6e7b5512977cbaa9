import type { PageContext } from '../../ui/page';
import { addHelp, bindParams } from '../../ui/panel';
import { CONTROL_PARAMS, ENDURANCE_IDS, MOVING_MODES, RATE_COLUMNS, rateParamId } from '../core';
import { RIDE_MODE_ID } from '../model';
import { addCellRows } from './cell-rows';
import { addCombatFolder } from './combat-folder';
import { addSaddleRows } from './saddle-rows';

const SPEED_IDS = MOVING_MODES.map((mode) => `saddle.${mode}Speed`);
const STICK_IDS = CONTROL_PARAMS.map(({ id }) => id);

export function addMountPanel(context: PageContext): void {
  const { store, panels } = context;
  const panel = panels.add({ title: 'Mount', order: 70, opensIn: RIDE_MODE_ID });
  addSaddleRows(panel, store);
  addCellRows(panel, store, SPEED_IDS);
  bindParams(panel, store, ['ride.circles']);
  for (const mode of MOVING_MODES) {
    const rateIds = RATE_COLUMNS.map((column) => rateParamId(mode, column));
    addCellRows(panel.addFolder(`Rates in ${mode} mode`).open(mode === 'Run'), store, rateIds);
  }
  addCellRows(panel.addFolder('Endurance').close(), store, ENDURANCE_IDS);
  addCellRows(panel.addFolder('Stick').close(), store, STICK_IDS);
  addCombatFolder(panel, context);
  addHelp(panel, store, () => "◆ marks a default that is the game's. All other defaults are ours.");
}
