// Scatter is what stands about in numbers, such as trees and houses. Its lists are too long to go through with the things'.
import type { Place, Point } from '../common/maths';
import type { Registry } from './registry';
import type { Level } from './state';

export interface Scatter<Data extends Place = Place> {
  list(level: Level): readonly Data[];
  withList(level: Level, list: readonly Data[]): Level;
  /** Whether it may be cleared for a lake, as a tree may and a house may not. */
  givesWay(item: Data): boolean;
  /** What an engine preset lists: all that stands, each with the height of its floor. */
  exported(level: Level): readonly Point[];
}

export function scattersOf({ mechanics }: Registry): Scatter[] {
  return mechanics.flatMap(({ scatter }) => scatter ?? []);
}

/** A list for each mechanic that has scatter. */
export function scatterIn(registry: Registry, level: Level): (readonly Place[])[] {
  return scattersOf(registry).map((scatter) => scatter.list(level));
}

/** The level without the scatter that is in the way and gives way. */
export function withScatterCleared(registry: Registry, level: Level, isInTheWay: (place: Place) => boolean): Level {
  return scattersOf(registry).reduce((result, scatter) => {
    const all = scatter.list(result);
    const kept = all.filter((place) => !(scatter.givesWay(place) && isInTheWay(place)));
    return kept.length === all.length ? result : scatter.withList(result, kept);
  }, level);
}
