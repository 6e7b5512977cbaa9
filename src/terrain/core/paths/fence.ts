import { distanceBetween, type Place, type Stance } from '../../../common/maths';
import { placeBetween } from '../../../common/route';
import { headingBetween } from '../../../common/stance';
import { centreLineOf } from './centre-line';
import { coverOf } from './cover';
import { directionBetween } from './curve';
import type { Path } from './path';

export const FENCE_PANEL_METERS = 3;
/** A side has at most this many panels, and is open from there on. */
export const MAX_FENCE_PANELS = 4000;
/** From a road's edge to its fence. */
const SETBACK_METERS = 0.6;
/** A panel is left out if it comes this near the edge of any path. It is less than the setback, for its own road's sake. */
const CLEARANCE_METERS = 0.3;

/** The line that a fence follows. `side` is 1 on the right and -1 on the left. */
function lineBeside(path: Path, side: number): Place[] {
  const line = centreLineOf(path);
  return line.map((sample, index) => {
    const before = line[index - 1] ?? (path.isLoop ? line.at(-2)! : sample);
    const after = line[index + 1] ?? (path.isLoop ? line[1]! : sample);
    const ahead = directionBetween(before, after);
    const offsetMeters = side * (sample.widthMeters / 2 + SETBACK_METERS);
    return { x: sample.x - ahead.z * offsetMeters, z: sample.z + ahead.x * offsetMeters };
  });
}

/** Posts at equal steps of at most a panel's length, from one end of a line to the other. */
function postsAlong(line: readonly Place[]): Place[] {
  const lengths = line.slice(1).map((to, index) => distanceBetween(line[index]!, to));
  const totalMeters = lengths.reduce((sum, meters) => sum + meters, 0);
  const panels = Math.ceil(totalMeters / FENCE_PANEL_METERS);
  const posts: Place[] = [];
  let segment = 0;
  let startMeters = 0;
  for (let post = 0; panels > 0 && post <= Math.min(panels, MAX_FENCE_PANELS); post++) {
    const meters = (post * totalMeters) / panels;
    while (segment < lengths.length - 1 && startMeters + lengths[segment]! < meters) {
      startMeters += lengths[segment]!;
      segment++;
    }
    const share = (meters - startMeters) / (lengths[segment]! || 1);
    posts.push(placeBetween(line[segment]!, line[segment + 1]!, share));
  }
  return posts;
}

/**
 * The middle of each panel of a road's fence, headed along the road. The fence is open wherever it would stand on one of
 * `paths` or on the road itself: at junctions, crossings and the inside of a hairpin.
 */
export function fenceLineOf(path: Path, paths: readonly Path[] = []): Stance[] {
  if (path.kind !== 'road' || path.fence === 'none') return [];
  const isInTheWay = coverOf([path, ...paths.filter(({ id }) => id !== path.id)], CLEARANCE_METERS);
  const sides = { left: [-1], right: [1], both: [-1, 1] }[path.fence];
  return sides.flatMap((side) => {
    const posts = postsAlong(lineBeside(path, side));
    return posts.slice(1).flatMap((to, index) => {
      const from = posts[index]!;
      const middle = { x: (from.x + to.x) / 2, z: (from.z + to.z) / 2 };
      return [from, middle, to].some(isInTheWay) ? [] : [{ ...middle, headingDegrees: headingBetween(from, to) }];
    });
  });
}
