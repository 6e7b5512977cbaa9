import { GROUND_LAYER, LAYER_UNITS } from '../formats/w3e-file';
import { DIAGONALS, isRampAt, layerAt, NEIGHBOURS, SIDES, type Corners, type Offset } from './corners';

/**
 * The file keeps the middle of a ramp on the lower cliff layer, and the game lifts it: by half a layer, or by a
 * quarter for each high diagonal neighbour, which makes a difference only where the ramp turns a corner.
 */
export function rampLiftUnits(corners: Corners, column: number, row: number): number {
  if (!isRampAt(corners, column, row)) return 0;
  const isRamp = ([east, north]: Offset): boolean => isRampAt(corners, column + east, row + north);
  const stepTo = ([east, north]: Offset): number =>
    layerAt(corners, column + east, row + north) - layerAt(corners, column, row);
  // A lower neighbour makes this the ramp's top, and a higher step makes it a cliff.
  if (NEIGHBOURS.map(stepTo).some((step) => step < 0 || step > 1)) return 0;

  const climbsToward = (offset: Offset): boolean => {
    const opposite: Offset = [-offset[0], -offset[1]];
    return stepTo(offset) > stepTo(opposite) && isRamp(offset) && isRamp(opposite);
  };
  if (DIAGONALS.some(climbsToward)) return (DIAGONALS.filter((offset) => stepTo(offset) > 0).length * LAYER_UNITS) / 4;
  return SIDES.some(climbsToward) ? LAYER_UNITS / 2 : 0;
}

/** The part of a vertex's height that comes from its cliff layer and ramp. Sculpting leaves it alone. */
export function cliffUnits(corners: Corners, column: number, row: number): number {
  return (layerAt(corners, column, row) - GROUND_LAYER) * LAYER_UNITS + rampLiftUnits(corners, column, row);
}
