import { clamp } from '../../../common/maths';
import { cliffMetersOf } from '../cliffs';
import type { Rect } from '../grid';
import { blendedAt, editLayer, editRect, valueAt, type Layer, type LayerDraft } from '../layer';
import { composed } from '../stack/compose';
import { withSculptedHeights } from '../stack/sculpt';
import { beneathPaths } from '../stack/stack';
import { MAX_HEIGHT_METERS, type Terrain } from '../terrain';

import type { GridFunction } from './symmetry';

export interface TerrainDraft {
  /** As it was before the edit, beneath the paths. */
  readonly terrain: Terrain;
  readonly heights: LayerDraft;
  readonly water: LayerDraft;
  readonly paint: LayerDraft<Uint32Array>;
}

/**
 * Edits the ground beneath the paths, and puts any change of height on the chosen layer. Copies only the tiles that are
 * written. Returns the same terrain if nothing changed.
 */
export function editTerrain(terrain: Terrain, edit: (draft: TerrainDraft) => void): Terrain {
  const beneath = beneathPaths(terrain);
  let { waterMeters, paint } = beneath;
  const heightMeters = editLayer(beneath.heightMeters, (heights) => {
    waterMeters = editLayer(beneath.waterMeters, (water) => {
      paint = editLayer(beneath.paint, (coats) => edit({ terrain: beneath, heights, water, paint: coats }));
    });
  });
  const isSame =
    heightMeters === beneath.heightMeters && waterMeters === beneath.waterMeters && paint === beneath.paint;
  if (isSame) return terrain;
  if (!terrain.stack) return { ...terrain, heightMeters, waterMeters, paint };
  const sculpted = withSculptedHeights(terrain.stack, heightMeters);
  return composed(terrain, { ...sculpted, beneath: { ...sculpted.beneath, waterMeters, paint } });
}

/** Reads the heights that tools may shape: all but a Warcraft map's cliff steps. */
export function softGround(terrain: Terrain, heights: Layer = terrain.heightMeters): GridFunction {
  const cliffs = cliffMetersOf(terrain);
  const at = (layer: Layer, column: number, row: number): number =>
    Number.isInteger(column) && Number.isInteger(row) ? valueAt(layer, column, row) : blendedAt(layer, column, row);
  return (column, row) => at(heights, column, row) - (cliffs ? at(cliffs, column, row) : 0);
}

/** Changes each height of a block. `change` takes and gives heights without a Warcraft map's cliff steps. */
export function editGroundWithoutCliffs(
  { terrain, heights }: TerrainDraft,
  rect: Rect,
  change: (meters: number, column: number, row: number) => number,
): void {
  const cliffs = cliffMetersOf(terrain);
  editRect(heights, rect, (meters, column, row) => {
    const cliff = cliffs ? valueAt(cliffs, column, row) : 0;
    return clamp(change(meters - cliff, column, row) + cliff, -MAX_HEIGHT_METERS, MAX_HEIGHT_METERS);
  });
}
