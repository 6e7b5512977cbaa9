// The workbench's take and its camera.
import {
  beginTake,
  bulkOf,
  CLEARED_BENCH,
  posed,
  reachMetersOf,
  spawnUnit,
  stanceOfUnit,
  type Machine,
  type Posture,
  type Take,
} from '../cob/core';
import { halfViewSlope } from '../common/camera';
import { atan2Degrees } from '../common/portable-maths';
import { frameLevel, FREE_WIDTH_SHARE, lookAt } from './camera';
import { footOfUnit } from './between-ticks';
import { showSim } from './clock';
import { lookOf } from './look';
import { flyGlobe } from './globe';
import { updateBench, updateUi, type State, type Store } from './store';
import { unitInFocus } from './units';

/** The toolbar and the status line, as shares of a usual window's height. */
const ABOVE_SHARE = 0.06;
const BELOW_SHARE = 0.05;

/** Puts the unit in the middle of what the drawer and the panels leave free. */
function frameUnit(store: Store): void {
  const state = store.getState();
  const { level, sim, ui } = state;
  if (!sim.take) return;
  const unit = sim.take.sim;
  const slope = halfViewSlope(lookOf(state).fovDegrees);
  const foot = footOfUnit(state, unit);
  const reachMeters = reachMetersOf(unit.unit.type);
  const middle = { ...foot, y: foot.y + bulkOf(unit.rig.model).topMeters / 2 };
  const freeShare = Math.max(1 - ui.bench.drawerShare - ABOVE_SHARE - BELOW_SHARE, 0.2);
  lookAt(
    store,
    middle,
    stanceOfUnit(unit, level.terrain, unit.travelledMeters).headingDegrees,
    (1.15 * reachMeters) / (slope * freeShare),
  );
  const { camera } = store.getState().ui;
  updateUi(store, {
    camera: {
      ...camera,
      yawDegrees: camera.yawDegrees + atan2Degrees((1 - FREE_WIDTH_SHARE) * slope * ui.aspect, 1),
      pitchDegrees: Math.max(camera.pitchDegrees - atan2Degrees((1 - freeShare - 2 * ABOVE_SHARE) * slope, 1), -90),
    },
    returnCamera: null,
    bench: { ...ui.bench, followed: foot },
  });
}

export function frameAll(store: Store): void {
  if (store.getState().ui.mode === 'planet') flyGlobe(store, 'up');
  else (store.getState().sim.take ? frameUnit : frameLevel)(store);
}

function fitTake(store: Store): void {
  const state = store.getState();
  const { level, sim, ui } = state;
  const index = ui.editMode === 'script' ? unitInFocus(state)?.index : undefined;
  if (index === sim.take?.index) return;
  if (sim.take) {
    const { unit, travelledMeters } = sim.take.sim;
    sim.units[sim.take.index] = Object.assign(spawnUnit(unit, level, { travelledMeters }), { patrols: true });
  }
  // The new take is in place before any listener runs, this one included.
  const travelledMeters = sim.units[index ?? -1]?.travelledMeters ?? 0;
  sim.take =
    index === undefined
      ? null
      : beginTake(index, level.cob.units[index]!, level.terrain, travelledMeters, [{ kind: 'patrol', isOn: true }]);
  updateBench(store, CLEARED_BENCH);
  showSim(store);
  frameUnit(store);
}

/** From now on, the unit in focus has a take whenever the workbench is open. */
export function keepBenchFitted(store: Store): void {
  store.subscribe(() => fitTake(store));
}

/** At a breakpoint, that is the machine as it was there. */
export function shownMachine({ breaks, sim }: Take): Machine {
  return breaks[0]?.machine ?? sim.machine;
}

export function shownPosture({ ui }: State, take: Take): Posture {
  return posed(take.sim.rig.model, shownMachine(take), ui.bench.pose);
}
