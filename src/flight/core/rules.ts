import type { Prop } from '../../placement/core';
import { DRY_METERS, rangeUnder, readRect, type Rect, type Terrain } from '../../terrain/core';

export const FLY_MODELS = { article: 'Article', engine: 'Engine' } as const;
export type FlyModel = keyof typeof FLY_MODELS;

/** Only the engine model uses the three numbers. */
export interface FlyRules {
  readonly model: FlyModel;
  /** In pathing cells, four to a tile. */
  readonly maximizeRadius: number;
  readonly smoothLevels: number;
  readonly treeUnits: number;
}

export const STOCK_RULES: FlyRules = { model: 'article', maximizeRadius: 6, smoothLevels: 3, treeUnits: 100 };

/** All that the fly surface depends on. */
export interface Airspace {
  readonly terrain: Terrain;
  readonly props: readonly Prop[];
  readonly rules: FlyRules;
}

/** The higher of ground and water over a block, row by row. */
export function readSurface({ heightMeters, waterMeters, seaMeters }: Terrain, rect: Rect): Float32Array {
  const count = rect.columns * rect.rows;
  const surface = readRect(heightMeters, rect);
  if (seaMeters !== DRY_METERS)
    for (let index = 0; index < count; index++) surface[index] = higher(surface[index]!, Math.fround(seaMeters));
  // For a small block, reading the water is quicker than asking whether there is any.
  if (count > 1024 && rangeUnder(waterMeters, rect).max === DRY_METERS) return surface;
  const water = readRect(waterMeters, rect);
  for (let index = 0; index < count; index++) if (water[index]! > surface[index]!) surface[index] = water[index]!;
  return surface;
}

/** The vertices that a block of fly nodes stands on, with a margin. Node (0, 0) is on vertex (1, 1). */
export function verticesOf({ firstColumn, firstRow, columns, rows }: Rect, margin: number): Rect {
  const span = (nodes: number): number => 2 * (nodes + margin) - 1;
  return {
    firstColumn: 2 * firstColumn + 1 - margin,
    firstRow: 2 * firstRow + 1 - margin,
    columns: span(columns),
    rows: span(rows),
  };
}

/** Math.max without a branch, which rough ground would mispredict half of the time. It is exact for 32-bit heights. */
export function higher(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) * 0.5;
}
