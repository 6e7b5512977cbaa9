// What Place mode does to the selection.
import { InputError } from '../../common/errors';
import type { Stance } from '../../common/maths';
import {
  edit,
  membershipOf,
  orSayWhy,
  routeOf,
  select,
  selectAll,
  selectedIn,
  stanceOf,
  thingsIn,
  withItems,
  withNewThing,
  withoutThings,
  type Gesture,
  type Level,
  type PlacedThing,
  type State,
  type Store,
  type Thing,
  type ThingKind,
} from '../../store';
import { MAX_PROPS, nextInRun, standsOn, withField, type Prop } from '../core';
import { editableIn, extentOf, propsIn } from './extent';
import { withImagesFollowing } from './images';
import { asProp, groupKeyOf, groupsOf, isEditable, PROP, propThings } from './prop';
import { shifted, turned, withPropsChanged } from './transform';

type Things = readonly PlacedThing[];

/** Such as "Move flyer" or "Move 12 things". */
function stepName(verb: string, things: readonly Pick<Thing, 'kind'>[]): string {
  if (things.length === 1) return `${verb} ${things[0]!.kind.noun.toLowerCase()}`;
  const noun = things.every(({ kind }) => kind === PROP) ? 'props' : 'things';
  return `${verb} ${things.length.toLocaleString('en')} ${noun}`;
}

function editThings(store: Store, name: string, change: (level: Level) => Level, gesture?: Gesture): void {
  edit(store, name, (level) => withImagesFollowing(store.getState(), change(level)), gesture);
}

/** The selected things that may be changed. It refuses if there are none. */
export function thingsToEdit({ ui: { selection } }: State): Things {
  if (selection.length === 0) throw new InputError('Nothing is selected.');
  const things = editableIn(selection);
  if (things.length === 0) throw new InputError('What is selected is locked or hidden. Unlock or show it first.');
  return things;
}

/** Adds a new one and selects it. False, with a notice, if there is no room for it. */
export function addThing(store: Store, kind: ThingKind, stance: Stance, gesture?: Gesture): boolean {
  const before = store.getState().level;
  orSayWhy(store, () => {
    const { level, thing } = withNewThing(before, kind, stance);
    editThings(store, stepName('Add', [thing]), () => level, gesture);
    select(store, thing);
  });
  return store.getState().level !== before;
}

function withNewProps(level: Level, added: readonly Prop[]): { level: Level; things: Thing[] } {
  const { props } = level.placement;
  if (props.length + added.length > MAX_PROPS)
    throw new InputError(`A level holds at most ${MAX_PROPS.toLocaleString('en')} props.`);
  return {
    level: PROP.withList(level, props.concat(added)),
    things: added.map((_, offset) => ({ kind: PROP, index: props.length + offset })),
  };
}

/** Adds them and selects them. */
export function addProps(store: Store, props: readonly Prop[], gesture?: Gesture): void {
  orSayWhy(store, () => {
    const { level, things } = withNewProps(store.getState().level, props);
    edit(store, stepName('Add', things), () => level, gesture);
    selectAll(store, things);
  });
}

/** Gives each of these things its item. `verb` begins the undo step's name. */
export function changeThings(store: Store, verb: string, things: Things, gesture?: Gesture): void {
  editThings(store, stepName(verb, things), (level) => withItems(level, things), gesture);
}

export function changeSelected(store: Store, verb: string, change: (things: Things, level: Level) => Things): void {
  const state = store.getState();
  if (state.ui.selection.length === 0) return;
  orSayWhy(store, () => changeThings(store, verb, change(thingsToEdit(state), state.level)));
}

export function turnSelected(store: Store, byDegrees: number): void {
  changeSelected(store, 'Turn', (things, level) => turned(level, things, byDegrees));
}

/** Copies stand clear of their originals, toward the level's middle, where there is room. A fence goes on. */
function copiesBeside(level: Level, things: Things): Things {
  const first = things[0]!;
  const prop = asProp(first);
  const next = things.length === 1 && prop && nextInRun(level.terrain, level.placement, prop);
  if (next) return [{ ...first, item: next }];
  const { x, radiusMeters } = extentOf(level, things);
  const isLoneThing = things.length === 1 && !prop;
  const meters = isLoneThing
    ? (first.kind.spacingMeters?.(first.item) ?? 3 * level.terrain.cellMeters)
    : 2 * radiusMeters;
  return shifted(level, things, { x: x > 0 ? -meters : meters, z: 0 });
}

export function duplicateSelected(store: Store): void {
  const state = store.getState();
  if (state.ui.selection.length === 0) return;
  orSayWhy(store, () => {
    const copies = copiesBeside(state.level, thingsToEdit(state));
    const props = copies.flatMap((thing) => asProp(thing) ?? []);
    const made = props.length > 0 ? withNewProps(state.level, props) : { level: state.level, things: [] };
    for (const { kind, item } of copies.filter((thing) => !asProp(thing))) {
      const { level, thing } = withNewThing(made.level, kind, stanceOf(item), item);
      made.level = level;
      made.things.push(thing);
    }
    editThings(store, stepName('Duplicate', copies), () => made.level);
    selectAll(store, made.things);
  });
}

export function isRoutePointSelected(state: State): boolean {
  const selected = selectedIn(state);
  return selected !== undefined && routeOf(selected.item)?.[selected.routePoint ?? -1] !== undefined;
}

function deleteRoutePoint(store: Store): void {
  const { kind, index, item, routePoint } = selectedIn(store.getState())!;
  const route = routeOf(item)!;
  if (route.length <= 2) throw new InputError('A route needs two points.');
  changeThings(store, 'Delete a route point of', [
    { kind, index, item: { ...item, route: route.toSpliced(routePoint!, 1) } },
  ]);
  select(store, { kind, index });
}

/** The selected point of a route, or else all that is selected and neither locked nor hidden. */
export function deleteSelected(store: Store): void {
  const state = store.getState();
  if (state.ui.selection.length === 0) return;
  orSayWhy(store, () => {
    const things = thingsToEdit(state);
    if (isRoutePointSelected(state)) deleteRoutePoint(store);
    else editThings(store, stepName('Delete', things), (level) => withoutThings(level, things));
  });
}

const FLAG_VERBS = { isHidden: ['Show', 'Hide'], isLocked: ['Unlock', 'Lock'] } as const;
export type PropFlag = keyof typeof FLAG_VERBS;

export function flagVerb(flag: PropFlag, isOn: boolean): string {
  return FLAG_VERBS[flag][isOn ? 1 : 0];
}

/** Hides, shows, locks or unlocks the props among these things. */
export function flagProps(store: Store, things: Things, flag: PropFlag, isOn: boolean): void {
  const differing = propsIn(things).filter((thing) => (asProp(thing)![flag] ?? false) !== isOn);
  const flagged = withPropsChanged(differing, (prop) => withField(prop, flag, isOn || undefined));
  changeThings(store, flagVerb(flag, isOn), flagged);
}

/** An empty name gives it back its kind's name and a number. */
export function renameProp(store: Store, thing: PlacedThing, name: string): void {
  changeThings(
    store,
    'Rename',
    withPropsChanged([thing], (prop) => withField(prop, 'name', name.trim() || undefined)),
  );
}

/** All that can be picked in the view. */
export function pickableIn({ registry, level }: State): PlacedThing[] {
  const stands = standsOn(level);
  const props = propThings(level).filter((thing) => isEditable(thing) && stands(thing.item));
  return thingsIn(registry.things, level).concat(props);
}

/** Adds them to the selection, or takes them out if all are in it. */
export function toggleInSelection(store: Store, things: readonly Thing[]): void {
  const { selection } = store.getState().ui;
  const isSelected = membershipOf(selection);
  const isAmong = membershipOf(things);
  const added = things.filter((thing) => !isSelected(thing));
  selectAll(store, added.length > 0 ? [...selection, ...added] : selection.filter((thing) => !isAmong(thing)));
}

/** Widens the selection to all that are of a kind with something in it. */
export function selectSameKinds(store: Store): void {
  const { level, ui } = store.getState();
  const kinds = new Set(ui.selection.map(({ kind }) => kind));
  const propKinds = new Set(propsIn(ui.selection).map((thing) => groupKeyOf(asProp(thing)!)));
  const indices = [...propKinds].flatMap((kind) => groupsOf(level.placement.props).get(kind)!.indices);
  const others = thingsIn(
    [...kinds].filter((kind) => kind !== PROP),
    level,
  );
  selectAll(store, [...others, ...propThings(level, indices)]);
}
