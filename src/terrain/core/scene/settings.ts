// What can be chosen for a scene, and how its ground is cut up.
import { clamp, roundNumberNear } from '../../../common/maths';
import { rectBetween, type GridSize, type Rect } from '../grid';
import type { Lattice } from '../terrain';

export interface SceneSettings {
  /** How far above or below the mesh any of the level's vertices may be. */
  readonly errorMeters: number;
  /** About how many pixels the ground's pictures have together, along the level's longer side. */
  readonly texturePixels: number;
}

export const SCENE_ERROR_RANGE = { min: 0.0001, max: 10_000 };
export const SCENE_TEXTURE_SIZES = [256, 512, 1024, 2048, 4096, 8192];
export const MAX_SCENE_GROUND_TRIANGLES = 5_000_000;
const MIN_PICTURE_SIDE = 4;

const longerCellsOf = ({ columns, rows }: GridSize): number => Math.max(columns, rows) - 1;

/** Some devices take no other size with mipmaps. */
export function powerOfTwoNear(value: number): number {
  return 2 ** Math.round(Math.log2(Math.max(value, MIN_PICTURE_SIDE)));
}

/** A larger level gets a larger error, which keeps its file to a size that programs open. */
export function usualSceneSettings(terrain: Lattice): SceneSettings {
  const cells = longerCellsOf(terrain);
  const errorMeters = roundNumberNear((terrain.cellMeters / 20) * Math.max(cells / 1024, 1));
  return {
    errorMeters: clamp(errorMeters, SCENE_ERROR_RANGE.min, SCENE_ERROR_RANGE.max),
    texturePixels: clamp(powerOfTwoNear(4 * cells), 1024, 4096),
  };
}

export interface Chunk extends Rect {
  /** Its place among the chunks, counted from 1 at the north-west, as in "2-1". */
  readonly label: string;
  /** Of its pictures. */
  readonly width: number;
  readonly height: number;
}

/** They are of about one size, and neighbours share a row or a column of vertices. */
export function chunksOf(size: GridSize, texturePixels: number): Chunk[] {
  const sideCells = longerCellsOf(size) > 1024 ? 256 : 128;
  const across = Math.ceil((size.columns - 1) / sideCells);
  const down = Math.ceil((size.rows - 1) / sideCells);
  const columnOf = (step: number): number => Math.round((step * (size.columns - 1)) / across);
  const rowOf = (step: number): number => Math.round(((down - step) * (size.rows - 1)) / down);
  const pixelsPerCell = texturePixels / longerCellsOf(size);
  const width = powerOfTwoNear((pixelsPerCell * (size.columns - 1)) / across);
  const height = powerOfTwoNear((pixelsPerCell * (size.rows - 1)) / down);
  return Array.from({ length: across * down }, (_, index) => {
    const east = index % across;
    const south = Math.floor(index / across);
    const rect = rectBetween(columnOf(east), rowOf(south + 1), columnOf(east + 1), rowOf(south));
    return { ...rect, label: `${east + 1}-${south + 1}`, width, height };
  });
}
