// The search overshoots a little. This takes each vertex back toward where it was, as far as the real model allows.
import {
  editLayer,
  editRect,
  overlapOf,
  rectBetween,
  valueAt,
  type LayerDraft,
  type Vertex,
} from '../../../terrain/core';
import { nodesOfFacets, steepestRise } from './facets';
import { facetsNear, stepMetersOf } from './mend-problem';
import { forEachIn, indexIn, nodeSteps, NOISE_STEPS, withHeightLayer, type MendSite } from './mend-site';

const MAX_PASSES = 3;

/** Changes `moves`, which must meet every facet's rise, in place. */
export function giveBack(site: MendSite, moves: Float64Array): void {
  const { problem, ties, smooth, risesAllowed } = site;
  const { terrain } = problem.airspace;
  const stepMeters = stepMetersOf(terrain);
  const tiesAt = new Map<number, number[]>();
  for (const [tie, from] of ties.from.entries())
    for (const at of [from, ties.to[tie]!]) tiesAt.set(at, [...(tiesAt.get(at) ?? []), tie]);
  const moved: Vertex[] = [];
  forEachIn(problem.area, (column, row) => {
    if (moves[indexIn(smooth.window, column, row)] !== 0) moved.push({ column, row });
  });

  function setMove(draft: LayerDraft, { column, row }: Vertex, steps: number): void {
    moves[indexIn(smooth.window, column, row)] = steps;
    editRect(
      draft,
      rectBetween(column, row, column, row),
      () => valueAt(terrain.heightMeters, column, row) + steps * stepMeters,
    );
  }

  function areFacetsMet(draft: LayerDraft, { column, row }: Vertex): boolean {
    const airspace = withHeightLayer(problem.airspace, draft);
    const facets = overlapOf(facetsNear(airspace, rectBetween(column, row, column, row)), site.facets);
    const nodes = nodesOfFacets(facets);
    const heights = nodeSteps(airspace, nodes);
    let areMet = true;
    forEachIn(facets, (facetColumn, facetRow) => {
      const rise = steepestRise(heights, indexIn(nodes, facetColumn, facetRow), nodes.columns);
      areMet &&= rise <= risesAllowed[indexIn(site.nodes, facetColumn, facetRow)]! + NOISE_STEPS;
    });
    return areMet;
  }

  /** The nearest to no move that its ties allow, without straining any further. */
  function nearestTiedMove(at: number): number {
    const steps = moves[at]!;
    let least = Math.min(steps, 0);
    let most = Math.max(steps, 0);
    for (const tie of tiesAt.get(at) ?? []) {
      if (ties.to[tie] === at) most = Math.min(most, moves[ties.from[tie]!]! + ties.room[tie]!);
      else least = Math.max(least, moves[ties.to[tie]!]! - ties.room[tie]!);
    }
    return steps > 0 ? Math.min(least, steps) : Math.max(most, steps);
  }

  /** Most vertices can go all the way or not at all, so those two are tried before bisecting. */
  function takeBack(draft: LayerDraft, vertex: Vertex): boolean {
    const at = indexIn(smooth.window, vertex.column, vertex.row);
    const before = moves[at]!;
    const back = -Math.sign(before);
    let met = before;
    let unmet = nearestTiedMove(at) + back;
    const firstTries = [before + back, unmet - back];
    while (Math.abs(unmet - met) > 1) {
      const tried = firstTries.shift() ?? Math.trunc((met + unmet) / 2);
      setMove(draft, vertex, tried);
      if (areFacetsMet(draft, vertex)) met = tried;
      else unmet = tried;
    }
    setMove(draft, vertex, met);
    return met !== before;
  }

  editLayer(terrain.heightMeters, (draft) => {
    for (const vertex of moved) setMove(draft, vertex, moves[indexIn(smooth.window, vertex.column, vertex.row)]!);
    for (let pass = 0; pass < MAX_PASSES; pass++)
      if (!moved.map((vertex) => takeBack(draft, vertex)).includes(true)) return;
  });
}
