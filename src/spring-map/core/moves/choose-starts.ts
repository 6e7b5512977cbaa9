// Two starts for a map that has none.
import type { Stance } from '../../../common/maths';
import { halfExtentOf } from '../../../terrain/core';
import { fitsFactory } from './building';
import { canJudgeMoves, cellsBetween, placeOfCell, type CellPlace, type MoveGround } from './cells';
import { BOT, TANK, type MoveRule } from './move-class';
import { moveMapOf } from './move-map';
import { regionsOf } from './regions';

/** About how many cells of a region are tried. */
const CANDIDATE_COUNT = 4000;
/** The share of each side that is left between a start and the edge, where the ground allows. */
const MARGIN_SHARE = 0.12;
/** Better ground is worth having while the starts keep this share of the greatest distance. */
const LEAST_SHARE_APART = 0.5;
/** Starts that are nearer than this share of the shorter side are no use. */
const LEAST_SHARE_OF_SIDE = 0.25;

type Pair = readonly [CellPlace, CellPlace];

/** The farthest from any one cell, and the farthest from that, are about as far apart as any two. */
function farthestPair(cells: readonly CellPlace[]): Pair | undefined {
  if (cells.length < 2) return undefined;
  const farthestFrom = (from: CellPlace): CellPlace =>
    cells.reduce((best, cell) => (cellsBetween(from, cell) > cellsBetween(from, best) ? cell : best));
  const first = farthestFrom(farthestFrom(cells[0]!));
  return [first, farthestFrom(first)];
}

function pairFor(terrain: MoveGround, rule: MoveRule): Pair | undefined {
  const { verdicts } = moveMapOf(terrain, rule);
  const { columns, rows } = verdicts;
  const regions = regionsOf(verdicts);
  const largest = regions.cellCounts.reduce((best, count, region, all) => (count > all[best]! ? region : best), 0);
  const step = Math.ceil(Math.sqrt((regions.cellCounts[largest] ?? 1) / CANDIDATE_COUNT));
  const open: CellPlace[] = [];
  for (let row = 0; row < rows; row += step) {
    for (let column = 0; column < columns; column += step)
      if (regions.regionAt({ column, row }) === largest) open.push({ column, row });
  }
  const widest = farthestPair(open);
  if (!widest || cellsBetween(...widest) < LEAST_SHARE_OF_SIDE * Math.min(columns, rows)) return undefined;
  const isInland = ({ column, row }: CellPlace): boolean =>
    Math.min(column / columns, row / rows, 1 - (column + 1) / columns, 1 - (row + 1) / rows) >= MARGIN_SHARE;
  const flat = open.filter(({ column, row }) => fitsFactory(terrain, column, row));
  const better = [flat.filter(isInland), flat, open.filter(isInland)].map(farthestPair);
  return better.find((pair) => pair && cellsBetween(...pair) >= LEAST_SHARE_APART * cellsBetween(...widest)) ?? widest;
}

/**
 * Far apart on the largest stretch of dry ground that tanks can cross, or else bots, with room for a factory where
 * there is any. Where there is no such stretch, `isConnected` is false, and they stand toward opposite corners.
 */
export function chooseStarts(terrain: MoveGround): { readonly starts: Stance[]; readonly isConnected: boolean } {
  for (const moveClass of canJudgeMoves(terrain) ? [TANK, BOT] : []) {
    const pair = pairFor(terrain, { ...moveClass, depthElmos: 0 });
    if (pair)
      return { starts: pair.map((cell) => ({ ...placeOfCell(terrain, cell), headingDegrees: 0 })), isConnected: true };
  }
  const half = halfExtentOf(terrain);
  const starts = [-0.5, 0.5].map((share) => ({ x: share * half.x, z: share * half.z, headingDegrees: 0 }));
  return { starts, isConnected: false };
}
