import type { CallOrder } from '../cob/core';
import { TICKS_PER_SECOND } from '../common/clock';
import { STICK_AT_REST } from '../mounts/core';
import { tickSim } from './sim';
import { updateUi, type State, type Store } from './store';

/** After a longer stall, such as a hidden tab, the clock skips ahead instead of racing. */
const MAX_CATCH_UP_SECONDS = 0.5;

function runTicks(store: Store, count: number): void {
  const { level, sim, ui, simRevision } = store.getState();
  const stick = ui.mode === 'ride' ? ui.stick : STICK_AT_REST;
  let orders = ui.unitOrders;
  for (let done = 0; done < count; done++) {
    const tookOrders = tickSim(sim, level, { stick, units: { patrols: ui.unitControls.patrols, orders } });
    if (tookOrders && orders.length > 0) orders = [];
  }
  store.setState({
    simRevision: simRevision + 1,
    ...(orders !== ui.unitOrders && { ui: { ...ui, unitOrders: orders } }),
  });
}

/** Runs the ticks that fall due in this much real time, then sets state once. */
export function advanceClock(store: Store, elapsedSeconds: number): void {
  const { sim, ui } = store.getState();
  if (ui.isPaused) return;
  const owedTicks = sim.owedTicks + Math.min(elapsedSeconds, MAX_CATCH_UP_SECONDS) * ui.clockRate * TICKS_PER_SECOND;
  // Frame times that add up to a whole tick may fall a few bits short of it.
  const due = Math.floor(owedTicks + 1e-9);
  sim.owedTicks = Math.max(owedTicks - due, 0);
  runTicks(store, due);
}

export function stepClock(store: Store, ticks: number): void {
  updateUi(store, { isPaused: true });
  runTicks(store, ticks);
}

/** Where views draw between the last tick but one (0) and the last (1). A paused clock shows the exact state. */
export function blendOf({ sim, ui }: State): number {
  return ui.isPaused ? 1 : sim.owedTicks;
}

/** For looks alone, such as wing beats and ripples. */
export function secondsOf(state: State): number {
  return (state.sim.tick + blendOf(state)) / TICKS_PER_SECOND;
}

/** Ends the patrol, so that it does not countermand the order. */
export function orderCall(store: Store, order: CallOrder): void {
  const { unitOrders, unitControls } = store.getState().ui;
  updateUi(store, { unitOrders: [...unitOrders, order], unitControls: { ...unitControls, patrols: false } });
}
