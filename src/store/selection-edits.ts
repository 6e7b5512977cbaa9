// What Place mode does to the selection.
import { InputError } from '../common/errors';
import type { Stance } from '../common/maths';
import { edit } from './commands';
import type { Gesture } from './history';
import { select, selectedIn } from './selection';
import { orSayWhy, updateUi, type Store } from './store';
import {
  movedItem,
  routeOf,
  stanceOf,
  withItem,
  withNewThing,
  withoutThing,
  type Item,
  type ThingKind,
} from './things';

export function addThing(store: Store, kind: ThingKind, stance: Stance, gesture?: Gesture, model?: Item): void {
  select(store, null);
  orSayWhy(store, () => {
    const { level, thing } = withNewThing(store.getState().level, kind, stance, model);
    edit(store, { kind: 'replaceLevel', level }, gesture);
    select(store, thing);
  });
}

export function changeSelected(store: Store, item: Item, gesture?: Gesture): void {
  const { level } = store.getState();
  const selected = selectedIn(store.getState());
  if (selected && item !== selected.item)
    edit(store, { kind: 'replaceLevel', level: withItem(level, selected, item) }, gesture);
}

export function turnSelected(store: Store, byDegrees: number): void {
  const { item } = selectedIn(store.getState()) ?? {};
  if (!item) return;
  const stance = stanceOf(item);
  changeSelected(
    store,
    movedItem(store.getState().level, item, { ...stance, headingDegrees: stance.headingDegrees + byDegrees }),
  );
}

export function duplicateSelected(store: Store): void {
  const { kind, item } = selectedIn(store.getState()) ?? {};
  if (!kind || !item) return;
  const { x, z, headingDegrees } = stanceOf(item);
  const meters =
    'widthMeters' in item
      ? Math.max(item.widthMeters, item.depthMeters) + 1
      : 3 * store.getState().level.terrain.cellMeters;
  // Toward the middle, where there is room.
  addThing(store, kind, { x: x + (x > 0 ? -meters : meters), z, headingDegrees }, undefined, item);
}

/** The selected point of a route, or else the whole thing. */
export function deleteSelected(store: Store): void {
  const selected = selectedIn(store.getState());
  if (!selected) return;
  const { kind, index, item, routePoint = -1 } = selected;
  const route = routeOf(item);
  orSayWhy(store, () => {
    if (route?.[routePoint]) {
      if (route.length <= 2) throw new InputError('A route needs two points.');
      changeSelected(store, { ...item, route: route.toSpliced(routePoint, 1) });
      select(store, { kind, index });
    } else {
      edit(store, { kind: 'replaceLevel', level: withoutThing(store.getState().level, selected) });
      select(store, null);
    }
  });
}

/** Swaps the selected start with the one that the horse stands at, and mounts. */
export function rideFromSelected(store: Store): void {
  const { level } = store.getState();
  const selected = selectedIn(store.getState());
  if (selected?.kind !== 'start') return;
  const first = { kind: 'start', index: 0 } as const;
  edit(store, {
    kind: 'replaceLevel',
    level: withItem(withItem(level, selected, level.mounts.start), first, { ...selected.item }),
  });
  updateUi(store, { selection: first, mode: 'ride' });
}
