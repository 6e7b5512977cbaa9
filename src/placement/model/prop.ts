// Props are selected and edited as things are. They are not in the registry's list of things, because whatever goes
// through that list takes each thing in turn, and a level may hold 100,000 props.
import { House } from 'lucide';
import type { Point } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import type { Item, Level, PlacedThing, Scatter, ThingKind } from '../../store';
import {
  isProtected,
  isStockKind,
  givesWay,
  standingProps,
  MAX_PROPS,
  modelOf,
  poseOf,
  PROP_KINDS,
  shapeOf,
  treeTypeOf,
  variantOf,
  withField,
  withTreesSnapped,
  type Prop,
} from '../core';

export interface PropGroup {
  /** Into the level's list of props, in rising order. */
  readonly indices: number[];
  hiddenCount: number;
  lockedCount: number;
}

/** Its kind, or on a Warcraft level its type. */
export function groupKeyOf({ kind, mapType }: Prop): string {
  return mapType === undefined ? kind : `${kind} ${mapType}`;
}

export function groupNameOf(level: Level, prop: Prop): string {
  const type = prop.mapType === undefined ? undefined : treeTypeOf(level, prop);
  return (type ?? shapeOf(level.placement, prop.kind)).name;
}

/** By `groupKeyOf`. */
export const groupsOf = memoByIdentity((props: readonly Prop[]): ReadonlyMap<string, Readonly<PropGroup>> => {
  const groups = new Map<string, PropGroup>();
  props.forEach((prop, index) => {
    const key = groupKeyOf(prop);
    const group = groups.get(key) ?? { indices: [], hiddenCount: 0, lockedCount: 0 };
    if (group.indices.length === 0) groups.set(key, group);
    group.indices.push(index);
    if (prop.isHidden) group.hiddenCount++;
    if (prop.isLocked) group.lockedCount++;
  });
  return groups;
});

function nameOfProp(level: Level, prop: Prop, index: number): string {
  if (prop.name) return prop.name;
  const number = groupsOf(level.placement.props).get(groupKeyOf(prop))!.indices.indexOf(index) + 1;
  return `${groupNameOf(level, prop)} ${number}`;
}

/** The next list of props, in which a tree or a rock that was turned or scaled has kept its shape. */
function withVariantsKept(before: readonly Prop[], props: readonly Prop[]): readonly Prop[] {
  if (props.length !== before.length) return props;
  return props.map((prop, index) => {
    const old = before[index]!;
    const hasOtherShape = prop !== old && isStockKind(prop.kind) && variantOf(prop) !== variantOf(old);
    return hasOtherShape ? withField(prop, 'variant', variantOf(old)) : prop;
  });
}

export const PROP: ThingKind<Prop> = {
  id: 'prop',
  noun: 'Prop',
  order: 10,
  tool: {
    key: '0',
    icon: House,
    help: 'Click to place it, or drag to turn it. Drag out a fence or a wall.',
    keywords: 'model palette house building bridge fence wall tree add',
  },
  limit: MAX_PROPS,
  list: ({ placement }) => placement.props,
  withList(level, edited) {
    const props = withTreesSnapped(level, withVariantsKept(level.placement.props, edited));
    return { ...level, placement: { ...level.placement, props } };
  },
  create: (_, stance) => ({ ...stance, kind: PROP_KINDS[0], scale: 1 }),
  nameOf: nameOfProp,
};

export function asProp({ kind, item }: { readonly kind: ThingKind; readonly item: Item }): Prop | undefined {
  return kind === PROP ? (item as Prop) : undefined;
}

/** Whether it is neither locked nor hidden. */
export function isEditable(thing: PlacedThing): boolean {
  const prop = asProp(thing);
  return !prop || !isProtected(prop);
}

export function propThings(
  { placement }: Level,
  indices: Iterable<number> = placement.props.keys(),
): PlacedThing<Prop>[] {
  return Array.from(indices, (index) => ({ kind: PROP, index, item: placement.props[index]! }));
}

function exportedProp({ terrain, placement }: Level, prop: Prop): Point {
  const { origin, yAxis } = poseOf(terrain, prop);
  const model = modelOf(placement, prop.kind);
  const unlisted = ['mapType', 'mapRecord', 'variant'] as const;
  return {
    ...unlisted.reduce((listed, key) => withField(listed, key, undefined), prop),
    y: origin.y,
    ...(model && { model: model.name }),
    ...(prop.isTilted && { up: yAxis }),
  };
}

export const PROP_SCATTER: Scatter<Prop> = {
  list: (level) => PROP.list(level),
  withList: (level, props) => PROP.withList(level, props),
  givesWay: (prop) => !prop.isHidden && givesWay(prop),
  exported: (level) => standingProps(level).map((prop) => exportedProp(level, prop)),
};
