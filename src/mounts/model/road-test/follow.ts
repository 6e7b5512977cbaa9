// Keeps the test ride up to date. It is worked out in slices between frames, so that a drag stays smooth.
import { haveSameItems } from '../../../common/memo';
import { lensOf, type State, type Store } from '../../../store';
import { selectedPathIn } from '../../../terrain/model';
import {
  activeSaddleOf,
  flagsOf,
  rideTrack,
  saddlesOf,
  SHORTEST_TRACK_METERS,
  withSaddle,
  type MountTables,
  type Run,
  type Saddle,
  type Track,
} from '../../core';
import { visibilitySettingsOf } from '../../ties';
import { courseOf } from '../state';
import { canBeRidden, ROAD_TEST_CARD, testedTrackIn, updateRoadTest, type SaddleResult } from './state';

export const MAX_COMPARED_SADDLES = 12;

/** All that a run depends on. The terrain holds the road. */
function runInputsOf({ level, ui }: State): unknown[] {
  const { tables, controls, dummies } = level.mounts;
  return [ui.roadTest.pathId, ui.roadTest.isReversed, level.terrain, level.placement, tables, controls, dummies];
}

function inputsOf(state: State): unknown[] {
  if (!ROAD_TEST_CARD.isOpen(state)) return [];
  return [...runInputsOf(state), ...visibilitySettingsOf(state), state.ui.roadTest.comparesSaddles];
}

/** In the table's order. Of too many, those from the saddle in use on are taken. */
function comparedSaddlesOf(tables: MountTables): Saddle[] {
  const usable = saddlesOf(tables).filter(({ fault }) => !fault);
  const inUse = usable.findIndex(({ name }) => name === tables.saddle);
  const first = Math.max(Math.min(inUse, usable.length - MAX_COMPARED_SADDLES), 0);
  return usable.slice(first, first + MAX_COMPARED_SADDLES);
}

function* compareSaddles(state: State, track: Track): Generator<void, SaddleResult[]> {
  const { tables } = state.level.mounts;
  const results: SaddleResult[] = [];
  for (const { name } of comparedSaddlesOf(tables)) {
    const course = { ...courseOf(state.level), tables: withSaddle(tables, name) };
    const run = yield* rideTrack(track, course);
    const topMetersPerSecond = run.samples.reduce((top, sample) => Math.max(top, sample?.metersPerSecond ?? 0), 0);
    results.push({
      saddle: name,
      seconds: run.seconds,
      topMetersPerSecond,
      flags: flagsOf(run, course, lensOf(state)),
    });
    yield;
  }
  return results;
}

function followChanges(store: Store): void {
  /** A change of fog alone needs new flags, but no new run. */
  let last: { readonly inputs: unknown[]; readonly run: Run } | undefined;
  let isStale = false;
  let isWorking = false;

  function* report(state: State): Generator<void, Run | undefined> {
    const inputs = runInputsOf(state);
    const { fault } = activeSaddleOf(state.level.mounts.tables).saddle;
    const track = testedTrackIn(state);
    if (fault || !track) {
      const reason = fault ?? `The road is too short to ride. It needs ${SHORTEST_TRACK_METERS} m.`;
      updateRoadTest(store, { report: reason, saddleResults: [] });
      return undefined;
    }
    const course = courseOf(state.level);
    const run = last && haveSameItems(last.inputs, inputs) ? last.run : yield* rideTrack(track, course);
    yield;
    // A ride that a drag has overtaken is still shown, or nothing would change until the drag ended.
    if (store.getState().ui.roadTest.pathId !== state.ui.roadTest.pathId) return undefined;
    last = { inputs, run };
    updateRoadTest(store, { report: { run, flags: flagsOf(run, course, lensOf(state)) } });
    return run;
  }

  function* compare(state: State, track: Track): Generator<void> {
    const comparison = compareSaddles(state, track);
    while (!isStale) {
      const step = comparison.next();
      if (step.done) {
        updateRoadTest(store, { saddleResults: step.value });
        return;
      }
      yield;
    }
  }

  function* catchUp(): Generator<void> {
    try {
      while (isStale && ROAD_TEST_CARD.isOpen(store.getState())) {
        isStale = false;
        const state = store.getState();
        const run = yield* report(state);
        if (run && state.ui.roadTest.comparesSaddles) yield* compare(state, run.track);
      }
    } finally {
      isWorking = false;
      // It holds a terrain, which must not outlive the test.
      if (!ROAD_TEST_CARD.isOpen(store.getState())) last = undefined;
    }
  }

  function continueLater(work: Generator<void>): void {
    setTimeout(() => {
      if (!work.next().done) continueLater(work);
    });
  }

  store.subscribe(
    inputsOf,
    () => {
      isStale = true;
      if (isWorking) return;
      isWorking = true;
      continueLater(catchUp());
    },
    { equalityFn: haveSameItems },
  );
}

export function followRoadTest(store: Store): void {
  followChanges(store);
  store.subscribe(
    (state) => selectedPathIn(state)?.id,
    () => {
      const state = store.getState();
      const { pathId } = state.ui.roadTest;
      const path = selectedPathIn(state);
      if (pathId !== null && path && path.id !== pathId && canBeRidden(path))
        updateRoadTest(store, { pathId: path.id, isReversed: false, report: null, saddleResults: [] });
    },
  );
}
