// Takes a path's heights from the ground, when it is drawn and when its points are moved.
import { clamp, type Place } from '../../../common/maths';
import { placeBetween } from '../../../common/route';
import { cliffAt } from '../cliffs';
import { groundAt, waterAt, type Terrain } from '../terrain';
import { spansOf, type Span } from './curve';
import { freeboardMetersOf, itemAround, MAX_RELIEF_STEPS, pointWithout, type Path, type PathPoint } from './path';
import { evenProfileOf } from './profile';

/** A path's height is the mean of the ground within this many widths ahead and behind, the nearer counting for more. */
const GRADING_WIDTHS = { ramp: 0, road: 5, river: 1 };
/** The ground is read this many times on each side for that mean. */
const READINGS_A_SIDE = 6;
/** The relief has a height at about every this many widths. */
const RELIEF_WIDTHS = 2;
/** A road crosses a lake on a causeway this high. */
const CAUSEWAY_METERS = 0.8;

/** The height that a path would have here if it followed every bump. A river's water meets a lake at its level. */
function landHeightAt(ground: Terrain, path: Path, place: Place): number {
  const aboveWaterMeters = { ramp: -Infinity, road: CAUSEWAY_METERS, river: freeboardMetersOf(path) }[path.kind];
  const groundMeters = groundAt(ground, place);
  const waterMeters = waterAt(ground, place);
  // The sea lies under all dry land too, where it must not lift the path.
  const meters = waterMeters > groundMeters ? waterMeters + aboveWaterMeters : groundMeters;
  return Math.max(meters, groundMeters) - cliffAt(ground, place);
}

/** The place that lies a distance along the curve from the start of a span, forward or back. */
function placeFrom(spans: readonly Span[], isLoop: boolean, firstSpan: number, offsetMeters: number): Place {
  let index = firstSpan;
  let meters = offsetMeters;
  const spanAt = (at: number): Span | undefined => itemAround(spans, at, isLoop);
  const isNear = (): boolean => Math.abs(index - firstSpan) < spans.length;
  while (meters < 0 && spanAt(index - 1) && isNear()) {
    index--;
    meters += spanAt(index)!.lengthMeters;
  }
  while (meters > spanAt(index)!.lengthMeters && spanAt(index + 1) && isNear()) {
    meters -= spanAt(index)!.lengthMeters;
    index++;
  }
  const { steps, lengthMeters } = spanAt(index)!;
  const share = clamp(meters / (lengthMeters || 1), 0, 1);
  const next = Math.max(
    steps.findIndex((step) => step.share >= share),
    1,
  );
  const from = steps[next - 1]!;
  const to = steps[next]!;
  return placeBetween(from, to, (share - from.share) / (to.share - from.share || 1));
}

/** Gives the smoothed height of the ground at a share of a span. */
function createGrader(ground: Terrain, path: Path, spans: readonly Span[]): (span: number, share: number) => number {
  const startsMeters = [0];
  for (const { lengthMeters } of spans) startsMeters.push(startsMeters.at(-1)! + lengthMeters);
  const totalMeters = startsMeters.at(-1)!;
  return (span, share) => {
    const offsetMeters = share * spans[span]!.lengthMeters;
    const meters = startsMeters[span]! + offsetMeters;
    const widthMeters = Math.max(path.points[span]!.widthMeters, ground.cellMeters);
    // The reach narrows toward each end, so that the ends meet the ground.
    const roomMeters = path.isLoop ? totalMeters / 4 : Math.min(meters, totalMeters - meters);
    const reachMeters = clamp(roomMeters, 0, GRADING_WIDTHS[path.kind] * widthMeters);
    let sum = 0;
    for (let reading = 1 - READINGS_A_SIDE; reading < READINGS_A_SIDE; reading++) {
      const place = placeFrom(spans, path.isLoop, span, offsetMeters + (reading / READINGS_A_SIDE) * reachMeters);
      sum += (READINGS_A_SIDE - Math.abs(reading)) * landHeightAt(ground, path, place);
    }
    return sum / (READINGS_A_SIDE * READINGS_A_SIDE);
  };
}

/**
 * Fits a path to the ground around some of its points, or all of them. Those points take the smoothed height of the ground
 * unless they are set or joined, and the spans whose course they steer take its relief. `ground` must not hold the path.
 */
export function gradedPath(ground: Terrain, path: Path, moved: readonly number[] = [...path.points.keys()]): Path {
  const { points, isLoop } = path;
  const spans = spansOf(path);
  const gradeAt = createGrader(ground, path, spans);
  const landHeights = points.map((_, index) => (index < spans.length ? gradeAt(index, 0) : gradeAt(index - 1, 1)));
  const steered = new Set(moved.flatMap((index) => [-2, -1, 0, 1].map((by) => itemAround(points, index + by, isLoop))));

  function reliefOf(index: number): number[] {
    const from = points[index]!;
    const to = itemAround(points, index + 1, isLoop);
    // Between two heights that the user has set, the grade is even.
    if (!to || path.kind === 'ramp' || (from.isHeightSet && to.isHeightSet)) return [];
    const stepMeters = RELIEF_WIDTHS * Math.max(from.widthMeters, ground.cellMeters);
    const steps = clamp(Math.round(spans[index]!.lengthMeters / stepMeters), 1, MAX_RELIEF_STEPS);
    const even = evenProfileOf(path, spans, landHeights, index);
    return Array.from({ length: steps - 1 }, (_, step) => {
      const share = (step + 1) / steps;
      // Millimetres keep the level file short. Adding zero turns -0, which JSON cannot hold, into 0.
      return Math.round(1000 * (gradeAt(index, share) - even(share))) / 1000 + 0;
    });
  }

  function graded(point: PathPoint, index: number): PathPoint {
    if (!steered.has(point)) return point;
    const takesHeight = moved.includes(index) && !point.isHeightSet && point.joinedTo === undefined;
    const reliefMeters = reliefOf(index);
    return {
      ...pointWithout(point, 'reliefMeters'),
      y: takesHeight ? landHeights[index]! : point.y,
      ...(reliefMeters.some((meters) => meters !== 0) && { reliefMeters }),
    };
  }
  return { ...path, points: points.map(graded) };
}
