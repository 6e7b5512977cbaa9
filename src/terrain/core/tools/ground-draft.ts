import { clamp } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { cliffMetersOf } from '../cliffs';
import type { Rect } from '../grid';
import { blendedAt, editLayer, editRect, valueAt, type Layer, type LayerDraft } from '../layer';
import { unpainted } from '../paint';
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
  readonly morePaint: LayerDraft<Uint32Array>;
}

/** Keyed by the first layer of paint, so that a sculpting stroke does not make a blank layer at each dab. */
const blankPaintLike = memoByIdentity(unpainted);

/**
 * Edits the ground beneath the paths, and puts any change of height on the chosen layer. Copies only the tiles that are
 * written. Returns the same terrain if nothing changed.
 */
export function editTerrain(terrain: Terrain, edit: (draft: TerrainDraft) => void): Terrain {
  const beneath = beneathPaths(terrain);
  const morePaintBefore = terrain.morePaint ?? blankPaintLike(beneath.paint);
  let { waterMeters, paint } = beneath;
  let morePaint = morePaintBefore;
  const heightMeters = editLayer(beneath.heightMeters, (heights) => {
    waterMeters = editLayer(beneath.waterMeters, (water) => {
      paint = editLayer(beneath.paint, (coats) => {
        morePaint = editLayer(morePaintBefore, (moreCoats) =>
          edit({ terrain: beneath, heights, water, paint: coats, morePaint: moreCoats }),
        );
      });
    });
  });
  const isSame =
    heightMeters === beneath.heightMeters && waterMeters === beneath.waterMeters && paint === beneath.paint;
  const painted = morePaint === morePaintBefore ? terrain : { ...terrain, morePaint };
  if (isSame) return painted;
  if (!terrain.stack) return { ...painted, heightMeters, waterMeters, paint };
  const sculpted = withSculptedHeights(terrain.stack, heightMeters);
  return composed(painted, { ...sculpted, beneath: { ...sculpted.beneath, waterMeters, paint } });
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
