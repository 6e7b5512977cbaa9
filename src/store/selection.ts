// What is selected. It holds the things' items, and every change of the level brings those up to date.
import { haveSameItems } from '../common/memo';
import type { Level, State } from './state';
import { updateUi, type Store } from './store';
import type { Item, PlacedThing, Thing, ThingKind } from './things';

export interface Chosen<Data extends Item = Item> extends Thing<Data> {
  /** The point of its route that is selected, if one is. */
  readonly routePoint?: number;
}

export type Selected<Data extends Item = Item> = Chosen<Data> & PlacedThing<Data>;

/** Things of any kinds, each once, in the order in which they were selected. */
export type Selection = readonly Selected[];

const NO_SELECTION: Selection = [];

/** The selected thing, if there is just one. */
export function selectedIn({ ui: { selection } }: State): Selected | undefined {
  return selection.length === 1 ? selection[0] : undefined;
}

/** The same, if it is of this kind. */
export function selectedOfKind<Data extends Item>(state: State, kind: ThingKind<Data>): Selected<Data> | undefined {
  const selected = selectedIn(state);
  return selected?.kind === kind ? (selected as Selected<Data>) : undefined;
}

/** Selects these and nothing else. Those that the level does not have are left out. */
export function selectAll(store: Store, things: readonly Chosen[]): void {
  const { level } = store.getState();
  const selection = things
    .map(({ kind, index, routePoint }) => ({
      kind,
      index,
      item: kind.list(level)[index],
      ...(routePoint !== undefined && { routePoint }),
    }))
    .filter((thing): thing is Selected => thing.item !== undefined);
  if (selection.length === 1) selection[0]!.kind.onSelect?.(store, selection[0]!.index);
  updateUi(store, { selection: selection.length > 0 ? selection : NO_SELECTION });
}

export function select(store: Store, thing: Chosen | null): void {
  selectAll(store, thing ? [thing] : []);
}

/** Tells whether a thing is among these, however many they are. */
export function membershipOf(things: readonly Thing[]): (thing: Thing) => boolean {
  const indices = new Map<ThingKind, Set<number>>();
  for (const { kind, index } of things) indices.set(kind, (indices.get(kind) ?? new Set<number>()).add(index));
  return ({ kind, index }) => indices.get(kind)?.has(index) ?? false;
}

/**
 * Items have no ids. One that is unchanged is found by its identity, wherever it has moved to in the list. One that was
 * edited is known by its index, which holds only where the list has kept its length.
 */
function followerOf(oldList: readonly Item[], list: readonly Item[]): (thing: Selected) => Selected | undefined {
  const keepsIndices = list.length === oldList.length;
  const arrivals = new Map<Item, number>();
  const departures = new Set<Item | undefined>();
  list.forEach((item, index) => {
    if (item === oldList[index]) return;
    arrivals.set(item, index);
    departures.add(oldList[index]);
  });
  return (thing) => {
    const item = list[thing.index];
    if (item === thing.item) return thing;
    const index = arrivals.get(thing.item);
    if (index !== undefined) return { ...thing, index };
    return item && keepsIndices && !departures.has(item) ? { ...thing, item } : undefined;
  };
}

/** The same things after one edit, less those that it removed. */
export function selectionAfter(selection: Selection, before: Level, after: Level): Selection {
  if (before.id !== after.id) return NO_SELECTION;
  const kinds = [...new Set(selection.map(({ kind }) => kind))];
  const changedKinds = kinds.filter((kind) => kind.list(before) !== kind.list(after));
  if (changedKinds.length === 0) return selection;
  const followers = new Map(changedKinds.map((kind) => [kind, followerOf(kind.list(before), kind.list(after))]));
  const followed = selection
    .map((thing) => (followers.has(thing.kind) ? followers.get(thing.kind)!(thing) : thing))
    .filter((thing) => thing !== undefined);
  return haveSameItems(followed, selection) ? selection : followed;
}

/** After Undo or Redo. Where that would leave nothing selected, what was selected at that step is, if the step concerned it. */
export function selectionAtStep(
  selection: Selection,
  from: Level,
  step: { level: Level; selection: Selection },
): Selection {
  const followed = selectionAfter(selection, from, step.level);
  if (followed.length > 0 || from.id !== step.level.id) return followed;
  const isConcerned = selection.length > 0 || selectionAfter(step.selection, step.level, from) !== step.selection;
  return isConcerned ? step.selection : followed;
}
