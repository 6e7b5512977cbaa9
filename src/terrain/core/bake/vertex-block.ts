// What the bake needs of the vertices under a picture, worked out once for each and blended for each pixel.
import { clamp } from '../../../common/maths';
import { gradientAt, paintSharesAt } from '../cover';
import { tileColoursOf } from '../warcraft/ground';
import { clippedRect, grownRect, rectBetween, type Rect } from '../grid';
import { valueAt, type Layer } from '../layer';
import { prominenceAt } from '../materials/ground-colour';
import { linearOf } from '../materials/linear-colour';
import { MAX_SHORE_METERS } from '../materials/material';
import { MATERIALS } from '../paint';
import { pictureTintsOf, tintByteOf } from '../picture/tint';
import { beneathPaths } from '../stack/stack';
import { rangeUnder } from '../statistics';
import { columnAt, rowAt, type Terrain } from '../terrain';
import type { PixelGrid } from './pixel-grid';

/** The height above water that stands for ground with no lake near. */
const INLAND_METERS = MAX_SHORE_METERS + 1.5;

/** Some numbers for each vertex of a block. */
export class VertexValues {
  readonly #rect: Rect;
  readonly #values: Float32Array;
  /** What `blendAt` last gave. */
  readonly #blend: Float64Array;

  constructor(rect: Rect, count: number, fill: (column: number, row: number, values: Float64Array) => void) {
    this.#rect = rect;
    this.#values = new Float32Array(count * rect.columns * rect.rows);
    this.#blend = new Float64Array(count);
    for (let row = 0, at = 0; row < rect.rows; row++) {
      for (let column = 0; column < rect.columns; column++) {
        fill(rect.firstColumn + column, rect.firstRow + row, this.#blend);
        for (let index = 0; index < count; index++) this.#values[at++] = this.#blend[index]!;
      }
    }
  }

  /** The next call overwrites the result. Past the block's edge, the edge repeats. */
  blendAt(column: number, row: number): Float64Array {
    const { firstColumn, firstRow, columns, rows } = this.#rect;
    const values = this.#values;
    const blend = this.#blend;
    const count = blend.length;
    const x = clamp(column - firstColumn, 0, columns - 1);
    const y = clamp(row - firstRow, 0, rows - 1);
    const west = Math.min(Math.floor(x), columns - 2);
    const south = Math.min(Math.floor(y), rows - 2);
    for (let index = 0, at = count * (south * columns + west); index < count; index++, at++) {
      const north = at + count * columns;
      const below = values[at]! + (values[at + count]! - values[at]!) * (x - west);
      const above = values[north]! + (values[north + count]! - values[north]!) * (x - west);
      blend[index] = below + (above - below) * (y - south);
    }
    return blend;
  }
}

/** The order of the numbers in `VertexBlock.shape`. */
export const SHAPE = {
  meters: 0,
  eastSlope: 1,
  northSlope: 2,
  aboveWaterMeters: 3,
  convexity: 4,
  prominence: 5,
} as const;

export interface VertexBlock {
  readonly shape: VertexValues;
  /** The share of each material that is painted, if any is. */
  readonly paint: VertexValues | undefined;
  /** On a Warcraft map or a planet's level: linear red, green and blue, and then over a half for a cliff. */
  readonly tiles: VertexValues | undefined;
  /** On ground with a picture: the four bytes of its tint. */
  readonly tints: VertexValues | undefined;
}

/** Negative in hollows and positive on crests, judged by six heights on a ring three cells away. */
function convexityAt({ heightMeters, cellMeters }: Terrain, column: number, row: number): number {
  const ringMeters =
    valueAt(heightMeters, column - 3, row) +
    valueAt(heightMeters, column + 3, row) +
    valueAt(heightMeters, column - 1, row + 3) +
    valueAt(heightMeters, column + 2, row + 2) +
    valueAt(heightMeters, column + 1, row - 3) +
    valueAt(heightMeters, column - 2, row - 2);
  return clamp((0.09 * (6 * valueAt(heightMeters, column, row) - ringMeters)) / cellMeters, -0.5, 0.5);
}

/** Where the water's layer ends, the shore fades out. A sharp end would show the cells as steps. */
function aboveLakeAt({ heightMeters, waterMeters, seaMeters }: Terrain, column: number, row: number): number {
  let wetShare = 0;
  let totalMeters = 0;
  for (let north = -1; north <= 1; north++) {
    for (let east = -1; east <= 1; east++) {
      const meters = valueAt(waterMeters, column + east, row + north);
      if (meters <= seaMeters) continue;
      const weight = ((2 - Math.abs(east)) * (2 - Math.abs(north))) / 16;
      wetShare += weight;
      totalMeters += weight * meters;
    }
  }
  if (wetShare === 0) return INLAND_METERS;
  const above = valueAt(heightMeters, column, row) - totalMeters / wetShare;
  // The far side of a dam lies below the water, and is no shore.
  return clamp((wetShare < 0.5 ? Math.abs(above) : above) + INLAND_METERS * (1 - wetShare) ** 3, -1, INLAND_METERS);
}

function tileValuesOf(tiles: Layer<Uint32Array>, rect: Rect): VertexValues {
  return new VertexValues(rect, 4, (column, row, values) => {
    const tile = valueAt(tiles, column, row);
    for (let channel = 0; channel < 3; channel++) values[channel] = linearOf((tile >> (8 * channel)) & 0xff);
    values[3] = tile >>> 31;
  });
}

function hasPaintUnder({ paint, morePaint }: Terrain, { firstColumn, firstRow, columns, rows }: Rect): boolean {
  for (let row = firstRow; row < firstRow + rows; row++) {
    for (let column = firstColumn; column < firstColumn + columns; column++)
      if (valueAt(paint, column, row) !== 0 || (morePaint && valueAt(morePaint, column, row) !== 0)) return true;
  }
  return false;
}

function tintValuesOf(tints: Layer<Uint32Array>, rect: Rect): VertexValues {
  return new VertexValues(rect, 4, (column, row, values) => {
    for (let index = 0; index < 4; index++) values[index] = tintByteOf(valueAt(tints, column, row), index);
  });
}

export function vertexBlockUnder(terrain: Terrain, grid: PixelGrid): VertexBlock {
  const east = grid.west + (grid.width - 1) * grid.pixelWidthMeters;
  const south = grid.north + (grid.height - 1) * grid.pixelHeightMeters;
  const columnOf = (x: number): number => clamp(columnAt(terrain, x), 0, terrain.columns - 1);
  const rowOf = (z: number): number => clamp(rowAt(terrain, z), 0, terrain.rows - 1);
  const under = rectBetween(columnOf(grid.west), rowOf(south), columnOf(east), rowOf(grid.north));
  const rect = clippedRect(grownRect(under, 2), terrain);
  const hasLakes = rangeUnder(terrain.waterMeters, grownRect(rect, 1)).max > terrain.seaMeters;

  const shape = new VertexValues(rect, Object.keys(SHAPE).length, (column, row, values) => {
    const meters = valueAt(terrain.heightMeters, column, row);
    const gradient = gradientAt(terrain, column, row);
    values[SHAPE.meters] = meters;
    values[SHAPE.eastSlope] = gradient[0];
    values[SHAPE.northSlope] = gradient[1];
    values[SHAPE.aboveWaterMeters] = hasLakes ? aboveLakeAt(terrain, column, row) : INLAND_METERS;
    values[SHAPE.prominence] = prominenceAt(terrain, column, row);
    values[SHAPE.convexity] = convexityAt(terrain, column, row);
  });
  // Roads are drawn from their curves, so the dirt that they leave on the vertices is passed over.
  const painted = beneathPaths(terrain);
  const paint = hasPaintUnder(painted, rect)
    ? new VertexValues(rect, MATERIALS.length, (column, row, values) => paintSharesAt(painted, column, row, values))
    : undefined;
  const tiles = terrain.colour ?? tileColoursOf(terrain);
  const tints = pictureTintsOf(terrain);
  return { shape, paint, tiles: tiles && tileValuesOf(tiles, rect), tints: tints && tintValuesOf(tints, rect) };
}
