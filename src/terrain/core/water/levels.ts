// Raising and lowering a lake. A lake's level is also stored under its shore, where the ground is drawn as sand.
import FlatQueue from 'flatqueue';
import { DRY_METERS } from '../terrain';
import { eachJoined, Marks, type VertexKey, type WaterGrid } from './water-grid';

const SHORE_CELLS = 2;

/** Whether water stored here would be drawn over lower ground beside it. */
function overhangs(grid: WaterGrid, key: VertexKey, meters: number): boolean {
  return grid.someAround(key, (neighbour) => grid.surfaceAt(neighbour) < meters);
}

/** Stores a lake's level under the dry ground around some of its vertices. */
function layShore(grid: WaterGrid, waterline: Iterable<VertexKey>): void {
  for (const key of waterline) {
    if (!grid.isInLake(key)) continue;
    const meters = grid.lakeAt(key);
    function lay(shore: VertexKey): void {
      const isBare = grid.lakeAt(shore) < meters && grid.floorAt(shore) >= meters;
      // The edge holds any water that is stored on it, and a shore that is dug away there should let the lake out.
      if (isBare && grid.cellsToEdge(shore) > 0 && !overhangs(grid, shore, meters)) grid.setLake(shore, meters);
    }
    grid.around(key, lay, SHORE_CELLS);
  }
}

/** Floods all that lies below a level and is joined to a vertex. */
export function flood(grid: WaterGrid, start: VertexKey, meters: number): void {
  const waterline = new Set<VertexKey>();
  function isBelow(key: VertexKey): boolean {
    if (grid.surfaceAt(key) < meters) return true;
    grid.around(key, (neighbour) => waterline.add(neighbour));
    return false;
  }
  eachJoined(grid, start, isBelow, (key) => grid.setLake(key, meters));
  layShore(grid, waterline);
}

/** Takes the level from under shores that a lake has left. Returns the lakes' vertices beside those. */
function clearShores(grid: WaterGrid, shores: readonly VertexKey[]): VertexKey[] {
  const waterline: VertexKey[] = [];
  const cleared: VertexKey[] = [];
  function clear(key: VertexKey): void {
    if (grid.isInLake(key)) {
      waterline.push(key);
    } else if (grid.lakeAt(key) !== DRY_METERS) {
      grid.setLake(key, DRY_METERS);
      cleared.push(key);
    }
  }
  shores.forEach(clear);
  while (cleared.length > 0) grid.around(cleared.pop()!, clear);
  return waterline;
}

/** Takes away all the water that is joined to a vertex, even where it slopes, as an old level's rivers do. */
export function empty(grid: WaterGrid, start: VertexKey): void {
  const shores: VertexKey[] = [];
  function isWet(key: VertexKey): boolean {
    if (grid.isInLake(key)) return true;
    shores.push(key);
    return false;
  }
  eachJoined(grid, start, isWet, (key) => grid.setLake(key, DRY_METERS));
  layShore(grid, clearShores(grid, shores));
}

/**
 * Lets water out through a vertex in or beside it, down to `meters`. Water that lies behind a sill falls only to that
 * sill, so one lake may become several. `canFall` tells which water takes part.
 */
export function lower(grid: WaterGrid, outlet: VertexKey, meters: number, canFall: (key: VertexKey) => boolean): void {
  const seen = new Marks(grid);
  const front = new FlatQueue<VertexKey>();
  // Vertices that end at the level in hand need no sorting.
  const atSameLevel: VertexKey[] = [];
  const shores: VertexKey[] = [];
  const waterline: VertexKey[] = [];
  let levelMeters = meters;

  function reach(key: VertexKey): void {
    const storedMeters = grid.lakeAt(key);
    if (storedMeters === DRY_METERS || !seen.add(key)) return;
    const floorMeters = grid.floorAt(key);
    const isShore = floorMeters >= storedMeters;
    if (isShore) shores.push(key);
    if (isShore || storedMeters <= levelMeters || !canFall(key)) return;
    if (floorMeters < levelMeters) {
      grid.setLake(key, levelMeters);
      atSameLevel.push(key);
    } else {
      grid.setLake(key, DRY_METERS);
      front.push(key, floorMeters);
    }
  }
  const isDry = (key: VertexKey): boolean => !grid.isInLake(key);

  reach(outlet);
  grid.around(outlet, reach);
  while (atSameLevel.length + front.length > 0) {
    if (atSameLevel.length === 0) levelMeters = front.peekValue()!;
    const key = atSameLevel.pop() ?? front.pop()!;
    grid.around(key, reach);
    if (grid.isInLake(key) && grid.someAround(key, isDry)) waterline.push(key);
  }
  layShore(grid, waterline.concat(clearShores(grid, shores)));
}
