// A transition from a kept look to the present one.
import { updateUi, type State, type Store } from '../../store';
import { isRunning, LOOK_KEYS, parseLine, transitionAsBsl, type Look } from '../core';
import { leaveClearView, lookOf } from './look';
import { giveOrder, stopScripts } from './run';

/** The look in effect, or while a transition plays, the one that it will end on. */
function transitionEndOf(state: State): Look {
  const run = state.sim.atmosphere;
  const firstOrder = run.orders[0]?.order;
  const endsOn = firstOrder?.kind === 'line' && isRunning(run) ? firstOrder.endsOn : undefined;
  if (!endsOn) return lookOf(state);
  const overridden = LOOK_KEYS.filter((key) => key in run.machine.overrides);
  return { ...lookOf(state), ...Object.fromEntries(overridden.map((key) => [key, endsOn[key]])) };
}

export function hasTransition({ ui }: State): boolean {
  return ui.atmosphere.keptLook !== null;
}

/** The transition as BSL. There are no lines until a look is kept. */
export function transitionLinesOf(state: State): string[] {
  const { keptLook, transitionFrames } = state.ui.atmosphere;
  return keptLook ? transitionAsBsl(keptLook, transitionEndOf(state), transitionFrames) : [];
}

/** Runs its lines as a script would, so that they leave the level alone. */
export function playTransition(store: Store): void {
  const lines = transitionLinesOf(store.getState());
  const endsOn = transitionEndOf(store.getState());
  stopScripts(store);
  giveOrder(store, { kind: 'line', line: parseLine(lines.join('\n')).func, endsOn });
  updateUi(store, { isPaused: false });
  leaveClearView(store);
}
