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

/** Fresh memory costs more than the sums do, so one block serves every read. */
let scratch = new Float32Array();

/** The higher of ground and water over a block. It holds only until the next call. */
export function readSurface({ heightMeters, waterMeters, seaMeters }: Terrain, rect: Rect): Float32Array {
  const count = rect.columns * rect.rows;
  if (scratch.length < 2 * count) scratch = new Float32Array(2 * count);
  const surface = readRect(heightMeters, rect, scratch.subarray(0, count));
  if (seaMeters !== DRY_METERS)
    for (let index = 0; index < count; index++) surface[index] = higher(surface[index]!, Math.fround(seaMeters));
  // Looking for water costs more than reading a small block of it.
  if (count > 1024 && rangeUnder(waterMeters, rect).max === DRY_METERS) return surface;
  const water = readRect(waterMeters, rect, scratch.subarray(count, 2 * count));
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

/** Without a branch, which rough ground would mispredict half of the time. The sums of 32-bit heights are exact. */
export function higher(a: number, b: number): number {
  return (a + b + Math.abs(a - b)) * 0.5;
}
