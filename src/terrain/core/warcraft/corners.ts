// What a Warcraft terrain holds at a vertex beside its heights, packed as the last four bytes of a version 12 record.
import { valueAt, type Layer } from '../layer';

export type Corners = Layer<Uint32Array>;
export type Offset = readonly [east: number, north: number];

export const TILE_BITS = 0x3f;
export const RAMP_FLAG = 0x40;
export const BLIGHT_FLAG = 0x80;
/** Never set in a level's corners, since the terrain's own water says where there is any. */
export const WATER_FLAG = 0x100;
export const BOUNDARY_FLAG = 0x200;
const LAYER_SHIFT = 24;
const CLIFF_TYPE_SHIFT = 28;

export const TOP_LAYER = 14;
/** The game has cliff models for steps of one and two layers. */
export const MAX_STEP_LAYERS = 2;

// prettier-ignore
export const SIDES: readonly Offset[] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
// prettier-ignore
export const DIAGONALS: readonly Offset[] = [[1, 1], [-1, 1], [-1, -1], [1, -1]];
export const NEIGHBOURS: readonly Offset[] = [...SIDES, ...DIAGONALS];
// prettier-ignore
export const TILE_CORNERS: readonly Offset[] = [[0, 0], [1, 0], [0, 1], [1, 1]];

export function layerOfCorner(corner: number): number {
  return (corner >>> LAYER_SHIFT) & 0x0f;
}

export function withLayer(corner: number, layer: number): number {
  return ((corner & ~(0x0f << LAYER_SHIFT)) | (layer << LAYER_SHIFT)) >>> 0;
}

export function cliffTypeOfCorner(corner: number): number {
  return corner >>> CLIFF_TYPE_SHIFT;
}

export function withCliffType(corner: number, type: number): number {
  return ((corner & ~(0x0f << CLIFF_TYPE_SHIFT)) | (type << CLIFF_TYPE_SHIFT)) >>> 0;
}

export function layerAt(corners: Corners, column: number, row: number): number {
  return layerOfCorner(valueAt(corners, column, row));
}

export function isRampAt(corners: Corners, column: number, row: number): boolean {
  return (valueAt(corners, column, row) & RAMP_FLAG) !== 0;
}

/** Whether the corners of the tile north-east of a vertex lie on more than one layer. */
export function isStepTile(corners: Corners, column: number, row: number): boolean {
  const layer = layerAt(corners, column, row);
  return (
    layerAt(corners, column + 1, row) !== layer ||
    layerAt(corners, column, row + 1) !== layer ||
    layerAt(corners, column + 1, row + 1) !== layer
  );
}

/** Whether a level tile lies beside a ramp's lower half, where the model of the ramp's side still stands. */
function isBesideRamp(corners: Corners, column: number, row: number): boolean {
  return SIDES.some(([east, north]) => {
    // The tile's two corners on the side that would face the ramp's top.
    const middles = TILE_CORNERS.filter(([x, y]) => (east === 0 ? 2 * y - 1 === north : 2 * x - 1 === east));
    const flagCounts = middles.map(([x, y]) => {
      const isFlagged = (step: number): boolean => isRampAt(corners, column + x + step * east, row + y + step * north);
      const climbs = layerAt(corners, column + x + east, row + y + north) > layerAt(corners, column, row);
      const count = [-1, 0, 1].filter(isFlagged).length;
      return count === 3 && !climbs ? NaN : count;
    });
    return flagCounts.includes(3) && flagCounts.includes(0);
  });
}

/** Whether the game draws a cliff's model on the tile north-east of a vertex, which no unit can cross. */
export function isCliffTile(corners: Corners, column: number, row: number): boolean {
  let flagCount = 0;
  for (const [east, north] of TILE_CORNERS) if (isRampAt(corners, column + east, row + north)) flagCount++;
  if (isStepTile(corners, column, row)) return flagCount < 3;
  return flagCount === 2 && isBesideRamp(corners, column, row);
}
