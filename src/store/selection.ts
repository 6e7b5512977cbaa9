import { clamp } from '../common/maths';
import type { Flyer } from '../flight/core';
import { updateBench, updateUi, type State, type Store } from './store';
import { itemOf, type Item, type Thing } from './things';

export function selectedIn({
  level,
  ui: { selection },
}: State): (Thing & { readonly item: Item; readonly routePoint?: number }) | undefined {
  const item = selection && itemOf(level, selection);
  return item ? { ...selection, item } : undefined;
}

export function flyerInFocus({
  level: { flight },
  ui,
}: State): { readonly flyer: Flyer; readonly index: number } | undefined {
  const index = clamp(ui.flyerIndex, 0, flight.flyers.length - 1);
  const flyer = flight.flyers[index];
  return flyer && { flyer, index };
}

/** Selecting a flyer also shows its profile. */
export function select(store: Store, thing: (Thing & { readonly routePoint?: number }) | null): void {
  const selection = thing && {
    kind: thing.kind,
    index: thing.index,
    ...(thing.routePoint !== undefined && { routePoint: thing.routePoint }),
  };
  const isNewFlyer =
    thing?.kind === 'flyer' &&
    (store.getState().ui.selection?.kind !== 'flyer' || store.getState().ui.flyerIndex !== thing.index);
  if (thing?.kind === 'unit') updateBench(store, { unitIndex: thing.index });
  updateUi(store, { selection, ...(isNewFlyer && { flyerIndex: thing.index, showsProfile: true }) });
}
