// The fog and frustum in effect: the level's, under whatever scripts have set.
import { orderRun, type AtmosphereTab, type AtmosphereUi, type Look, type LookKey } from '../atmosphere/core';
import { announceChange, updateUi, type State, type Store } from './store';

export function lookOf({ level: { atmosphere }, sim }: Pick<State, 'level' | 'sim'>): Look {
  const { red, green, blue, start, end, fovDegrees, farUnits } = atmosphere;
  return { red, green, blue, start, end, fovDegrees, farUnits, ...sim.run.machine.overrides };
}

export function isOverridden({ sim }: State, key: LookKey): boolean {
  return key in sim.run.machine.overrides;
}

/** Lets the level's own values show again. A ramp goes on from them, as it does after an assignment in Oni. */
export function releaseLook(store: Store, keys: readonly LookKey[]): void {
  const state = store.getState();
  const held = keys.filter((key) => isOverridden(state, key));
  for (const key of held) orderRun(state.sim.run, state.level.atmosphere, { kind: 'release', key });
  if (held.length > 0) announceChange(store);
}

/** The drawer has no room beside a workbench, a planet or the ride's lab. */
export function showAtmosphereTab(store: Store, tab: AtmosphereTab): void {
  const { mode, editMode, ride, atmosphere, camera } = store.getState().ui;
  const back = editMode === 'script' ? 'sculpt' : editMode;
  updateUi(store, {
    ...(mode === 'ride' ? { ride: { ...ride, tab: 'none' } } : { mode: back, editMode: back }),
    // The workbench looks down at its unit, where no fog shows.
    ...(mode === 'script' && { camera: { ...camera, pitchDegrees: 0 } }),
    showsProfile: false,
    atmosphere: { ...atmosphere, tab },
  });
}

export function updateAtmosphereUi(store: Store, changes: Partial<AtmosphereUi>): void {
  updateUi(store, { atmosphere: { ...store.getState().ui.atmosphere, ...changes } });
}
