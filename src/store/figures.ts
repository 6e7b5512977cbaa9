import type { Place } from '../common/maths';
import type { Figure } from './mechanic';
import { modeOf } from './modes';
import type { Level } from './state';

/** A figure for the status line about the ground under the pointer, or under the mode's own subject. */
export function groundFigure(
  name: string,
  order: number,
  describe: (place: Place, level: Level) => string,
): Figure<Place> {
  return { name, order, describe, subjectOf: (state) => modeOf(state).subject?.(state) ?? state.ui.pointer };
}
