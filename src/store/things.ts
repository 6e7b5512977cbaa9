// What Place mode can select. Each domain keeps its own list; this moves, turns, copies and deletes them alike.
import { headcountOf, MAX_HEADCOUNT, MAX_UNITS, PATROL_RADIUS_METERS, type ScriptedUnit } from '../cob/core';
import { InputError } from '../common/errors';
import { clamp, wrapAngle, type Place, type Stance } from '../common/maths';
import { atan2Degrees } from '../common/portable-maths';
import { ovalRoute, type Route } from '../common/route';
import { MAX_FLYERS, STOCK_FLYERS, type Flyer } from '../flight/core';
import { MAX_DUMMIES, MAX_STARTS, type Dummy } from '../mounts/core';
import { MAX_BOXES, placeBeside, type Box } from '../placement/core';
import { clampToLevel, halfExtentOf } from '../terrain/core';
import { STOCK_UNIT } from './example/stock';
import type { Level } from './level';

interface Items {
  flyer: Flyer;
  unit: ScriptedUnit;
  start: Stance;
  box: Box;
  dummy: Dummy;
}

export const USUAL_BOX = { widthMeters: 4, depthMeters: 4, heightMeters: 3 };

export type ThingKind = keyof Items;
export type Item = Items[ThingKind];

export interface Thing {
  readonly kind: ThingKind;
  readonly index: number;
}

interface Kind<Own> {
  readonly noun: string;
  readonly limit: number;
  list(level: Level): readonly Own[];
  withList(level: Level, list: readonly Own[]): Level;
  create(level: Level, stance: Stance): Own;
}

function flyerName({ flight }: Level): string {
  const names = [1, ...flight.flyers.map((_, index) => index + 2)].flatMap((round) =>
    STOCK_FLYERS.map(({ name }) => (round === 1 ? name : `${name} ${round}`)),
  );
  return names.find((name) => flight.flyers.every((flyer) => flyer.name !== name))!;
}

const KINDS: { readonly [Name in ThingKind]: Kind<Items[Name]> } = {
  flyer: {
    noun: 'Flyer',
    limit: MAX_FLYERS,
    list: ({ flight }) => flight.flyers,
    withList: (level, flyers) => ({ ...level, flight: { ...level.flight, flyers } }),
    create(level, stance) {
      const stock = STOCK_FLYERS[level.flight.flyers.length % STOCK_FLYERS.length]!;
      const meters = 12 * level.terrain.cellMeters;
      return {
        ...stock,
        name: flyerName(level),
        route: ovalRoute(stance, meters, meters, 180).filter((_, index) => index % 2 === 0),
      };
    },
  },
  unit: {
    noun: 'Unit',
    limit: MAX_UNITS,
    list: ({ cob }) => cob.units,
    withList(level, units) {
      if (headcountOf(units) > MAX_HEADCOUNT)
        throw new InputError(`A level holds at most ${MAX_HEADCOUNT} units, with their ranks.`);
      return { ...level, cob: { ...level.cob, units } };
    },
    create: ({ cob }, stance) => ({
      ...(cob.units.at(-1) ?? STOCK_UNIT),
      count: 1,
      route: ovalRoute(stance, 1.3 * PATROL_RADIUS_METERS, 1.3 * PATROL_RADIUS_METERS, 180).filter(
        (_, index) => index % 2 === 0,
      ),
    }),
  },
  start: {
    noun: 'Start',
    limit: MAX_STARTS,
    list: ({ mounts }) => [mounts.start, ...mounts.otherStarts],
    withList(level, [start, ...otherStarts]) {
      if (!start) throw new InputError('The horse needs one start. Add another before you delete this one.');
      return { ...level, mounts: { ...level.mounts, start, otherStarts } };
    },
    create: (_, stance) => stance,
  },
  box: {
    noun: 'Box',
    limit: MAX_BOXES,
    list: ({ placement }) => placement.boxes,
    withList: (level, boxes) => ({ ...level, placement: { ...level.placement, boxes } }),
    create: (_, stance) => ({ ...stance, ...USUAL_BOX }),
  },
  dummy: {
    noun: 'Dummy',
    limit: MAX_DUMMIES,
    list: ({ mounts }) => mounts.dummies,
    withList: (level, dummies) => ({ ...level, mounts: { ...level.mounts, dummies } }),
    create: (_, stance) => ({ ...stance, headingDegrees: stance.headingDegrees + 180, isGiant: false }),
  },
};

const kindOf = (kind: ThingKind): Kind<Item> => KINDS[kind];

export const THING_KINDS = Object.keys(KINDS) as ThingKind[];

export function isThingKind(name: string): name is ThingKind {
  return Object.hasOwn(KINDS, name);
}

export function thingsIn(level: Level): (Thing & { readonly item: Item })[] {
  return THING_KINDS.flatMap((kind) =>
    kindOf(kind)
      .list(level)
      .map((item, index) => ({ kind, index, item })),
  );
}

export function itemOf(level: Level, { kind, index }: Thing): Item | undefined {
  return kindOf(kind).list(level)[index];
}

export function nameOfThing(level: Level, thing: Thing): string {
  const item = itemOf(level, thing);
  if (item && 'name' in item) return item.name;
  if (!item || !('type' in item)) return `${KINDS[thing.kind].noun} ${thing.index + 1}`;
  const namesakes = level.cob.units.filter(({ type }) => type.name === item.type.name);
  return namesakes.length > 1 ? `${item.type.name} ${namesakes.indexOf(item) + 1}` : item.type.name;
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

/** Carries the whole of it to another stance, as far as the level's edge allows. */
export function movedItem({ terrain }: Level, item: Item, wanted: Stance): Item {
  const headingDegrees = wrapAngle(wanted.headingDegrees, 360);
  if (!('route' in item)) return { ...item, ...clampToLevel(terrain, wanted), headingDegrees };
  const from = stanceOf(item);
  const half = halfExtentOf(terrain);
  const turn = { x: 0, z: 0, headingDegrees: headingDegrees - from.headingDegrees };
  const offsets = item.route.map((point) => placeBeside(turn, point.x - from.x, from.z - point.z));
  const fitted = (axis: 'x' | 'z'): number => {
    const reaches = offsets.map((offset) => offset[axis]);
    return clamp(wanted[axis], -half[axis] - Math.min(...reaches), half[axis] - Math.max(...reaches));
  };
  const x = fitted('x');
  const z = fitted('z');
  return { ...item, route: offsets.map((offset) => clampToLevel(terrain, { x: x + offset.x, z: z + offset.z })) };
}

export function withItem(level: Level, { kind, index }: Thing, item: Item): Level {
  return kindOf(kind).withList(level, kindOf(kind).list(level).with(index, item));
}

export function withoutThing(level: Level, { kind, index }: Thing): Level {
  return kindOf(kind).withList(level, kindOf(kind).list(level).toSpliced(index, 1));
}

/** A new one, or a copy of `model`. */
export function withNewThing(
  level: Level,
  kind: ThingKind,
  stance: Stance,
  model?: Item,
): { level: Level; thing: Thing } {
  const own = kindOf(kind);
  const list = kindOf(kind).list(level);
  if (list.length >= own.limit) throw new InputError(`A level holds at most ${own.limit} of these.`);
  const made = model ? { ...model, ...('name' in model && { name: flyerName(level) }) } : own.create(level, stance);
  const item = movedItem(level, made, {
    ...stance,
    headingDegrees: model ? stance.headingDegrees : stanceOf(made).headingDegrees,
  });
  return { level: own.withList(level, [...list, item]), thing: { kind, index: list.length } };
}

/** Moves everything on a level whose terrain has been cropped or scaled. Trees and boxes that fall off it are dropped. */
export function withPlacesMapped(level: Level, mapped: (place: Place) => Place): Level {
  const inside = (place: Place): Place => clampToLevel(level.terrain, mapped(place));
  const isOnLevel = (place: Place): boolean =>
    inside(place).x === mapped(place).x && inside(place).z === mapped(place).z;
  const moved = (item: Item): Item =>
    'route' in item ? { ...item, route: item.route.map(inside) } : { ...item, ...inside(item) };
  const props = level.placement.props.filter(isOnLevel).map((prop) => ({ ...prop, ...mapped(prop) }));
  const { scenery } = level.atmosphere;
  const atmosphere = scenery ? { ...level.atmosphere, scenery: { ...scenery, ...mapped(scenery) } } : level.atmosphere;
  const kept = { ...level, atmosphere, placement: { props, boxes: level.placement.boxes.filter(isOnLevel) } };
  return THING_KINDS.reduce<Level>(
    (result, kind) => kindOf(kind).withList(result, kindOf(kind).list(result).map(moved)),
    kept,
  );
}
