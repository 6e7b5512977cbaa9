import { TICKS_PER_SECOND } from '../common/clock';
import { partOf } from './mechanic';
import type { State } from './state';
import { requestRedraw, updateUi, type Store } from './store';

/** After a longer stall, such as a hidden tab, the clock skips ahead instead of racing. */
const MAX_CATCH_UP_SECONDS = 0.5;

function runTicks(store: Store, count: number): void {
  const state = store.getState();
  const running = state.registry.simulated.map((mechanic) => ({
    simulation: mechanic.sim!,
    part: partOf(state.sim, mechanic),
  }));
  const isHalted = (): boolean => running.some(({ simulation, part }) => simulation.isHalted?.(part));
  for (const { simulation, part } of running) simulation.beforeTicks?.(part, state, count);
  for (let done = 0; done < count && !isHalted(); done++) {
    state.sim.tick++;
    for (const { simulation, part } of running) simulation.tick(part, state);
  }
  requestRedraw(store);
  for (const { simulation } of running) simulation.afterTicks?.(store);
}

/** Runs the ticks that fall due in this much real time, and then tells the views once. */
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
