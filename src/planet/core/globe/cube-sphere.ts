// Six faces of a cube, blown up into a sphere. Each face is a quadtree of tiles.

export type Triple = readonly [x: number, y: number, z: number];

/** A face has 2^level tiles along each side. */
export interface TileAddress {
  readonly face: number;
  readonly level: number;
  readonly column: number;
  readonly row: number;
}

/** Deeper tiles would have no exact key. */
export const DEEPEST_LEVEL = 24;

/** Toward the neighbours, as column and row. */
export const SIDES = [[-1, 0], [1, 0], [0, -1], [0, 1]] as const; // prettier-ignore

export const ROOTS: readonly TileAddress[] = [0, 1, 2, 3, 4, 5].map((face) => ({ face, level: 0, column: 0, row: 0 }));

/** Close to tan(u π / 4), which evens out the cells, but exact at the edges, so that faces meet to the last bit. */
const warp = (u: number): number => u * (0.75 + 0.25 * u * u);

function unwarp(warped: number): number {
  let u = warped;
  for (let step = 0; step < 6; step++) u -= (warp(u) - warped) / (0.75 + 0.75 * u * u);
  return u;
}

/** Writes the unit direction of a place on a tile. `across` and `up` are 0 to 1 inside it, and may lie outside. */
function putDirection(tile: TileAddress, across: number, up: number, out: Float64Array, at: number): void {
  const span = 2 / (1 << tile.level);
  const axis = tile.face >> 1;
  const sign = tile.face & 1 ? -1 : 1;
  out[at + axis] = sign;
  out[at + ((axis + 1) % 3)] = sign * warp((tile.column + across) * span - 1);
  out[at + ((axis + 2) % 3)] = warp((tile.row + up) * span - 1);
  const x = out[at]!;
  const y = out[at + 1]!;
  const z = out[at + 2]!;
  const length = Math.sqrt(x * x + y * y + z * z);
  for (let index = at; index < at + 3; index++) out[index]! /= length;
}

/** The corners of a tile's cells, row by row, with rings of further ones around them. */
export function directionsOver(address: TileAddress, cells: number, rings: number): Float64Array {
  const side = cells + 1 + 2 * rings;
  const directions = new Float64Array(3 * side * side);
  for (let row = 0, at = 0; row < side; row++) {
    for (let column = 0; column < side; column++, at += 3)
      putDirection(address, (column - rings) / cells, (row - rings) / cells, directions, at);
  }
  return directions;
}

export function directionIn(tile: TileAddress, across: number, up: number): Triple {
  const direction = new Float64Array(3);
  putDirection(tile, across, up, direction, 0);
  return [direction[0]!, direction[1]!, direction[2]!];
}

/** The tile of one level that a direction of any length passes through, and where in it. */
export function placeOnTile(direction: Triple, level: number): TileAddress & { across: number; up: number } {
  const x = Math.abs(direction[0]);
  const y = Math.abs(direction[1]);
  const z = Math.abs(direction[2]);
  const axis = x >= y && x >= z ? 0 : y >= z ? 1 : 2;
  const major = direction[axis];
  const count = 1 << level;
  const columns = ((unwarp(direction[(axis + 1) % 3]! / major) + 1) / 2) * count;
  const rows = ((unwarp(direction[(axis + 2) % 3]! / Math.abs(major)) + 1) / 2) * count;
  const inside = (tiles: number): number => Math.min(Math.max(Math.floor(tiles), 0), count - 1);
  const column = inside(columns);
  const row = inside(rows);
  return { face: 2 * axis + Number(major < 0), level, column, row, across: columns - column, up: rows - row };
}

/** The tile of the same level on one of the four SIDES. It may lie on another face. */
export function neighbourOf(tile: TileAddress, side: number): TileAddress {
  const [across, up] = SIDES[side]!;
  const { face, level } = tile;
  const column = tile.column + across;
  const row = tile.row + up;
  if (Math.min(column, row) >= 0 && Math.max(column, row) < 1 << level) return { face, level, column, row };
  const beyond = placeOnTile(directionIn(tile, 0.5 + 0.51 * across, 0.5 + 0.51 * up), level);
  return { face: beyond.face, level, column: beyond.column, row: beyond.row };
}

export function childrenOf({ face, level, column, row }: TileAddress): TileAddress[] {
  return [0, 1, 2, 3].map((at) => ({
    face,
    level: level + 1,
    column: 2 * column + (at & 1),
    row: 2 * row + (at >> 1),
  }));
}

/** A number that names a tile, or the tile that holds it some levels up. */
export function keyOf({ face, level, column, row }: TileAddress, levelsUp = 0): number {
  const count = 1 << (level - levelsUp);
  return ((face + 8) * count + (column >> levelsUp)) * count + (row >> levelsUp);
}

/** Along the ground, on average. */
export function tileMetersAt(level: number, radiusMeters: number): number {
  return (radiusMeters * Math.PI) / 2 / (1 << level);
}

export function distanceApart(a: Triple, b: Triple): number {
  const x = a[0] - b[0];
  const y = a[1] - b[1];
  const z = a[2] - b[2];
  return Math.sqrt(x * x + y * y + z * z);
}
