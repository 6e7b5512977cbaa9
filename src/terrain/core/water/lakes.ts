// What a click with the Water tool does.
import { length, type Place, type Point } from '../../../common/maths';
import { clippedRect, rectBetween } from '../grid';
import { columnAt, rowAt } from '../terrain';
import { empty, flood, lower } from './levels';
import { runOff } from './run-off';
import { keyOf, WaterGrid, type Effort, type LakeTiles, type VertexKey, type WaterGround } from './water-grid';

export interface LakeClick extends Place {
  /** The level to fill to, or null to drain. */
  readonly levelMeters: number | null;
  /** How far to look for a hollow or a lake, if there is none at the place itself. */
  readonly reachMeters: number;
}

export type LakeOutcome =
  | { readonly kind: 'filled' | 'lowered'; readonly levelMeters: number; readonly spill?: Point }
  | { readonly kind: 'full'; readonly levelMeters: number; readonly spill: Point }
  | { readonly kind: 'drained' | 'noHollow' | 'noLake' };

export interface LakeChange {
  readonly tiles: LakeTiles;
  /** One for each click. */
  readonly outcomes: readonly LakeOutcome[];
}

/** On its way down a rough slope, water passes puddles that nobody means to fill. */
const PUDDLE_VERTICES = 25;
/** The corners of the cell under a place are all this near to it. */
const CORNER_CELLS = Math.SQRT2;

interface Pool {
  readonly deepest: VertexKey;
  readonly spill: VertexKey;
  /** Its vertices, counted up to PUDDLE_VERTICES. */
  readonly size: number;
}

/** Of the vertices within a distance of a place, the one with the lowest finite score. */
function bestNear(
  grid: WaterGrid,
  place: Place,
  reachCells: number,
  scoreOf: (key: VertexKey, cells: number) => number,
): VertexKey | undefined {
  const x = columnAt(grid.ground, place.x);
  const y = rowAt(grid.ground, place.z);
  const square = rectBetween(x - reachCells, y - reachCells, x + reachCells, y + reachCells);
  const { firstColumn, firstRow, columns, rows } = clippedRect(square, grid.ground);
  let best: VertexKey | undefined;
  let bestScore = Infinity;
  for (let row = firstRow; row < firstRow + rows; row++) {
    for (let column = firstColumn; column < firstColumn + columns; column++) {
      grid.countVisit();
      const cells = length(column - x, row - y);
      const score = cells <= reachCells ? scoreOf(keyOf(column, row), cells) : Infinity;
      if (score >= bestScore) continue;
      best = keyOf(column, row);
      bestScore = score;
    }
  }
  return best;
}

/** The first pool on the water's way out that is more than a puddle, or else the largest puddle. */
function poolAlong(grid: WaterGrid, reached: readonly VertexKey[]): Pool | undefined {
  let chosen: Pool | undefined;
  // Water stands as high as the highest vertex that it has yet to cross, so the pools are found from the end back.
  for (let index = reached.length - 1; index >= 0;) {
    const spill = reached[index]!;
    const spillMeters = grid.surfaceAt(spill);
    let deepest = spill;
    let count = 0;
    for (index--; index >= 0 && grid.surfaceAt(reached[index]!) <= spillMeters; index--) {
      const key = reached[index]!;
      if (grid.floorAt(key) < spillMeters) count++;
      if (grid.floorAt(key) < grid.floorAt(deepest)) deepest = key;
    }
    // The way out crosses a full lake in a line, so its count says nothing of its size.
    const size = grid.isInLake(deepest) ? PUDDLE_VERTICES : Math.min(count, PUDDLE_VERTICES);
    if (size > 0 && size >= (chosen?.size ?? 0)) chosen = { deepest, spill, size };
  }
  return chosen;
}

function fillFrom(grid: WaterGrid, source: VertexKey, ceilingMeters: number): LakeOutcome | undefined {
  const { reached, hasEscaped } = runOff(grid, source, { ceilingMeters });
  if (reached.length === 0) return undefined;
  if (!hasEscaped) {
    flood(grid, source, ceilingMeters);
    return { kind: 'filled', levelMeters: ceilingMeters };
  }
  const pool = poolAlong(grid, reached);
  if (!pool) return undefined;
  const levelMeters = grid.surfaceAt(pool.spill);
  const spill = { ...grid.placeOf(pool.spill), y: levelMeters };
  if (grid.lakeAt(pool.deepest) >= levelMeters) return { kind: 'full', levelMeters, spill };
  flood(grid, pool.deepest, levelMeters);
  return { kind: 'filled', levelMeters, spill };
}

function fill(grid: WaterGrid, click: LakeClick, levelMeters: number): LakeOutcome {
  const lowestWithin = (cells: number): VertexKey | undefined =>
    bestNear(grid, click, cells, (key) => grid.floorAt(key));
  const source = lowestWithin(CORNER_CELLS);
  if (source === undefined) return { kind: 'noHollow' };
  const oldMeters = grid.lakeAt(source);
  if (grid.isInLake(source) && oldMeters >= levelMeters) {
    lower(grid, source, levelMeters, (key) => grid.lakeAt(key) === oldMeters);
    return { kind: 'lowered', levelMeters };
  }
  return (
    fillFrom(grid, source, levelMeters) ??
    fillFrom(grid, lowestWithin(click.reachMeters / grid.ground.cellMeters) ?? source, levelMeters) ?? {
      kind: 'noHollow',
    }
  );
}

function drain(grid: WaterGrid, click: LakeClick): LakeOutcome {
  const nearestWithin = (cells: number): VertexKey | undefined =>
    bestNear(grid, click, cells, (key, distance) => (grid.isInLake(key) ? distance : Infinity));
  const start = nearestWithin(CORNER_CELLS) ?? nearestWithin(click.reachMeters / grid.ground.cellMeters);
  if (start === undefined) return { kind: 'noLake' };
  empty(grid, start);
  return { kind: 'drained' };
}

/** Applies the clicks in turn: one, and its images under a symmetry. */
export function changeLakes(ground: WaterGround, clicks: readonly LakeClick[], effort?: Effort): LakeChange {
  const grid = new WaterGrid(ground, effort);
  const outcomes = clicks.map((click) =>
    click.levelMeters === null ? drain(grid, click) : fill(grid, click, Math.fround(click.levelMeters)),
  );
  return { tiles: grid.changedLakeTiles, outcomes };
}
