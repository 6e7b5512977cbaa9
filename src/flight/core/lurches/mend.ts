// A proposed mend: the ground that it would leave, what that costs, and what it cannot mend.
import { editRect, editTerrain, grownRect, overlapOf, valueAt, type Rect, type Terrain } from '../../../terrain/core';
import type { Airspace } from '../rules';
import { causeOf, wouldFellingMend, type LurchCause } from './causes';
import { centreOfFacet, facetSlopes, facetsOn } from './facets';
import { stepMetersOf, type MendProblem } from './mend-problem';
import { rankLurches, type MapLurch } from './ranking';

/** Ground this many cells in from an area's edge can hardly move, since the ground outside cannot. */
const EDGE_CELLS = 3;

export interface Leftover extends MapLurch {
  /** `edge` is one that a wider area might mend. */
  readonly cause: LurchCause | 'edge';
}

export interface Mend {
  readonly terrain: Terrain;
  readonly area: Rect;
  /** How far each vertex of the area moves, row by row. */
  readonly moveMeters: Float64Array;
  /** Of the steepest facet in the area. */
  readonly slopeBefore: number;
  readonly slopeAfter: number;
  /** The lurches that remain in the area, worst first. */
  readonly leftovers: readonly Leftover[];
  /** Whether felling the trees would meet the limit with no change of ground. */
  readonly isFellingEnough: boolean;
}

function leftoverOf(airspace: Airspace, { area, limit }: MendProblem, lurch: MapLurch): Leftover {
  const { columns, rows } = airspace.terrain;
  const cause = causeOf(airspace, lurch.facet, limit);
  const { column, row } = centreOfFacet(lurch.facet);
  const around = grownRect({ firstColumn: column, firstRow: row, columns: 1, rows: 1 }, EDGE_CELLS);
  const onLevel = overlapOf(around, { firstColumn: 0, firstRow: 0, columns, rows });
  const inArea = overlapOf(around, area);
  const isAtEdge = inArea.columns < onLevel.columns || inArea.rows < onLevel.rows;
  return { ...lurch, cause: isAtEdge && cause !== 'cliff' ? 'edge' : cause };
}

/** What the moves that `solveMend` found would do to the airspace that the problem was made from. */
export function mendOf(airspace: Airspace, problem: MendProblem, moveSteps: Float64Array): Mend {
  const { area, limit } = problem;
  const stepMeters = stepMetersOf(airspace.terrain);
  const moveMeters = moveSteps.map((steps) => steps * stepMeters);
  const terrain = editTerrain(airspace.terrain, ({ heights }) =>
    editRect(heights, area, (meters, column, row) => {
      const move = moveMeters[(row - area.firstRow) * area.columns + column - area.firstColumn]!;
      return move === 0 ? meters : valueAt(problem.airspace.terrain.heightMeters, column, row) + move;
    }),
  );
  const mended = { ...airspace, terrain };
  const facets = facetsOn(terrain, area);
  const slopes = facetSlopes(mended, facets);
  return {
    terrain,
    area,
    moveMeters,
    slopeBefore: Math.max(...facetSlopes(airspace, facets)),
    slopeAfter: Math.max(...slopes),
    leftovers: rankLurches(slopes, facets, limit, Infinity).lurches.map((lurch) => leftoverOf(mended, problem, lurch)),
    isFellingEnough: wouldFellingMend(airspace, facets, limit),
  };
}
