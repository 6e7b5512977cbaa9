// All that the mounts take from a mechanic that can be removed.
import { lookOf, withLookPreset } from '../atmosphere/model';
import type { Level, State } from '../store';

export function atDusk(level: Level): Level {
  return withLookPreset(level, 'dusk');
}

/** The values that decide how far one can see. The lens is made anew on each read, so it cannot tell of a change. */
export function visibilitySettingsOf(state: State): readonly number[] {
  const { start, end, farUnits } = lookOf(state);
  return [start, end, farUnits];
}
