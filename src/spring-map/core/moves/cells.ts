// The ground as the engine has it. A square is 8 elmos, or a metre, and movement is judged on cells of 2 × 2 squares.
// Both count from the north-west corner, so row 0 is north here, and south in a terrain.
import { length, type Place } from '../../../common/maths';
import {
  blendedAt,
  clippedRect,
  DRY_METERS,
  halfExtentOf,
  MAX_SIDE_VERTICES,
  MAX_VERTICES,
  readRect,
  rectBetween,
  type GridSize,
  type Lattice,
  type Rect,
  type Terrain,
} from '../../../terrain/core';

export const CELL_METERS = 2;

/** All of a terrain that movement depends on. */
export type MoveGround = Lattice & Pick<Terrain, 'heightMeters' | 'seaMeters'>;

export function cellGridOf(terrain: Lattice): GridSize {
  const half = halfExtentOf(terrain);
  const cellsAlong = (halfMeters: number): number => Math.floor(Math.round(2 * halfMeters) / CELL_METERS);
  return { columns: cellsAlong(half.x), rows: cellsAlong(half.z) };
}

/** A terrain with wide cells may cover far more squares than it has vertices, or than any map has. */
export function canJudgeMoves(terrain: Lattice): boolean {
  const { columns, rows } = cellGridOf(terrain);
  const fits = 2 * Math.max(columns, rows) <= MAX_SIDE_VERTICES && 4 * columns * rows <= MAX_VERTICES;
  return fits && Math.min(columns, rows) > 0;
}

/** A place in cells. The middle of the first cell is at 0, 0. */
export interface CellPlace {
  readonly column: number;
  readonly row: number;
}

export function cellsBetween(a: CellPlace, b: CellPlace): number {
  return length(a.column - b.column, a.row - b.row);
}

export function cellPlaceOf(terrain: Lattice, { x, z }: Place): CellPlace {
  const half = halfExtentOf(terrain);
  return { column: (x + half.x) / CELL_METERS - 0.5, row: (z + half.z) / CELL_METERS - 0.5 };
}

export function placeOfCell(terrain: Lattice, { column, row }: CellPlace): Place {
  const half = halfExtentOf(terrain);
  return { x: (column + 0.5) * CELL_METERS - half.x, z: (row + 0.5) * CELL_METERS - half.z };
}

/** The height that is 0 to the engine. Its only water is the sea, and without one nothing is wet. */
export function seaLineMetersOf({ seaMeters }: MoveGround): number | undefined {
  return seaMeters > DRY_METERS ? seaMeters : undefined;
}

/** The heights in metres of a block of the squares' corners, north row first. */
export function readCorners(terrain: MoveGround, corners: Rect): Float32Array {
  const { heightMeters, cellMeters } = terrain;
  const { firstColumn, firstRow, columns, rows } = corners;
  const heights = new Float32Array(columns * rows);
  for (let row = 0; row < rows; row++) {
    const terrainRow = terrain.rows - 1 - (firstRow + row) / cellMeters;
    if (cellMeters === 1) {
      readRect(heightMeters, { firstColumn, firstRow: terrainRow, columns, rows: 1 }, heights.subarray(row * columns));
      continue;
    }
    for (let column = 0; column < columns; column++)
      heights[row * columns + column] = blendedAt(heightMeters, (firstColumn + column) / cellMeters, terrainRow);
  }
  return heights;
}

/** The cells that depend on a block of the terrain's vertices. */
export function cellsTouchedBy(terrain: Lattice, vertices: Rect): Rect {
  const cellsPerVertex = terrain.cellMeters / CELL_METERS;
  const northRow = terrain.rows - vertices.firstRow - vertices.rows;
  const touched = rectBetween(
    (vertices.firstColumn - 1) * cellsPerVertex - 1,
    (northRow - 1) * cellsPerVertex - 1,
    (vertices.firstColumn + vertices.columns) * cellsPerVertex,
    (northRow + vertices.rows) * cellsPerVertex,
  );
  return clippedRect(touched, cellGridOf(terrain));
}

/** The upward part of a triangle's normal, from its rises over a metre along each axis. */
function uprightnessOf(riseX: number, riseZ: number): number {
  return 1 / Math.sqrt(1 + riseX * riseX + riseZ * riseZ);
}

/**
 * Gives `judge` of each cell of a block, by its mean height in metres and its slope. The slope is that of
 * CReadMap::UpdateSlopemap: between the steepest of the cell's eight triangles and their mean.
 */
export function cellReaderOf(
  terrain: MoveGround,
  cells: Rect,
  judge: (heightMeters: number, slope: number) => number,
): (column: number, row: number) => number {
  const stride = 2 * cells.columns + 1;
  const corners = readCorners(terrain, {
    firstColumn: 2 * cells.firstColumn,
    firstRow: 2 * cells.firstRow,
    columns: stride,
    rows: 2 * cells.rows + 1,
  });
  return (column, row) => {
    const first = 2 * ((row - cells.firstRow) * stride + column - cells.firstColumn);
    let heightSum = 0;
    let uprightSum = 0;
    let leastUpright = 1;
    for (let square = 0; square < 4; square++) {
      const at = first + (square >> 1) * stride + (square & 1);
      const northWest = corners[at]!;
      const northEast = corners[at + 1]!;
      const southWest = corners[at + stride]!;
      const southEast = corners[at + stride + 1]!;
      const upper = uprightnessOf(northEast - northWest, southWest - northWest);
      const lower = uprightnessOf(southWest - southEast, northEast - southEast);
      heightSum += northWest + northEast + southWest + southEast;
      uprightSum += upper + lower;
      leastUpright = Math.min(leastUpright, upper, lower);
    }
    const meanUpright = uprightSum / 8;
    const upright = leastUpright + ((meanUpright - leastUpright) * leastUpright) / meanUpright;
    return judge(heightSum / 16, 1 - upright);
  };
}
