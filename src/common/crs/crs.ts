// A coordinate reference system, as far as heights and the size of cells depend on it.

export const FOOT_METERS = 0.3048;
export const US_FOOT_METERS = 1200 / 3937;

/** The metres on the ground that a metre of the map stands for, along its x and y. */
export interface GroundScale {
  readonly east: number;
  readonly north: number;
}

/** Whatever a file does not state is missing. */
export interface Crs {
  /** For longitude and latitude. */
  readonly degreesPerUnit?: number;
  /** Of the planet, for longitude and latitude. */
  readonly radiusMeters?: number;
  /** For a map projection or a local grid. */
  readonly metersPerUnit?: number;
  /** At a place on the map, in metres. Undefined where it cannot be worked out. */
  readonly groundScaleAt?: (xMeters: number, yMeters: number) => GroundScale | undefined;
  /** Below 0 for depths. */
  readonly metersPerHeightUnit?: number;
  /** Of a map projection. */
  readonly epsg?: number;
  /** What the file states and Sandtable does not know, such as "EPSG:1". */
  readonly unknown?: { readonly horizontal?: string; readonly vertical?: string };
}
