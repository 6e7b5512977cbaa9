// A mend's problem, laid out for the search. All heights are in steps, and all moves are by vertex of one window.
import { clippedRect, editLayer, editRect, grownRect, readRect, type Layer, type Rect } from '../../../terrain/core';
import { flyNodes } from '../fly-surface';
import type { Airspace } from '../rules';
import { CELLS_PER_FACET, facetsOn, nodesOfFacets, steepestRise } from './facets';
import { facetsNear, STEPS_PER_CELL, stepMetersOf, type MendProblem } from './mend-problem';
import type { Bounds } from './minimise';
import { isPastLimit } from './ranking';
import { smoothNodesOf, type SmoothNodes } from './smooth-nodes';

/**
 * How much steeper a mend may make the ground from one vertex to the next: 25%. Flyers follow the highest point near
 * them, so without this the smallest mend would be a field of spikes.
 */
export const STEEPENING_STEPS = STEPS_PER_CELL / 4;
/** No mend moves the ground further. It only keeps the bounds finite. */
const FARTHEST_STEPS = 1e7;
/** The noise of 32-bit heights. */
export const NOISE_STEPS = 0.05;

/** Two neighbours. The move of `to` may exceed that of `from` by `room`. Each pair is listed both ways round. */
export interface Ties {
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly room: Float64Array;
}

export interface MendSite extends Bounds {
  readonly problem: MendProblem;
  readonly smooth: SmoothNodes;
  readonly ties: Ties;
  readonly facets: Rect;
  readonly nodes: Rect;
  /** These are by the facet's south-west node, so those of the last column and row of nodes are not used. */
  readonly risesBefore: Float64Array;
  readonly risesAllowed: Float64Array;
}

export function indexIn({ firstColumn, firstRow, columns }: Rect, column: number, row: number): number {
  return (row - firstRow) * columns + column - firstColumn;
}

export function forEachIn(block: Rect, visit: (column: number, row: number) => void): void {
  for (let row = block.firstRow; row < block.firstRow + block.rows; row++)
    for (let column = block.firstColumn; column < block.firstColumn + block.columns; column++) visit(column, row);
}

export function withHeightLayer(airspace: Airspace, heightMeters: Layer): Airspace {
  return { ...airspace, terrain: { ...airspace.terrain, heightMeters } };
}

export function nodeSteps(airspace: Airspace, nodes: Rect): Float64Array {
  const stepMeters = stepMetersOf(airspace.terrain);
  return Float64Array.from(flyNodes(airspace, nodes), (meters) => meters / stepMeters);
}

/** The nodes by the real model, once each vertex has moved by the nearest whole number of steps. */
export function nodesAfter(
  { problem, smooth, nodes }: Pick<MendSite, 'problem' | 'smooth' | 'nodes'>,
  moves: Float64Array,
): Float64Array {
  const { airspace, area } = problem;
  const stepMeters = stepMetersOf(airspace.terrain);
  const moved = editLayer(airspace.terrain.heightMeters, (draft) =>
    editRect(
      draft,
      area,
      (meters, column, row) => meters + stepMeters * Math.round(moves[indexIn(smooth.window, column, row)]!),
    ),
  );
  return nodeSteps(withHeightLayer(airspace, moved), nodes);
}

function tiesOf({ airspace: { terrain }, area }: MendProblem, window: Rect, { lower, upper }: Bounds): Ties {
  const ground = readRect(terrain.heightMeters, window);
  const from: number[] = [];
  const to: number[] = [];
  const tied = clippedRect(grownRect(area, 1), terrain);
  forEachIn(tied, (column, row) => {
    const at = indexIn(window, column, row);
    const neighbours = [
      ...(column > tied.firstColumn ? [at - 1] : []),
      ...(row > tied.firstRow ? [at - window.columns] : []),
    ];
    for (const other of neighbours) {
      if (lower[at] === upper[at] && lower[other] === upper[other]) continue;
      from.push(at, other);
      to.push(other, at);
    }
  });
  // The lower of the two may first draw level with the other.
  const room = Float64Array.from(
    from,
    (at, tie) => STEEPENING_STEPS + Math.floor(Math.max(ground[at]! - ground[to[tie]!]!, 0) / stepMetersOf(terrain)),
  );
  return { from: Int32Array.from(from), to: Int32Array.from(to), room };
}

/** Narrows the bounds to what the ties allow, given the vertices that cannot move. */
function tighten({ lower, upper }: Bounds, { from, to, room }: Ties): void {
  for (let isSettled = false, isForward = true; !isSettled; isForward = !isForward) {
    isSettled = true;
    for (let count = 0; count < room.length; count++) {
      const tie = isForward ? count : room.length - 1 - count;
      const highest = upper[from[tie]!]! + room[tie]!;
      const lowest = lower[to[tie]!]! - room[tie]!;
      isSettled &&= upper[to[tie]!]! <= highest && lower[from[tie]!]! >= lowest;
      upper[to[tie]!] = Math.min(upper[to[tie]!]!, highest);
      lower[from[tie]!] = Math.max(lower[from[tie]!]!, lowest);
    }
  }
}

/** The least rise that a facet could have, if each of its nodes could be anywhere between two heights. */
function leastRise(lowest: Float64Array, highest: Float64Array, southWest: number, nodeColumns: number): number {
  const gap = (a: number, b: number): number => Math.max(lowest[a]! - highest[b]!, lowest[b]! - highest[a]!, 0);
  const northWest = southWest + nodeColumns;
  const eastward = Math.max(gap(southWest, southWest + 1), gap(northWest, northWest + 1));
  const northward = Math.max(gap(southWest, northWest), gap(southWest + 1, northWest + 1));
  return Math.sqrt(eastward * eastward + northward * northward);
}

export function mendSiteOf(problem: MendProblem): MendSite {
  const { airspace, area, limit, depthSteps } = problem;
  const facets = facetsNear(airspace, grownRect(area, 1));
  const nodes = nodesOfFacets(facets);
  const smooth = smoothNodesOf(airspace, nodes);
  const { window } = smooth;
  const lower = new Float64Array(window.columns * window.rows);
  const upper = new Float64Array(lower.length);
  forEachIn(area, (column, row) => {
    const depth = depthSteps[indexIn(area, column, row)]!;
    if (depth < 0) return;
    lower[indexIn(window, column, row)] = -Math.min(depth, FARTHEST_STEPS);
    upper[indexIn(window, column, row)] = FARTHEST_STEPS;
  });
  const ties = tiesOf(problem, window, { lower, upper });
  tighten({ lower, upper }, ties);

  const facetSteps = CELLS_PER_FACET * STEPS_PER_CELL;
  const before = nodeSteps(airspace, nodes);
  const lowest = nodesAfter({ problem, smooth, nodes }, lower);
  const highest = nodesAfter({ problem, smooth, nodes }, upper);
  const risesBefore = new Float64Array(before.length);
  const risesAllowed = new Float64Array(before.length);
  // A facet outside the area, or one that no move could mend, need only get no worse.
  forEachIn(facets, (column, row) => {
    const at = indexIn(nodes, column, row);
    risesBefore[at] = steepestRise(before, at, nodes.columns);
    risesAllowed[at] = Math.max(risesBefore[at], limit * facetSteps);
  });
  forEachIn(facetsOn(airspace.terrain, area), (column, row) => {
    const at = indexIn(nodes, column, row);
    const isMendable = leastRise(lowest, highest, at, nodes.columns) <= limit * facetSteps;
    if (isMendable && isPastLimit(risesBefore[at]! / facetSteps, limit)) risesAllowed[at] = limit * facetSteps;
  });
  return { problem, smooth, ties, facets, nodes, lower, upper, risesBefore, risesAllowed };
}
