import { clamp, distanceBetween, lerp, smoothstep, type Place, type Point } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { spansOf } from './curve';
import { itemAround, type Path } from './path';
import { evenProfileOf, reliefProfileOf } from './profile';

export interface LineSample extends Point {
  readonly widthMeters: number;
  /** From the path's first point, as seen from above. */
  readonly distanceMeters: number;
  /** Where it is among the path's points: 2.5 is halfway from the third to the fourth. */
  readonly along: number;
}

/** A river flows from its higher end. It cuts through what is in its way, and never falls below its mouth. */
function flowingDownhill(samples: readonly LineSample[]): LineSample[] {
  const mouthMeters = samples.at(-1)!.y;
  if (samples[0]!.y < mouthMeters) return flowingDownhill(samples.toReversed()).reverse();
  let lowestMeters = Infinity;
  return samples.map((sample) => {
    lowestMeters = Math.max(Math.min(lowestMeters, sample.y), mouthMeters);
    return { ...sample, y: lowestMeters };
  });
}

/** At least two samples, at steps of about the width and closer in bends. A loop ends where it began. */
export const centreLineOf = memoByIdentity((path: Path): readonly LineSample[] => {
  const { points, isLoop } = path;
  const spans = spansOf(path);
  const heights = points.map(({ y }) => y);
  const samples: LineSample[] = [];
  let startMeters = 0;
  for (const [index, { steps, lengthMeters }] of spans.entries()) {
    const from = points[index]!;
    const to = itemAround(points, index + 1, isLoop)!;
    const even = evenProfileOf(path, spans, heights, index);
    const relief = reliefProfileOf(from.reliefMeters);
    for (const { x, z, share } of steps.slice(0, -1)) {
      samples.push({
        x,
        y: even(share) + relief(share),
        z,
        widthMeters: lerp(from.widthMeters, to.widthMeters, smoothstep(0, 1, share)),
        distanceMeters: startMeters + share * lengthMeters,
        along: index + share,
      });
    }
    startMeters += lengthMeters;
  }
  const { x, y, z, widthMeters } = itemAround(points, spans.length, isLoop)!;
  samples.push({ x, y, z, widthMeters, distanceMeters: startMeters, along: spans.length });
  return path.kind === 'river' ? flowingDownhill(samples) : samples;
});

export function sampleBetween(from: LineSample, to: LineSample, share: number): LineSample {
  return {
    x: lerp(from.x, to.x, share),
    y: lerp(from.y, to.y, share),
    z: lerp(from.z, to.z, share),
    widthMeters: lerp(from.widthMeters, to.widthMeters, share),
    distanceMeters: lerp(from.distanceMeters, to.distanceMeters, share),
    along: lerp(from.along, to.along, share),
  };
}

/** The place on the centre line where `along` or `distanceMeters` has this value. Past an end, it is that end. */
export function sampleAt(path: Path, measure: 'along' | 'distanceMeters', value: number): LineSample {
  const line = centreLineOf(path);
  let low = 0;
  let high = line.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (line[middle]![measure] <= value) low = middle;
    else high = middle;
  }
  const from = line[low]!;
  const to = line[high]!;
  return sampleBetween(from, to, clamp((value - from[measure]) / (to[measure] - from[measure] || 1), 0, 1));
}

/** How far from one place to another the nearest place to a third lies, from 0 to 1. */
export function nearestShare(from: Place, to: Place, place: Place): number {
  const east = to.x - from.x;
  const south = to.z - from.z;
  return clamp(((place.x - from.x) * east + (place.z - from.z) * south) / (east * east + south * south || 1), 0, 1);
}

export function nearestSampleOf(path: Path, place: Place): LineSample {
  const line = centreLineOf(path);
  let nearest = line[0]!;
  for (let index = 1; index < line.length; index++) {
    const from = line[index - 1]!;
    const to = line[index]!;
    const sample = sampleBetween(from, to, nearestShare(from, to, place));
    if (distanceBetween(sample, place) < distanceBetween(nearest, place)) nearest = sample;
  }
  return nearest;
}

export interface PathFigures {
  /** As seen from above. */
  readonly lengthMeters: number;
  /** Rise over run, uphill or down: 0.1 is 10%. */
  readonly steepestGrade: number;
  /** Infinity for a straight path. */
  readonly tightestRadiusMeters: number;
}

/** A wider bend than this counts as straight. */
const MAX_RADIUS_METERS = 1e5;

/** The radius of the circle through three places. */
function radiusThrough(a: Place, b: Place, c: Place): number {
  const doubleArea = Math.abs((b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x));
  const radiusMeters = (distanceBetween(a, b) * distanceBetween(b, c) * distanceBetween(c, a)) / (2 * doubleArea);
  return radiusMeters < MAX_RADIUS_METERS ? radiusMeters : Infinity;
}

export const figuresOf = memoByIdentity((path: Path): PathFigures => {
  const line = centreLineOf(path);
  let steepestGrade = 0;
  let tightestRadiusMeters = Infinity;
  for (let index = 1; index < line.length; index++) {
    const before = line[index - 1]!;
    const sample = line[index]!;
    const after = line[index + 1] ?? (path.isLoop ? line[1] : undefined);
    const runMeters = sample.distanceMeters - before.distanceMeters;
    if (runMeters > 0) steepestGrade = Math.max(steepestGrade, Math.abs(sample.y - before.y) / runMeters);
    if (after) tightestRadiusMeters = Math.min(tightestRadiusMeters, radiusThrough(before, sample, after));
  }
  return { lengthMeters: line.at(-1)!.distanceMeters, steepestGrade, tightestRadiusMeters };
});
