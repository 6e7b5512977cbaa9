import { lerp, type Place, type Stance } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import { placeBeside } from '../../common/stance';
import { groundAt, type MapContents, type Terrain } from '../../terrain/core';
import type { PropModel } from './models/model';

/** The trees and the rock. Level files store a kind by its place in this list, so it must not change. */
export const PROP_KINDS = ['fir', 'oak', 'birch', 'rock'] as const;
export type StockKind = (typeof PROP_KINDS)[number];
/** A stock kind, a kind of the kit, or the id of one of the level's models. */
export type PropKind = string;

export const MAX_PROPS = 100_000;
export const PROP_SCALE_RANGE = { min: 0.01, max: 100 };
export const LIFT_METERS_RANGE = { min: -100_000, max: 100_000 };
export const MAX_BOXES = 1000;
export const BOX_COLOUR = 0xe08f4c;
export const BOX_METERS_RANGE = { min: 0.1, max: 100_000 };

/** A tree, a rock or a copy of a model. Unless it has `fixedMeters`, it stands on the ground as that is sculpted. */
export interface Prop extends Stance {
  readonly kind: PropKind;
  readonly scale: number;
  /** How far it lifts flyers, in Warcraft units. Without it, the level's height for trees applies. */
  readonly flyOverUnits?: number;
  /** How far it is above the ground, or above `fixedMeters`. */
  readonly liftMeters?: number;
  /** A height that ignores the ground, as a bridge's does. */
  readonly fixedMeters?: number;
  /** Whether it leans with the ground under it. */
  readonly isTilted?: boolean;
  /** A tree's or a rock's shape, where that is no longer the one that its size and heading give. */
  readonly variant?: number;
  readonly name?: string;
  readonly isHidden?: boolean;
  readonly isLocked?: boolean;
  /** Whether the horse and the rider pass through it, as through grass. */
  readonly isPassable?: boolean;
  /** On a Warcraft level, the four letters of its type. */
  readonly mapType?: string;
  /** Its place among the records of the opened map's war3map.doo. */
  readonly mapRecord?: number;
}

type OptionalField = Exclude<keyof Prop, keyof Stance | 'kind' | 'scale'>;

/** A field that is undefined is left out, so that a prop which is as it began is stored as it began. */
export function withField<Key extends OptionalField>(prop: Prop, key: Key, value: Prop[Key] | undefined): Prop {
  if (prop[key] === value) return prop;
  const changed = { ...prop, [key]: value };
  if (value === undefined) Reflect.deleteProperty(changed, key);
  return changed;
}

/** For blocking out. Its depth lies along its heading, and its height counts from the ground at its middle. */
export interface Box extends Stance {
  readonly widthMeters: number;
  readonly depthMeters: number;
  readonly heightMeters: number;
}

export interface Placement {
  readonly props: readonly Prop[];
  readonly boxes: readonly Box[];
  /** The user's own, in the order in which they were last opened. */
  readonly models: readonly PropModel[];
  /** What else stands on the Warcraft map that the level came from. */
  readonly map?: MapContents | undefined;
}

export const NOTHING_PLACED: Placement = { props: [], boxes: [], models: [] };

const byEasting = memoByIdentity((props: readonly Prop[]) => props.toSorted((a, b) => a.x - b.x));

/** The props inside a rectangle. */
export function propsBetween(props: readonly Prop[], northWest: Place, southEast: Place): Prop[] {
  const sorted = byEasting(props);
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle]!.x < northWest.x) low = middle + 1;
    else high = middle;
  }
  const found: Prop[] = [];
  for (let index = low; index < sorted.length && sorted[index]!.x <= southEast.x; index++) {
    const prop = sorted[index]!;
    if (prop.z >= northWest.z && prop.z <= southEast.z) found.push(prop);
  }
  return found;
}

/** It reaches down to the lowest ground under it, so that it never floats on a slope. */
export function boxHeights(terrain: Terrain, box: Box): { bottomMeters: number; topMeters: number } {
  const grounds = Array.from({ length: 25 }, (_, index) =>
    groundAt(
      terrain,
      placeBeside(
        box,
        lerp(-0.5, 0.5, (index % 5) / 4) * box.widthMeters,
        lerp(-0.5, 0.5, Math.floor(index / 5) / 4) * box.depthMeters,
      ),
    ),
  );
  return { bottomMeters: Math.min(...grounds), topMeters: groundAt(terrain, box) + box.heightMeters };
}
