// Things are what can be placed, selected and moved. Each mechanic keeps its own lists; this handles them all alike.
import { InputError } from '../common/errors';
import { clamp, wrapAngle, type Place, type Stance } from '../common/maths';
import { atan2Degrees } from '../common/portable-maths';
import type { ForPurposes } from '../common/purpose';
import type { Route } from '../common/route';
import type { SceneNode } from '../common/scene/description';
import { placeBeside } from '../common/stance';
import { counted } from '../common/text';
import { clampToLevel, halfExtentOf, type Terrain } from '../terrain/core';
import type { Tool } from './modes';
import type { Level, State } from './state';
import type { Store } from './store';

/** A thing's data. It stands somewhere, or patrols a route. */
export type Item = Stance | { readonly route: Route };

export interface ThingKind<Data extends Item = Item> extends ForPurposes {
  readonly id: string;
  readonly noun: string;
  /** Lower ones come first wherever things are listed. */
  readonly order: number;
  /** The tool that adds one. Its label is the noun unless given. */
  readonly tool: Pick<Tool, 'help' | 'keywords' | 'icon' | 'key' | 'caveat'> & { readonly label?: string };
  readonly limit: number;
  /** How many a level cannot do without. It is 0 unless given. */
  readonly minimum?: number;
  /** The noun for several, where that does not just add an s. */
  readonly plural?: string;
  list(level: Level): readonly Data[];
  /** May refuse with an InputError. */
  withList(level: Level, list: readonly Data[]): Level;
  create(level: Level, stance: Stance): Data;
  /** Where a copy differs from its original, as in its name. */
  copy?(level: Level, original: Data): Data;
  /** It is the noun and a number unless given. */
  nameOf?(level: Level, item: Data, index: number): string;
  /** What an engine preset lists of it, where that is not all of its data. */
  exported?(item: Data, index: number): object;
  /** Its mesh in an exported scene. Without this, it is an empty node there. */
  bodyInScene?(level: Level, item: Data): Pick<SceneNode, 'mesh' | 'translation' | 'scale'>;
  /** Whether a crop drops one that falls outside. Otherwise it is moved to the edge. */
  readonly fallsOff?: boolean;
  /** Whether Place mode adds, changes and deletes its images under the symmetry along with it. */
  readonly followsSymmetry?: boolean;
  /** Whether it is the same from every side, and so gets no arrow and nothing to turn it by. */
  readonly isRound?: boolean;
  /** Whether it keeps off the ground, so that nothing placed there need avoid it. */
  readonly isAirborne?: boolean;
  /** How far apart a copy must be to stand clear of it, where three cells are not enough. */
  spacingMeters?(item: Data): number;
  /** Where it is drawn now, with its height, for one that moves or flies. A click near there selects it. */
  shownAt?(state: State, item: Data, index: number): Place & { readonly y: number };
  /** About how far its body reaches from there. It is 2 m unless given. */
  readonly radiusMeters?: number;
  /** When its name is written above it while things are being placed. Without this, never. */
  readonly showsName?: 'always' | 'whenSelected';
  /** Called just before one is selected. */
  onSelect?(store: Store, index: number): void;
  /** The parameters and commands that are offered while one is selected. */
  readonly paramIds?: readonly string[];
  readonly commandIds?: readonly string[];
}

export interface Thing<Data extends Item = Item> {
  readonly kind: ThingKind<Data>;
  readonly index: number;
}

export interface PlacedThing<Data extends Item = Item> extends Thing<Data> {
  readonly item: Data;
}

export function thingsIn(kinds: readonly ThingKind[], level: Level): PlacedThing[] {
  return kinds.flatMap((kind) => kind.list(level).map((item, index) => ({ kind, index, item })));
}

export function nameOfThing(level: Level, { kind, index, item }: PlacedThing): string {
  return kind.nameOf?.(level, item, index) ?? `${kind.noun} ${index + 1}`;
}

export function pluralOf({ noun, plural }: ThingKind): string {
  return plural ?? `${noun}s`;
}

export function routeOf(item: Item): Route | undefined {
  return 'route' in item ? item.route : undefined;
}

/** A patrol stands at the mean of its points, and faces the first of them. */
export function stanceOf(item: Item): Stance {
  if (!('route' in item)) return item;
  const mean = (axis: 'x' | 'z'): number => item.route.reduce((sum, point) => sum + point[axis], 0) / item.route.length;
  const x = mean('x');
  const z = mean('z');
  const first = item.route[0]!;
  return { x, z, headingDegrees: atan2Degrees(first.x - x, z - first.z) };
}

function movedRoute(terrain: Terrain, route: Route, wanted: Stance): Route {
  const from = stanceOf({ route });
  const half = halfExtentOf(terrain);
  const turn = { x: 0, z: 0, headingDegrees: wanted.headingDegrees - from.headingDegrees };
  const offsets = route.map((point) => placeBeside(turn, point.x - from.x, from.z - point.z));
  function fitted(axis: 'x' | 'z'): number {
    const reaches = offsets.map((offset) => offset[axis]);
    return clamp(wanted[axis], -half[axis] - Math.min(...reaches), half[axis] - Math.max(...reaches));
  }
  const x = fitted('x');
  const z = fitted('z');
  return offsets.map((offset) => clampToLevel(terrain, { x: x + offset.x, z: z + offset.z }));
}

/** Carries the whole of it to another stance, as far as the level's edge allows. */
export function movedItem<Data extends Item>({ terrain }: Level, item: Data, wanted: Stance): Data {
  const headingDegrees = wrapAngle(wanted.headingDegrees, 360);
  const route = routeOf(item);
  if (route) return { ...item, route: movedRoute(terrain, route, { ...wanted, headingDegrees }) };
  return { ...item, ...clampToLevel(terrain, wanted), headingDegrees };
}

export function withItem<Data extends Item>(level: Level, { kind, index }: Thing<Data>, item: Data): Level {
  return kind.withList(level, kind.list(level).with(index, item));
}

export function byKind<Some extends Thing>(things: readonly Some[]): Map<ThingKind, Some[]> {
  const groups = new Map<ThingKind, Some[]>();
  for (const thing of things) {
    if (!groups.has(thing.kind)) groups.set(thing.kind, []);
    groups.get(thing.kind)!.push(thing);
  }
  return groups;
}

/** Each kind's list is written once, however many of its things change. */
export function withItems(level: Level, things: readonly PlacedThing[]): Level {
  let result = level;
  for (const [kind, ofKind] of byKind(things)) {
    const list = kind.list(result).slice();
    const changed = ofKind.filter(({ index, item }) => list[index] !== item);
    for (const { index, item } of changed) list[index] = item;
    if (changed.length > 0) result = kind.withList(result, list);
  }
  return result;
}

export function withoutThings(level: Level, things: readonly Thing[]): Level {
  let result = level;
  for (const [kind, ofKind] of byKind(things)) {
    const indices = new Set(ofKind.map(({ index }) => index));
    result = kind.withList(
      result,
      kind.list(result).filter((_, index) => !indices.has(index)),
    );
  }
  return result;
}

/** A new one, or a copy of `original`. */
export function withNewThing<Data extends Item>(
  level: Level,
  kind: ThingKind<Data>,
  stance: Stance,
  original?: Data,
): { level: Level; thing: Thing<Data> } {
  const list = kind.list(level);
  if (list.length >= kind.limit) throw new InputError(`A level holds at most ${kind.limit} of these.`);
  const made = original ? (kind.copy?.(level, original) ?? original) : kind.create(level, stance);
  const { headingDegrees } = original ? stance : stanceOf(made);
  const item = movedItem(level, made, { ...stance, headingDegrees });
  return { level: kind.withList(level, [...list, item]), thing: { kind, index: list.length } };
}

/** The level with only the things that it cannot do without. */
export function withFewestThings(kinds: readonly ThingKind[], level: Level): Level {
  return kinds.reduce((result, kind) => kind.withList(result, kind.list(result).slice(0, kind.minimum ?? 0)), level);
}

/** What `withFewestThings` leaves out, such as "3 flyers, 1 unit". It is empty if that is nothing. */
export function spareThingsInWords(kinds: readonly ThingKind[], level: Level): string {
  const counts = kinds.flatMap((kind) => {
    const count = kind.list(level).length - (kind.minimum ?? 0);
    return count > 0 ? counted(count, kind.noun, pluralOf(kind)).toLowerCase() : [];
  });
  return counts.join(', ');
}

export function isOnLevel(terrain: Terrain, place: Place): boolean {
  const inside = clampToLevel(terrain, place);
  return inside.x === place.x && inside.z === place.z;
}

/** For a level whose terrain has been cropped or resized already. */
export function withThingsMoved(kinds: readonly ThingKind[], level: Level, mapPlace: (place: Place) => Place): Level {
  const inside = (place: Place): Place => clampToLevel(level.terrain, mapPlace(place));
  const moved = (item: Item): Item =>
    'route' in item ? { ...item, route: item.route.map(inside) } : { ...item, ...inside(item) };
  return kinds.reduce((result, kind) => {
    const kept = kind
      .list(result)
      .filter((item) => !kind.fallsOff || isOnLevel(level.terrain, mapPlace(stanceOf(item))));
    return kind.withList(result, kept.map(moved));
  }, level);
}
