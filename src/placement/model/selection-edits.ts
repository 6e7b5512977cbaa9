// What Place mode does to the selection.
import { InputError } from '../../common/errors';
import type { Stance } from '../../common/maths';
import {
  edit,
  movedItem,
  orSayWhy,
  routeOf,
  select,
  selectedIn,
  stanceOf,
  withItem,
  withNewThing,
  withoutThing,
  type Gesture,
  type Item,
  type State,
  type Store,
  type ThingKind,
} from '../../store';

/** Such as "Move flyer". */
const stepName = (verb: string, { noun }: ThingKind): string => `${verb} ${noun.toLowerCase()}`;

/** Adds a new one, or a copy of `original`, and selects it. */
export function addThing(store: Store, kind: ThingKind, stance: Stance, gesture?: Gesture, original?: Item): void {
  select(store, null);
  orSayWhy(store, () => {
    const { level, thing } = withNewThing(store.getState().level, kind, stance, original);
    edit(store, stepName(original ? 'Duplicate' : 'Add', kind), () => level, gesture);
    select(store, thing);
  });
}

/** `verb` begins the undo step's name. */
export function changeSelected(store: Store, verb: string, item: Item, gesture?: Gesture): void {
  const selected = selectedIn(store.getState());
  if (selected && item !== selected.item)
    edit(store, stepName(verb, selected.kind), (level) => withItem(level, selected, item), gesture);
}

export function turnSelected(store: Store, byDegrees: number): void {
  const item = selectedIn(store.getState())?.item;
  if (!item) return;
  const stance = stanceOf(item);
  const turned = { ...stance, headingDegrees: stance.headingDegrees + byDegrees };
  changeSelected(store, 'Turn', movedItem(store.getState().level, item, turned));
}

export function duplicateSelected(store: Store): void {
  const selected = selectedIn(store.getState());
  if (!selected) return;
  const { kind, item } = selected;
  const { x, z, headingDegrees } = stanceOf(item);
  const meters = kind.spacingMeters?.(item) ?? 3 * store.getState().level.terrain.cellMeters;
  // Toward the middle, where there is room.
  addThing(store, kind, { x: x + (x > 0 ? -meters : meters), z, headingDegrees }, undefined, item);
}

export function isRoutePointSelected(state: State): boolean {
  const selected = selectedIn(state);
  return selected !== undefined && routeOf(selected.item)?.[selected.routePoint ?? -1] !== undefined;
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
      changeSelected(store, 'Delete a route point of', { ...item, route: route.toSpliced(routePoint, 1) });
      select(store, { kind, index });
    } else {
      edit(store, stepName('Delete', kind), (level) => withoutThing(level, selected));
      select(store, null);
    }
  });
}
