// The ground and its water as a graph of vertices, for the searches that fill, drain and trace.
import type { Place } from '../../../common/maths';
import { slotOf, TILE_SHIFT, tileCount, type Rect } from '../grid';
import { TILE_VALUES, type Layer, type OnProgress, type Tile } from '../layer';
import { DRY_METERS, MAX_SIDE_VERTICES, placeOfVertex, type Lattice, type Terrain } from '../terrain';

/** What water needs to know of a level. It is small enough to hand to a worker. */
export interface WaterGround extends Lattice, Pick<Terrain, 'heightMeters' | 'waterMeters' | 'seaMeters'> {
  /** The water beneath the paths: `waterMeters` without the rivers. */
  readonly lakeMeters: Layer;
}

/** New tiles for the lakes, by index. */
export type LakeTiles = ReadonlyMap<number, Float32Array>;

/** A search is tried on the spot with a cap on its visits, and run again as a job if it passes that. */
export interface Effort {
  readonly maxVisits?: number;
  readonly onProgress?: OnProgress;
}

class TooManyVisits extends Error {}

/** Undefined if the search passes its cap. */
export function unlessTooLong<Result>(search: () => Result): Result | undefined {
  try {
    return search();
  } catch (error) {
    if (error instanceof TooManyVisits) return undefined;
    throw error;
  }
}

/** A column and a row in one integer, so that long lists of vertices stay compact. */
export type VertexKey = number;

const ROW_SHIFT = Math.log2(MAX_SIDE_VERTICES);
const VISITS_PER_REPORT = 1 << 18;

export const keyOf = (column: number, row: number): VertexKey => (row << ROW_SHIFT) | column;
export const columnOf = (key: VertexKey): number => key & (MAX_SIDE_VERTICES - 1);
export const rowOf = (key: VertexKey): number => key >> ROW_SHIFT;

const slotOfKey = (key: VertexKey): number => slotOf(columnOf(key), rowOf(key));

export class WaterGrid {
  readonly ground: WaterGround;
  readonly changedLakeTiles = new Map<number, Float32Array>();
  private readonly lakeTiles: Float32Array[];
  private readonly tilesAcross: number;
  private readonly effort: Effort;
  private visits = 0;

  constructor(ground: WaterGround, effort: Effort = {}) {
    this.ground = ground;
    this.effort = effort;
    this.lakeTiles = [...ground.lakeMeters.tiles];
    this.tilesAcross = tileCount(ground.columns);
  }

  tileOf(key: VertexKey): number {
    return (rowOf(key) >> TILE_SHIFT) * this.tilesAcross + (columnOf(key) >> TILE_SHIFT);
  }

  private read(tiles: readonly Tile[], key: VertexKey): number {
    return tiles[this.tileOf(key)]![slotOfKey(key)]!;
  }

  groundAt(key: VertexKey): number {
    return this.read(this.ground.heightMeters.tiles, key);
  }

  /** The stored level, which on a shore lies under the ground. */
  lakeAt(key: VertexKey): number {
    return this.read(this.lakeTiles, key);
  }

  /** The highest of the ground, the sea and a river: what a lake would lie on. */
  floorAt(key: VertexKey): number {
    const { waterMeters, lakeMeters, seaMeters } = this.ground;
    const floorMeters = Math.max(this.groundAt(key), Math.fround(seaMeters));
    if (waterMeters === lakeMeters) return floorMeters;
    const waterHere = this.read(waterMeters.tiles, key);
    const isRiver = waterHere !== this.read(lakeMeters.tiles, key);
    return isRiver ? Math.max(floorMeters, waterHere) : floorMeters;
  }

  surfaceAt(key: VertexKey): number {
    return Math.max(this.floorAt(key), this.lakeAt(key));
  }

  isInLake(key: VertexKey): boolean {
    const meters = this.lakeAt(key);
    return meters !== DRY_METERS && meters > this.floorAt(key);
  }

  setLake(key: VertexKey, meters: number): void {
    if (this.lakeAt(key) === meters) return;
    const index = this.tileOf(key);
    if (this.lakeTiles[index] === this.ground.lakeMeters.tiles[index]) {
      this.lakeTiles[index] = this.lakeTiles[index]!.slice();
      this.changedLakeTiles.set(index, this.lakeTiles[index]);
    }
    this.lakeTiles[index]![slotOfKey(key)] = meters;
  }

  cellsToEdge(key: VertexKey): number {
    const { columns, rows } = this.ground;
    return Math.min(columnOf(key), rowOf(key), columns - 1 - columnOf(key), rows - 1 - rowOf(key));
  }

  placeOf(key: VertexKey): Place {
    return placeOfVertex(this.ground, columnOf(key), rowOf(key));
  }

  /**
   * Calls `visit` for the square of vertices around one, but not for that one. Water passes diagonally too, since a
   * cell is drawn wet if any of its corners is.
   */
  around(key: VertexKey, visit: (neighbour: VertexKey) => void, reach = 1): void {
    this.countVisit();
    const east = Math.min(columnOf(key) + reach, this.ground.columns - 1);
    const north = Math.min(rowOf(key) + reach, this.ground.rows - 1);
    for (let row = Math.max(rowOf(key) - reach, 0); row <= north; row++) {
      for (let column = Math.max(columnOf(key) - reach, 0); column <= east; column++) {
        const neighbour = keyOf(column, row);
        if (neighbour !== key) visit(neighbour);
      }
    }
  }

  someAround(key: VertexKey, test: (neighbour: VertexKey) => boolean): boolean {
    let isFound = false;
    this.around(key, (neighbour) => {
      isFound ||= test(neighbour);
    });
    return isFound;
  }

  countVisit(): void {
    const { maxVisits = Infinity, onProgress } = this.effort;
    this.visits++;
    if (this.visits > maxVisits) throw new TooManyVisits();
    // How far a search must go is not known until it ends, so the share only approaches 1.
    if (this.visits % VISITS_PER_REPORT === 0)
      onProgress?.(this.visits / (this.visits + this.ground.columns * this.ground.rows));
  }
}

/** A byte for each vertex, 0 at first. Only the tiles that a search reaches take memory. */
export class Marks {
  private readonly grid: WaterGrid;
  private readonly tiles: (Uint8Array | undefined)[];

  constructor(grid: WaterGrid) {
    this.grid = grid;
    this.tiles = new Array<undefined>(grid.ground.heightMeters.tiles.length);
  }

  at(key: VertexKey): number {
    return this.tiles[this.grid.tileOf(key)]?.[slotOfKey(key)] ?? 0;
  }

  /** False if the vertex had a mark already, which it then keeps. */
  add(key: VertexKey, mark = 1): boolean {
    if (this.at(key) !== 0) return false;
    const index = this.grid.tileOf(key);
    this.tiles[index] ??= new Uint8Array(TILE_VALUES);
    this.tiles[index][slotOfKey(key)] = mark;
    return true;
  }
}

export function eachVertex({ firstColumn, firstRow, columns, rows }: Rect, visit: (key: VertexKey) => void): void {
  for (let row = firstRow; row < firstRow + rows; row++) {
    for (let column = firstColumn; column < firstColumn + columns; column++) visit(keyOf(column, row));
  }
}

/** Visits a vertex, and all that are joined to it through vertices that `belongs` accepts. */
export function eachJoined(
  grid: WaterGrid,
  start: VertexKey,
  belongs: (key: VertexKey) => boolean,
  visit: (key: VertexKey) => void,
): void {
  const seen = new Marks(grid);
  seen.add(start);
  let next = [start];
  function reach(neighbour: VertexKey): void {
    if (seen.add(neighbour) && belongs(neighbour)) next.push(neighbour);
  }
  while (next.length > 0) {
    const front = next;
    next = [];
    for (const key of front) {
      visit(key);
      grid.around(key, reach);
    }
  }
}
