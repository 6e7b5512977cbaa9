// Turns the vertex-by-vertex line of the drainage into the few points of a river.
import { distanceBetween, lerp, type Place } from '../../../common/maths';
import { placeBetween } from '../../../common/route';
import { nearestShare } from '../paths';

const MAX_TRACED_POINTS = 48;
/** A river begins at this share of its width at the mouth. */
const SPRING_WIDTH_SHARE = 0.35;
/** A narrower river falls between the vertices, and shows as a string of puddles. */
const MIN_WIDTH_CELLS = 2;
/** How far the points' line may stray from the drainage. */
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

/** The indices of the places that matter most, found by adding the one that is furthest off the line each time. */
function keyIndices(line: readonly Place[], toleranceMeters: number): number[] {
  const kept = [0, line.length - 1];
  while (kept.length < MAX_TRACED_POINTS) {
    let worst = { index: -1, span: -1, meters: toleranceMeters };
    for (let span = 1; span < kept.length; span++) {
      const from = line[kept[span - 1]!]!;
      const to = line[kept[span]!]!;
      for (let index = kept[span - 1]! + 1; index < kept[span]!; index++) {
        const place = line[index]!;
        const meters = distanceBetween(place, placeBetween(from, to, nearestShare(from, to, place)));
        if (meters > worst.meters) worst = { index, span, meters };
      }
    }
    if (worst.index < 0) break;
    kept.splice(worst.span, 0, worst.index);
  }
  return kept;
}

export function riverCourseAlong(
  drainage: readonly Place[],
  mouthWidthMeters: number,
  cellMeters: number,
): (Place & { widthMeters: number })[] {
  const line = smoothed(drainage, Math.max(Math.round(mouthWidthMeters / cellMeters), 2));
  const springWidthMeters = Math.min(
    Math.max(SPRING_WIDTH_SHARE * mouthWidthMeters, MIN_WIDTH_CELLS * cellMeters),
    0.75 * mouthWidthMeters,
  );
  return keyIndices(line, Math.max(STRAY_WIDTHS * mouthWidthMeters, cellMeters)).map((index) => ({
    ...line[index]!,
    widthMeters: lerp(springWidthMeters, mouthWidthMeters, index / (line.length - 1)),
  }));
}
