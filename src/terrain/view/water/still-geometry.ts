// The triangles of lakes and the sea. The shader leaves out whatever part of them is below the ground.
import { BufferGeometry, Float32BufferAttribute } from 'three';
import {
  clippedRect,
  DRY_METERS,
  placeOfVertex,
  rangeUnder,
  readRect,
  spanMetersOf,
  tileRect,
  valueAt,
  wholeRect,
  type Rect,
  type Terrain,
} from '../../core';

/** South-west, south-east, north-east and north-west. */
type Corners = readonly [number, number, number, number];

const CORNER_STEPS = [[0, 0], [1, 0], [1, 1], [0, 1]] as const; // prettier-ignore

/** The sea follows its coast in squares of this many cells. */
const SEA_BLOCK_CELLS = 4;

const levelCorners = (meters: number): Corners => [meters, meters, meters, meters];

/** Two triangles over a block of vertices. */
function addQuad(positions: number[], terrain: Terrain, block: Rect, [sw, se, ne, nw]: Corners): void {
  const { firstColumn, firstRow, columns, rows } = block;
  const { x: west, z: south } = placeOfVertex(terrain, firstColumn, firstRow);
  const { x: east, z: north } = placeOfVertex(terrain, firstColumn + columns - 1, firstRow + rows - 1);
  positions.push(west, sw, south, east, se, south, east, ne, north, west, sw, south, east, ne, north, west, nw, north);
}

/** The cut through the water, wherever a block of vertices lies along the level's edge. A strip spans `step` cells. */
function addSides(
  positions: number[],
  terrain: Terrain,
  block: Rect,
  step: number,
  levelAt: (column: number, row: number) => number,
): void {
  const { firstColumn: west, firstRow: south } = block;
  const east = west + block.columns - 1;
  const north = south + block.rows - 1;
  function addStrip(fromColumn: number, fromRow: number, toColumn: number, toRow: number): void {
    const levels = [levelAt(fromColumn, fromRow), levelAt(toColumn, toRow)];
    const highest = Math.max(...levels);
    if (highest === DRY_METERS) return;
    const [fromTop, toTop] = levels.map((meters) => (meters === DRY_METERS ? highest : meters)) as [number, number];
    const bottom = highest - spanMetersOf(terrain);
    const from = placeOfVertex(terrain, fromColumn, fromRow);
    const to = placeOfVertex(terrain, toColumn, toRow);
    positions.push(from.x, bottom, from.z, to.x, bottom, to.z, to.x, toTop, to.z);
    positions.push(from.x, bottom, from.z, to.x, toTop, to.z, from.x, fromTop, from.z);
  }
  for (let column = west; column < east; column += step) {
    const next = Math.min(column + step, east);
    if (south === 0) addStrip(column, south, next, south);
    if (north === terrain.rows - 1) addStrip(next, north, column, north);
  }
  for (let row = south; row < north; row += step) {
    const next = Math.min(row + step, north);
    if (west === 0) addStrip(west, next, west, row);
    if (east === terrain.columns - 1) addStrip(east, row, east, next);
  }
}

/**
 * The level over a dry vertex: the mean of the water around it. Cells that share the vertex then agree, which keeps the
 * bank of a sloping river from showing teeth. Water far from `nearMeters` is another lake, and does not count.
 */
function bankLevelAt({ waterMeters, cellMeters }: Terrain, column: number, row: number, nearMeters: number): number {
  let sum = 0;
  let count = 0;
  for (let north = -1; north <= 1; north++) {
    for (let east = -1; east <= 1; east++) {
      const meters = valueAt(waterMeters, column + east, row + north);
      if (Math.abs(meters - nearMeters) >= cellMeters) continue;
      sum += meters;
      count++;
    }
  }
  return sum / count;
}

/** Level cells side by side are joined. */
function addCells(positions: number[], terrain: Terrain, block: Rect): void {
  const levels = readRect(terrain.waterMeters, block);
  const { firstColumn, firstRow, columns } = block;
  for (let row = 0; row < block.rows - 1; row++) {
    for (let column = 0, end = 1; column < columns - 1; column = end, end++) {
      const south = row * columns;
      const north = south + columns;
      const sw = levels[south + column]!;
      const nw = levels[north + column]!;
      const isLevelAt = (at: number): boolean => levels[south + at] === sw && levels[north + at] === sw;
      if (nw === sw && isLevelAt(end)) while (end < columns - 1 && isLevelAt(end + 1)) end++;
      const corners = [sw, levels[south + end]!, levels[north + end]!, nw];
      const highest = Math.max(...corners);
      if (highest === DRY_METERS) continue;
      const cells = { firstColumn: firstColumn + column, firstRow: firstRow + row, columns: end - column + 1, rows: 2 };
      const filled = CORNER_STEPS.map(([east, up], corner) =>
        corners[corner] === DRY_METERS
          ? bankLevelAt(terrain, cells.firstColumn + east, cells.firstRow + up, highest)
          : corners[corner],
      );
      addQuad(positions, terrain, cells, filled as unknown as Corners);
    }
  }
}

/** A tile's last cells end on its neighbours' vertices. */
function cellsOfTile(terrain: Terrain, index: number): Rect {
  const tile = tileRect(terrain, index);
  return clippedRect({ ...tile, columns: tile.columns + 1, rows: tile.rows + 1 }, terrain);
}

/** The sea as one slab, of which the land hides most. */
export function wholeSea(terrain: Terrain): number[] {
  const positions: number[] = [];
  if (terrain.seaMeters !== DRY_METERS)
    addQuad(positions, terrain, wholeRect(terrain), levelCorners(terrain.seaMeters));
  return positions;
}

/** The sea only where it shows, in strips. Software WebGL shades every pixel of a triangle, hidden or not. */
export function seaOverTile(terrain: Terrain, index: number): number[] {
  const { heightMeters, seaMeters } = terrain;
  const block = cellsOfTile(terrain, index);
  const positions: number[] = [];
  if (block.columns < 2 || block.rows < 2 || rangeUnder(heightMeters, block).min >= seaMeters) return positions;
  if (rangeUnder(heightMeters, block).max < seaMeters) {
    addQuad(positions, terrain, block, levelCorners(seaMeters));
    return positions;
  }
  const heights = readRect(heightMeters, block);
  for (let south = 0; south < block.rows - 1; south += SEA_BLOCK_CELLS) {
    const north = Math.min(south + SEA_BLOCK_CELLS, block.rows - 1);
    const isWetFrom = (west: number): boolean => {
      const east = Math.min(west + SEA_BLOCK_CELLS, block.columns - 1);
      for (let row = south; row <= north; row++)
        for (let column = west; column <= east; column++)
          if (heights[row * block.columns + column]! < seaMeters) return true;
      return false;
    };
    for (let west = 0; west < block.columns - 1; west += SEA_BLOCK_CELLS) {
      let east = west;
      while (east < block.columns - 1 && isWetFrom(east)) east = Math.min(east + SEA_BLOCK_CELLS, block.columns - 1);
      if (east === west) continue;
      const strip = {
        firstColumn: block.firstColumn + west,
        firstRow: block.firstRow + south,
        columns: east - west + 1,
        rows: north - south + 1,
      };
      addQuad(positions, terrain, strip, levelCorners(seaMeters));
      west = east;
    }
  }
  return positions;
}

/** The terrain's layer of water: lakes, and whatever a map or an old level brought. */
export function waterOverTile(terrain: Terrain, index: number): number[] {
  const block = cellsOfTile(terrain, index);
  const { min, max } = rangeUnder(terrain.waterMeters, block);
  const positions: number[] = [];
  if (max === DRY_METERS || block.columns < 2 || block.rows < 2) return positions;
  if (min === max) addQuad(positions, terrain, block, levelCorners(max));
  else addCells(positions, terrain, block);
  addSides(positions, terrain, block, 1, (column, row) => valueAt(terrain.waterMeters, column, row));
  return positions;
}

export function waterGeometryOf(positions: number[]): BufferGeometry {
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3));
}
