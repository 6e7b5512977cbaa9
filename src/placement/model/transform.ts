// Moving, turning, scaling and lifting things. Several keep their arrangement about their middle.
import { clamp, type Place } from '../../common/maths';
import { placeBeside } from '../../common/stance';
import { movedItem, stanceOf, type Level, type PlacedThing } from '../../store';
import { halfExtentOf } from '../../terrain/core';
import { BOX_METERS_RANGE, LIFT_METERS_RANGE, PROP_SCALE_RANGE, withField, type Prop } from '../core';
import { asBox } from './box';
import { middleOf } from './extent';
import { asProp } from './prop';

type Things = readonly PlacedThing[];

/** Leaves alone what is not a prop. */
export function withPropsChanged(things: Things, change: (prop: Prop) => Prop): PlacedThing[] {
  return things.map((thing) => {
    const prop = asProp(thing);
    return prop ? { ...thing, item: change(prop) } : thing;
  });
}

function rearranged(level: Level, things: Things, placeOf: (place: Place) => Place, byDegrees = 0): PlacedThing[] {
  return things.map((thing) => {
    const stance = stanceOf(thing.item);
    const wanted = { ...placeOf(stance), headingDegrees: stance.headingDegrees + byDegrees };
    return { ...thing, item: movedItem(level, thing.item, wanted) };
  });
}

/** All stop when the first of them meets the level's edge. */
export function shifted(level: Level, things: Things, by: Place): PlacedThing[] {
  const half = halfExtentOf(level.terrain);
  let { x: east, z: south } = by;
  for (const { item } of things) {
    const { x, z } = stanceOf(item);
    east = clamp(east, -half.x - x, half.x - x);
    south = clamp(south, -half.z - z, half.z - z);
  }
  return rearranged(level, things, ({ x, z }) => ({ x: x + east, z: z + south }));
}

export function turned(level: Level, things: Things, byDegrees: number): PlacedThing[] {
  const pivot = { ...middleOf(things), headingDegrees: byDegrees };
  return rearranged(level, things, ({ x, z }) => placeBeside(pivot, x - pivot.x, pivot.z - z), byDegrees);
}

/** Round things turn only about each other. */
export function canTurn(things: Things): boolean {
  return things.length > 1 || things.some(({ kind }) => !kind.isRound);
}

export function canScale(thing: PlacedThing): boolean {
  return asProp(thing) !== undefined || asBox(thing) !== undefined;
}

/** Props and boxes grow, and the gaps between all of them. They stop when the first of them meets a limit. */
export function scaled(level: Level, things: Things, wantedFactor: number): PlacedThing[] {
  let factor = wantedFactor;
  for (const thing of things) {
    const prop = asProp(thing);
    const box = asBox(thing);
    const { min, max } = prop ? PROP_SCALE_RANGE : BOX_METERS_RANGE;
    const sizes = box ? [box.widthMeters, box.depthMeters, box.heightMeters] : [];
    for (const size of prop ? [prop.scale] : sizes) factor = clamp(factor, min / size, max / size);
  }
  // Rounding may take a product just past its limit, where a level file would refuse it.
  const side = (meters: number): number => clamp(meters * factor, BOX_METERS_RANGE.min, BOX_METERS_RANGE.max);
  const boxesGrown = things.map((thing) => {
    const box = asBox(thing);
    if (!box) return thing;
    const size = {
      widthMeters: side(box.widthMeters),
      depthMeters: side(box.depthMeters),
      heightMeters: side(box.heightMeters),
    };
    return { ...thing, item: { ...box, ...size } };
  });
  const grown = withPropsChanged(boxesGrown, (prop) => ({
    ...prop,
    scale: clamp(Math.round(1e6 * prop.scale * factor) / 1e6, PROP_SCALE_RANGE.min, PROP_SCALE_RANGE.max),
  }));
  const middle = middleOf(things);
  return rearranged(level, grown, ({ x, z }) => ({
    x: middle.x + (x - middle.x) * factor,
    z: middle.z + (z - middle.z) * factor,
  }));
}

/** Only props leave the ground. Lifts go by millimetres, so that up and down again is none. */
export function lifted(things: Things, byMeters: number): PlacedThing[] {
  return withPropsChanged(things, (prop) => {
    const meters = Math.round(1000 * ((prop.liftMeters ?? 0) + byMeters)) / 1000;
    return withField(prop, 'liftMeters', clamp(meters, LIFT_METERS_RANGE.min, LIFT_METERS_RANGE.max) || undefined);
  });
}
