import type { NamedBytes } from '../../../common/bytes';
import type { Stance } from '../../../common/maths';
import type { GridSize } from '../grid';
import type { OnProgress } from '../layer';
import type { Range } from '../statistics';
import type { Terrain } from '../terrain';

/** What some files do not say. A reader guesses whatever is missing here. */
export interface ImportSettings {
  /** The metres that the lowest and highest integer stand for. */
  readonly range?: Range;
  readonly cellMeters?: number;
  readonly size?: GridSize;
  readonly byteOrder?: 'little' | 'big';
  readonly firstRow?: 'north' | 'south';
}

export interface ImportOptions extends ImportSettings {
  /** Whether a raw file that is no square may be guessed at. It may be cut short, so someone must see the result. */
  readonly isPreview?: boolean;
  readonly onProgress?: OnProgress;
}

/** A destructable of a Warcraft map. */
export interface MapTree extends Stance {
  readonly kind: 'fir' | 'oak' | 'birch' | 'rock';
  readonly scale: number;
  /** Where it is not that of an ordinary tree. */
  readonly flyOverUnits?: number;
}

export interface TerrainImport {
  readonly terrain: Terrain;
  readonly warnings: readonly string[];
  /** The settings that the file left open, as they were taken, and a sentence on those that were guessed. */
  readonly unsaid?: { readonly settings: ImportSettings; readonly guesses: string | null };
  readonly trees?: readonly MapTree[];
}

export interface ExportOptions {
  readonly range?: Range;
  /** Resamples to this many vertices. */
  readonly size?: GridSize;
  readonly onProgress?: OnProgress;
}

export interface TerrainExport {
  readonly bytes: Uint8Array;
  readonly warnings: readonly string[];
  /** What whoever loads the file must be told, as a label and a value each. */
  readonly figures?: readonly (readonly [string, string])[];
  /** The same for a file name, where the format cannot hold it. */
  readonly nameSuffix?: string;
}

export type Reader = (file: NamedBytes, options: ImportOptions) => TerrainImport | Promise<TerrainImport>;
export type Writer = (terrain: Terrain, name: string, options: ExportOptions) => TerrainExport;
