import { clamp, lerp, smoothstep, type Place } from '../../../common/maths';
import { cliffMetersOf } from '../cliffs';
import { overlapOf, rectBetween, slotOf, tileRect, tilesUnder } from '../grid';
import { editRect, TILE_VALUES, valueAt } from '../layer';
import { coated } from '../paint';
import { columnAt, rowAt, type Terrain } from '../terrain';
import { editGroundWithoutCliffs, editTerrain } from './ground-draft';
import { lineOf, type LinePoint, type PathKind, type PathPoint } from './path-line';
import { transformed, transformsOf, type Symmetry } from './symmetry';
import { nearestVertex } from './vertex';

export interface Path {
  readonly kind: PathKind;
  readonly points: readonly PathPoint[];
  readonly widthMeters: number;
  /** How far beyond its edge it blends into the ground. */
  readonly shoulderMeters: number;
  /** From a river's banks to its bed. */
  readonly depthMeters: number;
  readonly symmetry: Symmetry;
}

/** The share of a river's depth that stays dry below its banks. */
const FREEBOARD_SHARE = 0.3;

/** For each vertex of a tile, the nearest place on a line. */
interface Nearest {
  /** Metres past the path's edge; negative on it. */
  readonly outside: Float32Array;
  readonly halfWidth: Float32Array;
  readonly height: Float32Array;
}

function measureSpan(terrain: Terrain, path: Path, from: LinePoint, to: LinePoint, tiles: Map<number, Nearest>): void {
  const { cellMeters } = terrain;
  const fromColumn = columnAt(terrain, from.x);
  const fromRow = rowAt(terrain, from.z);
  const toColumn = columnAt(terrain, to.x);
  const toRow = rowAt(terrain, to.z);
  const east = toColumn - fromColumn;
  const north = toRow - fromRow;
  const reach = (path.widthMeters / 2 + path.shoulderMeters) / cellMeters + 2;
  const rect = rectBetween(
    Math.min(fromColumn, toColumn) - reach,
    Math.min(fromRow, toRow) - reach,
    Math.max(fromColumn, toColumn) + reach,
    Math.max(fromRow, toRow) + reach,
  );
  const shareAt = (column: number, row: number): number =>
    clamp(((column - fromColumn) * east + (row - fromRow) * north) / (east * east + north * north || 1), 0, 1);
  function cellsFrom(column: number, row: number, share: number): number {
    const across = column - fromColumn - share * east;
    const up = row - fromRow - share * north;
    return Math.sqrt(across * across + up * up);
  }
  for (const index of tilesUnder(terrain, rect)) {
    const { firstColumn, firstRow, columns, rows } = overlapOf(rect, tileRect(terrain, index));
    const middleColumn = firstColumn + columns / 2;
    const middleRow = firstRow + rows / 2;
    if (cellsFrom(middleColumn, middleRow, shareAt(middleColumn, middleRow)) > reach + (columns + rows) / 2) continue;
    const blank = (): Float32Array => new Float32Array(TILE_VALUES).fill(Infinity);
    const nearest = tiles.get(index) ?? { outside: blank(), halfWidth: blank(), height: blank() };
    tiles.set(index, nearest);
    for (let row = firstRow; row < firstRow + rows; row++) {
      for (let column = firstColumn, slot = slotOf(column, row); column < firstColumn + columns; column++, slot++) {
        const share = shareAt(column, row);
        const halfWidth = (lerp(from.weight, to.weight, share) * path.widthMeters) / 2;
        const outside = Math.fround(cellsFrom(column, row, share) * cellMeters - halfWidth);
        const height = lerp(from.y, to.y, share);
        // On a tie the lower wins, so that the order of a symmetry's images does not matter.
        if (outside > nearest.outside[slot]! || (outside === nearest.outside[slot] && height >= nearest.height[slot]!))
          continue;
        nearest.outside[slot] = outside;
        nearest.halfWidth[slot] = halfWidth;
        nearest.height[slot] = height;
      }
    }
  }
}

/** Grades the ground to the path. A road also gets dirt, and a river a sandy bed and water. */
export function applyPath(terrain: Terrain, path: Path): { terrain: Terrain; isOnPath: (place: Place) => boolean } {
  const { kind, shoulderMeters } = path;
  const tiles = new Map<number, Nearest>();
  const cliffs = cliffMetersOf(terrain);
  const { cellMeters } = terrain;
  for (const transform of transformsOf(path.symmetry)) {
    const points = path.points.map((point) => ({ ...point, ...transformed(transform, point) }));
    const line = lineOf(terrain, kind, points, path.widthMeters);
    for (const [index, to] of line.slice(1).entries()) measureSpan(terrain, path, line[index]!, to, tiles);
  }
  const depthMeters = kind === 'river' ? path.depthMeters : 0;
  function isOnPath(place: Place): boolean {
    const { column, row } = nearestVertex(terrain, place);
    const [index] = tilesUnder(terrain, { firstColumn: column, firstRow: row, columns: 1, rows: 1 });
    return (tiles.get(index!)?.outside[slotOf(column, row)] ?? Infinity) < cellMeters;
  }
  const graded = editTerrain(terrain, (draft) => {
    for (const [index, { outside, halfWidth, height }] of tiles) {
      const rect = tileRect(terrain, index);
      editGroundWithoutCliffs(draft, rect, (ground, column, row) => {
        const slot = slotOf(column, row);
        if (outside[slot]! >= shoulderMeters) return ground;
        const bed = height[slot]! - depthMeters * smoothstep(0, -0.8 * halfWidth[slot]!, outside[slot]!);
        const blended = lerp(bed, ground, outside[slot]! <= 0 ? 0 : smoothstep(0, shoulderMeters, outside[slot]!));
        // A river builds no banks in the lake that it runs into.
        const isFlooded =
          kind === 'river' &&
          Math.max(terrain.seaMeters, valueAt(terrain.waterMeters, column, row)) >
            valueAt(terrain.heightMeters, column, row);
        return isFlooded ? Math.min(blended, ground) : blended;
      });

      if (kind === 'ramp') continue;
      editRect(draft.paint, rect, (coats, column, row) => {
        const cover = smoothstep(0.7 * cellMeters, -0.7 * cellMeters, outside[slotOf(column, row)]!);
        return cover === 0 ? coats : coated(coats, kind === 'road' ? 'dirt' : 'sand', cover);
      });
      if (kind === 'road') continue;
      editRect(draft.water, rect, (meters, column, row) => {
        const slot = slotOf(column, row);
        if (outside[slot]! > 0) return meters;
        const level = height[slot]! - FREEBOARD_SHARE * depthMeters + (cliffs ? valueAt(cliffs, column, row) : 0);
        return Math.max(level, meters);
      });
    }
  });
  return { terrain: graded, isOnPath };
}
