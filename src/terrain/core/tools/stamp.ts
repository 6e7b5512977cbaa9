import { length, smoothstep, type Place } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { fractalGradientNoise, ridgedNoise } from '../../../common/noise';
import { cosDegrees, sinDegrees } from '../../../common/portable-maths';
import { rasterAt, sampleField, type Raster } from '../field';
import { wholeRect } from '../grid';
import { valueAt } from '../layer';
import { layerStatistics } from '../statistics';
import { columnAt, rectAround, rowAt, type Terrain } from '../terrain';
import { editGroundWithoutCliffs, editTerrain } from './ground-draft';
import { inverseOf, readThrough, transformed, transformsOf, type Symmetry } from './symmetry';

export interface Stamp extends Place {
  /** From 0 to 1. */
  readonly image: Raster;
  /** Half the image's longer side. */
  readonly radiusMeters: number;
  /** What white adds. Negative digs. */
  readonly heightMeters: number;
  readonly headingDegrees: number;
  /** The share of the way from its edge to its middle over which it fades in. */
  readonly falloff: number;
  readonly symmetry: Symmetry;
}

export function applyStamp(terrain: Terrain, stamp: Stamp): Terrain {
  const { image, falloff } = stamp;
  const halfColumns = (image.columns - 1) / 2;
  const halfRows = (image.rows - 1) / 2;
  const pixelsPerCell = (Math.max(halfColumns, halfRows) * terrain.cellMeters) / stamp.radiusMeters;
  const cos = cosDegrees(stamp.headingDegrees) * pixelsPerCell;
  const sin = sinDegrees(stamp.headingDegrees) * pixelsPerCell;
  const middleColumn = columnAt(terrain, stamp.x);
  const middleRow = rowAt(terrain, stamp.z);
  function liftMeters(column: number, row: number): number {
    const right = cos * (column - middleColumn) - sin * (row - middleRow);
    const up = sin * (column - middleColumn) + cos * (row - middleRow);
    const fade =
      smoothstep(0, falloff, 1 - Math.abs(right) / halfColumns) * smoothstep(0, falloff, 1 - Math.abs(up) / halfRows);
    return fade === 0 ? 0 : stamp.heightMeters * fade * rasterAt(image, halfColumns + right, halfRows + up);
  }
  return editTerrain(terrain, (draft) => {
    for (const transform of transformsOf(stamp.symmetry)) {
      const liftAt = readThrough(inverseOf(transform), terrain, liftMeters);

      const rect = rectAround(terrain, transformed(transform, stamp), Math.SQRT2 * stamp.radiusMeters);
      editGroundWithoutCliffs(draft, rect, (meters, column, row) => meters + liftAt(column, row));
    }
  });
}

const MAX_IMAGE_SIDE = 1024;

/** Any heightmap as a stamp, stretched from 0 at its lowest to 1 at its highest. Undefined if it is flat. */
export function stampImageOf({ heightMeters }: Terrain): Raster | undefined {
  const { min, max } = layerStatistics(heightMeters);
  const step = Math.ceil(Math.max(heightMeters.columns, heightMeters.rows) / MAX_IMAGE_SIDE);
  if (min === max) return undefined;
  return sampleField(
    wholeRect(heightMeters),
    step,
    (column, row) => (valueAt(heightMeters, column, row) - min) / (max - min),
  );
}

/**
 * Each gives the height at x and y, which run from −1 to 1. `reach` is the distance from the middle, with some noise.
 */
const STOCK_SHAPES = {
  peak: (x, y, reach) => smoothstep(1.15, -0.35, reach) * (0.5 + 0.65 * ridgedNoise(1.6 * x, 1.6 * y, 5, 5)),
  mesa: (x, y, reach) =>
    0.62 * smoothstep(0.56, 0.47, reach) +
    0.38 * smoothstep(0.95, 0.4, reach) +
    0.02 * fractalGradientNoise(6 * x, 6 * y, 2, 3),
  volcano: (x, y, reach) =>
    smoothstep(1, -0.1, reach) * (1 + 0.2 * ridgedNoise(4 * x, 4 * y, 8, 4)) - 0.62 * smoothstep(0.22, 0.04, reach),
} as const satisfies Record<string, (x: number, y: number, reach: number) => number>;

export type StockStamp = keyof typeof STOCK_SHAPES;

const imageOfShape = memoByIdentity((heightAt: (typeof STOCK_SHAPES)[StockStamp]): Raster =>
  sampleField(wholeRect({ columns: 257, rows: 257 }), 1, (column, row) => {
    const x = column / 128 - 1;
    const y = row / 128 - 1;
    const reach = length(x, y) * (1.05 + 0.24 * fractalGradientNoise(2 * x, 2 * y, 3, 3));
    return Math.max(heightAt(x, y, reach), 0);
  }),
);

export function stockStampImage(name: StockStamp): Raster {
  return imageOfShape(STOCK_SHAPES[name]);
}
