import { grownRect, sameSize, tileRect, tilesUnder, type GridSize, type Terrain } from '../../terrain/core';
import { articleFlyHeight } from './article';
import { REACH, readSurface } from './fly-surface';

/** The fly nodes of one terrain tile, row by row. They are every second vertex from `firstColumn` and `firstRow`. */
export interface FlyTile extends GridSize {
  readonly firstColumn: number;
  readonly firstRow: number;
  readonly flyMeters: Float32Array;
  /** How far each node is above the ground or water at its own vertex. */
  readonly liftMeters: Float32Array;
  /** What the nodes were computed from. */
  readonly source: { readonly terrain: Terrain; readonly tileIndex: number; readonly surface: Float32Array };
}

/** The first and last node along an axis that the vertices `first` to `last` of the surface can lift. */
function nodesWithinReach(first: number, last: number, nodeCount: number): [number, number] {
  return [Math.max(Math.ceil((first - 2 * REACH - 1) / 2), 0), Math.min(Math.floor((last - 1) / 2), nodeCount - 1)];
}

/** The box around the vertices that differ. With none, each first is past its last. */
function changedBox(
  before: Float32Array,
  after: Float32Array,
  stride: number,
): [west: number, east: number, south: number, north: number] {
  let [west, east, south, north] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let index = 0; index < after.length; index++) {
    if (before[index] === after[index]) continue;
    const [column, row] = [index % stride, Math.floor(index / stride)];
    [west, east, south, north] = [Math.min(west, column), Math.max(east, column), Math.min(south, row), row];
  }
  return [west, east, south, north];
}

function isOfSameTile({ source }: FlyTile, terrain: Terrain, tileIndex: number): boolean {
  return (
    source.tileIndex === tileIndex &&
    sameSize(source.terrain, terrain) &&
    source.terrain.cellMeters === terrain.cellMeters
  );
}

/**
 * Given the tile's nodes from before an edit, it recomputes only those that the edit can lift, and keeps the same
 * `flyMeters` where there are none. The identity of the tile and its neighbours tells when there is nothing to look at.
 */
export function flyTileOf(terrain: Terrain, tileIndex: number, earlier?: FlyTile): FlyTile {
  const vertices = tileRect(terrain, tileIndex);
  const rect = grownRect(vertices, REACH);
  const before = earlier && isOfSameTile(earlier, terrain, tileIndex) ? earlier : undefined;
  const isUntouched = (index: number): boolean =>
    (['heightMeters', 'waterMeters'] as const).every(
      (layer) => terrain[layer].tiles[index] === before?.source.terrain[layer].tiles[index],
    );
  // The source moves on to this terrain, so that a tile does not keep an old one alive.
  if (before && tilesUnder(terrain, rect).every(isUntouched))
    return { ...before, source: { ...before.source, terrain } };

  const surface = readSurface(terrain, rect);
  const source = { terrain, tileIndex, surface };
  const [columns, rows] = [vertices.columns >> 1, vertices.rows >> 1];
  const [west, east, south, north] = before
    ? changedBox(before.source.surface, surface, rect.columns)
    : [0, Infinity, 0, Infinity];
  if (before && west > east) return { ...before, source };

  const flyMeters = before?.flyMeters.slice() ?? new Float32Array(columns * rows);
  const liftMeters = before?.liftMeters.slice() ?? new Float32Array(columns * rows);
  const [[westNode, eastNode], [southNode, northNode]] = [
    nodesWithinReach(west, east, columns),
    nodesWithinReach(south, north, rows),
  ];
  for (let row = southNode; row <= northNode; row++) {
    for (let column = westNode; column <= eastNode; column++) {
      const centre = (REACH + 2 * row + 1) * rect.columns + REACH + 2 * column + 1;
      const meters = articleFlyHeight(surface, centre, rect.columns);
      flyMeters[row * columns + column] = meters;
      liftMeters[row * columns + column] = meters - surface[centre]!;
    }
  }
  return {
    firstColumn: vertices.firstColumn + 1,
    firstRow: vertices.firstRow + 1,
    columns,
    rows,
    flyMeters,
    liftMeters,
    source,
  };
}
