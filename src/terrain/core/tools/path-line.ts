// The centre line of a ramp, road or river: where it runs, and how high.
import { clamp, distanceBetween, lerp, type Place, type Point } from '../../../common/maths';
import { columnAt, rowAt, type Terrain } from '../terrain';
import { softGround } from './ground-draft';

export const PATH_KINDS = ['ramp', 'road', 'river'] as const;
export type PathKind = (typeof PATH_KINDS)[number];

export interface PathPoint extends Place {
  /** The share of the path's width here, which a pen's pressure sets. */
  readonly weight: number;
}

export type LinePoint = Point & PathPoint;

const MAX_STEPS_A_SPAN = 200;
/** A road's height is the mean of the ground within this many widths, ahead and behind. */
const GRADING_WIDTHS = 3;

function catmullRom(before: number, from: number, to: number, after: number, t: number): number {
  return (
    from +
    0.5 * t * (to - before + t * (2 * before - 5 * from + 4 * to - after + t * (3 * (from - to) + after - before)))
  );
}

/** A smooth curve through every point, in steps of about this length. */
export function curveThrough(points: readonly PathPoint[], stepMeters: number): PathPoint[] {
  const spans = points.slice(1).flatMap((to, index) => {
    const from = points[index]!;
    // An end is mirrored, so that two points give an even, straight line.
    const before = points[index - 1] ?? { x: 2 * from.x - to.x, z: 2 * from.z - to.z };
    const after = points[index + 2] ?? { x: 2 * to.x - from.x, z: 2 * to.z - from.z };
    const steps = clamp(Math.ceil(distanceBetween(from, to) / stepMeters), 1, MAX_STEPS_A_SPAN);
    return Array.from({ length: steps }, (_, step) => ({
      x: catmullRom(before.x, from.x, to.x, after.x, step / steps),
      z: catmullRom(before.z, from.z, to.z, after.z, step / steps),
      weight: lerp(from.weight, to.weight, step / steps),
    }));
  });
  return [...spans, ...points.slice(-1)];
}

/** A moving average. Its window narrows toward each end, so that the ends meet the ground. */
function smoothed(heights: readonly number[], reach: number): number[] {
  return heights.map((_, index) => {
    const radius = Math.min(reach, index, heights.length - 1 - index);
    const around = heights.slice(index - radius, index + radius + 1);
    return around.reduce((sum, meters) => sum + meters) / around.length;
  });
}

/** Lowers the heights so that they never rise on the way from the higher end to the lower. */
function downhill(heights: readonly number[]): number[] {
  if (heights[0]! < heights.at(-1)!) return downhill(heights.toReversed()).reverse();
  let lowest = Infinity;
  return heights.map((meters) => {
    lowest = Math.min(lowest, meters);
    return lowest;
  });
}

/** Heights leave out a Warcraft map's cliff steps. A river's are those of its banks. */
export function lineOf(
  terrain: Terrain,
  kind: PathKind,
  points: readonly PathPoint[],
  widthMeters: number,
): LinePoint[] {
  const stepMeters = Math.max(widthMeters / 2, terrain.cellMeters);
  const line = kind === 'ramp' ? points : curveThrough(points, stepMeters);
  const ground = softGround(terrain);
  const reach = Math.ceil((GRADING_WIDTHS * widthMeters) / stepMeters);
  let heights = line.map(({ x, z }) => ground(columnAt(terrain, x), rowAt(terrain, z)));
  if (kind === 'road') heights = smoothed(smoothed(heights, reach), reach);
  if (kind === 'river') heights = smoothed(downhill(heights), 2);
  return line.map((point, index) => ({ ...point, y: heights[index]! }));
}
