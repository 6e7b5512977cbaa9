// Where a path runs as seen from above: a cubic Bézier curve from each point to the next.
import { clamp, distanceBetween, length, type Place } from '../../../common/maths';
import { placeBetween } from '../../../common/route';
import { itemAround, spanCountOf, type Path } from './path';

const MAX_STEPS_A_SPAN = 160;
/** About the most that the curve turns in one step. */
const STEP_RADIANS = 0.08;

export interface CurveStep extends Place {
  /** How much of the span's length lies behind it, from 0 to 1. */
  readonly share: number;
}

export interface Span {
  /** From its first point to its last, both included. */
  readonly steps: readonly CurveStep[];
  readonly lengthMeters: number;
}

function directionOf(x: number, z: number): Place {
  const scale = 1 / (length(x, z) || 1);
  return { x: x * scale, z: z * scale };
}

export function directionBetween(from: Place, to: Place): Place {
  return directionOf(to.x - from.x, to.z - from.z);
}

/**
 * The control point that leads from `point` toward `next`. The curve passes a point halfway between the directions of its
 * neighbours, and the control's reach is that of a circular arc, so points spaced evenly round a circle give that circle.
 */
function controlBetween(previous: Place, point: Place, next: Place): Place {
  const arriving = directionBetween(previous, point);
  const leaving = directionBetween(point, next);
  const tangent = directionOf(arriving.x + leaving.x, arriving.z + leaving.z);
  const cosine = tangent.x * leaving.x + tangent.z * leaving.z;
  // A long straight must not swing wide for the sake of a short bend at its end. A still shorter reach would kink it.
  const spanMeters = distanceBetween(point, next);
  const chordMeters = Math.min(spanMeters, 2 * Math.sqrt(spanMeters * distanceBetween(previous, point)));
  const reachMeters = (2 * chordMeters) / (3 * (1 + cosine));
  return { x: point.x + tangent.x * reachMeters, z: point.z + tangent.z * reachMeters };
}

/** A curve runs out straight at an end that has no neighbour. */
function controlsOf(before: Place | undefined, from: Place, to: Place, after: Place | undefined): [Place, Place] {
  const first = before && controlBetween(before, from, to);
  const second = after && controlBetween(after, to, from);
  return [
    first ?? (second ? placeBetween(from, second, 1 / 2) : placeBetween(from, to, 1 / 3)),
    second ?? (first ? placeBetween(to, first, 1 / 2) : placeBetween(to, from, 1 / 3)),
  ];
}

function bezier(from: number, first: number, second: number, to: number, t: number): number {
  const rest = 1 - t;
  return rest * rest * (rest * from + 3 * t * first) + t * t * (3 * rest * second + t * to);
}

type Course = Pick<Path, 'points' | 'isLoop' | 'kind'>;

function spanOf({ points, isLoop, kind }: Course, index: number): Span {
  const from = points[index]!;
  const to = itemAround(points, index + 1, isLoop)!;
  const neighbour = (offset: number): Place | undefined =>
    kind === 'ramp' ? undefined : itemAround(points, index + offset, isLoop);
  const [first, second] = controlsOf(neighbour(-1), from, to, neighbour(2));
  const middle = directionBetween(first, second);
  const turnRadians =
    distanceBetween(directionBetween(from, first), middle) + distanceBetween(middle, directionBetween(second, to));
  const stepMeters = Math.min(from.widthMeters, to.widthMeters);
  const wanted = Math.max(distanceBetween(from, to) / stepMeters, turnRadians / STEP_RADIANS);
  const count = clamp(Math.ceil(wanted), 1, MAX_STEPS_A_SPAN);

  const steps = [{ x: from.x, z: from.z, share: 0 }];
  let lengthMeters = 0;
  for (let step = 1; step <= count; step++) {
    const x = bezier(from.x, first.x, second.x, to.x, step / count);
    const z = bezier(from.z, first.z, second.z, to.z, step / count);
    lengthMeters += distanceBetween(steps.at(-1)!, { x, z });
    steps.push({ x, z, share: lengthMeters });
  }
  for (const step of steps) step.share /= lengthMeters || 1;
  return { steps, lengthMeters };
}

/** A ramp's spans are straight. Moving a point changes only the two spans on each side of it. */
export function spansOf(path: Course): Span[] {
  return Array.from({ length: spanCountOf(path) }, (_, index) => spanOf(path, index));
}
