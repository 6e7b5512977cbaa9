// Turns the vertex-by-vertex line of the drainage into the few points of a river.
import { clamp, distanceBetween, lerp, type Place } from '../../../common/maths';
import { placeBetween } from '../../../common/route';
import { nearestShare, type PathPoint } from '../paths';
import { spansOf, type Span } from '../paths/curve';

const MAX_TRACED_POINTS = 48;
/** The points are chosen from about this many places, however long the river is. */
const MAX_CANDIDATES = 600;
const SMOOTHING_CELLS = { min: 2, max: 32 };
/** A river begins at this share of its width at the mouth. */
const SPRING_WIDTH_SHARE = 0.35;
const MAX_SPRING_WIDTH_SHARE = 0.75;
/** A narrower river falls between the vertices, and shows as a string of puddles. */
const MIN_WIDTH_CELLS = 2;
/** How far the curve may stray from the drainage. */
const STRAY_WIDTHS = 0.4;

/** The mean of each place and those near it in the list. The reach narrows toward the ends, which stay in place. */
function smoothed(places: readonly Place[], reach: number): Place[] {
  return places.map((_, index) => {
    const room = Math.min(reach, index, places.length - 1 - index);
    const near = places.slice(index - room, index + room + 1);
    const mean = (axis: keyof Place): number => near.reduce((sum, place) => sum + place[axis], 0) / near.length;
    return { x: mean('x'), z: mean('z') };
  });
}

function metersFrom({ steps }: Span, place: Place): number {
  return steps.slice(1).reduce((least, to, index) => {
    const from = steps[index]!;
    return Math.min(least, distanceBetween(place, placeBetween(from, to, nearestShare(from, to, place))));
  }, Infinity);
}

/** Begins with the two ends, and keeps adding the point that lies furthest from the curve through those so far. */
function keyPoints(line: readonly PathPoint[], toleranceMeters: number): PathPoint[] {
  const kept = [0, line.length - 1];
  const stride = Math.ceil(line.length / MAX_CANDIDATES);
  const keptPoints = (): PathPoint[] => kept.map((index) => line[index]!);
  while (kept.length < MAX_TRACED_POINTS) {
    let worst = { index: -1, span: -1, meters: toleranceMeters };
    for (const [span, curve] of spansOf({ kind: 'river', isLoop: false, points: keptPoints() }).entries()) {
      for (let index = kept[span]! + 1; index < kept[span + 1]!; index += stride) {
        const meters = metersFrom(curve, line[index]!);
        if (meters > worst.meters) worst = { index, span, meters };
      }
    }
    if (worst.index < 0) break;
    kept.splice(worst.span + 1, 0, worst.index);
  }
  return keptPoints();
}

/** The points have no heights yet. */
export function riverCourseAlong(
  drainage: readonly Place[],
  mouthWidthMeters: number,
  cellMeters: number,
): PathPoint[] {
  const springWidthMeters = Math.min(
    Math.max(SPRING_WIDTH_SHARE * mouthWidthMeters, MIN_WIDTH_CELLS * cellMeters),
    MAX_SPRING_WIDTH_SHARE * mouthWidthMeters,
  );
  const reach = clamp(Math.round(mouthWidthMeters / cellMeters), SMOOTHING_CELLS.min, SMOOTHING_CELLS.max);
  const line = smoothed(drainage, reach).map((place, index) => ({
    ...place,
    y: 0,
    widthMeters: lerp(springWidthMeters, mouthWidthMeters, index / (drainage.length - 1)),
  }));
  return keyPoints(line, Math.max(STRAY_WIDTHS * mouthWidthMeters, cellMeters));
}
