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

/** A list for each mechanic that has scatter. */
export type ScatterLists = readonly (readonly Place[])[];

export function scattersOf({ mechanics }: Registry): Scatter[] {
  return mechanics.flatMap(({ scatter }) => scatter ?? []);
}

export function scatterIn(registry: Registry, level: Level): ScatterLists {
  return scattersOf(registry).map((scatter) => scatter.list(level));
}

/** The level with `lists` as its scatter, less whatever is in the way. */
export function withScatterCleared(
  registry: Registry,
  level: Level,
  isInTheWay: (place: Place) => boolean,
  lists: ScatterLists = scatterIn(registry, level),
): Level {
  return scattersOf(registry).reduce((result, scatter, index) => {
    const all = lists[index]!;
    const kept = all.filter((place) => !(scatter.givesWay(place) && isInTheWay(place)));
    const list = kept.length === all.length ? all : kept;
    return list === scatter.list(result) ? result : scatter.withList(result, list);
  }, level);
}
