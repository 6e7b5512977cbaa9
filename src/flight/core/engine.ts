// The game's own procedure, as the OpenRealm project describes it: pathing cells take the highest point near them,
// and are then averaged in squares.
import { floorMetersOf, propsBetween, type MapObstacle, type Prop } from '../../placement/core';
import {
  columnAt,
  groundAt,
  grownRect,
  overlapOf,
  placeOfVertex,
  rectBetween,
  rowAt,
  WARCRAFT_UNITS_PER_METER,
  type Rect,
} from '../../terrain/core';
import { destructablesNear, topMetersOfDestructable } from './destructables';
import { higher, readSurface, STOCK_RULES, verticesOf, type Airspace, type FlyRules } from './rules';

export const CELLS_PER_TILE = 4;
/** A tree covers 4 × 4 cells. */
const HALF_FOOTPRINT = 2;

/** A tree or another destructable, and the cells that it lifts once the radius is counted. */
export interface Obstacle {
  readonly prop: Prop | MapObstacle;
  readonly cells: Rect;
  readonly topMeters: number;
}

/** The cells to a side of one averaged square. */
export function squareCells({ smoothLevels }: FlyRules): number {
  return 1 << smoothLevels;
}

export function cellsOfSquares({ firstColumn, firstRow, columns, rows }: Rect, rules: FlyRules): Rect {
  const side = squareCells(rules);
  return { firstColumn: firstColumn * side, firstRow: firstRow * side, columns: columns * side, rows: rows * side };
}

const vertexOfCell = (cell: number): number => (cell + 2) >> 2;

/** The vertices within the radius of any of these cells. */
export function verticesSeenFrom(
  { firstColumn, firstRow, columns, rows }: Rect,
  { maximizeRadius: radius }: FlyRules,
): Rect {
  return rectBetween(
    vertexOfCell(firstColumn - radius),
    vertexOfCell(firstRow - radius),
    vertexOfCell(firstColumn + columns - 1 + radius),
    vertexOfCell(firstRow + rows - 1 + radius),
  );
}

function treesNear({ terrain, props, rules }: Airspace, cells: Rect): Obstacle[] {
  if (props.length === 0) return [];
  const { firstColumn, firstRow, columns, rows } = grownRect(verticesSeenFrom(cells, rules), 1);
  const near = propsBetween(
    props,
    placeOfVertex(terrain, firstColumn, firstRow + rows),
    placeOfVertex(terrain, firstColumn + columns, firstRow),
  );
  return near.map((prop) => {
    const column = Math.round(columnAt(terrain, prop.x) * CELLS_PER_TILE);
    const row = Math.round(rowAt(terrain, prop.z) * CELLS_PER_TILE);
    // The game counts from the ground, however far a map has lifted or sunk the tree.
    const floorMeters = prop.mapType === undefined ? floorMetersOf(terrain, prop) : groundAt(terrain, prop);
    return {
      prop,
      cells: grownRect(
        { firstColumn: column, firstRow: row, columns: 0, rows: 0 },
        HALF_FOOTPRINT + rules.maximizeRadius,
      ),
      topMeters: Math.fround(floorMeters + (prop.flyOverUnits ?? rules.treeUnits) / WARCRAFT_UNITS_PER_METER),
    };
  });
}

export function obstaclesNear(airspace: Airspace, cells: Rect): Obstacle[] {
  const { terrain, destructables, rules } = airspace;
  if (!destructables) return treesNear(airspace, cells);
  const others = destructablesNear(airspace, verticesSeenFrom(cells, rules)).map((prop) => {
    const footprint = {
      firstColumn: Math.round(columnAt(terrain, prop.x - prop.widthMeters / 2) * CELLS_PER_TILE),
      firstRow: Math.round(rowAt(terrain, prop.z + prop.depthMeters / 2) * CELLS_PER_TILE),
      columns: Math.round((prop.widthMeters / terrain.cellMeters) * CELLS_PER_TILE),
      rows: Math.round((prop.depthMeters / terrain.cellMeters) * CELLS_PER_TILE),
    };
    return {
      prop,
      cells: grownRect(footprint, rules.maximizeRadius),
      topMeters: topMetersOfDestructable(terrain, prop),
    };
  });
  return [...treesNear(airspace, cells), ...others];
}

/** The highest point within the radius of each cell, row by row. */
export function maximizedCells(airspace: Airspace, cells: Rect, obstacles: readonly Obstacle[]): Float32Array {
  const { rules } = airspace;
  const vertices = verticesSeenFrom(cells, rules);
  const radius = rules.maximizeRadius;
  const surface = readSurface(airspace, vertices);
  const alongX = new Float32Array(cells.columns * vertices.rows);
  for (let row = 0; row < vertices.rows; row++) {
    const start = row * vertices.columns - vertices.firstColumn;
    for (let column = 0, cell = cells.firstColumn; column < cells.columns; column++, cell++) {
      let highest = surface[start + vertexOfCell(cell + radius)]!;
      for (let vertex = vertexOfCell(cell - radius); vertex < vertexOfCell(cell + radius); vertex++)
        highest = higher(highest, surface[start + vertex]!);
      alongX[row * cells.columns + column] = highest;
    }
  }
  const heights = new Float32Array(cells.columns * cells.rows);
  for (let row = 0, cell = cells.firstRow; row < cells.rows; row++, cell++) {
    const first = vertexOfCell(cell - radius) - vertices.firstRow;
    const last = vertexOfCell(cell + radius) - vertices.firstRow;
    for (let column = 0; column < cells.columns; column++) {
      let highest = alongX[last * cells.columns + column]!;
      for (let vertex = first; vertex < last; vertex++)
        highest = higher(highest, alongX[vertex * cells.columns + column]!);
      heights[row * cells.columns + column] = highest;
    }
  }
  for (const { cells: lifted, topMeters } of obstacles) {
    const { firstColumn, firstRow, columns, rows } = overlapOf(lifted, cells);
    for (let row = firstRow - cells.firstRow; row < firstRow - cells.firstRow + rows; row++) {
      for (let at = row * cells.columns + firstColumn - cells.firstColumn, end = at + columns; at < end; at++)
        heights[at] = higher(heights[at]!, topMeters);
    }
  }
  return heights;
}

/** With the stock numbers and no trees, a node is the mean of the highest points of the four 4 × 4 blocks around it. */
function stockSquares(airspace: Airspace, squares: Rect): Float32Array {
  const vertices = verticesOf(squares, 2);
  const surface = readSurface(airspace, vertices);
  const stride = vertices.columns;
  const nodes = new Float32Array(squares.columns * squares.rows);
  const columnMaxima = new Float64Array(stride);
  const sums = new Float64Array(squares.columns);
  for (let firstRow = 0; firstRow < 2 * squares.rows; firstRow++) {
    for (let column = 0, at = firstRow * stride; column < stride; column++, at++) {
      columnMaxima[column] = higher(
        higher(surface[at]!, surface[at + stride]!),
        higher(surface[at + 2 * stride]!, surface[at + 3 * stride]!),
      );
    }
    for (let node = 0, column = 0; node < squares.columns; node++, column += 2) {
      const middle = higher(higher(columnMaxima[column + 1]!, columnMaxima[column + 2]!), columnMaxima[column + 3]!);
      const pair = higher(columnMaxima[column]!, middle) + higher(middle, columnMaxima[column + 4]!);
      if (firstRow & 1) nodes[(firstRow >> 1) * squares.columns + node] = (sums[node]! + pair) * 0.25;
      else sums[node] = pair;
    }
  }
  return nodes;
}

/** The heights of a block of squares, row by row. With the stock smoothing, they are the fly nodes. */
export function engineSquares(airspace: Airspace, squares: Rect): Float32Array {
  const { rules } = airspace;
  const cells = cellsOfSquares(squares, rules);
  const side = squareCells(rules);
  const obstacles = obstaclesNear(airspace, cells);
  const isStock =
    rules.maximizeRadius === STOCK_RULES.maximizeRadius && rules.smoothLevels === STOCK_RULES.smoothLevels;
  if (isStock && obstacles.length === 0) return stockSquares(airspace, squares);
  const heights = maximizedCells(airspace, cells, obstacles);
  const sums = new Float64Array(squares.columns * squares.rows);
  for (let row = 0; row < cells.rows; row++) {
    const start = (row >> rules.smoothLevels) * squares.columns;
    for (let column = 0; column < cells.columns; column++)
      sums[start + (column >> rules.smoothLevels)]! += heights[row * cells.columns + column]!;
  }
  return Float32Array.from(sums, (sum) => sum / (side * side));
}
