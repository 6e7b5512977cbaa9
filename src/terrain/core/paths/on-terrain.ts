// Making a path for a terrain, and asking about those that it has.
import { InputError } from '../../../common/errors';
import { clamp, type Place, type Point, type Stance } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { headingBetween } from '../../../common/stance';
import { cliffAt } from '../cliffs';
import { beneathPaths, pathsOf } from '../stack/stack';
import type { Terrain } from '../terrain';
import { centreLineOf, nearestSampleOf, sampleAt, type LineSample } from './centre-line';
import { pathCovers } from './cover';
import { gradedPath } from './grading';
import { MAX_PATH_POINTS, PATH_WIDTH_RANGE, type Path, type PathKind } from './path';

export const PATH_LABELS: Readonly<Record<PathKind, string>> = { ramp: 'Ramp', road: 'Road', river: 'River' };

export interface PathPlace extends Place {
  readonly widthMeters?: number;
}

export interface PathOptions extends Partial<
  Pick<Path, 'name' | 'isLoop' | 'shoulderMeters' | 'depthMeters' | 'fence'>
> {
  /** For each place that brings none. */
  readonly widthMeters: number;
}

export function checkPointCount(count: number): void {
  if (count > MAX_PATH_POINTS)
    throw new InputError(`A path has at most ${MAX_PATH_POINTS} points. Go on with another that is joined to its end.`);
}

export function clampedWidth(meters: number): number {
  return clamp(meters, PATH_WIDTH_RANGE.min, PATH_WIDTH_RANGE.max);
}

export function freePathId(paths: readonly Path[]): number {
  return Math.max(0, ...paths.map(({ id }) => id)) + 1;
}

export function freePathName(paths: readonly Path[], kind: PathKind): string {
  let number = 1;
  while (paths.some(({ name }) => name === `${PATH_LABELS[kind]} ${number}`)) number++;
  return `${PATH_LABELS[kind]} ${number}`;
}

/** A path through two places or more, fitted to the ground. It has a free id and name, but is not yet in the terrain. */
export function pathThrough(
  terrain: Terrain,
  kind: PathKind,
  places: readonly PathPlace[],
  options: PathOptions,
): Path {
  checkPointCount(places.length);
  const paths = pathsOf(terrain);
  return gradedPath(beneathPaths(terrain), {
    id: freePathId(paths),
    name: options.name ?? freePathName(paths, kind),
    kind,
    points: places.map(({ x, z, widthMeters = options.widthMeters }) => ({
      x,
      y: 0,
      z,
      widthMeters: clampedWidth(widthMeters),
    })),
    isLoop: options.isLoop ?? false,
    shoulderMeters: options.shoulderMeters ?? options.widthMeters,
    depthMeters: options.depthMeters ?? 2,
    fence: options.fence ?? 'none',
  });
}

export function isOnPath(terrain: Terrain, place: Place, marginMeters = 0): boolean {
  return pathsOf(terrain).some((path) => pathCovers(path, place, marginMeters));
}

/** The middle of a stretch of road that a river cuts, at the road's height and headed along it. */
export interface Crossing extends Point, Stance {
  /** From bank to bank, along the road. */
  readonly spanMeters: number;
  /** The road's. */
  readonly widthMeters: number;
}

/** A crossing's ends are found to within about this share of the road's width. */
const CROSSING_STEP_WIDTHS = 1 / 12;
const MAX_CROSSING_STEPS = 20_000;

function crossingsBetween(road: Path, river: Path): Crossing[] {
  const { distanceMeters: lengthMeters, widthMeters } = centreLineOf(road).at(-1)!;
  const steps = clamp(Math.ceil(lengthMeters / (CROSSING_STEP_WIDTHS * widthMeters)), 1, MAX_CROSSING_STEPS);
  const crossings: Crossing[] = [];
  let lastDry: LineSample | undefined;
  let wasWet = false;
  for (let step = 0; step <= steps; step++) {
    const sample = sampleAt(road, 'distanceMeters', (step / steps) * lengthMeters);
    const isWet = pathCovers(river, sample);
    if (lastDry && wasWet && !isWet) {
      const middle = { x: (lastDry.x + sample.x) / 2, z: (lastDry.z + sample.z) / 2 };
      crossings.push({
        ...middle,
        y: Math.max((lastDry.y + sample.y) / 2, nearestSampleOf(river, middle).y),
        headingDegrees: headingBetween(lastDry, sample),
        spanMeters: sample.distanceMeters - lastDry.distanceMeters,
        widthMeters: sample.widthMeters,
      });
    }
    if (!isWet) lastDry = sample;
    wasWet = isWet;
  }
  return crossings;
}

const crossingsAmong = memoByIdentity((paths: readonly Path[]) => {
  const rivers = paths.filter(({ kind }) => kind === 'river');
  const roads = paths.filter(({ kind }) => kind === 'road');
  return roads.flatMap((road) => rivers.flatMap((river) => crossingsBetween(road, river)));
});

/** Where a bridge is wanted. */
export function crossingsOf(terrain: Terrain): Crossing[] {
  return crossingsAmong(pathsOf(terrain)).map((crossing) => ({
    ...crossing,
    y: crossing.y + cliffAt(terrain, crossing),
  }));
}
