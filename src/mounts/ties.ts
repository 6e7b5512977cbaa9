// All that the mounts take from a mechanic that can be removed.
import { withLookPreset } from '../atmosphere/model';
import type { Level } from '../store';

export function atDusk(level: Level): Level {
  return withLookPreset(level, 'dusk');
}
