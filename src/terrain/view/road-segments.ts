// Sorts the roads and rivers into a grid of buckets, so that a pixel of ground need only measure those that are near it.
import { clamp, distanceBetween, type Place } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import {
  centreLineOf,
  halfExtentOf,
  nearestShare,
  sampleBetween,
  spanMetersOf,
  type LineSample,
  type Path,
  type Terrain,
} from '../core';

export const TEXELS_A_ROW = 2048;
const MAX_BUCKETS_A_SIDE = 256;
/** It bounds a pixel's cost. It takes some ten roads in one bucket to reach it. */
const MAX_SEGMENTS_A_BUCKET = 48;
/** A road is measured this far past its edge, for its verge, for rounding a junction and for smoothing a distant edge. */
export const REACH_CELLS = 1.5;
/** Samples are left out while the line stays within this share of its width of them. */
const TOLERANCE_WIDTHS = 0.005;
const MAX_SKIPPED_SAMPLES = 12;

function metersOffLine(from: LineSample, to: LineSample, place: Place & { readonly widthMeters?: number }): number {
  const nearest = sampleBetween(from, to, nearestShare(from, to, place));
  const widthMeters = place.widthMeters ?? nearest.widthMeters;
  return distanceBetween(nearest, place) + Math.abs(widthMeters - nearest.widthMeters) / 2;
}

/** The samples that its outline needs, as seen from above. */
const cornersOf = memoByIdentity((path: Path): LineSample[] => {
  const line = centreLineOf(path);
  const corners = [line[0]!];
  let start = 0;
  for (let end = 2; end < line.length; end++) {
    const isOff = (sample: LineSample): boolean =>
      metersOffLine(line[start]!, line[end]!, sample) > TOLERANCE_WIDTHS * sample.widthMeters;
    if (end - start <= MAX_SKIPPED_SAMPLES && !line.slice(start + 1, end).some(isOff)) continue;
    start = end - 1;
    corners.push(line[start]!);
  }
  return [...corners, line.at(-1)!];
});

export interface RoadSegments {
  readonly bucketMeters: number;
  readonly columns: number;
  readonly rows: number;
  /**
   * Whole rows of RGBA texels. First comes one for each bucket, from the north-west: its first segment's texel, and the texel
   * after its last. A segment has two: its ends' x and z, then their half widths and a number, which is 0 for any river.
   */
  readonly texels: Float32Array;
}

export function roadSegmentsOf(terrain: Terrain, paths: readonly Path[]): RoadSegments {
  const half = halfExtentOf(terrain);
  const bucketMeters = Math.max(2 * terrain.cellMeters, spanMetersOf(terrain) / MAX_BUCKETS_A_SIDE);
  const columns = Math.ceil((2 * half.x) / bucketMeters);
  const rows = Math.ceil((2 * half.z) / bucketMeters);
  const buckets = new Map<number, number[][]>();
  let texelCount = columns * rows;

  function add(from: LineSample, to: LineSample, number: number): void {
    const segment = [from.x, from.z, to.x, to.z, from.widthMeters / 2, to.widthMeters / 2, number, 0];
    const reachMeters = Math.max(from.widthMeters, to.widthMeters) / 2 + REACH_CELLS * terrain.cellMeters;
    const columnAt = (x: number): number => clamp(Math.floor((x + half.x) / bucketMeters), 0, columns - 1);
    const rowAt = (z: number): number => clamp(Math.floor((z + half.z) / bucketMeters), 0, rows - 1);
    const lastColumn = columnAt(Math.max(from.x, to.x) + reachMeters);
    const lastRow = rowAt(Math.max(from.z, to.z) + reachMeters);
    for (let row = rowAt(Math.min(from.z, to.z) - reachMeters); row <= lastRow; row++) {
      for (let column = columnAt(Math.min(from.x, to.x) - reachMeters); column <= lastColumn; column++) {
        const centre = { x: (column + 0.5) * bucketMeters - half.x, z: (row + 0.5) * bucketMeters - half.z };
        const segments = buckets.get(row * columns + column) ?? [];
        if (segments.length === MAX_SEGMENTS_A_BUCKET) continue;
        if (metersOffLine(from, to, centre) > reachMeters + Math.SQRT1_2 * bucketMeters) continue;
        // A river matters only where it cuts a road, and the roads are added first.
        if (number === 0 && segments.length === 0) continue;
        segments.push(segment);
        buckets.set(row * columns + column, segments);
        texelCount += 2;
      }
    }
  }
  for (const kind of ['road', 'river']) {
    for (const [index, path] of paths.entries()) {
      const corners = path.kind === kind ? cornersOf(path) : [];
      for (let end = 1; end < corners.length; end++)
        add(corners[end - 1]!, corners[end]!, kind === 'road' ? index + 1 : 0);
    }
  }

  const texels = new Float32Array(4 * TEXELS_A_ROW * Math.ceil(texelCount / TEXELS_A_ROW));
  let next = columns * rows;
  for (const [bucket, segments] of buckets) {
    texels.set([next, next + 2 * segments.length], 4 * bucket);
    for (const segment of segments) {
      texels.set(segment, 4 * next);
      next += 2;
    }
  }
  return { bucketMeters, columns, rows, texels };
}
