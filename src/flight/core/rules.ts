import { memoByIdentity } from '../../common/memo';
import { isStockKind, type MapObstacle, type Placement, type Prop } from '../../placement/core';
import { DRY_METERS, rangeUnder, readRect, type Rect, type Terrain } from '../../terrain/core';
import { buildingsAmong, raiseOverBuildings, type Buildings } from './buildings';
import { raiseOverDestructables } from './destructables';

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
  /** The trees and rocks, which only the engine model counts. */
  readonly props: readonly Prop[];
  readonly buildings?: Buildings | undefined;
  /** A Warcraft map's bridges and the like. */
  readonly destructables?: readonly MapObstacle[] | undefined;
  readonly rules: FlyRules;
}

const obstaclesByProps = memoByIdentity((props: readonly Prop[]) => {
  const trees = props.filter(({ kind, isHidden }) => isStockKind(kind) && !isHidden);
  const others = props.filter(({ kind, isHidden }) => !isStockKind(kind) && !isHidden);
  return memoByIdentity((models: Placement['models']) => ({
    // The same list shares its sorted copy with the ride.
    props: trees.length === props.length ? props : trees,
    buildings: buildingsAmong(others, models),
  }));
});

/** Divides what stands on a level into trees and buildings. Hidden props are neither. */
export function obstaclesAmong(
  props: readonly Prop[],
  models: Placement['models'],
): Pick<Airspace, 'props' | 'buildings'> {
  return obstaclesByProps(props)(models);
}

/** The highest of ground, water and buildings over a block, row by row. */
export function readSurface(airspace: Airspace, rect: Rect): Float32Array {
  const { terrain, buildings, destructables, rules } = airspace;
  const { heightMeters, waterMeters, seaMeters } = terrain;
  const count = rect.columns * rect.rows;
  const surface = readRect(heightMeters, rect);
  if (buildings) raiseOverBuildings(terrain, buildings, rect, surface);
  // The engine model counts them cell by cell instead, as it does trees.
  if (destructables && rules.model === 'article') raiseOverDestructables(airspace, rect, surface);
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
