// Where a factory can stand. It follows CGameHelper::GetBuildHeight and CheckTerrainConstraints of Spring 106.
import { cosDegrees, sinDegrees } from '../../../common/portable-maths';
import { ELMOS_PER_METER } from '../elmos';
import { cellGridOf, readCorners, seaLineMetersOf, type MoveGround } from './cells';

/** A usual factory on land, in the numbers of a unit's definition. A footprint counts in cells. */
export const FACTORY = { footprint: 6, maxSlope: 15 };

const SIDE_SQUARES = 2 * FACTORY.footprint;
const STRIDE = SIDE_SQUARES + 1;
/** How far the ground under it may be from its floor. */
const LEEWAY_METERS = (40 * sinDegrees(FACTORY.maxSlope)) / cosDegrees(FACTORY.maxSlope) / ELMOS_PER_METER;

/** Whether a factory can stand with its middle on the north-west corner of this cell. */
export function fitsFactory(terrain: MoveGround, column: number, row: number): boolean {
  const grid = cellGridOf(terrain);
  const reachCells = FACTORY.footprint / 2;
  if (Math.min(column, row, grid.columns - column, grid.rows - row) < reachCells) return false;
  const corners = readCorners(terrain, {
    firstColumn: 2 * (column - reachCells),
    firstRow: 2 * (row - reachCells),
    columns: STRIDE,
    rows: STRIDE,
  });
  function squareMeters(east: number, south: number): number {
    const at = south * STRIDE + east;
    return (corners[at]! + corners[at + 1]! + corners[at + STRIDE]! + corners[at + STRIDE + 1]!) / 4;
  }
  // The engine takes the floor from the square just north-west of the middle.
  const floorMeters = squareMeters(SIDE_SQUARES / 2 - 1, SIDE_SQUARES / 2 - 1);
  const seaMeters = seaLineMetersOf(terrain) ?? -Infinity;
  for (let south = 0; south < SIDE_SQUARES; south++) {
    for (let east = 0; east < SIDE_SQUARES; east++) {
      const meters = squareMeters(east, south);
      if (meters < seaMeters || Math.abs(meters - floorMeters) > LEEWAY_METERS) return false;
    }
  }
  return true;
}
