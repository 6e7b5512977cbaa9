// iNfraNe's final algorithm for the natural fly height of an odd vertex.
import type { Rect } from '../../terrain/core';
import { higher, readSurface, verticesOf, type Airspace } from './rules';

/** How many vertices away the ground still lifts a node. */
export const ARTICLE_REACH = 2;

/** The rise of each of two opposite sides above a height counts by half. */
export function liftedBySides(height: number, side: number, oppositeSide: number): number {
  return (side + oppositeSide + 2 * height + Math.abs(side - height) + Math.abs(oppositeSide - height)) * 0.25;
}

/** For every vertex of a row, the highest of itself and those north and south of it. */
function highestOfThreeRows(surface: Float32Array, middle: number, stride: number, highest: Float64Array): void {
  for (let column = 0; column < stride; column++) {
    const at = middle + column;
    highest[column] = higher(higher(surface[at - stride]!, surface[at]!), surface[at + stride]!);
  }
}

/** For every node of a row, the highest of three vertices side by side. */
function highestOfThreeColumns(surface: Float32Array, rowStart: number, highest: Float64Array): void {
  for (let node = 0, at = rowStart + 2; node < highest.length; node++, at += 2) {
    highest[node] = higher(higher(surface[at - 1]!, surface[at]!), surface[at + 1]!);
  }
}

// prettier-ignore
function rowOfNodes(
  surface: Float32Array, middle: number, stride: number,
  columnMaxima: Float64Array, souths: Float64Array, norths: Float64Array, nodes: Float32Array, firstNode: number,
): void {
  for (let node = 0; node < souths.length; node++) {
    const column = 2 * node + 2;
    // Even vertices count through the odd ones: all eight lift the centre, and two lift each side.
    const centre = higher(higher(columnMaxima[column - 1]!, columnMaxima[column]!), columnMaxima[column + 1]!);
    const west = columnMaxima[column - 2]!, east = columnMaxima[column + 2]!;
    const south = souths[node]!, north = norths[node]!;

    // Multiplying by 0 or 1, and adding absolute values below, avoids branches in this hot loop.
    // The axis with the higher side goes last. On a tie, south and north go first, so x and y do not swap freely.
    const isNorthLast = +(higher(south, north) > higher(west, east));
    const afterSides =
      isNorthLast * liftedBySides(liftedBySides(centre, west, east), south, north) +
      (1 - isNorthLast) * liftedBySides(liftedBySides(centre, south, north), west, east);

    // A corner counts by a quarter, and only for what it rises above the centre and the two sides next to it.
    const overSouth = higher(centre, south), overNorth = higher(centre, north);
    const southWest = surface[middle - 2 * stride + column - 2]! - higher(overSouth, west);
    const southEast = surface[middle - 2 * stride + column + 2]! - higher(overSouth, east);
    const northWest = surface[middle + 2 * stride + column - 2]! - higher(overNorth, west);
    const northEast = surface[middle + 2 * stride + column + 2]! - higher(overNorth, east);
    nodes[firstNode + node] = afterSides + 0.125 * (
      southWest + Math.abs(southWest) + (southEast + Math.abs(southEast)) +
      (northWest + Math.abs(northWest)) + (northEast + Math.abs(northEast)));
  }
}

/** The heights of a block of nodes, row by row. */
export function articleNodes(airspace: Airspace, block: Rect): Float32Array {
  const vertices = verticesOf(block, ARTICLE_REACH);
  const surface = readSurface(airspace, vertices);
  const stride = vertices.columns;
  const nodes = new Float32Array(block.columns * block.rows);
  const columnMaxima = new Float64Array(stride);
  const souths = new Float64Array(block.columns);
  const norths = new Float64Array(block.columns);
  for (let row = 0; row < block.rows; row++) {
    const middle = (2 * row + ARTICLE_REACH) * stride;
    highestOfThreeRows(surface, middle, stride, columnMaxima);
    highestOfThreeColumns(surface, middle - 2 * stride, souths);
    highestOfThreeColumns(surface, middle + 2 * stride, norths);
    rowOfNodes(surface, middle, stride, columnMaxima, souths, norths, nodes, row * block.columns);
  }
  return nodes;
}
