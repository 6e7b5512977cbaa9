// What a map is written from, and what is kept of one that was opened.
import type { Point } from '../../../common/maths';
import type { Placement } from '../../../placement/core';
import type { Terrain } from '../../../terrain/core';
import type { SpringMap } from '../spring-map';

/** The parts of a level that go into a map. */
export interface MapLevel {
  readonly terrain: Terrain;
  readonly placement: Placement;
  readonly springMap: SpringMap;
}

/** Contents by their paths in the archive. */
export type MapFiles = ReadonlyMap<string, Uint8Array>;

/** The .smf itself is the terrain's origin, and the tile files are in its picture. */
export interface OpenedMap {
  readonly smfPath: string;
  /** In the order of the picture's. It is empty if they were not found. */
  readonly tileFilePaths: readonly string[];
  /** All the rest. */
  readonly files: MapFiles;
}

export type Rgb = readonly [red: number, green: number, blue: number];

/** The level's light and air. Colours are as displayed. */
export interface MapSky {
  readonly towardSun: Point;
  readonly sun: Rgb;
  readonly sunIntensity: number;
  readonly ambient: Rgb;
  readonly ambientIntensity: number;
  readonly zenith: Rgb;
  readonly cloud: Rgb;
  readonly cloudCover: number;
  /** Where it is half thick and where it is solid, as shares of the way to the far plane. */
  readonly fog?: { readonly colour: Rgb; readonly halfShare: number; readonly endShare: number };
}

export interface WrittenMap {
  readonly files: Map<string, Uint8Array>;
  /** What a lobby and a start script call it. */
  readonly nameInGame: string;
  readonly warnings: string[];
}
