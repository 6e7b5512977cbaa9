// What the lakes do after an edit. Hiding or fading a layer must lose nothing, so the stack remembers the lakes that
// this drains, and they fill again as layers come back.
import type { Point } from '../../../common/maths';
import { tileRect } from '../grid';
import { layersOf, MAX_DRAINED_LAKES, shownShareOf } from '../stack/stack';
import type { Terrain } from '../terrain';
import { nearestVertex } from '../tools/vertex';
import { flood } from './levels';
import { highestSurfaceOf, runOff } from './run-off';
import { mayLeak, settleLeaks } from './leaks';
import { waterGroundOf, withLakeTiles } from './terrain-water';
import {
  eachJoined,
  eachVertex,
  keyOf,
  Marks,
  WaterGrid,
  type Effort,
  type LakeTiles,
  type VertexKey,
  type WaterGround,
} from './water-grid';

/** What the water must do after an edit. It is small enough to hand to a worker. */
export interface Settling {
  readonly before: WaterGround;
  readonly after: WaterGround;
  /** Whether the lakes that fall are to be remembered. */
  readonly isFading: boolean;
  readonly lakesToRefill: readonly Point[];
}

export interface Settled {
  readonly tiles: LakeTiles;
  readonly drained: readonly Point[];
  /** Those of `lakesToRefill` that are still below their level. */
  readonly unfilled: readonly Point[];
}

/** Whether any layer that both have shows more in the second. */
function showsMore(first: Terrain, second: Terrain): boolean {
  return layersOf(first).some((old) =>
    layersOf(second).some((layer) => layer.id === old.id && shownShareOf(layer) > shownShareOf(old)),
  );
}

export function settlingOf(before: Terrain, after: Terrain): Settling {
  return {
    before: waterGroundOf(before),
    after: waterGroundOf(after),
    isFading: showsMore(after, before),
    lakesToRefill: (showsMore(before, after) && after.stack?.drainedLakes) || [],
  };
}

export function mayMoveWater({ before, after, lakesToRefill }: Settling): boolean {
  return lakesToRefill.length > 0 || mayLeak(before, after);
}

/** For each lake of `old` that stands lower in `grid`, the point of its surface over its deepest vertex. */
function fallenLakes(old: WaterGrid, grid: WaterGrid): Point[] {
  const seen = new Marks(old);
  const lakes: Point[] = [];
  function addIfFallen(start: VertexKey): void {
    const meters = old.lakeAt(start);
    if (grid.lakeAt(start) >= meters || !old.isInLake(start) || !seen.add(start)) return;
    let deepest = start;
    const isSameLake = (key: VertexKey): boolean => old.lakeAt(key) === meters && old.isInLake(key);
    eachJoined(old, start, isSameLake, (key) => {
      seen.add(key);
      if (old.floorAt(key) < old.floorAt(deepest)) deepest = key;
    });
    const { x, z } = old.placeOf(deepest);
    lakes.push({ x, y: meters, z });
  }
  for (const index of grid.changedLakeTiles.keys()) eachVertex(tileRect(grid.ground, index), addIfFallen);
  return lakes;
}

/** Fills as high as the banks now allow, and tells whether that is the lake's old level. */
function refill(grid: WaterGrid, lake: Point): boolean {
  const { column, row } = nearestVertex(grid.ground, lake);
  const deepest = keyOf(column, row);
  const ceilingMeters = Math.fround(lake.y);
  const { reached, hasEscaped } = runOff(grid, deepest, { ceilingMeters });
  const meters = hasEscaped ? highestSurfaceOf(grid, reached) : ceilingMeters;
  if (meters > grid.surfaceAt(deepest)) flood(grid, deepest, meters);
  return !hasEscaped;
}

export function settleLakes({ before, after, isFading, lakesToRefill }: Settling, effort?: Effort): Settled {
  const old = new WaterGrid(before, effort);
  const grid = new WaterGrid(after, effort);
  settleLeaks(old, grid);
  const drained = isFading ? fallenLakes(old, grid) : [];
  const unfilled = lakesToRefill.filter((lake) => !refill(grid, lake));
  return { tiles: grid.changedLakeTiles, drained, unfilled };
}

/** Returns the same terrain if nothing changes. */
export function withSettled(terrain: Terrain, { lakesToRefill }: Settling, settled: Settled): Terrain {
  const watered = withLakeTiles(terrain, settled.tiles);
  const { stack } = watered;
  if (!stack) return watered;
  const { drainedLakes = [] } = stack;
  // Once all layers show in full, nothing more can come back.
  const isAllShown = stack.layers.every((layer) => shownShareOf(layer) === 1);
  const waiting = isAllShown ? [] : lakesToRefill.length > 0 ? settled.unfilled : drainedLakes;
  if (settled.drained.length === 0 && waiting.length === drainedLakes.length) return watered;
  return {
    ...watered,
    stack: { ...stack, drainedLakes: [...waiting, ...settled.drained].slice(0, MAX_DRAINED_LAKES) },
  };
}
