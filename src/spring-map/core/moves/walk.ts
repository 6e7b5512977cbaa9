// Walking distances over the open cells, by the fast marching method. A search from cell to cell would make a walk
// up to 8% longer in some directions than in others, which is more than the unfairness that is looked for.
import FlatQueue from 'flatqueue';
import { length, type Place } from '../../../common/maths';
import { readRect, wholeRect } from '../../../terrain/core';
import { CELL_METERS, cellPlaceOf, cellsBetween, type CellPlace } from './cells';
import { VERDICT } from './move-class';
import { footholdsOf, type MoveMap } from './move-map';

/** Closed cells around the map, so that looking two cells away needs no test for the edge. */
const BORDER = 2;
/** Marching is least exact where the front is sharply curved, so open ground this near is measured directly. */
const DIRECT_CELLS = 4;
const CLOSED = 0;
const OPEN = 1;
const SETTLED = 2;

/** The metres on the map from one place to another. It is Infinity where there is no way. */
export type MetersTo = (place: Place) => number;

/** Settles every cell that the seeds lead to. The seeds are the cells that have a finite distance already. */
function march(states: Uint8Array, distances: Float64Array, stride: number, seeds: readonly number[]): void {
  const queue = new FlatQueue<number>();
  for (const seed of seeds) queue.push(seed, distances[seed]!);
  const isSeed = new Set(seeds);
  const farthestSeed = Math.max(...seeds.map((seed) => distances[seed]!));
  const settledAt = (cell: number): number => (states[cell] === SETTLED ? distances[cell]! : Infinity);

  // Along one axis, the distance d at a cell has the gradient `weight` × (d − `base`).
  const acrossColumns = { base: 0, weight: 1 };
  const acrossRows = { base: 0, weight: 1 };
  function lookAlong(axis: typeof acrossColumns, cell: number, step: number): void {
    const back = settledAt(cell - step) < settledAt(cell + step) ? -step : step;
    const near = settledAt(cell + back);
    const far = settledAt(cell + 2 * back);
    const isSecondOrder = far < near && near < Infinity;
    axis.base = isSecondOrder ? (4 * near - far) / 3 : near;
    axis.weight = isSecondOrder ? 1.5 : 1;
  }
  /** The distance at which the gradient's length is 1. */
  function solve(cell: number): number {
    lookAlong(acrossColumns, cell, 1);
    lookAlong(acrossRows, cell, stride);
    const { base: baseA, weight: weightA } = acrossColumns;
    const { base: baseB, weight: weightB } = acrossRows;
    const alongOne = Math.min(baseA + 1 / weightA, baseB + 1 / weightB);
    if (alongOne <= Math.max(baseA, baseB)) return alongOne;
    const a = weightA * weightA;
    const b = weightB * weightB;
    return (a * baseA + b * baseB + Math.sqrt(a + b - a * b * (baseA - baseB) * (baseA - baseB))) / (a + b);
  }
  function offer(cell: number): void {
    if (states[cell] !== OPEN || (distances[cell]! <= farthestSeed && isSeed.has(cell))) return;
    const distance = solve(cell);
    if (distance >= distances[cell]!) return;
    distances[cell] = distance;
    queue.push(cell, distance);
  }
  for (let cell = queue.pop(); cell !== undefined; cell = queue.pop()) {
    if (states[cell] === SETTLED) continue;
    states[cell] = SETTLED;
    offer(cell - 1);
    offer(cell + 1);
    offer(cell - stride);
    offer(cell + stride);
  }
}

function cellsWithin({ column, row }: CellPlace, reachCells: number): CellPlace[] {
  const cells: CellPlace[] = [];
  for (let south = Math.ceil(row - reachCells); south <= row + reachCells; south++) {
    for (let east = Math.ceil(column - reachCells); east <= column + reachCells; east++)
      if (length(east - column, south - row) <= reachCells) cells.push({ column: east, row: south });
  }
  return cells;
}

/** Gives the walks from any place of this map. */
export function walkerOn(map: MoveMap): (from: Place) => MetersTo {
  const { terrain, verdicts } = map;
  const stride = verdicts.columns + 2 * BORDER;
  const indexOf = ({ column, row }: CellPlace): number => (row + BORDER) * stride + column + BORDER;
  const openCells = new Uint8Array(stride * (verdicts.rows + 2 * BORDER)).fill(CLOSED);
  readRect(verdicts, wholeRect(verdicts)).forEach((verdict, at) => {
    const cell = { column: at % verdicts.columns, row: Math.floor(at / verdicts.columns) };
    if (verdict === VERDICT.open) openCells[indexOf(cell)] = OPEN;
  });

  return (from) => {
    const source = cellPlaceOf(terrain, from);
    const around = cellsWithin(source, DIRECT_CELLS);
    const seeds = around.every((cell) => openCells[indexOf(cell)] === OPEN) ? around : footholdsOf(map, from);
    const distances = new Float64Array(openCells.length).fill(Infinity);
    for (const seed of seeds) distances[indexOf(seed)] = cellsBetween(seed, source);
    march(openCells.slice(), distances, stride, seeds.map(indexOf));

    /** Not finite unless all four cells around the place were reached. */
    function blendedAt({ column, row }: CellPlace): number {
      const first = { column: Math.floor(column), row: Math.floor(row) };
      const east = column - first.column;
      const south = row - first.row;
      const along = (at: number): number => distances[at]! * (1 - east) + distances[at + 1]! * east;
      return along(indexOf(first)) * (1 - south) + along(indexOf(first) + stride) * south;
    }
    return (to) => {
      const target = cellPlaceOf(terrain, to);
      const blended = blendedAt(target);
      if (Number.isFinite(blended)) return blended * CELL_METERS;
      const byFootholds = footholdsOf(map, to).map((cell) => distances[indexOf(cell)]! + cellsBetween(cell, target));
      return Math.min(...byFootholds) * CELL_METERS;
    };
  };
}
