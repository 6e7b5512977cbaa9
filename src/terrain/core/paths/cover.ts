// Which places paths cover, quickly enough to ask for each of 100,000 trees.
import { distanceBetween, type Place } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { centreLineOf, nearestShare, sampleBetween, type LineSample } from './centre-line';
import type { Path } from './path';

/** A box round a run of a centre line and its width, with the boxes of its two halves if it has more than one segment. */
interface Stretch {
  readonly west: number;
  readonly east: number;
  readonly north: number;
  readonly south: number;
  readonly from: LineSample;
  readonly to: LineSample;
  readonly halves?: readonly [Stretch, Stretch];
}

function stretchOf(line: readonly LineSample[], first: number, last: number): Stretch {
  const from = line[first]!;
  const to = line[last]!;
  if (last === first + 1) {
    const halfWidthMeters = Math.max(from.widthMeters, to.widthMeters) / 2;
    return {
      west: Math.min(from.x, to.x) - halfWidthMeters,
      east: Math.max(from.x, to.x) + halfWidthMeters,
      north: Math.min(from.z, to.z) - halfWidthMeters,
      south: Math.max(from.z, to.z) + halfWidthMeters,
      from,
      to,
    };
  }
  const middle = (first + last) >> 1;
  const a = stretchOf(line, first, middle);
  const b = stretchOf(line, middle, last);
  return {
    west: Math.min(a.west, b.west),
    east: Math.max(a.east, b.east),
    north: Math.min(a.north, b.north),
    south: Math.max(a.south, b.south),
    from,
    to,
    halves: [a, b],
  };
}

const wholeStretchOf = memoByIdentity((path: Path) => {
  const line = centreLineOf(path);
  return stretchOf(line, 0, line.length - 1);
});

function stretchCovers(stretch: Stretch, place: Place, marginMeters: number): boolean {
  const { west, east, north, south, from, to, halves } = stretch;
  const { x, z } = place;
  if (x < west - marginMeters || x > east + marginMeters || z < north - marginMeters || z > south + marginMeters)
    return false;
  if (halves) return stretchCovers(halves[0], place, marginMeters) || stretchCovers(halves[1], place, marginMeters);
  const nearest = sampleBetween(from, to, nearestShare(from, to, place));
  return distanceBetween(nearest, place) <= nearest.widthMeters / 2 + marginMeters;
}

/** Whether a place is on the path, or within a margin of its edge. */
export function pathCovers(path: Path, place: Place, marginMeters = 0): boolean {
  return stretchCovers(wholeStretchOf(path), place, marginMeters);
}

/** Gives a test for many places. */
export function coverOf(paths: readonly Path[], marginMeters: number): (place: Place) => boolean {
  const stretches = paths.map(wholeStretchOf);
  return (place) => stretches.some((stretch) => stretchCovers(stretch, place, marginMeters));
}
