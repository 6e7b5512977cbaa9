import { stanceOnRoute } from '../../common/route';
import { counted } from '../../common/text';
import { lookAt, orderCall, type Store } from '../../store';
import { groundAt } from '../../terrain/core';
import { button } from '../../ui/dom';
import { addReadout, addRow, bindParams, createPanel } from '../../ui/panel';
import { angleUnitsOf, UNIT_CONTROL_PARAMS } from '../core';

const CALL_INS = {
  StartMoving: 'Walk along the route',
  StopMoving: 'Halt',
  AimWeapon1: 'Aim at the heading and pitch above',
  FireWeapon1: 'Fire',
  Activate: 'Spin the dish up',
  Deactivate: 'Let the dish run down',
  Create: 'Start the script afresh',
};

export function addUnitPanel(store: Store): void {
  const panel = createPanel(store, 'Walker script');
  bindParams(
    panel,
    store,
    UNIT_CONTROL_PARAMS.map(({ id }) => id),
  );

  function argumentsOf(name: string): number[] {
    const { aimHeadingDegrees, aimPitchDegrees } = store.getState().ui.unitControls;
    if (name === 'AimWeapon1') return [aimHeadingDegrees, aimPitchDegrees].map(angleUnitsOf);
    return name === 'StartMoving' ? [0] : [];
  }
  const buttons = Object.entries(CALL_INS).map(([name, help]) =>
    button({ label: name, help, run: () => orderCall(store, { name, args: argumentsOf(name) }) }),
  );
  const show = button({ label: 'Look at it', help: 'Bring the camera to the walker', run: () => lookAtUnit(store) });
  addRow(panel, 'calls', ...buttons, Object.assign(show, { className: 'plain' }));

  addReadout(panel, store, 'Last call', ({ sim, ui }) => {
    const waiting = ui.isPaused ? ui.unitOrders.at(-1) : undefined;
    return waiting ? `${waiting.name} waits for the clock` : (sim.units[0]?.lastCall ?? 'No unit');
  });
  addReadout(
    panel,
    store,
    'Script',
    ({
      sim: {
        units: [unit],
      },
    }) => {
      if (!unit) return 'None';
      return unit.lastMessage || `${unit.unit.type.script.name}, ${counted(unit.machine.registered.length, 'thread')}`;
    },
  );
}

function lookAtUnit(store: Store): void {
  const { sim, level } = store.getState();
  const [unit] = sim.units;
  if (!unit) return;
  const stance = stanceOnRoute(unit.unit.route, unit.travelledMeters);
  const chest = { x: stance.x, y: groundAt(level.terrain, stance) + 3, z: stance.z };
  lookAt(store, chest, stance.headingDegrees, 22);
}
