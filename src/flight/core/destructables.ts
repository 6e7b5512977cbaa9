// A Warcraft map's bridges, and its other destructables that lift flyers and are not trees. Both models count them.
import type { MapObstacle } from '../../placement/core';
import {
  columnAt,
  groundAt,
  isEmptyRect,
  overlapOf,
  rectBetween,
  rowAt,
  WARCRAFT_UNITS_PER_METER,
  type Rect,
  type Terrain,
} from '../../terrain/core';

interface WithDestructables {
  readonly terrain: Terrain;
  readonly destructables?: readonly MapObstacle[] | undefined;
}

/** The corners of the tiles that it covers. */
export function verticesUnderDestructable(terrain: Terrain, { x, z, widthMeters, depthMeters }: MapObstacle): Rect {
  return rectBetween(
    Math.floor(columnAt(terrain, x - widthMeters / 2)),
    Math.floor(rowAt(terrain, z + depthMeters / 2)),
    Math.ceil(columnAt(terrain, x + widthMeters / 2)),
    Math.ceil(rowAt(terrain, z - depthMeters / 2)),
  );
}

/** Those that stand over any vertex of a block. */
export function destructablesNear({ terrain, destructables = [] }: WithDestructables, block: Rect): MapObstacle[] {
  return destructables.filter((one) => !isEmptyRect(overlapOf(verticesUnderDestructable(terrain, one), block)));
}

export function topMetersOfDestructable(terrain: Terrain, destructable: MapObstacle): number {
  return Math.fround(groundAt(terrain, destructable) + destructable.flyOverUnits / WARCRAFT_UNITS_PER_METER);
}

/** Raises a block of heights, row by row, to the top of each. The article knows only vertices, so this is for its rule. */
export function raiseOverDestructables(airspace: WithDestructables, block: Rect, heights: Float32Array): void {
  const { terrain } = airspace;
  for (const destructable of destructablesNear(airspace, block)) {
    const topMeters = topMetersOfDestructable(terrain, destructable);
    const { firstColumn, firstRow, columns, rows } = overlapOf(verticesUnderDestructable(terrain, destructable), block);
    for (let row = firstRow; row < firstRow + rows; row++) {
      const start = (row - block.firstRow) * block.columns + firstColumn - block.firstColumn;
      for (let at = start; at < start + columns; at++) heights[at] = Math.max(heights[at]!, topMeters);
    }
  }
}
