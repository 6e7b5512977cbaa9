import { InputError } from '../../common/errors';
import { clamp, length, type Place } from '../../common/maths';
import { atan2Degrees } from '../../common/portable-maths';
import type { Purpose } from '../../common/purpose';
import { rectBetween, type GridSize, type Rect } from './grid';
import { blendedAt, uniformLayer, valueAt, type Layer } from './layer';
import type { GroundMaterial } from './materials/material';
import type { Origin } from './origin';
import { unpainted, type PaintLayer } from './paint';
import type { GroundPicture } from './picture/picture';
import type { Stack } from './stack/stack';
import { layerStatistics } from './statistics';
import type { WarcraftGround } from './warcraft/ground';

export const WARCRAFT_UNITS_PER_METER = 64;
export const WARCRAFT_TILE_UNITS = 128;

/** The water level of a dry vertex. It is below any ground, so the higher of the two needs no mask. */
export const DRY_METERS = Math.fround(-1e30);

export const MAX_SIDE_VERTICES = 8192;
export const MAX_VERTICES = 4097 * 4097;
export const CELL_METERS_RANGE = { min: 0.001, max: 100_000 };
export const MAX_HEIGHT_METERS = 1e6;

export const CLIMATES = ['meadow', 'snow', 'desert', 'ash'] as const;
export type Climate = (typeof CLIMATES)[number];

/** How the ground is coloured. The heights are fixed on opening, so that sculpting does not shift the bands. */
export interface Shading {
  readonly climate: Climate;
  readonly valleyMeters: number;
  readonly summitMeters: number;
  /** Absent until the user changes one of the climate's. Read them through `materialsOf`. */
  readonly materials?: readonly GroundMaterial[];
}

/** Column 0 is west and row 0 is south. The grid is centred on the origin. */
export interface Terrain extends GridSize {
  readonly cellMeters: number;
  readonly heightMeters: Layer;
  /** Lakes and rivers: a level for each vertex, or DRY_METERS. */
  readonly waterMeters: Layer;
  /** Water under the whole level, or DRY_METERS. */
  readonly seaMeters: number;
  /** The first four materials. */
  readonly paint: PaintLayer;
  /** The other four, once one of them has been painted. */
  readonly morePaint?: PaintLayer;
  /** A planet's colours, in place of the climate's: red in the lowest byte, then green, blue and 255, as displayed. */
  readonly colour?: Layer<Uint32Array>;
  /** A Spring map's own texture, in place of the automatic materials. */
  readonly picture?: GroundPicture;
  readonly shading: Shading;
  readonly origin: Origin | null;
  /** A Warcraft terrain's cliffs, ramps and tiles, once they are no longer its origin's. See `warcraftGroundOf`. */
  readonly warcraft?: WarcraftGround;
  /** Absent where the origin tells. Read it through `purposeOf`. */
  readonly purpose?: Purpose;
  /**
   * The layers and paths that the heights, water and paint are composed from, if there are any. To keep the two in
   * step, change those three and the sea only through `editTerrain` and the functions of stack/.
   */
  readonly stack?: Stack;
}

/** Where a terrain's vertices are. */
export type Lattice = Pick<Terrain, 'columns' | 'rows' | 'cellMeters'>;

export function checkGridSize(fileName: string, { columns, rows }: GridSize): void {
  const size = `${fileName}: the terrain has ${columns} × ${rows} vertices`;
  if (columns < 2 || rows < 2) throw new InputError(`${size}, and needs at least 2 × 2.`);
  if (Math.max(columns, rows) > MAX_SIDE_VERTICES || columns * rows > MAX_VERTICES) {
    throw new InputError(`${size}. The limit is ${MAX_SIDE_VERTICES} a side and 4097 × 4097 in all.`);
  }
}

export function createTerrain(
  heightMeters: Layer,
  cellMeters: number,
  extras: { waterMeters?: Layer; seaMeters?: number; climate?: Climate; origin?: Origin | null } = {},
): Terrain {
  const { min, max } = layerStatistics(heightMeters);
  // Gentle land should stay green rather than get a snow line on its tallest bump.
  const summitMeters = min + Math.max((max - min) * 1.1, Math.min(35 * cellMeters, 2000));
  return {
    columns: heightMeters.columns,
    rows: heightMeters.rows,
    cellMeters,
    heightMeters,
    waterMeters: extras.waterMeters ?? uniformLayer(heightMeters, DRY_METERS),
    seaMeters: extras.seaMeters ?? DRY_METERS,
    paint: unpainted(heightMeters),
    shading: { climate: extras.climate ?? 'meadow', valleyMeters: min, summitMeters },
    origin: extras.origin ?? null,
  };
}

/** The south-east corner; the north-west one is its negative. */
export function halfExtentOf({ columns, rows, cellMeters }: Lattice): Place {
  return { x: ((columns - 1) * cellMeters) / 2, z: ((rows - 1) * cellMeters) / 2 };
}

/** The longer side. */
export function spanMetersOf({ columns, rows, cellMeters }: Terrain): number {
  return (Math.max(columns, rows) - 1) * cellMeters;
}

export function clampToLevel(terrain: Lattice, { x, z }: Place, marginMeters = 0): Place {
  const half = halfExtentOf(terrain);
  const reachX = Math.max(half.x - marginMeters, 0);
  const reachZ = Math.max(half.z - marginMeters, 0);
  return { x: clamp(x, -reachX, reachX), z: clamp(z, -reachZ, reachZ) };
}

export function columnAt(terrain: Lattice, x: number): number {
  return x / terrain.cellMeters + (terrain.columns - 1) / 2;
}

export function rowAt(terrain: Lattice, z: number): number {
  return (terrain.rows - 1) / 2 - z / terrain.cellMeters;
}

export function placeOfVertex(terrain: Lattice, column: number, row: number): Place {
  const { columns, rows, cellMeters } = terrain;
  return { x: (column - (columns - 1) / 2) * cellMeters, z: ((rows - 1) / 2 - row) * cellMeters };
}

/** The vertices within a distance of a place, along each axis. */
export function rectAround(terrain: Terrain, { x, z }: Place, reachMeters: number): Rect {
  const column = columnAt(terrain, x);
  const row = rowAt(terrain, z);
  const reach = reachMeters / terrain.cellMeters;
  return rectBetween(column - reach, row - reach, column + reach, row + reach);
}

export function groundAt(terrain: Terrain, { x, z }: Place): number {
  return blendedAt(terrain.heightMeters, columnAt(terrain, x), rowAt(terrain, z));
}

/** The water level of the cell under a place: the highest of the sea and its corners, or DRY_METERS. */
export function waterAt(terrain: Terrain, { x, z }: Place): number {
  const west = Math.floor(columnAt(terrain, x));
  const south = Math.floor(rowAt(terrain, z));
  const at = (east: number, north: number): number => valueAt(terrain.waterMeters, west + east, south + north);
  return Math.max(terrain.seaMeters, at(0, 0), at(1, 0), at(0, 1), at(1, 1));
}

/** The higher of ground and water. */
export function surfaceAt(terrain: Terrain, place: Place): number {
  return Math.max(groundAt(terrain, place), waterAt(terrain, place));
}

export function slopeDegreesAt(terrain: Terrain, { x, z }: Place): number {
  const step = terrain.cellMeters / 2;
  const rise = (east: number, south: number): number =>
    groundAt(terrain, { x: x + east, z: z + south }) - groundAt(terrain, { x: x - east, z: z - south });
  return atan2Degrees(length(rise(step, 0), rise(0, step)), 2 * step);
}
