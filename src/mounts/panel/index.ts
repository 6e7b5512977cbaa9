import type { State } from '../../store';
import type { PageContext } from '../../ui/page';
import { addHelp, bindParams } from '../../ui/panel';
import { CONTROL_PARAMS, ENDURANCE_IDS, MOVING_MODES, RATE_COLUMNS, rateParamId } from '../core';
import { isRiding, RIDE_MODE_ID } from '../model';
import { addCellRows } from './cell-rows';
import { addCombatFolder } from './combat-folder';
import { addSaddleRows } from './saddle-rows';

const SPEED_IDS = MOVING_MODES.map((mode) => `saddle.${mode}Speed`);
const STICK_IDS = CONTROL_PARAMS.map(({ id }) => id);

function isTuning(state: State): boolean {
  return isRiding(state) && state.ui.ride.tab !== 'none';
}

export function addMountPanel(context: PageContext): void {
  const { store, panels } = context;
  const panel = panels.add({ title: 'Mount', order: 35, opensIn: RIDE_MODE_ID, leadsWhile: isTuning });
  addSaddleRows(panel, store);
  addCellRows(panel, store, SPEED_IDS);
  bindParams(panel, store, ['ride.circles']);
  const rates = panel.addFolder('Acceleration and turning').close();
  for (const mode of MOVING_MODES) {
    const rateIds = RATE_COLUMNS.map((column) => rateParamId(mode, column));
    addCellRows(rates.addFolder(`Rates in ${mode} mode`).open(mode === 'Run'), store, rateIds);
  }
  addCellRows(panel.addFolder('Endurance').close(), store, ENDURANCE_IDS);
  addCellRows(panel.addFolder('Stick').close(), store, STICK_IDS);
  addCombatFolder(panel, context);
  addHelp(panel, store, () => "◆ The game's default. Others are ours.");
}
