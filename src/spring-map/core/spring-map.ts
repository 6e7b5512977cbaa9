// What a Spring map has besides its ground. Places are in metres on the level's axes, like those of every other thing.
import type { Stance } from '../../common/maths';
import type { OpenedMap } from './files/map-level';

export const MAX_STARTS = 64;
export const MAX_METAL_SPOTS = 2000;
export const MAX_VENTS = 500;
export const METAL_PER_SECOND_RANGE = { min: 0.01, max: 1000 };
export const STOCK_METAL_PER_SECOND = 2;

export interface MetalSpot extends Stance {
  /**
   * What an extractor with the usual `extractsMetal` of 0.001 yields here: the sum of the spot's values in the metal
   * map, times the map's `maxMetal`, times 0.001.
   */
  readonly metalPerSecond: number;
}

export interface SpringMap {
  /** In the order of their teams. */
  readonly starts: readonly Stance[];
  readonly metalSpots: readonly MetalSpot[];
  /** Geothermal vents. */
  readonly vents: readonly Stance[];
  /** The files of the map that the ground came from, for as long as it fits that. */
  readonly opened?: OpenedMap;
}

export const NO_SPRING_MAP: SpringMap = { starts: [], metalSpots: [], vents: [] };
