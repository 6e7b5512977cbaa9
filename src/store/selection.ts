import type { State } from './state';
import { updateUi, type Store } from './store';
import type { Item, PlacedThing, Thing, ThingKind } from './things';

export interface Selection<Data extends Item = Item> extends Thing<Data> {
  /** The point of its route that is selected, if one is. */
  readonly routePoint?: number;
}

export type Selected<Data extends Item = Item> = Selection<Data> & PlacedThing<Data>;

export function selectedIn({ level, ui: { selection } }: State): Selected | undefined {
  const item = selection?.kind.list(level)[selection.index];
  return selection && item ? { ...selection, item } : undefined;
}

/** The selection, if it is of this kind. */
export function selectedOfKind<Data extends Item>(state: State, kind: ThingKind<Data>): Selected<Data> | undefined {
  const selected = selectedIn(state);
  return selected?.kind === kind ? (selected as Selected<Data>) : undefined;
}

export function select(store: Store, thing: Selection | null): void {
  thing?.kind.onSelect?.(store, thing.index);
  const selection = thing && {
    kind: thing.kind,
    index: thing.index,
    ...(thing.routePoint !== undefined && { routePoint: thing.routePoint }),
  };
  updateUi(store, { selection });
}
