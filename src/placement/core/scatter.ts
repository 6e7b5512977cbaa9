import { distanceBetween, type Place } from '../../common/maths';
import { nextRandom } from '../../common/random';
import {
  clampToLevel,
  groundAt,
  isOnPath,
  symmetricPlacesOf,
  slopeDegreesAt,
  waterAt,
  type Symmetry,
  type Terrain,
} from '../../terrain/core';
import { reachOf } from './footprint';
import { MAX_PROPS, type Placement, type Prop } from './placement';
import { createRoom, groundNeededBy } from './room';

interface Range {
  readonly min: number;
  readonly max: number;
}

export interface Scatter extends Place {
  /** Each is as likely as the next, so one that is listed twice comes twice as often. */
  readonly kinds: readonly string[];
  readonly radiusMeters: number;
  /** No two stand closer than this, nor closer than their shapes allow. */
  readonly spacingMeters: number;
  /** The share, up to 1, of what the spacing has room for. */
  readonly density: number;
  readonly scale: number;
  /** The share by which a prop may be larger or smaller. */
  readonly variation: number;
  readonly slopeDegrees: Range;
  readonly heightMeters: Range;
  readonly isTilted: boolean;
  /** How much of the brush it tries to fill, from 0 to 1. */
  readonly strength: number;
  readonly seed: number;
  readonly symmetry: Symmetry;
}

const MAX_TRIES = 2000;

const isWithin = ({ min, max }: Range, value: number): boolean => value >= min && value <= max;

export function canStand(terrain: Terrain, placement: Placement, scatter: Scatter, prop: Prop): boolean {
  const neededMeters = groundNeededBy(placement, prop);
  const { x, z } = prop;
  const rim = [-neededMeters, neededMeters].flatMap((meters) => [
    { x: x + meters, z },
    { x, z: z + meters },
  ]);
  return (
    distanceBetween(clampToLevel(terrain, prop), prop) === 0 &&
    isWithin(scatter.heightMeters, groundAt(terrain, prop)) &&
    isWithin(scatter.slopeDegrees, slopeDegreesAt(terrain, prop)) &&
    [prop, ...rim].every((place) => groundAt(terrain, place) > waterAt(terrain, place)) &&
    !isOnPath(terrain, prop, neededMeters)
  );
}

/** Props keep off water, paths, boxes and each other. Returns the same list if there was no room. */
export function scatterProps(terrain: Terrain, placement: Placement, scatter: Scatter): readonly Prop[] {
  const { props } = placement;
  const { kinds, radiusMeters, spacingMeters, density, variation, symmetry } = scatter;
  const random = { seed: scatter.seed };
  const roll = (): number => nextRandom(random);
  const largest = scatter.scale * (1 + variation) + 0.01;
  const reachMeters = Math.max(...kinds.map((kind) => reachOf(placement, { kind, scale: largest })));
  const centres = symmetricPlacesOf(symmetry, scatter);
  const room = createRoom(placement, { centres, radiusMeters, spacingMeters, density, reachMeters });
  const added: Prop[] = [];
  const across = (2 * radiusMeters) / spacingMeters;
  for (let tries = Math.min(Math.ceil(across * across * density * scatter.strength), MAX_TRIES); tries > 0; tries--) {
    const near = (middle: number): number => Math.round(100 * (middle + radiusMeters * (2 * roll() - 1))) / 100;
    const place = { x: near(scatter.x), z: near(scatter.z) };
    const look = {
      kind: kinds[Math.floor(roll() * kinds.length)]!,
      scale: Math.round(100 * scatter.scale * (1 + variation * (2 * roll() - 1))) / 100,
      headingDegrees: Math.floor(360 * roll()),
      ...(scatter.isTilted && { isTilted: true }),
    };
    if (distanceBetween(place, scatter) > radiusMeters) continue;
    const images = symmetricPlacesOf(symmetry, place).map((image): Prop => ({ ...look, ...image }));
    const apartMeters = Math.max(spacingMeters, 2 * groundNeededBy(placement, images[0]!));
    const areApart = images.slice(1).every((image) => distanceBetween(image, place) >= apartMeters);
    if (!areApart || !images.every((image) => room.fits(image))) continue;
    for (const image of images.filter((candidate) => canStand(terrain, placement, scatter, candidate))) {
      room.add(image);
      added.push(image);
    }
  }
  return added.length > 0 && props.length < MAX_PROPS ? props.concat(added).slice(0, MAX_PROPS) : props;
}

/** Locked and hidden props cannot be picked, moved or erased. */
export function isProtected({ isLocked, isHidden }: Prop): boolean {
  return isLocked === true || isHidden === true;
}

export function eraseProps(
  props: readonly Prop[],
  centre: Place,
  radiusMeters: number,
  symmetry: Symmetry,
): readonly Prop[] {
  const centres = symmetricPlacesOf(symmetry, centre);
  const kept = props.filter(
    (prop) => isProtected(prop) || centres.every((image) => distanceBetween(image, prop) > radiusMeters),
  );
  return kept.length === props.length ? props : kept;
}
