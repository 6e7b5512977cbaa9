// What a body stands on: the ground, deep water, or the floor of a prop.
import { clamp, distanceBetween, lerp, type Place } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import {
  floorBetween,
  solidsNear,
  solidsOf,
  storeysAt,
  type Placement,
  type Prop,
  type Solid,
} from '../../../placement/core';
import { groundAt, waterAt, type Terrain } from '../../../terrain/core';

/** A swimming animal keeps this share of its top speeds. */
const SWIM_SHARE = 0.35;
/** The `floorMeters` of whatever is on the ground. */
export const NO_FLOOR = -Infinity;
/** Farther than a hoof reaches from the middle of any animal. */
const LEG_REACH_METERS = 4;
/** How much higher or lower a hoof may be put for each metre that it is from the body's middle, on top of a step. */
const HOOF_GRADE = 0.5;

export interface Ground {
  readonly terrain: Terrain;
  readonly placement: Placement;
}

export interface BodySize {
  readonly halfLengthMeters: number;
  readonly halfWidthMeters: number;
  /** The head room that it needs. A mount's includes its rider. */
  readonly heightMeters: number;
  /** It steps onto anything this low. */
  readonly stepMeters: number;
  /** In deeper water than this it swims. */
  readonly wadingMeters: number;
}

/** A place, and the height of the prop's floor that is stood on there. */
export interface Spot extends Place {
  readonly floorMeters: number;
}

/** Props that were put on a body. They are not solid for it until it is free of them. */
export interface Escape {
  readonly props: readonly Prop[];
  /** Where it was last found to be shut in. */
  readonly from: Place;
}

/** A mount, or a rider on foot. */
export interface Walker extends Spot {
  readonly escape: Escape | null;
}

const tokenOf = memoByIdentity<object, object>(() => ({}));

/** Changes when the ground or its solid props do, without keeping them in memory. */
export function groundTokenOf(ground: Ground): object {
  return tokenOf(solidsOf(ground) ?? ground.terrain);
}

/** The height of a foot: on the ground, or treading deep water. */
export function footingAt(terrain: Terrain, place: Place, { wadingMeters }: BodySize): number {
  return Math.max(groundAt(terrain, place), waterAt(terrain, place) - wadingMeters);
}

/** The same, or the floor that it is on. */
export function feetMetersOf(terrain: Terrain, spot: Spot, bodySize: BodySize): number {
  return Math.max(footingAt(terrain, spot, bodySize), spot.floorMeters);
}

/** 0 on dry ground and 1 when swimming. */
export function wetShareAt(terrain: Terrain, spot: Spot, { wadingMeters }: BodySize): number {
  const bedMeters = Math.max(groundAt(terrain, spot), spot.floorMeters);
  return clamp((waterAt(terrain, spot) - bedMeters) / wadingMeters, 0, 1);
}

/** The share of its top speeds that an animal keeps in water. */
export function speedShareIn(wetShare: number): number {
  return lerp(1, SWIM_SHARE, wetShare);
}

/** A body among the solids that are near it. */
export interface Surroundings {
  readonly terrain: Terrain;
  readonly near: readonly Solid[];
  readonly bodySize: BodySize;
}

/** A spot, and the height of the feet there. */
export interface Foothold extends Spot {
  readonly feetMeters: number;
}

/** Where a body comes to stand when it steps to a place from a height. */
export function footholdAt({ terrain, near, bodySize }: Surroundings, place: Place, fromMeters: number): Foothold {
  const groundMeters = footingAt(terrain, place, bodySize);
  const floorMeters = floorBetween(near, place, groundMeters, Math.max(fromMeters, groundMeters) + bodySize.stepMeters);
  return { x: place.x, z: place.z, floorMeters, feetMeters: Math.max(groundMeters, floorMeters) };
}

/**
 * The floor for something that is put down at a place: the lowest dry one with head room. So it starts inside a
 * house, but on top of a platform, and on a bridge rather than in the river.
 */
export function startingFloorAt(ground: Ground, place: Place, bodySize: BodySize): number {
  const solids = solidsOf(ground);
  if (!solids) return NO_FLOOR;
  const { terrain } = ground;
  const near = solidsNear(solids, place, bodySize.halfWidthMeters);
  const groundMeters = footingAt(terrain, place, bodySize);
  let floorMeters = NO_FLOOR;
  for (const storey of storeysAt(near, place, groundMeters, Infinity).toSorted((a, b) => a.meters - b.meters)) {
    const feetMeters = Math.max(groundMeters, floorMeters);
    const isDry = feetMeters >= waterAt(terrain, place);
    // Under a face that looks up there is no room, but the inside of something.
    if (storey.facesUp) floorMeters = storey.meters;
    else if (isDry && storey.meters - feetMeters >= bodySize.heightMeters) break;
  }
  return floorMeters;
}

/** The height for a hoof at each place around an animal. */
export function hoofFootingOf(ground: Ground, animal: Walker, bodySize: BodySize): (place: Place) => number {
  const { terrain } = ground;
  const solids = solidsOf(ground);
  const near = solids ? solidsNear(solids, animal, LEG_REACH_METERS, animal.escape?.props) : [];
  if (near.length === 0) return (place) => footingAt(terrain, place, bodySize);
  const { feetMeters, floorMeters } = footholdAt({ terrain, near, bodySize }, animal, animal.floorMeters);
  return (place) => {
    const groundMeters = footingAt(terrain, place, bodySize);
    const reachMeters = bodySize.stepMeters + HOOF_GRADE * distanceBetween(animal, place);
    const meters = Math.max(groundMeters, floorBetween(near, place, groundMeters, feetMeters + reachMeters));
    // A hoof that strays over the edge of a floor must not pull the body down after it.
    return floorMeters !== NO_FLOOR && meters < feetMeters - 2 * reachMeters ? feetMeters : meters;
  };
}
