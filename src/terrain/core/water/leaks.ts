// Brings lakes to rest after the ground has changed. Only the vertices that changed are searched for leaks.
import { clippedRect, grownRect, tileRect, type Rect } from '../grid';
import { changedRects, changedTiles } from '../layer';
import { rangeUnder } from '../statistics';
import { DRY_METERS } from '../terrain';
import { flood, lower } from './levels';
import { highestSurfaceOf, runOff } from './run-off';
import {
  eachJoined,
  eachVertex,
  WaterGrid,
  type Effort,
  type LakeTiles,
  type VertexKey,
  type WaterGround,
} from './water-grid';

const hasLakeNear = ({ lakeMeters }: WaterGround, rect: Rect): boolean =>
  rangeUnder(lakeMeters, grownRect(rect, 1)).max !== DRY_METERS;

/** Old levels keep their rivers among the lakes. Such water slopes, and settling would empty it up to its source. */
function isRunning(grid: WaterGrid, key: VertexKey): boolean {
  const meters = grid.lakeAt(key);
  return grid.isInLake(key) && grid.someAround(key, (other) => grid.isInLake(other) && grid.lakeAt(other) !== meters);
}

/** `before` tells running water from still, and `disturbed` are the vertices at which a leak may have opened. */
function settle(grid: WaterGrid, before: WaterGrid, disturbed: readonly VertexKey[]): void {
  const lakeSizes = new Map<number, number>();

  /** The vertex beside this one whose still water stands highest above it. */
  function leakInto(key: VertexKey): VertexKey | undefined {
    let highest: VertexKey | undefined;
    let highestMeters = grid.surfaceAt(key);
    grid.around(key, (neighbour) => {
      if (grid.lakeAt(neighbour) <= highestMeters || !grid.isInLake(neighbour) || isRunning(before, neighbour)) return;
      highest = neighbour;
      highestMeters = grid.lakeAt(neighbour);
    });
    return highest;
  }

  function sizeOfLake(start: VertexKey): number {
    const meters = grid.lakeAt(start);
    if (!lakeSizes.has(meters)) {
      let count = 0;
      const isSameLake = (key: VertexKey): boolean => grid.lakeAt(key) === meters && grid.isInLake(key);
      eachJoined(grid, start, isSameLake, () => count++);
      lakeSizes.set(meters, count);
    }
    return lakeSizes.get(meters)!;
  }

  function letThrough(gap: VertexKey, lake: VertexKey): void {
    const ceilingMeters = grid.lakeAt(lake);
    // A lake spreads over what was dug, and as much again as it covers. Past that it runs out: a pond floods no valley.
    const isSink = (_: VertexKey, count: number): boolean =>
      count > disturbed.length && count > disturbed.length + sizeOfLake(lake);
    const { reached, hasEscaped } = runOff(grid, gap, { ceilingMeters, isSink });
    if (!hasEscaped) {
      flood(grid, gap, ceilingMeters);
      return;
    }
    const spillMeters = highestSurfaceOf(grid, reached);
    lower(grid, gap, spillMeters, (key) => grid.lakeAt(key) === ceilingMeters || !isRunning(before, key));
  }

  // The lowest gap goes first, since the lake then falls below most of the others.
  const gaps = disturbed.filter((key) => leakInto(key) !== undefined);
  for (const gap of gaps.sort((a, b) => grid.surfaceAt(a) - grid.surfaceAt(b))) {
    for (let lake = leakInto(gap); lake !== undefined; lake = leakInto(gap)) letThrough(gap, lake);
  }

  for (const key of disturbed) {
    const surfaceMeters = grid.surfaceAt(key);
    grid.around(key, (shore) => {
      if (grid.lakeAt(shore) > surfaceMeters && !grid.isInLake(shore)) grid.setLake(shore, DRY_METERS);
    });
  }
}

/** Whether an edit changed any tile near a lake. It reads no heights, so an edit far from water pays nothing. */
export function mayLeak(before: WaterGround, after: WaterGround): boolean {
  const tiles = changedTiles(before.heightMeters, after.heightMeters);
  return tiles.some((index) => hasLakeNear(after, tileRect(after, index)));
}

/** Brings the lakes of `grid` to rest wherever its ground is lower than that of `old`. */
export function settleLeaks(old: WaterGrid, grid: WaterGrid): void {
  const before = old.ground;
  const after = grid.ground;
  const disturbed: VertexKey[] = [];
  for (const changed of changedRects(before.heightMeters, after.heightMeters)) {
    if (!hasLakeNear(after, changed)) continue;
    const hasSunk = (key: VertexKey): boolean => grid.floorAt(key) < old.floorAt(key);
    // A shore that has sunk under its stored level is new water, which may leak into ground that has not changed.
    const isNewlyWet = (key: VertexKey): boolean => grid.isInLake(key) && !old.isInLake(key);
    eachVertex(clippedRect(grownRect(changed, 1), after), (key) => {
      grid.countVisit();
      if (hasSunk(key) ? !old.isInLake(key) : grid.someAround(key, isNewlyWet)) disturbed.push(key);
    });
  }
  settle(grid, old, disturbed);
}

/** For ground that was made anew under its lakes, as by resampling. */
export function settleAllLakes(ground: WaterGround, effort?: Effort): LakeTiles {
  const grid = new WaterGrid(ground, effort);
  const disturbed: VertexKey[] = [];
  const hasLake = (key: VertexKey): boolean => grid.lakeAt(key) !== DRY_METERS;
  for (const index of ground.lakeMeters.tiles.keys()) {
    const rect = tileRect(ground, index);
    if (!hasLakeNear(ground, rect)) continue;
    eachVertex(rect, (key) => {
      if (!grid.isInLake(key) && grid.someAround(key, hasLake)) disturbed.push(key);
    });
  }
  settle(grid, new WaterGrid(ground), disturbed);
  return grid.changedLakeTiles;
}
