// The fog and frustum in effect: the level's values, except where a script has overridden them.
import { formatDecimal } from '../../common/text';
import { descendIfFogbound, setParam, updateSim, updateUi } from '../../store';
import type { Gesture, Level, State, Store } from '../../store';
import { fogLineOf, metersTo, NO_FOG, orderRun, PRESETS, type Look, type LookKey, type Rgb } from '../core';
import { editAtmosphere } from './state';

export const COLOUR_CHANNELS = ['red', 'green', 'blue'] as const;

export function lookOf({ level, sim }: Pick<State, 'level' | 'sim'>): Look {
  const { red, green, blue, start, end, fovDegrees, farUnits } = level.atmosphere;
  return { red, green, blue, start, end, fovDegrees, farUnits, ...sim.atmosphere.machine.overrides };
}

export function isOverridden({ sim }: State, key: LookKey): boolean {
  return key in sim.atmosphere.machine.overrides;
}

/** Lets the level's values show again. A ramp goes on from them, as it does after an assignment in Oni. */
export function releaseOverrides(store: Store, keys: readonly LookKey[]): void {
  const overridden = keys.filter((key) => isOverridden(store.getState(), key));
  if (overridden.length === 0) return;
  updateSim(store, 'atmosphere', (run, { level }) => {
    for (const key of overridden) orderRun(run, level.atmosphere, { kind: 'release', key });
  });
}

/** Writes the values in effect into the level, as one undo step called `name`. */
export function copyLookToLevel(store: Store, name: string, keys: readonly LookKey[]): void {
  const look = lookOf(store.getState());
  const { atmosphere } = store.getState().level;
  const changed = keys.filter((key) => look[key] !== atmosphere[key]);
  if (changed.length > 0) editAtmosphere(store, name, Object.fromEntries(changed.map((key) => [key, look[key]])));
}

/** Clear view leaves out the fog, so there a change to it would seem to do nothing. */
export function leaveClearView(store: Store): void {
  if (!store.getState().ui.clearView) return;
  updateUi(store, { clearView: false });
  descendIfFogbound(store);
}

export function setFogColour(store: Store, colour: Rgb, gesture: Gesture = Symbol()): void {
  leaveClearView(store);
  for (const [index, channel] of COLOUR_CHANNELS.entries()) {
    setParam(store, `fog.${channel}`, Number(colour[index]!.toFixed(3)), gesture);
  }
}

/** The level with the fog, far plane and sky of a choice of `fog.preset`. */
export function withLookPreset(level: Level, presetName: string): Level {
  const preset = PRESETS.get(presetName);
  if (!preset) throw new Error(`There is no fog preset "${presetName}".`);
  return { ...level, atmosphere: { ...level.atmosphere, ...preset.values } };
}

/** Why fog that was asked for does not show, or else nothing. */
export function describeMissingFog(state: State): string {
  const look = lookOf(state);
  const hasNoFog = fogLineOf(look) === NO_FOG;
  if (look.start < 1) return hasNoFog ? 'No fog: its start and its end are the same. Move one of them.' : '';
  const outcome = hasNoFog ? 'No fog' : 'The fog is inverted';
  const farMeters = formatDecimal(metersTo(look, 'far'), 1);
  return `${outcome}: its start has reached the far plane, at ${farMeters} m. To start further out, raise the far plane first.`;
}
