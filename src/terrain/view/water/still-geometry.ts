// The triangles of lakes and the sea. The shader leaves out whatever part of them is below the ground.
import { BufferGeometry, Float32BufferAttribute } from 'three';
import type { Place } from '../../../common/maths';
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

/** Open water is drawn in squares of this many cells, and only its shores cell by cell. */
const BLOCK_CELLS = 8;
/** On Low the sea follows its coast in squares, of which this many span the level. */
const SEA_BLOCKS_A_SIDE = 64;

const levelCorners = (meters: number): Corners => [meters, meters, meters, meters];

/** Two triangles over a block of vertices. */
function addQuad(positions: number[], terrain: Terrain, block: Rect, [sw, se, ne, nw]: Corners): void {
  const { firstColumn, firstRow, columns, rows } = block;
  const { x: west, z: south } = placeOfVertex(terrain, firstColumn, firstRow);
  const { x: east, z: north } = placeOfVertex(terrain, firstColumn + columns - 1, firstRow + rows - 1);
  positions.push(west, sw, south, east, se, south, east, ne, north, west, sw, south, east, ne, north, west, nw, north);
}

/** The cut through the water, wherever a block of vertices lies along the level's edge. */
function addSides(positions: number[], terrain: Terrain, block: Rect): void {
  const { firstColumn: west, firstRow: south } = block;
  const east = west + block.columns - 1;
  const north = south + block.rows - 1;
  function addStrip(fromColumn: number, fromRow: number, toColumn: number, toRow: number): void {
    const levels = [valueAt(terrain.waterMeters, fromColumn, fromRow), valueAt(terrain.waterMeters, toColumn, toRow)];
    const highest = Math.max(...levels);
    if (highest === DRY_METERS) return;
    const [fromTop, toTop] = levels.map((meters) => (meters === DRY_METERS ? highest : meters)) as [number, number];
    const bottom = highest - spanMetersOf(terrain);
    const from = placeOfVertex(terrain, fromColumn, fromRow);
    const to = placeOfVertex(terrain, toColumn, toRow);
    positions.push(from.x, bottom, from.z, to.x, bottom, to.z, to.x, toTop, to.z);
    positions.push(from.x, bottom, from.z, to.x, toTop, to.z, from.x, fromTop, from.z);
  }
  for (let column = west; column < east; column++) {
    const next = column + 1;
    if (south === 0) addStrip(column, south, next, south);
    if (north === terrain.rows - 1) addStrip(next, north, column, north);
  }
  for (let row = south; row < north; row++) {
    const next = row + 1;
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

/** A rectangle of vertices, cut into squares of this many cells that share their edges. */
function blocksIn(whole: Rect, sideCells: number): Rect[] {
  const blocks: Rect[] = [];
  for (let north = 0; north < whole.rows - 1; north += sideCells) {
    for (let east = 0; east < whole.columns - 1; east += sideCells) {
      blocks.push({
        firstColumn: whole.firstColumn + east,
        firstRow: whole.firstRow + north,
        columns: Math.min(sideCells + 1, whole.columns - east),
        rows: Math.min(sideCells + 1, whole.rows - north),
      });
    }
  }
  return blocks;
}

function addCell(positions: number[], terrain: Terrain, cell: Rect): void {
  const vertices = CORNER_STEPS.map(([east, north]) => [cell.firstColumn + east, cell.firstRow + north] as const);
  const levels = vertices.map((vertex) => valueAt(terrain.waterMeters, ...vertex));
  const highest = Math.max(...levels);
  if (highest === DRY_METERS) return;
  const filled = levels.map((meters, corner) =>
    meters === DRY_METERS ? bankLevelAt(terrain, ...vertices[corner]!, highest) : meters,
  );
  addQuad(positions, terrain, cell, filled as unknown as Corners);
}

/** Undefined unless all of the block's vertices have the same water, or none. */
function levelOf({ waterMeters }: Terrain, block: Rect): number | undefined {
  const { min, max } = rangeUnder(waterMeters, block);
  if (min === max) return min;
  const levels = readRect(waterMeters, block);
  return levels.every((meters) => meters === levels[0]) ? levels[0] : undefined;
}

/**
 * Level water over whole blocks, as a fan. Its rim has every vertex that its neighbours have there, since a vertex that
 * only lies on another triangle's edge leaves a dotted crack.
 */
function addOpenWater(positions: number[], terrain: Terrain, area: Rect, meters: number): void {
  const { firstColumn: west, firstRow: south } = area;
  const east = west + area.columns - 1;
  const north = south + area.rows - 1;
  function hasShoreAt(column: number, row: number): boolean {
    if (column < 0 || row < 0 || column >= terrain.columns - 1 || row >= terrain.rows - 1) return false;
    const firstColumn = column - (column % BLOCK_CELLS);
    const firstRow = row - (row % BLOCK_CELLS);
    const block = clippedRect({ firstColumn, firstRow, columns: BLOCK_CELLS + 1, rows: BLOCK_CELLS + 1 }, terrain);
    return levelOf(terrain, block) === undefined;
  }
  /** The columns or rows at which one side has a vertex, both ends included. */
  function stops(first: number, last: number, isBesideShore: (at: number) => boolean): number[] {
    const found: number[] = [];
    for (let start = first; start < last; start += BLOCK_CELLS) {
      const end = isBesideShore(start) ? Math.min(start + BLOCK_CELLS, last) : start + 1;
      for (let at = start; at < end; at++) found.push(at);
    }
    return [...found, last];
  }
  const along = (row: number, rowBeyond: number): Place[] =>
    stops(west, east, (column) => hasShoreAt(column, rowBeyond)).map((column) => placeOfVertex(terrain, column, row));
  const up = (column: number, columnBeyond: number): Place[] =>
    stops(south, north, (row) => hasShoreAt(columnBeyond, row)).map((row) => placeOfVertex(terrain, column, row));
  const sides = [along(south, south - 1), up(east, east), along(north, north).reverse(), up(west, west - 1).reverse()];
  const centre = placeOfVertex(terrain, (west + east) / 2, (south + north) / 2);
  for (const side of sides) {
    for (const [index, to] of side.slice(1).entries()) {
      const from = side[index]!;
      positions.push(centre.x, meters, centre.z, from.x, meters, from.z, to.x, meters, to.z);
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

/** The sea only where it shows. Software WebGL shades every pixel of a triangle, hidden or not. */
export function seaOverTile(terrain: Terrain, index: number): number[] {
  const { heightMeters, seaMeters, columns, rows } = terrain;
  const cells = cellsOfTile(terrain, index);
  const { min, max } = rangeUnder(heightMeters, cells);
  const positions: number[] = [];
  if (min >= seaMeters) return positions;
  const sideCells = 2 ** Math.max(Math.ceil(Math.log2((Math.max(columns, rows) - 1) / SEA_BLOCKS_A_SIDE)), 2);
  for (const block of blocksIn(cells, sideCells)) {
    const isWet = max < seaMeters || readRect(heightMeters, block).some((meters) => meters < seaMeters);
    if (isWet) addQuad(positions, terrain, block, levelCorners(seaMeters));
  }
  return positions;
}

/** The terrain's layer of water: lakes, and whatever a map or an old level brought. */
export function waterOverTile(terrain: Terrain, index: number): number[] {
  const block = cellsOfTile(terrain, index);
  const { min, max } = rangeUnder(terrain.waterMeters, block);
  const positions: number[] = [];
  if (max === DRY_METERS || block.columns < 2 || block.rows < 2) return positions;
  for (const area of min === max ? [block] : blocksIn(block, BLOCK_CELLS)) {
    const meters = levelOf(terrain, area);
    if (meters === undefined) for (const cell of blocksIn(area, 1)) addCell(positions, terrain, cell);
    else if (meters !== DRY_METERS) addOpenWater(positions, terrain, area, meters);
  }
  addSides(positions, terrain, block);
  return positions;
}

export function waterGeometryOf(positions: number[]): BufferGeometry {
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(positions, 3));
}
