// The places where the fly surface is steeper than a limit, worst first.
import FlatQueue from 'flatqueue';
import { grownRect, overlapOf, rectBetween, unionOf, type Rect, type Vertex } from '../../../terrain/core';
import { centreOfFacet, SLOPE_TOLERANCE } from './facets';

/** One lurch takes in the steep facets this near to its worst, which is enough for both sides of a lone peak. */
const GATHER_FACETS = 4;

/** Equal slopes keep the order of their facets, so that an edit elsewhere does not shuffle the list. */
const TIE_BREAK = 1e-14;

export interface MapLurch {
  /** Its steepest facet. */
  readonly facet: Vertex;
  readonly slope: number;
  /** The centres of its facets lie among these vertices. */
  readonly extent: Rect;
}

export interface Ranking {
  readonly lurches: readonly MapLurch[];
  /** Whether there are more than were asked for. */
  readonly hasMore: boolean;
  /** The share of the facets that are past the limit. */
  readonly steepShare: number;
}

export function isPastLimit(slope: number, limit: number): boolean {
  return slope > limit + SLOPE_TOLERANCE;
}

function centreAsRect(facet: Vertex): Rect {
  const { column, row } = centreOfFacet(facet);
  return rectBetween(column, row, column, row);
}

/** Sets to 0 the slopes that it takes in, so that no other lurch does. */
function gather(slopes: Float32Array, facets: Rect, limit: number, worst: number): MapLurch {
  const indexOf = (column: number, row: number): number =>
    (row - facets.firstRow) * facets.columns + column - facets.firstColumn;
  const facet = {
    column: facets.firstColumn + (worst % facets.columns),
    row: facets.firstRow + Math.floor(worst / facets.columns),
  };
  const slope = slopes[worst]!;
  const near = overlapOf(
    grownRect(rectBetween(facet.column, facet.row, facet.column, facet.row), GATHER_FACETS),
    facets,
  );
  let extent = centreAsRect(facet);
  for (let row = near.firstRow; row < near.firstRow + near.rows; row++) {
    for (let column = near.firstColumn; column < near.firstColumn + near.columns; column++) {
      if (isPastLimit(slopes[indexOf(column, row)]!, limit)) extent = unionOf(extent, centreAsRect({ column, row }));
      slopes[indexOf(column, row)] = 0;
    }
  }
  return { facet, slope, extent };
}

/** `slopes` holds those of a block of facets, row by row. */
export function rankLurches(slopes: Float32Array, facets: Rect, limit: number, maxCount: number): Ranking {
  const left = slopes.slice();
  const steepestFirst = new FlatQueue<number>();
  for (let index = 0; index < left.length; index++)
    if (isPastLimit(left[index]!, limit)) steepestFirst.push(index, index * TIE_BREAK - left[index]!);
  const steepShare = steepestFirst.length / Math.max(left.length, 1);
  const lurches: MapLurch[] = [];
  for (let worst = steepestFirst.pop(); worst !== undefined; worst = steepestFirst.pop()) {
    if (left[worst] === 0) continue;
    if (lurches.length === maxCount) return { lurches, hasMore: true, steepShare };
    lurches.push(gather(left, facets, limit, worst));
  }
  return { lurches, hasMore: false, steepShare };
}
