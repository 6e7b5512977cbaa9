import { clamp, type Place } from '../../common/maths';
import { columnAt, rasterAt, rectBetween, rowAt, sampleField, type GridSize, type Rect } from '../../terrain/core';
import { ARTICLE_REACH, articleNodes } from './article';
import { CELLS_PER_TILE, engineSquares, squareCells } from './engine';
import { verticesOf, type Airspace, type FlyRules } from './rules';

/** Fly nodes are the vertices whose column and row are both odd. */
export function nodeGridOf({ columns, rows }: GridSize): GridSize {
  return { columns: columns >> 1, rows: rows >> 1 };
}

/** The distance in vertices between the points that a model computes. At 2, the usual one, they are the fly nodes. */
export function spacingOf(rules: FlyRules): number {
  return rules.model === 'article' ? 2 : squareCells(rules) / CELLS_PER_TILE;
}

/** How many vertices away ground or a tree can still lift a node. */
export function reachOf(rules: FlyRules): number {
  return rules.model === 'article'
    ? ARTICLE_REACH
    : Math.ceil(rules.maximizeRadius / CELLS_PER_TILE + 1.5 * spacingOf(rules)) + 2;
}

/** How many points a model computes. The first is half a spacing in from the south-west corner. */
export function pointGridOf({ terrain, rules }: Airspace): GridSize {
  const spacing = spacingOf(rules);
  return { columns: Math.ceil((terrain.columns - 1) / spacing), rows: Math.ceil((terrain.rows - 1) / spacing) };
}

/** The heights of a block of those points, row by row. */
export function pointsOf(airspace: Airspace, block: Rect): Float32Array {
  return airspace.rules.model === 'article' ? articleNodes(airspace, block) : engineSquares(airspace, block);
}

/** The surface between two corners, in columns and rows. It is level outside the outermost points. */
function surfaceBetween(
  airspace: Airspace,
  west: number,
  south: number,
  east: number,
  north: number,
): (column: number, row: number) => number {
  const spacing = spacingOf(airspace.rules);
  const { columns, rows } = pointGridOf(airspace);
  const pointAt = (vertex: number, count: number): number => clamp(vertex / spacing - 0.5, 0, count - 1);
  const block = rectBetween(
    Math.floor(pointAt(west, columns)),
    Math.floor(pointAt(south, rows)),
    Math.ceil(pointAt(east, columns)),
    Math.ceil(pointAt(north, rows)),
  );
  const points = { columns: block.columns, rows: block.rows, values: pointsOf(airspace, block) };
  return (column, row) =>
    rasterAt(points, pointAt(column, columns) - block.firstColumn, pointAt(row, rows) - block.firstRow);
}

/** The absolute height of a flyer whose own fly height is 0. It reads only the ground nearby, so it is always current. */
export function flyHeightAt(airspace: Airspace, { x, z }: Place): number {
  const column = columnAt(airspace.terrain, x);
  const row = rowAt(airspace.terrain, z);
  return surfaceBetween(airspace, column, row, column, row)(column, row);
}

/** The same height at a block of fly nodes, row by row. */
export function flyNodes(airspace: Airspace, block: Rect): Float32Array {
  if (spacingOf(airspace.rules) === 2) return pointsOf(airspace, block);
  const vertices = verticesOf(block, 0);
  const { firstColumn, firstRow, columns, rows } = vertices;
  return sampleField(
    vertices,
    2,
    surfaceBetween(airspace, firstColumn, firstRow, firstColumn + columns - 1, firstRow + rows - 1),
  ).values;
}
