// The whole map's worst lurches, with their causes.
import type { Place } from '../../../common/maths';
import { placeOfVertex, readRect, wholeRect, type Rect, type Terrain } from '../../../terrain/core';
import type { FlyGrid } from '../fly-grid';
import { causeOf, type LurchCause } from './causes';
import { centreOfFacet, facetsOn, nodesOfFacets, slopesBetween } from './facets';
import { rankLurches, type MapLurch, type Ranking } from './ranking';

export const MAX_LISTED_LURCHES = 50;
/** Ranking reads every node after each edit, which takes too long on a larger level. */
export const MAX_RANKED_VERTICES = 1025 * 1025;

export interface ListedLurch extends MapLurch {
  readonly cause: LurchCause;
}

export interface LurchReport extends Ranking {
  readonly lurches: readonly ListedLurch[];
}

export function canRankLurches({ columns, rows }: Terrain): boolean {
  return columns * rows <= MAX_RANKED_VERTICES;
}

export function placeOfLurch(terrain: Terrain, { facet }: MapLurch): Place {
  const { column, row } = centreOfFacet(facet);
  return placeOfVertex(terrain, column, row);
}

/** For a grid with no stale nodes. It looks only among the given vertices. */
export function reportLurches(
  { airspace, nodes }: FlyGrid,
  limit: number,
  vertices: Rect = wholeRect(airspace.terrain),
): LurchReport {
  const { terrain } = airspace;
  const facets = facetsOn(terrain, vertices);
  const slopes = slopesBetween(readRect(nodes, nodesOfFacets(facets)), facets, terrain.cellMeters);
  const ranking = rankLurches(slopes, facets, limit, MAX_LISTED_LURCHES);
  return {
    ...ranking,
    lurches: ranking.lurches.map((lurch) => ({ ...lurch, cause: causeOf(airspace, lurch.facet, limit) })),
  };
}
