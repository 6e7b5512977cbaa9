// A ramp, road or river as it is stored. Its shape follows from this data alone, never from the ground under it.
import type { Point } from '../../../common/maths';
import { integerIn, metersSchema, nameSchema, numberIn, v } from '../../../common/schema';
import { MAX_HEIGHT_METERS } from '../terrain';

export const PATH_KINDS = ['ramp', 'road', 'river'] as const;
export type PathKind = (typeof PATH_KINDS)[number];

/** Left and right are as seen on the way from the first point to the last. */
export const FENCE_SIDES = ['none', 'left', 'right', 'both'] as const;
export type FenceSides = (typeof FENCE_SIDES)[number];

export const MAX_PATHS = 200;
export const MAX_PATH_POINTS = 256;
export const MIN_LOOP_POINTS = 3;
export const MAX_RELIEF_STEPS = 64;
export const PATH_WIDTH_RANGE = { min: 0.01, max: 1e6 };

/** `y` is a road's surface or a river's banks. It leaves out a Warcraft map's cliff steps. */
export interface PathPoint extends Point {
  readonly widthMeters: number;
  /** How far the path runs above its even grade to the next point, at equal steps between the two. */
  readonly reliefMeters?: readonly number[];
  /** The user has set its height, so it does not take the ground's when it is moved. */
  readonly isHeightSet?: true;
  /** For an end: the id of the path that it stays on. */
  readonly joinedTo?: number;
}

export interface Path {
  readonly id: number;
  readonly name: string;
  readonly kind: PathKind;
  readonly points: readonly PathPoint[];
  readonly isLoop: boolean;
  /** How far beyond its edge it blends into the ground. */
  readonly shoulderMeters: number;
  /** From a river's banks to its bed. */
  readonly depthMeters: number;
  readonly fence: FenceSides;
}

const idSchema = integerIn({ min: 1, max: Number.MAX_SAFE_INTEGER });
const reliefSchema = numberIn({ min: -4 * MAX_HEIGHT_METERS, max: 4 * MAX_HEIGHT_METERS });

const pointSchema = v.object({
  x: metersSchema,
  y: metersSchema,
  z: metersSchema,
  widthMeters: numberIn(PATH_WIDTH_RANGE),
  reliefMeters: v.exactOptional(v.pipe(v.array(reliefSchema), v.maxLength(MAX_RELIEF_STEPS))),
  isHeightSet: v.exactOptional(v.literal(true)),
  joinedTo: v.exactOptional(idSchema),
});

export const pathSchema: v.GenericSchema<unknown, Path> = v.object({
  id: idSchema,
  name: nameSchema,
  kind: v.picklist(PATH_KINDS),
  points: v.pipe(v.array(pointSchema), v.minLength(2), v.maxLength(MAX_PATH_POINTS)),
  isLoop: v.boolean(),
  shoulderMeters: numberIn({ min: 0, max: 1e6 }),
  depthMeters: numberIn({ min: 0, max: 1e6 }),
  fence: v.picklist(FENCE_SIDES),
});

/** The share of a river's depth that stays dry below its banks. */
const FREEBOARD_SHARE = 0.3;

/** From a river's water up to its banks. */
export function freeboardMetersOf({ depthMeters }: Pick<Path, 'depthMeters'>): number {
  return FREEBOARD_SHARE * depthMeters;
}

/** A span runs from one point to the next. */
export function spanCountOf({ points, isLoop }: Pick<Path, 'points' | 'isLoop'>): number {
  return isLoop ? points.length : points.length - 1;
}

/** The item at a place in a list that wraps round for a loop, and that otherwise has nothing past its ends. */
export function itemAround<Item>(items: readonly Item[], index: number, isLoop: boolean): Item | undefined {
  return items[isLoop ? ((index % items.length) + items.length) % items.length : index];
}

export function pointWithout(point: PathPoint, field: 'reliefMeters' | 'isHeightSet' | 'joinedTo'): PathPoint {
  return Object.fromEntries(Object.entries(point).filter(([name]) => name !== field)) as unknown as PathPoint;
}
