// The way that water takes from a spring to a lake, the sea, a river or the edge.
import { length, type Place } from '../../../common/maths';
import { nearestVertex } from '../tools/vertex';
import { runOff } from './run-off';
import { columnOf, keyOf, rowOf, WaterGrid, type Effort, type VertexKey, type WaterGround } from './water-grid';

export interface Drainage {
  /** From vertex to neighbouring vertex. It is a single place if the spring is in water or on the edge. */
  readonly places: readonly Place[];
  /** The level of the water that it ends in, or null if it leaves the level. */
  readonly mouthMeters: number | null;
}

const isWet = (grid: WaterGrid, key: VertexKey): boolean => grid.surfaceAt(key) > grid.groundAt(key);

/**
 * Runs downhill until it meets water, the edge or a pit. A grid has only eight directions, so the steepest step alone
 * would drift from the fall line. Each step goes to the lower neighbour nearest to where the slope itself leads.
 */
function descend(grid: WaterGrid, spring: VertexKey): VertexKey[] {
  const route = [spring];
  let driftColumns = 0;
  let driftRows = 0;
  for (let key = spring; !isWet(grid, key) && grid.cellsToEdge(key) > 0;) {
    const column = columnOf(key);
    const row = rowOf(key);
    const meters = grid.surfaceAt(key);
    const fallEast = grid.surfaceAt(keyOf(column - 1, row)) - grid.surfaceAt(keyOf(column + 1, row));
    const fallNorth = grid.surfaceAt(keyOf(column, row - 1)) - grid.surfaceAt(keyOf(column, row + 1));
    const fall = Math.max(Math.abs(fallEast), Math.abs(fallNorth)) || 1;
    const aimColumn = column + fallEast / fall + driftColumns;
    const aimRow = row + fallNorth / fall + driftRows;
    let next = key;
    let leastMiss = Infinity;
    grid.around(key, (neighbour) => {
      const miss = length(columnOf(neighbour) - aimColumn, rowOf(neighbour) - aimRow);
      if (grid.surfaceAt(neighbour) >= meters || miss >= leastMiss) return;
      next = neighbour;
      leastMiss = miss;
    });
    if (next === key) break;
    // Where the ground has turned the water aside, it follows the fall line from there.
    driftColumns = leastMiss < 1 ? aimColumn - columnOf(next) : 0;
    driftRows = leastMiss < 1 ? aimRow - rowOf(next) : 0;
    route.push(next);
    key = next;
  }
  return route;
}

/** Leaves out each detour that comes back beside the route, such as the way to the bottom of a pit and back. */
function withoutDetours(grid: WaterGrid, route: readonly VertexKey[]): VertexKey[] {
  const lastVisits = new Map(route.map((key, index) => [key, index]));
  const direct: VertexKey[] = [];
  for (let index = 0; index < route.length;) {
    const key = route[index]!;
    direct.push(key);
    index = lastVisits.get(key)! + 1;
    grid.around(key, (neighbour) => (index = Math.max(index, lastVisits.get(neighbour) ?? 0)));
  }
  return direct;
}

export function drainageFrom(ground: WaterGround, spring: Place, effort?: Effort): Drainage {
  const grid = new WaterGrid(ground, effort);
  const { column, row } = nearestVertex(ground, spring);
  const descent = descend(grid, keyOf(column, row));
  const onward = runOff(grid, descent.pop()!, { isSink: (key) => isWet(grid, key) }).route();
  const route = withoutDetours(grid, descent.concat(onward));
  const mouth = route.at(-1)!;
  return {
    places: route.map((key) => grid.placeOf(key)),
    mouthMeters: isWet(grid, mouth) ? grid.surfaceAt(mouth) : null,
  };
}
