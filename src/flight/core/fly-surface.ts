import { clamp, type Place } from '../../common/maths';
import { bilinear, columnAt, grownRect, readRect, rowAt, type Rect, type Terrain } from '../../terrain/core';
import { articleFlyHeight } from './article';

/** How many vertices away the ground still lifts a node. */
export const REACH = 2;

/** The higher of ground and water over a block. */
export function readSurface(terrain: Terrain, rect: Rect): Float32Array {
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
