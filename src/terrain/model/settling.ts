// After any edit of the ground, lakes come to rest as part of the same undo step. Tools need know nothing of it.
import {
  cancelGesture,
  defineJob,
  editPart,
  reportFailure,
  updateUi,
  type Context,
  type State,
  type Store,
  type UndoStep,
} from '../../store';
import {
  mayMoveWater,
  purposeOf,
  settleLakes,
  settlingOf,
  unlessTooLong,
  withSettled,
  type Settled,
  type Settling,
} from '../core';
import { ON_THE_SPOT } from './lakes';

export const SETTLE_LAKES = defineJob({
  id: 'terrain.settleLakes',
  run: ({ onProgress }, settling: Settling) => settleLakes(settling, { onProgress }),
  transfers: ({ tiles }) => [...tiles.values()].map((tile) => tile.buffer),
});

/** The step that the user has just made, unless undo or redo led here. */
function newestEditIn({ history }: State): UndoStep | undefined {
  const step = history.earlier.at(-1);
  return history.later.length === 0 && step?.gesture ? step : undefined;
}

function addToStep(store: Store, { name, gesture }: UndoStep, settling: Settling, settled: Settled): void {
  editPart(store, name, 'terrain', (terrain) => withSettled(terrain, settling, settled), gesture!);
}

/**
 * Adding the water to the step calls this again. That settles what is left, since a river builds other banks once
 * its lake has gone, and it ends when nothing moves.
 */
function settleNewestEdit(store: Store): void {
  const { level, ui } = store.getState();
  const step = newestEditIn(store.getState());
  // In Warcraft each vertex keeps its own water level, whatever the ground does.
  if (purposeOf(level) === 'warcraft') return;
  if (ui.isButtonHeld || ui.unsettledStep || step?.level.id !== level.id) return;
  const settling = settlingOf(step.level.terrain, level.terrain);
  if (!mayMoveWater(settling)) return;
  const settled = unlessTooLong(() => settleLakes(settling, ON_THE_SPOT));
  if (settled) addToStep(store, step, settling, settled);
  else updateUi(store, { unsettledStep: step });
}

/** It waits while the button is held, so a bank that a drag cuts and then mends again loses no water. */
export function keepLakesSettled(store: Store): void {
  let settledTerrain = store.getState().level.terrain;
  store.subscribe(({ level, ui }) => {
    if (ui.isButtonHeld || level.terrain === settledTerrain) return;
    settledTerrain = level.terrain;
    settleNewestEdit(store);
  });
}

/** Edits that are made while the job runs are settled with it, and the water joins the last of them. */
async function settleInJob({ store, runJob }: Pick<Context, 'store' | 'runJob'>, first: UndoStep): Promise<void> {
  for (;;) {
    const { level, history } = store.getState();
    if (level.id !== first.level.id || !history.earlier.some(({ gesture }) => gesture === first.gesture)) return;
    const settling = settlingOf(first.level.terrain, level.terrain);
    const settled = await runJob('Settling the water', SETTLE_LAKES, [settling]);
    if (store.getState().level.terrain !== level.terrain) continue;
    const step = newestEditIn(store.getState()) ?? { ...first, name: 'Settle the water', gesture: Symbol() };
    addToStep(store, step, settling, settled);
    return;
  }
}

/** Takes over the lakes that are too large to settle on the spot. Cancel takes back the edit that disturbed them. */
export function settleLargeLakesInJobs(context: Pick<Context, 'store' | 'runJob'>): void {
  const { store } = context;
  async function settle(step: UndoStep): Promise<void> {
    try {
      await settleInJob(context, step);
    } catch (error) {
      cancelGesture(store, step.gesture!);
      throw error;
    } finally {
      updateUi(store, { unsettledStep: null });
    }
  }
  store.subscribe(
    ({ ui }) => ui.unsettledStep,
    (step) => step && reportFailure(store, settle(step)),
  );
}
