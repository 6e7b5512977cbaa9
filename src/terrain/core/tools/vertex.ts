import type { Place } from '../../../common/maths';
import { editRect } from '../layer';
import { clampToLevel, columnAt, placeOfVertex, rowAt, type Lattice, type Terrain } from '../terrain';
import { editTerrain } from './ground-draft';
import { symmetricPlacesOf, type Symmetry } from './symmetry';

export interface Vertex {
  readonly column: number;
  readonly row: number;
}

export function nearestVertex(terrain: Lattice, place: Place): Vertex {
  const { x, z } = clampToLevel(terrain, place);
  return { column: Math.round(columnAt(terrain, x)), row: Math.round(rowAt(terrain, z)) };
}

export function setVertex(terrain: Terrain, { column, row }: Vertex, meters: number, symmetry: Symmetry): Terrain {
  return editTerrain(terrain, ({ heights }) => {
    for (const { x, z } of symmetricPlacesOf(symmetry, placeOfVertex(terrain, column, row))) {
      const firstColumn = Math.round(columnAt(terrain, x));
      const firstRow = Math.round(rowAt(terrain, z));
      editRect(heights, { firstColumn, firstRow, columns: 1, rows: 1 }, () => meters);
    }
  });
}
