// Between metal spots and the metal map, which has a byte for each cell of 16 × 16 elmos. Places are in elmos.
import { length, type Place } from '../../../common/maths';
import { SQUARES_PER_METAL_CELL, type MapSize } from './smf';

const CELL_ELMOS = 16;
/** What an extractor takes of the metal under it each second, in the usual games. */
const EXTRACTED_SHARE = 0.001;
/** A spot is a disc of 21 cells, unless it needs more to hold its metal. */
const SPOT_RADIUS_CELLS = 2.3;
const SPOT_CELLS = 21;
/** Metal that spreads further than this is a field, as on a metal map, and no spot. */
const MAX_SPOT_SIDE_CELLS = 24;

export interface SpotInElmos extends Place {
  readonly metalPerSecond: number;
}

export interface FoundSpot extends SpotInElmos {
  /** Its bytes in the metal map. */
  readonly cells: readonly number[];
}

export interface MetalMap extends MapSize {
  readonly bytes: Uint8Array;
  /** The metal that a value of 1 stands for. */
  readonly maxMetal: number;
  readonly extractorRadiusElmos: number;
}

const cellsAlong = (squares: number): number => Math.floor(squares / SQUARES_PER_METAL_CELL);

/** Each patch of cells that touch, even at a corner, is one spot, which lies at its centre of mass. */
export function findMetalSpots(map: MetalMap): { spots: FoundSpot[]; fieldCount: number } {
  const columns = cellsAlong(map.squaresEast);
  const rows = cellsAlong(map.squaresSouth);
  const unvisited = map.bytes.slice();
  const spots: FoundSpot[] = [];
  let fieldCount = 0;

  function patchFrom(start: number): number[] {
    const cells = [start];
    unvisited[start] = 0;
    // The list grows while it is walked.
    for (const cell of cells) {
      const column = cell % columns;
      const row = (cell - column) / columns;
      for (let z = Math.max(row - 1, 0); z <= Math.min(row + 1, rows - 1); z++) {
        for (let x = Math.max(column - 1, 0); x <= Math.min(column + 1, columns - 1); x++) {
          if (unvisited[z * columns + x] === 0) continue;
          unvisited[z * columns + x] = 0;
          cells.push(z * columns + x);
        }
      }
    }
    return cells;
  }

  const columnOf = (cell: number): number => cell % columns;
  const rowOf = (cell: number): number => Math.floor(cell / columns);
  function isSpot(cells: readonly number[]): boolean {
    const spread = (values: number[]): number => Math.max(...values) - Math.min(...values);
    if (cells.length > MAX_SPOT_SIDE_CELLS ** 2) return false;
    return Math.max(spread(cells.map(columnOf)), spread(cells.map(rowOf))) < MAX_SPOT_SIDE_CELLS;
  }

  for (let start = 0; start < unvisited.length; start++) {
    if (unvisited[start] === 0) continue;
    const cells = patchFrom(start);
    if (!isSpot(cells)) {
      fieldCount++;
      continue;
    }
    const sumOf = (weightOf: (cell: number) => number): number =>
      cells.reduce((sum, cell) => sum + map.bytes[cell]! * weightOf(cell), 0);
    const total = sumOf(() => 1);
    spots.push({
      x: CELL_ELMOS * (sumOf(columnOf) / total + 0.5),
      z: CELL_ELMOS * (sumOf(rowOf) / total + 0.5),
      metalPerSecond: Number((total * map.maxMetal * EXTRACTED_SHARE).toPrecision(6)),
      cells,
    });
  }
  return { spots, fieldCount };
}

/** The least whole `maxMetal` with which the richest spot fits its disc twice over, since spots may overlap. */
export function maxMetalFor(spots: readonly SpotInElmos[]): number {
  const richest = spots.reduce((most, { metalPerSecond }) => Math.max(most, metalPerSecond), 0);
  return Math.max(Math.ceil((2 * richest) / (EXTRACTED_SHARE * SPOT_CELLS * 255)), 1);
}

/**
 * The weight of each cell in a spot. It is four discs around the cells nearest to the spot, each as strong as the spot is
 * near, so that the centre of mass is the spot's own place and not that of a cell.
 */
function weightsOf(map: MapSize, spot: Place, radiusCells: number): Map<number, number> {
  const columns = cellsAlong(map.squaresEast);
  const rows = cellsAlong(map.squaresSouth);
  const column = spot.x / CELL_ELMOS - 0.5;
  const row = spot.z / CELL_ELMOS - 0.5;
  const reach = Math.ceil(radiusCells);
  const weights = new Map<number, number>();
  for (let corner = 0; corner < 4; corner++) {
    const centreColumn = Math.floor(column) + (corner & 1);
    const centreRow = Math.floor(row) + (corner >> 1);
    const weight = (1 - Math.abs(column - centreColumn)) * (1 - Math.abs(row - centreRow));
    for (let z = Math.max(centreRow - reach, 0); z <= Math.min(centreRow + reach, rows - 1); z++) {
      for (let x = Math.max(centreColumn - reach, 0); x <= Math.min(centreColumn + reach, columns - 1); x++) {
        if (length(x - centreColumn, z - centreRow) > radiusCells) continue;
        weights.set(z * columns + x, weight + (weights.get(z * columns + x) ?? 0));
      }
    }
  }
  return weights;
}

/** Adds a spot to the map's bytes. False if they cannot hold all of its metal within an extractor's reach. */
export function addMetalSpot(map: MetalMap, spot: SpotInElmos): boolean {
  if (map.maxMetal <= 0) return false;
  const total = Math.max(Math.round(spot.metalPerSecond / (EXTRACTED_SHARE * map.maxMetal)), 1);
  // The four discs together reach a cell and a half further than one.
  const widestCells = Math.min(map.extractorRadiusElmos / CELL_ELMOS, MAX_SPOT_SIDE_CELLS / 2) - 1.5;
  const neededCells = total > 255 * SPOT_CELLS ? Math.sqrt(total / (255 * Math.PI)) + 0.5 : SPOT_RADIUS_CELLS;
  // A poor spot is smaller, so that rounding leaves no gaps in it.
  const radiusCells = Math.max(Math.min(neededCells, widestCells, Math.sqrt(total) / 4), 0);
  const weights = weightsOf(map, spot, radiusCells);
  const totalWeight = [...weights.values()].reduce((sum, weight) => sum + weight, 0);
  let owed = 0;
  for (const [cell, weight] of weights) {
    owed += (total * weight) / totalWeight;
    const added = Math.max(Math.min(Math.round(owed), 255 - map.bytes[cell]!), 0);
    map.bytes[cell]! += added;
    owed -= added;
  }
  return owed < 0.01 * total;
}
