// Moves vertices to another cliff layer, as the World Editor does.
import type { W3eFile } from '../formats/w3e-file';
import { valueAt } from '../layer';
import type { Vertex } from '../tools/vertex';
import {
  BLIGHT_FLAG,
  cliffTypeOfCorner,
  isStepTile,
  layerAt,
  MAX_STEP_LAYERS,
  TILE_BITS,
  TILE_CORNERS,
  withCliffType,
  withLayer,
  type Corners,
} from './corners';
import { changeCorner, neighboursOf, type CornersDraft } from './edit';
import { removeRampsAt } from './ramps';

/** That of a cliff among these vertices. Failing that, a grass cliff on grass, and otherwise the map's first. */
export function cliffTypeFor(corners: Corners, file: W3eFile, nearestFirst: readonly Vertex[]): number {
  const cornerAt = ({ column, row }: Vertex): number => valueAt(corners, column, row);
  const cliff = nearestFirst.find(
    (vertex) =>
      isStepTile(corners, vertex.column, vertex.row) && cliffTypeOfCorner(cornerAt(vertex)) < file.cliffTypes.length,
  );
  if (cliff) return cliffTypeOfCorner(cornerAt(cliff));
  const tile = nearestFirst[0] && file.textures[cornerAt(nearestFirst[0]) & TILE_BITS];
  const ending = /^.g/.test(tile ?? '') ? 'gr' : 'di';
  return Math.max(
    file.cliffTypes.findIndex((id) => id.endsWith(ending)),
    0,
  );
}

function isOnCliff(corners: Corners, { column, row }: Vertex): boolean {
  return TILE_CORNERS.some(([east, north]) => isStepTile(corners, column - east, row - north));
}

/**
 * Neighbours follow, so that no step is over two layers, and a ramp that is touched goes whole. Returns every vertex
 * that moved.
 */
export function setLayer(draft: CornersDraft, vertices: readonly Vertex[], layer: number, cliffType: number): Vertex[] {
  const layerOf = ({ column, row }: Vertex): number => layerAt(draft, column, row);
  const moved: Vertex[] = [];
  function moveTo(vertex: Vertex, target: number): void {
    if (layerOf(vertex) === target) return;
    changeCorner(draft, vertex, (corner) => withLayer(corner, target));
    moved.push(vertex);
  }
  for (const vertex of vertices) moveTo(vertex, layer);
  const setCount = moved.length;
  // Those that are too low are pulled up, and then those that are too high are pulled down.
  for (const direction of [1, -1]) {
    const queue = moved.slice(0, setCount);
    for (const vertex of queue) {
      const limit = layerOf(vertex) - direction * MAX_STEP_LAYERS;
      for (const neighbour of neighboursOf(draft, vertex)) {
        if (direction * (layerOf(neighbour) - limit) >= 0) continue;
        moveTo(neighbour, limit);
        queue.push(neighbour);
      }
    }
  }
  for (const vertex of moved) {
    const touched = [vertex, ...neighboursOf(draft, vertex)];
    removeRampsAt(draft, touched);
    for (const corner of touched.filter((other) => isOnCliff(draft, other)))
      changeCorner(draft, corner, (before) => withCliffType(before & ~BLIGHT_FLAG, cliffType));
  }
  return moved;
}
