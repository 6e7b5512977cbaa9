// A reset in the planet's panels goes back to the preset that the planet began as, which its name tells.
import type { Controller, GUI } from 'lil-gui';
import { memoByIdentity } from '../../common/memo';
import type { Param } from '../../common/params';
import { paramOf, type State, type Store } from '../../store';
import { bindParams } from '../../ui/panel';
import { CLOUD_INDICES, DEFAULT_CLOUDS } from '../core';
import { planetOf } from '../model';
import { PLANET_PRESETS, presetPlanet } from '../model/presets';

export const PRESETS = PLANET_PRESETS.map((name) => ({ name, planet: presetPlanet(name).planet }));

export const presetOf = (state: State): (typeof PRESETS)[number] | undefined =>
  PRESETS.find(({ planet }) => planet.name === planetOf(state).name);

const withPreset = memoByIdentity((state: State): State | undefined => {
  const preset = presetOf(state)?.planet;
  const { level } = state;
  if (!preset) return undefined;
  const definition = { ...preset, clouds: CLOUD_INDICES.map((index) => preset.clouds[index] ?? DEFAULT_CLOUDS) };
  return { ...state, level: { ...level, planet: { ...level.planet, definition } } };
});

/** What `read` gives for the preset. A user's own planet has none, and our values are not its own, so it shows no resets. */
export function fromPreset<Value>(read: (state: State) => Value): (state: State) => Value {
  return (state) => read(withPreset(state) ?? state);
}

export function bindPlanetParams(folder: GUI, store: Store, ids: readonly string[]): Controller[] {
  const params = ids
    .map((id) => paramOf(store, id))
    .map((param) => ({ ...param, initialIn: fromPreset<unknown>(param.read) }));
  return bindParams(folder, store, params as Param<State>[]);
}
