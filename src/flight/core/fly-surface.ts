import { clamp, type Place } from '../../common/maths';
import {
  bilinear,
  columnAt,
  grownRect,
  readRect,
  rowAt,
  tileRect,
  tilesUnder,
  type GridSize,
  type Rect,
  type Terrain,
} from '../../terrain/core';
import { articleFlyHeight } from './article';

/** How many vertices away the ground still lifts a node. */
const REACH = 2;

/** The fly nodes of one terrain tile, row by row. Node (i, j) is at the tile's vertex (2i + 1, 2j + 1). */
export interface FlyTile extends GridSize {
  readonly firstColumn: number;
  readonly firstRow: number;
  readonly flyMeters: Float32Array;
  /** The higher of ground and water at each node. */
  readonly surfaceMeters: Float32Array;
}

function readSurface(terrain: Terrain, rect: Rect): Float32Array {
  const [surface, water] = [readRect(terrain.heightMeters, rect), readRect(terrain.waterMeters, rect)];
  for (let index = 0; index < surface.length; index++) surface[index] = Math.max(surface[index]!, water[index]!);
  return surface;
}

/**
 * The absolute height of a flyer whose own fly height is 0. It reads only the 7 × 7 vertices around the place,
 * so it needs no cache and is always current.
 */
export function flyHeightAt(terrain: Terrain, { x, z }: Place): number {
  const across = clamp((columnAt(terrain, x) - 1) / 2, 0, (terrain.columns >> 1) - 1);
  const down = clamp((rowAt(terrain, z) - 1) / 2, 0, (terrain.rows >> 1) - 1);
  const [west, south] = [Math.floor(across), Math.floor(down)];
  const rect = grownRect({ firstColumn: 2 * west + 1, firstRow: 2 * south + 1, columns: 3, rows: 3 }, REACH);
  const surface = readSurface(terrain, rect);
  return bilinear(across - west, down - south, (east, north) =>
    articleFlyHeight(surface, (REACH + 2 * north) * rect.columns + REACH + 2 * east, rect.columns),
  );
}

function computeFlyTile(terrain: Terrain, vertices: Rect): FlyTile {
  const rect = grownRect(vertices, REACH);
  const surface = readSurface(terrain, rect);
  const [columns, rows] = [vertices.columns >> 1, vertices.rows >> 1];
  const [flyMeters, surfaceMeters] = [new Float32Array(columns * rows), new Float32Array(columns * rows)];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const centre = (REACH + 2 * row + 1) * rect.columns + REACH + 2 * column + 1;
      flyMeters[row * columns + column] = articleFlyHeight(surface, centre, rect.columns);
      surfaceMeters[row * columns + column] = surface[centre]!;
    }
  }
  return {
    firstColumn: vertices.firstColumn + 1,
    firstRow: vertices.firstRow + 1,
    columns,
    rows,
    flyMeters,
    surfaceMeters,
  };
}

// The cache names its inputs by number, so that it does not keep replaced neighbours alive.
const tileNumbers = new WeakMap<Float32Array, number>();
let tilesNumbered = 0;
const cache = new WeakMap<Float32Array, { inputs: string; flyTile: FlyTile }>();

function numberOf(tile: Float32Array): number {
  if (!tileNumbers.has(tile)) tileNumbers.set(tile, tilesNumbered++);
  return tileNumbers.get(tile)!;
}

/** The same object for as long as the tile and its neighbours are the same. */
export function flyTileOf(terrain: Terrain, tileIndex: number): FlyTile {
  const { heightMeters, waterMeters, columns, rows } = terrain;
  const vertices = tileRect(terrain, tileIndex);
  const read = tilesUnder(terrain, grownRect(vertices, REACH));
  const numbers = read.flatMap((index) => [numberOf(heightMeters.tiles[index]!), numberOf(waterMeters.tiles[index]!)]);
  const [key, inputs] = [heightMeters.tiles[tileIndex]!, [columns, rows, tileIndex, ...numbers].join()];
  if (cache.get(key)?.inputs !== inputs) cache.set(key, { inputs, flyTile: computeFlyTile(terrain, vertices) });
  return cache.get(key)!.flyTile;
}
