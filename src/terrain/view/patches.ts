import { Box3, Frustum, Matrix4, Vector3, type PerspectiveCamera } from 'three';
import type { Place } from '../../common/maths';
import { layerStatistics, placeOfVertex, valueAt, type Terrain } from '../core';
import { rangeInSquare } from './patch-heights';

export const PATCH_CELLS = 16;
/** Two a cell, counting the skirt around the patch. */
export const PATCH_TRIANGLES = 2 * (PATCH_CELLS + 2) ** 2;
/** Below this angle a cell is a pixel or two, and splitting it shows nothing more. */
const FINEST_RADIANS = 0.002;
/** Under the brush, patches split first until a dab is this many cells in radius. */
const FOCUS_CELLS = 8;

/** A square of the terrain, drawn with every `step`th vertex. */
export interface Patch {
  readonly firstColumn: number;
  readonly firstRow: number;
  readonly step: number;
  readonly distanceMeters: number;
  /** Roughly how wrong it looks, in radians; 0 where splitting would show nothing more. */
  readonly error: number;
}

/** How far a few of the vertices that a patch skips lie from the surface that it draws. */
function sampledErrorMeters({ heightMeters }: Terrain, firstColumn: number, firstRow: number, step: number): number {
  let sum = 0;
  for (let index = 0; index < 25; index++) {
    const column = firstColumn + (1 + 3 * (index % 5)) * step;
    const row = firstRow + (1 + 3 * Math.floor(index / 5)) * step;
    const drawn = (valueAt(heightMeters, column, row) + valueAt(heightMeters, column + step, row + step)) / 2;
    sum += Math.abs(valueAt(heightMeters, column + step / 2, row + step / 2) - drawn);
  }
  return sum / 25;
}

/** The patches of half the step that make up this one, less those beyond the level's edge. */
export function quartersOf({ columns, rows }: Terrain, patch: Patch): Patch[] {
  const step = patch.step / 2;
  const offsets = [0, step * PATCH_CELLS];
  return offsets
    .flatMap((east) =>
      offsets.map((north) => ({
        ...patch,
        firstColumn: patch.firstColumn + east,
        firstRow: patch.firstRow + north,
        step,
      })),
    )
    .filter(({ firstColumn, firstRow }) => firstColumn < columns - 1 && firstRow < rows - 1);
}

export interface PatchRequest {
  /** Where the sides of the table end. */
  readonly floorMeters: number;
  readonly maxPatches: number;
  /** Whether the patches carry nothing else, such as the fly surface or a reflection, that shows where the ground does not. */
  readonly isGroundAlone: boolean;
  readonly focus?: (Place & { readonly radiusMeters: number }) | undefined;
}

/** Covers what the camera sees, splitting the worst-looking patch until the budget is spent. Nearest first. */
export function choosePatches(
  terrain: Terrain,
  camera: PerspectiveCamera,
  { floorMeters, maxPatches, isGroundAlone, focus }: PatchRequest,
): Patch[] {
  const frustum = new Frustum().setFromProjectionMatrix(
    new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
  );
  const box = new Box3();

  function visiblePatch(firstColumn: number, firstRow: number, step: number): Patch[] {
    const side = step * PATCH_CELLS;
    const { min, max } = rangeInSquare(terrain.heightMeters, firstColumn, firstRow, side);
    const southWest = placeOfVertex(terrain, firstColumn, firstRow);
    const northEast = placeOfVertex(terrain, firstColumn + side, firstRow + side);
    box.set(new Vector3(southWest.x, min, northEast.z), new Vector3(northEast.x, max, southWest.z));
    const distanceMeters = box.distanceToPoint(camera.position);
    const isAtEdge =
      Math.min(firstColumn, firstRow, terrain.columns - 1 - firstColumn - side, terrain.rows - 1 - firstRow - side) <=
      0;
    if (isAtEdge) box.min.y = floorMeters;
    if (!isGroundAlone) box.max.y = layerStatistics(terrain.heightMeters).max;
    // A peak's reflection lies as far below the water as the peak is above it.
    if (!isGroundAlone) box.min.y = Math.min(floorMeters, 2 * floorMeters - max);
    if (!frustum.intersectsBox(box)) return [];
    const cellMeters = step * terrain.cellMeters;
    const isFine = step === 1 || cellMeters < FINEST_RADIANS * distanceMeters;
    // The first term covers whatever lies between the samples.
    const errorMeters = isFine ? 0 : 0.01 * cellMeters + sampledErrorMeters(terrain, firstColumn, firstRow, step);
    const isUnderBrush =
      focus &&
      cellMeters * FOCUS_CELLS > focus.radiusMeters &&
      box.distanceToPoint(new Vector3(focus.x, max, focus.z)) < focus.radiusMeters;
    const error = (errorMeters + (isUnderBrush && !isFine ? cellMeters : 0)) / (distanceMeters + terrain.cellMeters);
    return [{ firstColumn, firstRow, step, distanceMeters, error }];
  }

  const rootStep = 2 ** Math.max(Math.ceil(Math.log2((Math.max(terrain.columns, terrain.rows) - 1) / PATCH_CELLS)), 0);
  const patches = visiblePatch(0, 0, rootStep);
  while (patches.length > 0 && patches.length + 3 <= maxPatches) {
    const worst = patches.reduce((a, b) => (b.error > a.error ? b : a));
    if (worst.error === 0) break;
    const quarters = quartersOf(terrain, worst).flatMap(({ firstColumn, firstRow, step }) =>
      visiblePatch(firstColumn, firstRow, step),
    );
    patches.splice(patches.indexOf(worst), 1, ...quarters);
  }
  return patches.sort((a, b) => a.distanceMeters - b.distanceMeters);
}

/** For each patch, the step along its west, east, south and north edge: its own, or a coarser neighbour's. */
export function stepsAround(patches: readonly Patch[]): number[][] {
  const keyOf = (column: number, row: number, step: number): number =>
    (step * 1024 + Math.floor(column / step / PATCH_CELLS) + 1) * 1024 + Math.floor(row / step / PATCH_CELLS) + 1;
  const present = new Set(patches.map(({ firstColumn, firstRow, step }) => keyOf(firstColumn, firstRow, step)));
  const coarsest = Math.max(...patches.map(({ step }) => step));
  return patches.map(({ firstColumn, firstRow, step }) => {
    function stepAt(east: number, north: number): number {
      for (let other = 2 * step; other <= coarsest; other *= 2)
        if (present.has(keyOf(firstColumn + east, firstRow + north, other))) return other;
      return step;
    }
    return [stepAt(-1, 0), stepAt(step * PATCH_CELLS, 0), stepAt(0, -1), stepAt(0, step * PATCH_CELLS)];
  });
}
