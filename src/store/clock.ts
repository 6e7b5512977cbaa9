import { TICKS_PER_SECOND } from '../common/clock';
import { INPUT_AT_REST, isSessionOver } from '../mounts/core';
import { footOfUnit } from './between-ticks';
import { finishSession } from './riding';
import { reportRemarks } from './run';
import { tickSim } from './sim';
import { updateUi, type State, type Store } from './store';
import type { UiState } from './ui-state';

/** After a longer stall, such as a hidden tab, the clock skips ahead instead of racing. */
const MAX_CATCH_UP_SECONDS = 0.5;

/** The camera keeps its bearing on the unit on the workbench, wherever that walks or is scrubbed to. */
function followingUnit(state: State): UiState {
  const { sim, ui } = state;
  if (!sim.take) return ui;
  const from = ui.bench.followed;
  const to = footOfUnit(state, sim.take.sim);
  if (from && to.x === from.x && to.y === from.y && to.z === from.z) return ui;
  const { x, y, z } = ui.camera;
  const camera =
    from && ui.bench.follows
      ? { ...ui.camera, x: x + to.x - from.x, y: y + to.y - from.y, z: z + to.z - from.z }
      : ui.camera;
  return { ...ui, camera, bench: { ...ui.bench, followed: to } };
}

/** Tells the views of what has been done to the sim in place. A breakpoint that was run into stops the clock. */
export function showSim(store: Store): void {
  const { sim, simRevision } = store.getState();
  if (sim.take) sim.units[sim.take.index] = sim.take.sim;
  if (sim.take?.breaks.length) updateUi(store, { isPaused: true });
  store.setState({ simRevision: simRevision + 1, ui: followingUnit(store.getState()) });
}

function runTicks(store: Store, count: number): void {
  const { level, sim, ui } = store.getState();
  const ride = ui.mode === 'ride' ? { ...ui.stick, ...ui.ride.look } : INPUT_AT_REST;
  const input = { ride, isGamepad: ui.ride.isGamepad, bench: ui.bench };
  if (sim.take && (count > 0 || !ui.isPaused)) sim.take.breaks.length = 0;
  for (let done = 0; done < count && !sim.take?.breaks.length; done++) tickSim(sim, level, input);
  reportRemarks(store);
  showSim(store);
  if (sim.mount.session && (ui.mode !== 'ride' || isSessionOver(sim.mount))) finishSession(store);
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
