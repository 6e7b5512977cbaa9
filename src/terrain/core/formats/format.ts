import type { NamedBytes } from '../../../common/bytes';
import type { GridSize } from '../grid';
import type { OnProgress } from '../layer';
import type { MapContents, MapTree } from '../map-contents/contents';
import type { ElmoRange } from '../origin';
import type { SceneSettings } from '../scene/settings';
import type { Range } from '../statistics';
import type { Terrain } from '../terrain';
import type { SidecarSurveys } from './survey';

/** How a picture's channels make a height. */
export const ENCODINGS = ['grey', 'terrain-rgb', 'terrarium'] as const;
export type Encoding = (typeof ENCODINGS)[number];

/** Of a RAW: integers of 8 or 16 bits, or floats of 32. */
export const BIT_DEPTHS = [8, 16, 32] as const;
export type BitDepth = (typeof BIT_DEPTHS)[number];

/** `us-ft` is the US survey foot. */
export const HEIGHT_UNITS = ['m', 'dm', 'cm', 'mm', 'ft', 'us-ft'] as const;
export type HeightUnit = (typeof HEIGHT_UNITS)[number];

/** Of a grid's cell size and place on the map. */
export const CELL_UNITS = ['m', 'ft', 'degrees'] as const;
export type CellUnit = (typeof CELL_UNITS)[number];

/** What some files do not say. A reader guesses whatever is missing here. */
export interface ImportSettings {
  /** The metres that the lowest and highest integer stand for. */
  readonly range?: Range;
  readonly cellMeters?: number;
  readonly size?: GridSize;
  readonly byteOrder?: 'little' | 'big';
  readonly firstRow?: 'north' | 'south';
  readonly encoding?: Encoding;
  readonly bitDepth?: BitDepth;
  readonly heightUnit?: HeightUnit;
  readonly cellUnit?: CellUnit;
}

export interface ImportOptions extends ImportSettings {
  /**
   * Allows guessing the size of a raw file that is not square. Such a file may be cut short, so the user must see the
   * result.
   */
  readonly isPreview?: boolean;
  /** Those of the files that its format asks for that came with it. Pick one with `sidecarIn`. */
  readonly sidecars?: readonly NamedBytes[];
  /** For an .smf that came in its map: its path there. The sidecars are then all the other files, under theirs. */
  readonly pathInMap?: string;
  /** What running that map's settings gave for its height range. */
  readonly mapRange?: Partial<ElmoRange>;
  /** What the sidecars of a heightmap say. `readTerrain` fills it in. */
  readonly surveys?: SidecarSurveys;
  /** Whether the range is that of a file to be written, so that heights which can be metres must stay so. */
  readonly isRangeForOutput?: boolean;
  readonly onProgress?: OnProgress;
}

export interface TerrainImport {
  readonly terrain: Terrain;
  readonly warnings: readonly string[];
  /** The settings that the file left open, as they were taken, and a sentence on those that were guessed. */
  readonly unstated?: { readonly settings: ImportSettings; readonly guesses: string | null };
  /** Those of the given settings that had a part in the result. */
  readonly usedSettings?: readonly (keyof ImportSettings)[];
  readonly trees?: readonly MapTree[];
  /** The rest of what stands on a Warcraft map. */
  readonly contents?: MapContents;
}

/** Reads a member of the Warcraft map as it was opened, such as `war3map.doo`. */
export type MapMembers = (name: string) => Uint8Array | undefined;

/** What a mechanic writes into a Warcraft map, beside its terrain and pathing. */
export interface MapChanges {
  /** Each takes the place of the map's member of that name, unless its bytes are the same. */
  readonly members: readonly NamedBytes[];
  readonly warnings: readonly string[];
}

/** How a level that is of no size that its game takes is brought to one. */
export const MAP_FITS = ['pad', 'crop'] as const;
export type MapFit = (typeof MAP_FITS)[number];

export interface ExportOptions extends Partial<SceneSettings> {
  readonly fit?: MapFit;
  readonly mapChanges?: MapChanges;
  readonly range?: Range;
  /** Resamples to this many vertices. */
  readonly size?: GridSize;
  readonly onProgress?: OnProgress;
}

export interface TerrainExport {
  readonly bytes: Uint8Array;
  readonly warnings: readonly string[];
  /** The numbers to enter in the program that imports the file, each as a label and a value. */
  readonly figures?: readonly (readonly [string, string])[];
  /** Those numbers as an ending for the file's name, where the format cannot hold them. */
  readonly nameSuffix?: string;
}

export type Reader = (file: NamedBytes, options: ImportOptions) => TerrainImport | Promise<TerrainImport>;
export type Writer = (terrain: Terrain, name: string, options: ExportOptions) => TerrainExport;
