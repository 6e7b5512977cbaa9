// Which tiles and vertices a path reaches.
import { lerp } from '../../../common/maths';
import { haveSameItems, memoByIdentity } from '../../../common/memo';
import { overlapOf, rectBetween, slotOf, tileRect, tilesUnder, type Rect } from '../grid';
import { TILE_VALUES } from '../layer';
import { columnAt, rowAt, type Terrain } from '../terrain';
import { centreLineOf, type LineSample } from './centre-line';
import type { Path } from './path';

/** A road is level for this many cells past its edge, so that the cells which its edge runs through do not tilt it. */
const VERGE_CELLS = 0.75;
/** Paint fades out over this many cells on each side of a path's edge. */
export const PAINT_FADE_CELLS = 0.7;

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

/** The vertices of a tile that one path reaches. Each list has an entry for each, since objects would swamp the collector. */
export interface Footprint {
  readonly slots: number[];
  /** Past the path's edge; negative on it. */
  readonly outsideMeters: number[];
  readonly halfWidthMeters: number[];
  /** The height of the nearest place on the centre line. */
  readonly nearestMeters: number[];
  /** Sums for the mean height of all the stretches whose shoulders reach the vertex. */
  readonly shoulderWeights: number[];
  readonly shoulderSums: number[];
}

export function footprintOf(path: Path, terrain: Terrain, tile: number): Footprint {
  const { cellMeters } = terrain;
  const { shoulderMeters } = path;
  const vergeMeters = vergeMetersOf(path, terrain);
  const reachMeters = reachMetersOf(path, terrain);
  const whole = tileRect(terrain, tile);
  const found: Footprint = {
    slots: [],
    outsideMeters: [],
    halfWidthMeters: [],
    nearestMeters: [],
    shoulderWeights: [],
    shoulderSums: [],
  };
  // For each vertex, its place in those lists, counted from 1.
  const numbers = new Uint16Array(TILE_VALUES);
  for (const { from, to, rect } of segmentsByTile(path, terrain).get(tile) ?? []) {
    const fromColumn = columnAt(terrain, from.x);
    const fromRow = rowAt(terrain, from.z);
    const east = columnAt(terrain, to.x) - fromColumn;
    const north = rowAt(terrain, to.z) - fromRow;
    const perSquare = 1 / (east * east + north * north || 1);
    const { firstColumn, firstRow, columns, rows } = overlapOf(rect, whole);
    for (let row = firstRow; row < firstRow + rows; row++) {
      for (let column = firstColumn; column < firstColumn + columns; column++) {
        const share = Math.min(Math.max(((column - fromColumn) * east + (row - fromRow) * north) * perSquare, 0), 1);
        const across = column - fromColumn - share * east;
        const up = row - fromRow - share * north;
        const halfWidthMeters = lerp(from.widthMeters, to.widthMeters, share) / 2;
        const outsideMeters = Math.sqrt(across * across + up * up) * cellMeters - halfWidthMeters;
        if (outsideMeters > reachMeters) continue;
        const nearestMeters = lerp(from.y, to.y, share);
        const slot = slotOf(column, row);
        const isNew = numbers[slot] === 0;
        if (isNew) {
          numbers[slot] = found.slots.push(slot);
          found.shoulderWeights.push(0);
          found.shoulderSums.push(0);
        }
        const at = numbers[slot]! - 1;
        if (isNew || outsideMeters < found.outsideMeters[at]!) {
          found.outsideMeters[at] = outsideMeters;
          found.halfWidthMeters[at] = halfWidthMeters;
          found.nearestMeters[at] = nearestMeters;
        }
        // Between the two legs of a hairpin, the nearest leg alone would leave a step halfway.
        const pastVergeMeters = outsideMeters - vergeMeters;
        if (pastVergeMeters <= 0 || pastVergeMeters >= shoulderMeters) continue;
        const nearness = (shoulderMeters - pastVergeMeters) / pastVergeMeters;
        found.shoulderWeights[at]! += nearness * nearness;
        found.shoulderSums[at]! += nearness * nearness * nearestMeters;
      }
    }
  }
  return found;
}
