// Scatter is what stands about in numbers, such as trees. Unlike a thing it is never selected, and it gives way to roads.
import type { Place } from '../common/maths';
import type { Registry } from './registry';
import type { Level } from './state';

export interface Scatter<Data extends Place = Place> {
  list(level: Level): readonly Data[];
  withList(level: Level, list: readonly Data[]): Level;
}

/** A list for each mechanic that has scatter. */
export type ScatterLists = readonly (readonly Place[])[];

function scattersOf({ mechanics }: Registry): Scatter[] {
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
    const kept = all.filter((place) => !isInTheWay(place));
    const list = kept.length === all.length ? all : kept;
    return list === scatter.list(result) ? result : scatter.withList(result, list);
  }, level);
}
