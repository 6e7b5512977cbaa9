// The one way in which corners change, so that heights and colours stay in step with them.
import { InputError } from '../../../common/errors';
import type { Place } from '../../../common/maths';
import { w3eOf, type W3eFile } from '../formats/w3e-file';
import { clippedRect, rectBetween, slotOf, TILE_SHIFT, tileCount, type GridSize } from '../grid';
import { changedRects, editLayer, editRect, valueAt, type LayerDraft, type Tile } from '../layer';
import { withSculpture } from '../stack/layers';
import { stackOf } from '../stack/stack';
import { columnAt, rowAt, type Terrain } from '../terrain';
import type { Vertex } from '../tools/vertex';
import { NEIGHBOURS, type Corners } from './corners';
import { groundWith, warcraftGroundOf } from './ground';

export type CornersDraft = LayerDraft<Uint32Array>;

export interface Footprint {
  readonly radiusMeters: number;
  readonly isSquare?: boolean;
}

export function isOnGrid({ columns, rows }: GridSize, { column, row }: Vertex): boolean {
  return column >= 0 && column < columns && row >= 0 && row < rows;
}

export function neighboursOf(size: GridSize, { column, row }: Vertex): Vertex[] {
  return NEIGHBOURS.map(([east, north]) => ({ column: column + east, row: row + north })).filter((vertex) =>
    isOnGrid(size, vertex),
  );
}

export function setValue(draft: LayerDraft<Tile>, { column, row }: Vertex, value: number): void {
  const index = (row >> TILE_SHIFT) * tileCount(draft.columns) + (column >> TILE_SHIFT);
  draft.writableTile(index)[slotOf(column, row)] = value;
}

export function changeCorner(draft: CornersDraft, vertex: Vertex, change: (corner: number) => number): void {
  setValue(draft, vertex, change(valueAt(draft, vertex.column, vertex.row)));
}

/** The vertices under a brush. However small it is, it covers the nearest one. */
export function verticesUnder(terrain: Terrain, { x, z }: Place, { radiusMeters, isSquare }: Footprint): Vertex[] {
  const middleColumn = columnAt(terrain, x);
  const middleRow = rowAt(terrain, z);
  const radius = radiusMeters / terrain.cellMeters;
  const box = rectBetween(middleColumn - radius, middleRow - radius, middleColumn + radius, middleRow + radius);
  const { firstColumn, firstRow, columns, rows } = clippedRect(box, terrain);
  const vertices: Vertex[] = [];
  for (let row = firstRow; row < firstRow + rows; row++) {
    for (let column = firstColumn; column < firstColumn + columns; column++) {
      const isInside = isSquare || (column - middleColumn) ** 2 + (row - middleRow) ** 2 <= radius ** 2;
      if (isInside) vertices.push({ column, row });
    }
  }
  const nearest = { column: Math.round(middleColumn), row: Math.round(middleRow) };
  return vertices.length === 0 && isOnGrid(terrain, nearest) ? [nearest] : vertices;
}

/** Refuses a level that is not for Warcraft. */
export function warcraftPartsOf(terrain: Terrain): { corners: Corners; file: W3eFile } {
  if (terrain.origin?.kind !== 'w3e') {
    throw new InputError(
      'Only a level for Warcraft III has cliff layers and tiles. Open a map, or choose Warcraft III in New.',
    );
  }
  return { corners: warcraftGroundOf(terrain)!.corners, file: w3eOf(terrain.origin.bytes) };
}

/** Changes heights under all sculpt layers, since hiding a layer must not take a cliff or a lake's bed with it. */
export function editBase(terrain: Terrain, edit: (base: LayerDraft) => void): Terrain {
  const before = stackOf(terrain).baseMeters;
  const baseMeters = editLayer(before, edit);
  return baseMeters === before ? terrain : withSculpture(terrain, { baseMeters });
}

/** The ground rises and falls with its cliff layers and ramps. Returns the same terrain if no corner changed. */
export function editCorners(terrain: Terrain, edit: (draft: CornersDraft) => void): Terrain {
  const before = warcraftGroundOf(terrain);
  if (!before || terrain.origin?.kind !== 'w3e') return terrain;
  const corners = editLayer(before.corners, edit);
  if (corners === before.corners) return terrain;
  const warcraft = groundWith(before, corners, terrain.origin.bytes);
  const riseAt = (column: number, row: number): number =>
    valueAt(warcraft.cliffMeters, column, row) - valueAt(before.cliffMeters, column, row);
  return editBase({ ...terrain, warcraft }, (base) => {
    for (const rect of changedRects(before.cliffMeters, warcraft.cliffMeters))
      editRect(base, rect, (meters, column, row) => meters + riseAt(column, row));
  });
}
