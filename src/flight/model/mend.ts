// Proposing a mend for the chosen area, and applying it.
import { InputError } from '../../common/errors';
import { haveSameItems } from '../../common/memo';
import { FLIGHT_PURPOSES } from '../../common/purpose';
import { counted } from '../../common/text';
import {
  defineJob,
  editPart,
  notify,
  reportFailure,
  updateUi,
  type Command,
  type Context,
  type State,
} from '../../store';
import { clippedRect, grownRect, sameSize, type Rect } from '../../terrain/core';
import { MAX_MEND_CELLS, mendOf, mendProblemOf, solveMend, type Mend, type MendProblem } from '../core';
import { lurchInputsOf, lurchLimitOf } from './lurches';
import { movedCountOf, percentOf } from './mend-words';
import { airspaceOf } from './state';

/** A drag or a stroke has to rest for so long before the search starts again. */
const REST_MS = 200;
const WIDENING_CELLS = 4;

export const SOLVE_MEND = defineJob({
  id: 'flight.mend',
  run: ({ onProgress }, problem: MendProblem) => solveMend(problem, onProgress),
});

function mendInputsOf(state: State): unknown[] {
  return state.ui.mendArea ? [state.ui.mendArea, ...lurchInputsOf(state)] : [];
}

/** The mend for the level, area and limit as they are now, or why there can be none. Undefined while it is sought. */
export function proposalIn(state: State): Mend | string | undefined {
  const { proposal } = state.ui;
  return proposal && haveSameItems(proposal.inputs, mendInputsOf(state)) ? proposal.outcome : undefined;
}

export async function proposeMend(
  { store, runJob }: Pick<Context, 'store' | 'runJob'>,
  signal?: AbortSignal,
): Promise<void> {
  const state = store.getState();
  if (!state.ui.mendArea) return;
  const inputs = mendInputsOf(state);
  const airspace = airspaceOf(state.level);
  try {
    const problem = mendProblemOf(airspace, state.ui.mendArea, lurchLimitOf(state));
    const moveSteps = await runJob('Looking for a mend', SOLVE_MEND, [problem], signal);
    updateUi(store, { proposal: { inputs, outcome: mendOf(airspace, problem, moveSteps) } });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    updateUi(store, { proposal: { inputs, outcome: error.message } });
  }
}

export function keepMendProposed(context: Context): void {
  const { store } = context;
  let search = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function propose(signal: AbortSignal): Promise<void> {
    try {
      await proposeMend(context, signal);
    } catch (error) {
      if (signal.aborted) return;
      // It was cancelled or it failed, so the card must not go on waiting for it.
      updateUi(store, { mendArea: null });
      throw error;
    }
  }

  function startAgain(): void {
    search.abort();
    clearTimeout(timer);
    updateUi(store, { proposal: null });
    search = new AbortController();
    timer = setTimeout(() => reportFailure(store, propose(search.signal)), REST_MS);
  }
  store.subscribe(mendInputsOf, startAgain, { equalityFn: haveSameItems });
}

/** The proposed mend, if it moves any ground. */
export function mendToApply(state: State): Mend | undefined {
  const mend = proposalIn(state);
  return typeof mend === 'object' && movedCountOf(mend) > 0 ? mend : undefined;
}

export const APPLY_MEND: Command = {
  id: 'flight.applyMend',
  label: 'Apply the mend',
  help: 'Move the ground as proposed, in one undo step',
  keywords: 'lurch fix',
  purposes: FLIGHT_PURPOSES,
  when: (state) => mendToApply(state) !== undefined,
  run({ store }) {
    const mend = mendToApply(store.getState())!;
    updateUi(store, { mendArea: null });
    editPart(store, 'Mend lurches', 'terrain', () => mend.terrain);
    const moved = counted(movedCountOf(mend), 'vertex', 'vertices');
    notify(store, 'info', `Moved ${moved}. The steepest that flyers go there is now ${percentOf(mend.slopeAfter)}.`);
  },
};

function widerAreaIn({ level, ui: { mendArea } }: State): Rect | undefined {
  if (!mendArea) return undefined;
  const spareCells = MAX_MEND_CELLS + 1 - Math.max(mendArea.columns, mendArea.rows);
  const wider = clippedRect(grownRect(mendArea, Math.min(WIDENING_CELLS, spareCells >> 1)), level.terrain);
  return sameSize(wider, mendArea) ? undefined : wider;
}

export const WIDEN_MEND: Command = {
  id: 'flight.widenMend',
  label: 'Widen the area to mend',
  help: `Let the mend move the ground for ${WIDENING_CELLS} more cells on each side`,
  keywords: 'lurch larger grow',
  purposes: FLIGHT_PURPOSES,
  when: (state) => widerAreaIn(state) !== undefined,
  run: ({ store }) => updateUi(store, { mendArea: widerAreaIn(store.getState())! }),
};
