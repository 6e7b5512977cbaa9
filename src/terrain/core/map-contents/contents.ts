// What stands on a Warcraft map, in metres on our axes.
import type { NamedBytes } from '../../../common/bytes';
import type { Place, Stance } from '../../../common/maths';

export const TREE_KINDS = ['fir', 'oak', 'birch', 'rock'] as const;
export const MARKER_KINDS = ['doodad', 'destructable', 'item', 'unit', 'start'] as const;
export type MarkerKind = (typeof MARKER_KINDS)[number];

export const MAX_MAP_TREES = 100_000;
export const MAX_MARKERS = 200_000;
export const MAX_REGIONS = 10_000;
export const MAX_FLY_OVER_UNITS = 10_000;
/** Our trees are about twice the size of the game's, so one of the game's size 1 has this scale. */
export const MAP_TREE_SCALE = 0.5;
/** The side of a pathing cell, in which the game measures footprints. */
export const PATHING_CELL_METERS = 0.5;
export const MAX_FOOTPRINT_CELLS = 99;

/** A type of destructable that is shown as a tree or a rock, and can be edited. */
export interface TreeType {
  /** The game's four letters. */
  readonly id: string;
  readonly name: string;
  readonly kind: (typeof TREE_KINDS)[number];
  /** The side of its footprint in pathing cells. With 0 it has none, and stands anywhere. */
  readonly cells: number;
  readonly variations: number;
  /** The sizes that the World Editor gives it. */
  readonly minScale: number;
  readonly maxScale: number;
  /** Only where it differs from an ordinary tree's. */
  readonly flyOverUnits?: number;
}

export interface MapTree extends Stance {
  readonly kind: TreeType['kind'];
  readonly scale: number;
  readonly flyOverUnits?: number;
  readonly liftMeters?: number;
  readonly name?: string;
  readonly isLocked?: boolean;
  /** The id of its type. */
  readonly mapType: string;
  /** Its place among the records of the opened war3map.doo. One that was planted here has none. */
  readonly mapRecord?: number;
}

export interface MarkerType {
  /** The game's four letters. */
  readonly id: string;
  readonly kind: MarkerKind;
  readonly name: string;
  /** Its footprint in pathing cells, west to east and south to north. Only buildings and what lifts flyers have one. */
  readonly cells?: readonly [number, number];
  readonly isBuilding?: boolean;
  readonly flyOverUnits?: number;
}

/** Something that is shown but not edited. */
export interface Marker extends Place {
  /** Its place in `markerTypes`. */
  readonly type: number;
  /** Whether its footprint is turned by a quarter. */
  readonly isTurned?: boolean;
  /** From 0. A neutral unit has 24 if it is hostile, and up to 27 if not. */
  readonly player?: number;
}

export interface MapArea {
  readonly northWest: Place;
  readonly southEast: Place;
}

export interface MapRegion extends MapArea {
  readonly name: string;
  /** As 0xrrggbb. */
  readonly colour: number;
}

/** All that was read of a map, besides its ground and the trees themselves. */
export interface MapContents {
  /** Those that the map uses or defines, with the commonest first. */
  readonly treeTypes: readonly TreeType[];
  readonly markerTypes: readonly MarkerType[];
  readonly markers: readonly Marker[];
  readonly regions: readonly MapRegion[];
  /** The playable area. */
  readonly bounds?: MapArea;
}

export const NEUTRAL_HOSTILE = 24;

/** A member of the map by its name, such as war3map.doo. It throws if the member cannot be unpacked. */
export type MemberReader = (name: string) => NamedBytes | undefined;

/** A marker's footprint as it lies, if it has one. */
export function sizeOfMarker(
  { cells }: MarkerType,
  { isTurned }: Marker,
): { widthMeters: number; depthMeters: number } | undefined {
  if (!cells) return undefined;
  const [width, depth] = isTurned ? [cells[1], cells[0]] : cells;
  return { widthMeters: width * PATHING_CELL_METERS, depthMeters: depth * PATHING_CELL_METERS };
}
