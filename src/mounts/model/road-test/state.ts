// The test ride's part of the state: which road is being tested, and what has been found so far.
import { isLayingOut, updateUi, type DrawerCard, type State, type Store } from '../../../store';
import { figuresOf, pathsOf, type Path, type Terrain } from '../../../terrain/core';
import { trackOf, type Flag, type Run, type Track } from '../../core';
import { isRiding } from '../state';

export interface RoadReport {
  readonly run: Run;
  readonly flags: readonly Flag[];
}

export interface SaddleResult {
  readonly saddle: string;
  readonly seconds: number | null;
  readonly topMetersPerSecond: number;
  readonly flags: readonly Flag[];
}

export interface RoadTestUi {
  /** It stays when the road is no longer selected, so that the ground and the props can be mended. */
  readonly pathId: number | null;
  readonly isReversed: boolean;
  readonly comparesSaddles: boolean;
  /** The place that the pointer picks out on the profile or in the list. */
  readonly markedMeters: number | null;
  /** The latest ride to have been worked out. During a drag it lags a little. A string says why there is none. */
  readonly report: RoadReport | string | null;
  readonly saddleResults: readonly SaddleResult[];
}

declare module '../../../store/state' {
  interface UiState {
    readonly roadTest: RoadTestUi;
  }
}

export const INITIAL_ROAD_TEST: RoadTestUi = {
  pathId: null,
  isReversed: false,
  comparesSaddles: false,
  markedMeters: null,
  report: null,
  saddleResults: [],
};

export function updateRoadTest(store: Store, changes: Partial<RoadTestUi>): void {
  updateUi(store, { roadTest: { ...store.getState().ui.roadTest, ...changes } });
}

export function canBeRidden({ kind }: Path): boolean {
  return kind !== 'river';
}

export function longestRoadOf(terrain: Terrain): Path | undefined {
  const roads = pathsOf(terrain).filter(canBeRidden);
  return roads.toSorted((one, other) => figuresOf(other).lengthMeters - figuresOf(one).lengthMeters)[0];
}

/** Undefined while the test is not shown, or its road has been deleted. */
export function testedRoadIn(state: State): Path | undefined {
  const { pathId } = state.ui.roadTest;
  if (pathId === null || !(isLayingOut(state) || isRiding(state))) return undefined;
  return pathsOf(state.level.terrain).find((path) => path.id === pathId && canBeRidden(path));
}

export function testedTrackIn(state: State): Track | undefined {
  const road = testedRoadIn(state);
  return road && trackOf(state.level.terrain, road, state.ui.roadTest.isReversed);
}

export function roadReportIn(state: State): RoadReport | undefined {
  const { report } = state.ui.roadTest;
  return report && typeof report !== 'string' && testedRoadIn(state) ? report : undefined;
}

export const ROAD_TEST_CARD: DrawerCard = {
  id: 'ride.roadTest',
  isOpen: (state) => testedRoadIn(state) !== undefined,
  close: (store) => updateUi(store, { roadTest: INITIAL_ROAD_TEST }),
};
