// Brings layers and paths onto a grid that was cropped or resized.
import { clamp, type Place } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { cliffAt } from '../cliffs';
import type { GridSize } from '../grid';
import { TILE_VALUES, type Layer } from '../layer';
import { centreLineOf } from '../paths/centre-line';
import { tilesChangedBetween } from '../paths/footprint';
import { gradedPath } from '../paths/grading';
import { PATH_WIDTH_RANGE, type Path, type PathPoint } from '../paths/path';
import type { Terrain } from '../terrain';
import { pathsOf, type Rises } from './stack';

const MAX_COORDINATE_METERS = 1e9;

const isBlank = memoByIdentity((tile: Float32Array) => tile.every((meters) => meters === 0));

export function denseRises({ columns, rows }: GridSize, rises: Rises): Layer {
  const blank = new Float32Array(TILE_VALUES);
  return { columns, rows, tiles: rises.map((tile) => tile ?? blank) };
}

export function sparseRises({ tiles }: Layer): Rises {
  return tiles.map((tile) => (isBlank(tile) ? null : tile));
}

/**
 * Widths stretch with the ground. A path that is cut keeps its points beyond the edge, since they steer what is left of it,
 * and one that no longer reaches the ground is dropped.
 */
export function carriedPaths(
  before: Terrain,
  after: Terrain,
  mapPlace: (place: Place) => Place,
  stretch: number,
): Path[] {
  const stretched = (meters: number, min: number): number => clamp(meters * stretch, min, PATH_WIDTH_RANGE.max);
  const bounded = (meters: number): number => clamp(meters, -MAX_COORDINATE_METERS, MAX_COORDINATE_METERS);
  function carriedPoint(point: PathPoint): PathPoint {
    const { x, z } = mapPlace(point);
    return {
      ...point,
      x: bounded(x),
      // A Warcraft map's cliff steps become plain ground, which a path's heights include.
      y: bounded(point.y + cliffAt(before, point)),
      z: bounded(z),
      widthMeters: stretched(point.widthMeters, PATH_WIDTH_RANGE.min),
    };
  }
  function carriedPath(path: Path): Path {
    const carried = {
      ...path,
      points: path.points.map(carriedPoint),
      shoulderMeters: stretched(path.shoulderMeters, 0),
    };
    const crossesCliff = new Set(centreLineOf(path).map((sample) => cliffAt(before, sample))).size > 1;
    return crossesCliff ? gradedPath(after, carried) : carried;
  }
  const kept = pathsOf(before)
    .map(carriedPath)
    .filter((path) => tilesChangedBetween(after, [], [path]).length > 0);
  function withoutLostJoin(point: PathPoint): PathPoint {
    const { joinedTo, ...free } = point;
    return kept.some(({ id }) => id === joinedTo) ? point : free;
  }
  return kept.map((path) => ({ ...path, points: path.points.map(withoutLostJoin) }));
}
