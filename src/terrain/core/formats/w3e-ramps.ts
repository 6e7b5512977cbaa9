import { clamp } from '../../../common/maths';
import { GROUND_LAYER, LAYER_UNITS, type W3eFile } from './w3e-file';

type Offset = readonly [east: number, north: number];

const SIDES: Offset[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const DIAGONALS: Offset[] = [
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];

/**
 * The file keeps the middle of a ramp on the lower cliff layer, and the game lifts it: by half a layer, or by a
 * quarter for each high diagonal neighbour, which makes a difference only where the ramp turns a corner.
 */
export function rampLiftUnits(file: W3eFile, column: number, row: number): number {
  const vertex = row * file.columns + column;
  if (!file.hasRamp(vertex)) return 0;
  const neighbour = ([east, north]: Offset): number =>
    clamp(row + north, 0, file.rows - 1) * file.columns + clamp(column + east, 0, file.columns - 1);
  const stepTo = (offset: Offset): number => file.cliffLayer(neighbour(offset)) - file.cliffLayer(vertex);
  // A lower neighbour makes this the ramp's top, and a higher step makes it a cliff.
  if ([...SIDES, ...DIAGONALS].map(stepTo).some((step) => step < 0 || step > 1)) return 0;

  const climbsToward = (offset: Offset): boolean => {
    const opposite: Offset = [-offset[0], -offset[1]];
    return stepTo(offset) > stepTo(opposite) && file.hasRamp(neighbour(offset)) && file.hasRamp(neighbour(opposite));
  };
  if (DIAGONALS.some(climbsToward)) return (DIAGONALS.filter((offset) => stepTo(offset) > 0).length * LAYER_UNITS) / 4;
  return SIDES.some(climbsToward) ? LAYER_UNITS / 2 : 0;
}

/** The part of a vertex's height that comes from its cliff layer and ramp. Sculpting leaves it alone. */
export function cliffUnits(file: W3eFile, column: number, row: number): number {
  return (file.cliffLayer(row * file.columns + column) - GROUND_LAYER) * LAYER_UNITS + rampLiftUnits(file, column, row);
}
