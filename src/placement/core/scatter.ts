import { distanceBetween, type Place } from '../../common/maths';
import { nextRandom } from '../../common/random';
import {
  clampToLevel,
  groundAt,
  symmetricPlacesOf,
  slopeDegreesAt,
  waterAt,
  type Symmetry,
  type Terrain,
} from '../../terrain/core';
import { MAX_PROPS, type Prop, type PropKind } from './placement';

export const SCATTER_KINDS = {
  mixed: 'Mixed wood',
  fir: 'Firs',
  oak: 'Oaks',
  birch: 'Birches',
  rock: 'Rocks',
} as const;
export type ScatterKind = keyof typeof SCATTER_KINDS;

export interface Scatter extends Place {
  readonly kind: ScatterKind;
  readonly radiusMeters: number;
  /** No two stand closer than this. */
  readonly spacingMeters: number;
  readonly scale: number;
  /** How much of the brush it tries to fill, from 0 to 1. */
  readonly strength: number;
  readonly seed: number;
  readonly symmetry: Symmetry;
}

const MAX_TRIES = 2000;
const STEEPEST_DEGREES = { tree: 38, rock: 55 };
const MIXED: readonly PropKind[] = ['fir', 'fir', 'oak', 'oak', 'birch'];

function canStandAt(terrain: Terrain, kind: PropKind, place: Place): boolean {
  const isOnLevel = distanceBetween(clampToLevel(terrain, place), place) === 0;
  if (kind === 'rock') return isOnLevel && slopeDegreesAt(terrain, place) <= STEEPEST_DEGREES.rock;
  return (
    isOnLevel &&
    groundAt(terrain, place) > waterAt(terrain, place) &&
    slopeDegreesAt(terrain, place) <= STEEPEST_DEGREES.tree
  );
}

/** Holds places in a grid, and tells whether a new one is at least `spacingMeters` from all of them. */
function createSpatialHash(spacingMeters: number): { add(place: Place): void; isClear(place: Place): boolean } {
  const cells = new Map<string, Place[]>();
  const keyOf = ({ x, z }: Place, east = 0, south = 0): string =>
    `${Math.floor(x / spacingMeters) + east} ${Math.floor(z / spacingMeters) + south}`;
  return {
    add: (place) => void cells.set(keyOf(place), [...(cells.get(keyOf(place)) ?? []), place]),
    isClear: (place) =>
      [-1, 0, 1].every((east) =>
        [-1, 0, 1].every((south) =>
          (cells.get(keyOf(place, east, south)) ?? []).every((other) => distanceBetween(place, other) >= spacingMeters),
        ),
      ),
  };
}

/** Trees keep off water and cliffs. Returns the same list if there was no room. */
export function scatterProps(terrain: Terrain, props: readonly Prop[], scatter: Scatter): readonly Prop[] {
  const { radiusMeters, spacingMeters, symmetry } = scatter;
  const random = { seed: scatter.seed };
  const taken = createSpatialHash(spacingMeters);
  const centres = symmetricPlacesOf(symmetry, scatter);
  for (const prop of props)
    if (centres.some((centre) => distanceBetween(centre, prop) < radiusMeters + spacingMeters)) taken.add(prop);
  const roll = (): number => nextRandom(random);
  const added: Prop[] = [];
  const across = (2 * radiusMeters) / spacingMeters;
  for (let tries = Math.min(Math.ceil(across * across * scatter.strength), MAX_TRIES); tries > 0; tries--) {
    const near = (middle: number): number => Math.round(100 * (middle + radiusMeters * (2 * roll() - 1))) / 100;
    const place = { x: near(scatter.x), z: near(scatter.z) };
    const kind = scatter.kind === 'mixed' ? MIXED[Math.floor(roll() * MIXED.length)]! : scatter.kind;
    const look = {
      kind,
      scale: Math.round(scatter.scale * (70 + 60 * roll())) / 100,
      headingDegrees: Math.floor(360 * roll()),
    };
    const images = symmetricPlacesOf(symmetry, place);
    const areApart = images.slice(1).every((image) => distanceBetween(image, place) >= spacingMeters);
    if (distanceBetween(place, scatter) > radiusMeters || !areApart || !images.every((image) => taken.isClear(image)))
      continue;
    for (const image of images.filter((candidate) => canStandAt(terrain, kind, candidate))) {
      taken.add(image);
      added.push({ ...look, ...image });
    }
  }
  return added.length > 0 && props.length < MAX_PROPS ? [...props, ...added].slice(0, MAX_PROPS) : props;
}

export function eraseProps(
  props: readonly Prop[],
  centre: Place,
  radiusMeters: number,
  symmetry: Symmetry,
): readonly Prop[] {
  const centres = symmetricPlacesOf(symmetry, centre);
  const kept = props.filter((prop) => centres.every((image) => distanceBetween(image, prop) > radiusMeters));
  return kept.length === props.length ? props : kept;
}
