// How steep the fly surface is. A facet is the square of it between four nodes, and is numbered as its south-west node.
import { clippedRect, rectBetween, type GridSize, type Rect, type Vertex } from '../../../terrain/core';
import { flyNodes, nodeGridOf } from '../fly-surface';
import type { Airspace } from '../rules';

/** Fly nodes are on every second vertex. */
export const CELLS_PER_FACET = 2;

/** A .w3e rounds heights to a quarter of a unit, which can tilt a facet by this much. So little does not make a lurch. */
export const SLOPE_TOLERANCE = 0.0015;

export function facetGridOf(terrain: GridSize): GridSize {
  const { columns, rows } = nodeGridOf(terrain);
  return { columns: Math.max(columns - 1, 0), rows: Math.max(rows - 1, 0) };
}

export function centreOfFacet({ column, row }: Vertex): Vertex {
  return { column: CELLS_PER_FACET * (column + 1), row: CELLS_PER_FACET * (row + 1) };
}

/** The level's facets whose centres are among these vertices. */
export function facetsOn(terrain: GridSize, { firstColumn, firstRow, columns, rows }: Rect): Rect {
  const facetAt = (vertex: number): number => vertex / CELLS_PER_FACET - 1;
  const facets = rectBetween(
    facetAt(firstColumn),
    facetAt(firstRow),
    facetAt(firstColumn + columns - 1),
    facetAt(firstRow + rows - 1),
  );
  return clippedRect(facets, facetGridOf(terrain));
}

export function nodesOfFacets(facets: Rect): Rect {
  return { ...facets, columns: facets.columns + 1, rows: facets.rows + 1 };
}

/**
 * The greatest rise over one facet's width, in any direction. The surface is blended bilinearly, so it is steepest at a
 * corner, and the steeper edge of each opposite pair meet at one.
 */
export function steepestRise(nodes: ArrayLike<number>, southWest: number, nodeColumns: number): number {
  const northWest = southWest + nodeColumns;
  const eastward = Math.max(
    Math.abs(nodes[southWest + 1]! - nodes[southWest]!),
    Math.abs(nodes[northWest + 1]! - nodes[northWest]!),
  );
  const northward = Math.max(
    Math.abs(nodes[northWest]! - nodes[southWest]!),
    Math.abs(nodes[northWest + 1]! - nodes[southWest + 1]!),
  );
  return Math.sqrt(eastward * eastward + northward * northward);
}

/** The steepest slope of each facet of a block, row by row, given the heights of `nodesOfFacets`. */
export function slopesBetween(nodeMeters: Float32Array, { columns, rows }: GridSize, cellMeters: number): Float32Array {
  const slopes = new Float32Array(columns * rows);
  const widthMeters = CELLS_PER_FACET * cellMeters;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++)
      slopes[row * columns + column] =
        steepestRise(nodeMeters, row * (columns + 1) + column, columns + 1) / widthMeters;
  }
  return slopes;
}

/** The rise of the fly surface for each metre flown, the steepest way across each facet of a block. */
export function facetSlopes(airspace: Airspace, facets: Rect): Float32Array {
  return slopesBetween(flyNodes(airspace, nodesOfFacets(facets)), facets, airspace.terrain.cellMeters);
}
