// The workbench's take: when it begins and ends, how it is changed, and what of it is shown.
import { updateSim, updateUi, type State, type Stop, type Store } from '../../store';
import {
  applyPose,
  beginTake,
  parkTake,
  resumeTake,
  spawnUnit,
  type Machine,
  type Order,
  type Posture,
  type Take,
} from '../core';
import { keptBenchUi, PER_UNIT_BENCH_DEFAULTS, updateBench } from './bench-ui';
import { followUnit, frameUnit } from './camera';
import { SCRIPT_MODE } from './mode';
import type { CobSim } from './state';
import { unitInFocus, type UnitInFocus } from './units';

export function takeOf({ sim }: Pick<State, 'sim'>): Take | null {
  return sim.cob.take;
}

/** Follows every change to the take: a breakpoint that was hit stops the clock, and the camera keeps up. */
export function showTake(store: Store): void {
  if (takeOf(store.getState())?.breaks.length) updateUi(store, { isPaused: true });
  followUnit(store);
}

/** `change` alters the take in place, if there is one. */
export function changeTake(store: Store, change: (take: Take, state: State) => void): void {
  const take = takeOf(store.getState());
  if (!take) return;
  updateSim(store, 'cob', ({ units }, state) => {
    change(take, state);
    // Going back in time restarts the take with a new unit.
    units[take.index] = take.sim;
  });
  showTake(store);
}

function startTake(sim: CobSim, { level }: State, { unit, index }: UnitInFocus, orders: readonly Order[]): void {
  sim.take = beginTake(index, unit, level.terrain, sim.units[index]?.travelledMeters ?? 0, orders);
  sim.units[index] = sim.take.sim;
}

/** The unit gets back the take that it had, or else starts one with a patrol. */
function enterBench(sim: CobSim, state: State, focus: UnitInFocus): void {
  const { unit, index } = focus;
  const parked = sim.parked.get(index);
  if (parked) {
    sim.parked.delete(index);
    sim.take = resumeTake(parked.take, index, unit, state.level.terrain);
    sim.units[index] = sim.take.sim;
  } else startTake(sim, state, focus, [{ kind: 'patrol', isOn: true }]);
}

/** The take is put by, and its unit goes back to patrolling from where it stands. */
function leaveBench(sim: CobSim, { level, ui }: State): void {
  if (!sim.take) return;
  sim.parked.set(sim.take.index, { take: parkTake(sim.take), ui: keptBenchUi(ui.bench) });
  const { unit, travelledMeters } = sim.take.sim;
  sim.units[sim.take.index] = { ...spawnUnit(unit, level, { travelledMeters }), patrols: true };
  sim.take = null;
}

/** Forgets the orders, and starts from Create where the unit stands. */
export function newTake(store: Store): void {
  const focus = unitInFocus(store.getState());
  if (!focus) return;
  updateSim(store, 'cob', (sim, state) => startTake(sim, state, focus, []));
  updateBench(store, { loop: null });
  showTake(store);
}

function fitTake(store: Store): void {
  const state = store.getState();
  const focus = state.ui.editMode === SCRIPT_MODE.id ? unitInFocus(state) : undefined;
  if (focus?.index === takeOf(state)?.index) return;
  const keptUi = focus && state.sim.cob.parked.get(focus.index)?.ui;
  // This comes first, since every update calls this function again, which must then find the take in place.
  updateSim(store, 'cob', (sim) => {
    leaveBench(sim, state);
    if (focus) enterBench(sim, state, focus);
  });
  updateBench(store, { ...PER_UNIT_BENCH_DEFAULTS, ...keptUi });
  frameUnit(store);
}

/** Gives the unit in focus a take whenever the workbench is open. */
export function keepTakeFitted(store: Store): Stop {
  return store.subscribe(() => fitTake(store));
}

/** At a breakpoint, that is the machine as it was there. */
export function shownMachine({ breaks, sim }: Take): Machine {
  return breaks[0]?.machine ?? sim.machine;
}

export function shownPosture({ ui }: State, take: Take): Posture {
  return applyPose(take.sim.rig.model, shownMachine(take), ui.bench.pose);
}
