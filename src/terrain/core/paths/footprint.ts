// Which tiles and vertices a path reaches.
import { haveSameItems, memoByIdentity } from '../../../common/memo';
import { overlapOf, rectBetween, slotOf, tileRect, tilesUnder, type Rect } from '../grid';
import { columnAt, rowAt, type Terrain } from '../terrain';
import { centreLineOf, type LineSample } from './centre-line';
import type { Path } from './path';

/** A road is level for this many cells past its edge, so that the cells which its edge runs through do not tilt it. */
const VERGE_CELLS = 0.75;
/** Paint fades out over this many cells on each side of a path's edge. */
export const PAINT_FADE_CELLS = 0.7;

/** Keeps a weight that grows toward a path's edge within a 32-bit float. */
const TINY_METERS = 1e-6;

export function vergeMetersOf({ kind }: Path, { cellMeters }: Terrain): number {
  return kind === 'road' ? VERGE_CELLS * cellMeters : 0;
}

/** How far past its edge a path changes anything. */
function reachMetersOf(path: Path, terrain: Terrain): number {
  return Math.max(vergeMetersOf(path, terrain) + path.shoulderMeters, PAINT_FADE_CELLS * terrain.cellMeters);
}

/** Computes once for each key and size of grid. `compute` must read nothing else of the terrain. */
export function memoByGrid<Key extends object, Value>(
  compute: (key: Key, terrain: Terrain) => Value,
): (key: Key, terrain: Terrain) => Value {
  const valuesOf = memoByIdentity<Key, Map<string, Value>>(() => new Map());
  return (key, terrain) => {
    const values = valuesOf(key);
    const grid = `${terrain.columns} ${terrain.rows} ${terrain.cellMeters}`;
    if (!values.has(grid)) values.set(grid, compute(key, terrain));
    return values.get(grid)!;
  };
}

interface Segment {
  readonly from: LineSample;
  readonly to: LineSample;
  /** The vertices that it may reach. */
  readonly rect: Rect;
}

const segmentsByTile = memoByGrid((path: Path, terrain): ReadonlyMap<number, readonly Segment[]> => {
  const line = centreLineOf(path);
  const tiles = new Map<number, Segment[]>();
  for (let index = 1; index < line.length; index++) {
    const from = line[index - 1]!;
    const to = line[index]!;
    const reachMeters = Math.max(from.widthMeters, to.widthMeters) / 2 + reachMetersOf(path, terrain);
    const rect = rectBetween(
      columnAt(terrain, Math.min(from.x, to.x) - reachMeters),
      rowAt(terrain, Math.max(from.z, to.z) + reachMeters),
      columnAt(terrain, Math.max(from.x, to.x) + reachMeters),
      rowAt(terrain, Math.min(from.z, to.z) - reachMeters),
    );
    for (const tile of tilesUnder(terrain, rect)) {
      if (!tiles.has(tile)) tiles.set(tile, []);
      tiles.get(tile)!.push({ from, to, rect });
    }
  }
  return tiles;
});

export function reachesTile(path: Path, terrain: Terrain, tile: number): boolean {
  return segmentsByTile(path, terrain).has(tile);
}

function isSameSample(a: LineSample, b: LineSample): boolean {
  return a.x === b.x && a.y === b.y && a.z === b.z && a.widthMeters === b.widthMeters;
}

function isSameInTile(terrain: Terrain, before: Path, after: Path, tile: number): boolean {
  const sectionOf = ({ kind, shoulderMeters, depthMeters }: Path): unknown[] => [kind, shoulderMeters, depthMeters];
  const old = segmentsByTile(before, terrain).get(tile) ?? [];
  const segments = segmentsByTile(after, terrain).get(tile) ?? [];
  return (
    haveSameItems(sectionOf(before), sectionOf(after)) &&
    old.length === segments.length &&
    segments.every(({ from, to }, index) => isSameSample(from, old[index]!.from) && isSameSample(to, old[index]!.to))
  );
}

/** The tiles that two lists of paths carve differently. From an empty list, these are all that the other reaches. */
export function tilesChangedBetween(terrain: Terrain, before: readonly Path[], after: readonly Path[]): number[] {
  const changed = new Set<number>();
  function compare(paths: readonly Path[], others: readonly Path[]): void {
    for (const path of paths) {
      const other = others.find(({ id }) => id === path.id);
      if (other === path) continue;
      for (const tile of segmentsByTile(path, terrain).keys()) {
        if (!other || !isSameInTile(terrain, other, path, tile)) changed.add(tile);
      }
    }
  }
  compare(before, after);
  compare(after, before);
  return [...changed];
}

/** The vertices of a tile that one path may reach, with an entry in each list for each. */
export interface Footprint {
  readonly slots: Uint16Array;
  /** Past the path's edge: negative on it, and Infinity out of its reach. */
  readonly outsideMeters: Float32Array;
  readonly halfWidthMeters: Float32Array;
  /** The height of the nearest place on the centre line. */
  readonly nearestMeters: Float32Array;
  /** Sums for the mean height of all the stretches whose shoulders reach the vertex. */
  readonly shoulderWeights: Float32Array;
  readonly shoulderSums: Float32Array;
}

/** Lists each row of a tile from its first vertex in any of the blocks to its last. A vertex is at `origins[row] + column`. */
function rowRunsOf(whole: Rect, blocks: readonly Rect[]): { slots: Uint16Array; origins: Int32Array } {
  const starts = new Int32Array(whole.rows).fill(whole.firstColumn + whole.columns);
  const ends = new Int32Array(whole.rows);
  for (const { firstColumn, firstRow, columns, rows } of blocks) {
    for (let row = firstRow - whole.firstRow; row < firstRow - whole.firstRow + rows; row++) {
      starts[row] = Math.min(starts[row]!, firstColumn);
      ends[row] = Math.max(ends[row]!, firstColumn + columns);
    }
  }
  const slots = new Uint16Array(ends.reduce((count, end, row) => count + Math.max(end - starts[row]!, 0), 0));
  const origins = new Int32Array(whole.rows);
  for (let row = 0, at = 0; row < whole.rows; row++) {
    origins[row] = at - starts[row]!;
    for (let column = starts[row]!; column < ends[row]!; column++, at++) slots[at] = slotOf(column, row);
  }
  return { slots, origins };
}

export function footprintOf(path: Path, terrain: Terrain, tile: number): Footprint {
  const { cellMeters } = terrain;
  const { shoulderMeters } = path;
  const vergeMeters = vergeMetersOf(path, terrain);
  const reachMeters = reachMetersOf(path, terrain);
  const whole = tileRect(terrain, tile);
  const segments = segmentsByTile(path, terrain).get(tile) ?? [];
  const blocks = segments.map(({ rect }) => overlapOf(rect, whole));
  const { slots, origins } = rowRunsOf(whole, blocks);
  // One buffer for all five lists costs a drag much less than five.
  const values = new Float32Array(5 * slots.length);
  const listAt = (index: number): Float32Array => values.subarray(index * slots.length, (index + 1) * slots.length);
  const outsideMeters = listAt(0).fill(Infinity);
  const halfWidthMeters = listAt(1);
  const nearestMeters = listAt(2);
  const shoulderWeights = listAt(3);
  const shoulderSums = listAt(4);

  function measure({ from, to }: Segment, { firstColumn, firstRow, columns, rows }: Rect): void {
    const fromColumn = columnAt(terrain, from.x);
    const fromRow = rowAt(terrain, from.z);
    const east = columnAt(terrain, to.x) - fromColumn;
    const north = rowAt(terrain, to.z) - fromRow;
    const perSquare = 1 / (east * east + north * north || 1);
    const { y: fromMeters, widthMeters: fromWidth } = from;
    const riseMeters = to.y - fromMeters;
    const widening = to.widthMeters - fromWidth;
    for (let row = firstRow; row < firstRow + rows; row++) {
      const origin = origins[row - whole.firstRow]!;
      for (let column = firstColumn; column < firstColumn + columns; column++) {
        const projected = ((column - fromColumn) * east + (row - fromRow) * north) * perSquare;
        // Comparisons are much quicker here than Math.min and Math.max.
        const share = projected < 0 ? 0 : projected > 1 ? 1 : projected;
        const across = column - fromColumn - share * east;
        const up = row - fromRow - share * north;
        const halfWidth = (fromWidth + share * widening) / 2;
        const outside = Math.sqrt(across * across + up * up) * cellMeters - halfWidth;
        if (outside > reachMeters) continue;
        const meters = fromMeters + share * riseMeters;
        const at = origin + column;
        if (outside < outsideMeters[at]!) {
          outsideMeters[at] = outside;
          halfWidthMeters[at] = halfWidth;
          nearestMeters[at] = meters;
        }
        // Between the two legs of a hairpin, the nearest leg alone would leave a step halfway.
        const pastVerge = outside - vergeMeters;
        if (pastVerge <= 0 || pastVerge >= shoulderMeters) continue;
        const nearness = (shoulderMeters - pastVerge) / (pastVerge + TINY_METERS);
        shoulderWeights[at]! += nearness * nearness;
        shoulderSums[at]! += nearness * nearness * meters;
      }
    }
  }
  for (const [index, segment] of segments.entries()) measure(segment, blocks[index]!);
  return { slots, outsideMeters, halfWidthMeters, nearestMeters, shoulderWeights, shoulderSums };
}
