// Why a facet is steep. Each suspect is taken away in turn, and the one whose absence helps most is the cause.
import {
  cliffMetersOf,
  clippedRect,
  DRY_METERS,
  editLayer,
  editRect,
  grownRect,
  readRect,
  rectBetween,
  valueAt,
  type Rect,
  type Terrain,
  type Vertex,
} from '../../../terrain/core';
import { reachOf } from '../fly-surface';
import { verticesOf, type Airspace } from '../rules';
import { facetSlopes, nodesOfFacets } from './facets';
import { isPastLimit } from './ranking';

export const LURCH_CAUSES = {
  trees: 'Trees',
  building: 'A building or bridge',
  vertex: 'A lone vertex',
  cliff: 'A cliff',
  ground: 'Steep ground',
} as const;
export type LurchCause = keyof typeof LURCH_CAUSES;

/** A suspect that accounts for less of the slope than this is not the cause. */
const LEAST_SHARE = 1 / 3;

const NEIGHBOURS = [-1, 0, 1].flatMap((north) => [-1, 0, 1].map((east) => [east, north] as const)).toSpliced(4, 1);

function withHeights(airspace: Airspace, block: Rect, metersAt: (column: number, row: number) => number): Airspace {
  const { terrain } = airspace;
  const heightMeters = editLayer(terrain.heightMeters, (draft) =>
    editRect(draft, block, (_, column, row) => metersAt(column, row)),
  );
  return { ...airspace, terrain: { ...terrain, heightMeters } };
}

/** The ground without what the vertex stands above all eight around it, other than by a cliff. */
function shavedMeters(terrain: Terrain, column: number, row: number): number {
  const cliffs = cliffMetersOf(terrain);
  const softAt = (atColumn: number, atRow: number): number =>
    valueAt(terrain.heightMeters, atColumn, atRow) - (cliffs ? valueAt(cliffs, atColumn, atRow) : 0);
  const own = softAt(column, row);
  let highest = DRY_METERS;
  for (const [east, north] of NEIGHBOURS) {
    const isOnLevel =
      column + east >= 0 && column + east < terrain.columns && row + north >= 0 && row + north < terrain.rows;
    if (isOnLevel) highest = Math.max(highest, softAt(column + east, row + north));
    if (highest >= own) break;
  }
  return valueAt(terrain.heightMeters, column, row) - Math.max(own - highest, 0);
}

/** All on the highest layer there, which also lifts the ground out of any water at the cliff's foot. */
function withoutCliffs(airspace: Airspace, block: Rect): Airspace {
  const { heightMeters } = airspace.terrain;
  const cliffs = cliffMetersOf(airspace.terrain);
  if (!cliffs) return airspace;
  const topMeters = readRect(cliffs, block).reduce((top, meters) => Math.max(top, meters));
  return withHeights(
    airspace,
    block,
    (column, row) => valueAt(heightMeters, column, row) - valueAt(cliffs, column, row) + topMeters,
  );
}

function slopeAt(airspace: Airspace, { column, row }: Vertex): number {
  return facetSlopes(airspace, rectBetween(column, row, column, row))[0]!;
}

function withoutTrees(airspace: Airspace): Airspace {
  return { ...airspace, props: [] };
}

/** Whether felling the trees, and nothing else, would bring all these facets within the limit. */
export function wouldFellingMend(airspace: Airspace, facets: Rect, limit: number): boolean {
  const hasLurch = (tried: Airspace): boolean => facetSlopes(tried, facets).some((slope) => isPastLimit(slope, limit));
  return hasLurch(airspace) && !hasLurch(withoutTrees(airspace));
}

export function causeOf(airspace: Airspace, facet: Vertex, limit: number): LurchCause {
  const { terrain, rules } = airspace;
  const nodes = nodesOfFacets(rectBetween(facet.column, facet.row, facet.column, facet.row));
  const block = clippedRect(grownRect(verticesOf(nodes, 0), reachOf(rules)), terrain);
  const treeless = slopeAt(withoutTrees(airspace), facet);
  if (!isPastLimit(treeless, limit)) return 'trees';
  const shaved = withHeights(airspace, block, (column, row) => shavedMeters(terrain, column, row));
  const slopesWithout: [LurchCause, number][] = [
    ['trees', treeless],
    ['building', slopeAt({ ...airspace, buildings: undefined, destructables: undefined }, facet)],
    ['vertex', slopeAt(shaved, facet)],
    ['cliff', slopeAt(withoutCliffs(airspace, block), facet)],
  ];
  const [cause, slope] = slopesWithout.reduce((best, tried) => (tried[1] < best[1] ? tried : best));
  return slope <= (1 - LEAST_SHARE) * slopeAt(airspace, facet) ? cause : 'ground';
}
