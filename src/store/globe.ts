import type { GlobeGoal, GlobeUi } from './globe-ui';
import { updateUi, type Store } from './store';

export * from './globe-ui';

export function updateGlobe(store: Store, changes: Partial<GlobeUi>): void {
  const { globe } = store.getState().ui;
  const keys = Object.keys(changes) as (keyof GlobeUi)[];
  if (keys.some((key) => changes[key] !== globe[key])) updateUi(store, { globe: { ...globe, ...changes } });
}

/** Starts the globe's camera on its way. Any other move of the camera ends the flight. */
export function flyGlobe(store: Store, goal: GlobeGoal): void {
  updateGlobe(store, { goal });
}
