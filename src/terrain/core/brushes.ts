import { clamp, type Place } from '../../common/maths';
import {
  clippedRect,
  editLayer,
  grownRect,
  readRect,
  TILE_SIDE,
  tileRect,
  tilesUnder,
  type LayerDraft,
  type Rect,
} from './layer';
import { columnAt, groundAt, MAX_HEIGHT_METERS, rectAround, rowAt, type Terrain } from './terrain';

export const BRUSHES = ['raise', 'lower', 'smooth', 'flatten'] as const;
export type Brush = (typeof BRUSHES)[number];

export interface Dab extends Place {
  readonly brush: Brush;
  readonly radiusMeters: number;
  /** 1 is a full dab. */
  readonly strength: number;
  /** The share of the radius over which the brush fades out. */
  readonly falloff: number;
  /** What flatten levels to. Without it, the ground at the dab's centre. */
  readonly targetMeters?: number;
}

/** A full dab lifts its centre by this share of its radius, so a hill keeps its shape at any brush size. */
const LIFT_PER_RADIUS = 0.25;

/** Gives a vertex its new height from its old one and the brush's weight there. */
type Shape = (heightMeters: number, weight: number, column: number, row: number) => number;

/** Replaces each run of values by its running mean, in place. The `reach` values at either end are left alone. */
function blurRuns(
  values: Float32Array,
  reach: number,
  runs: number,
  runStep: number,
  count: number,
  step: number,
): void {
  const sums = new Float64Array(count + 1);
  for (let run = 0; run < runs; run++) {
    for (let index = 0; index < count; index++) sums[index + 1] = sums[index]! + values[run * runStep + index * step]!;
    for (let index = reach; index < count - reach; index++) {
      values[run * runStep + index * step] = (sums[index + reach + 1]! - sums[index - reach]!) / (2 * reach + 1);
    }
  }
}

function smoothShape(draft: LayerDraft, rect: Rect, radiusCells: number): Shape {
  // A wider brush averages more widely, or it would take minutes to soften a hill.
  const reach = clamp(Math.round(radiusCells / 5), 1, 64);
  const read = grownRect(rect, reach);
  const means = readRect(draft, read);
  blurRuns(means, reach, read.rows, read.columns, read.columns, 1);
  blurRuns(means, reach, read.columns, 1, read.rows, read.columns);
  return (height, weight, column, row) => {
    const mean = means[(row - read.firstRow) * read.columns + column - read.firstColumn]!;
    return height + (mean - height) * Math.min(weight, 1);
  };
}

function shapeOf(terrain: Terrain, draft: LayerDraft, dab: Dab, rect: Rect): Shape {
  if (dab.brush === 'smooth') return smoothShape(draft, rect, dab.radiusMeters / terrain.cellMeters);
  if (dab.brush === 'flatten') {
    const targetMeters = dab.targetMeters ?? groundAt(terrain, dab);
    return (height, weight) => height + (targetMeters - height) * Math.min(weight, 1);
  }
  const liftMeters = (dab.brush === 'raise' ? 1 : -1) * LIFT_PER_RADIUS * dab.radiusMeters;
  return (height, weight) => clamp(height + liftMeters * weight, -MAX_HEIGHT_METERS, MAX_HEIGHT_METERS);
}

function applyDab(terrain: Terrain, draft: LayerDraft, dab: Dab): void {
  const rect = clippedRect(rectAround(terrain, dab, dab.radiusMeters), terrain);
  const shape = shapeOf(terrain, draft, dab, rect);
  const [centreColumn, centreRow] = [columnAt(terrain, dab.x), rowAt(terrain, dab.z)];
  const radiiPerCell = terrain.cellMeters / dab.radiusMeters;
  for (const index of tilesUnder(terrain, rect)) {
    const [tile, { firstColumn, firstRow }] = [draft.writableTile(index), tileRect(terrain, index)];
    const endColumn = Math.min(rect.firstColumn + rect.columns, firstColumn + TILE_SIDE);
    const endRow = Math.min(rect.firstRow + rect.rows, firstRow + TILE_SIDE);
    for (let row = Math.max(rect.firstRow, firstRow); row < endRow; row++) {
      const north = row - centreRow;
      for (let column = Math.max(rect.firstColumn, firstColumn); column < endColumn; column++) {
        const east = column - centreColumn;
        const inside = 1 - Math.sqrt(east * east + north * north) * radiiPerCell;
        if (inside <= 0) continue;
        const fade = Math.min(inside / dab.falloff, 1);
        const at = (row - firstRow) * TILE_SIDE + column - firstColumn;
        tile[at] = shape(tile[at]!, dab.strength * fade * fade * (3 - 2 * fade), column, row);
      }
    }
  }
}

/** Copies only the tiles under the dabs. Returns the same terrain if nothing moved. */
export function applyDabs(terrain: Terrain, dabs: readonly Dab[]): Terrain {
  const heightMeters = editLayer(terrain.heightMeters, (draft) => {
    for (const dab of dabs) applyDab(terrain, draft, dab);
  });
  return heightMeters === terrain.heightMeters ? terrain : { ...terrain, heightMeters };
}
