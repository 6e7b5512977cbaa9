// A point that is joined to another path lies on its centre line, at its height, and moves with it.
import { distanceBetween, type Place } from '../../../common/maths';
import type { Terrain } from '../terrain';
import { nearestSampleOf, sampleAt, type LineSample } from './centre-line';
import { pathCovers } from './cover';
import { gradedPath } from './grading';
import { pointWithout, type Path, type PathKind, type PathPoint } from './path';

/** An end snaps from this far past another path's edge, as a share of its own width. */
const SNAP_WIDTHS = 0.5;

export interface Junction {
  readonly host: Path;
  readonly sample: LineSample;
}

/** Where an end of this width would join one of `hosts`. Rivers join rivers, and ramps and roads join each other. */
export function junctionAt(
  hosts: readonly Path[],
  kind: PathKind,
  place: Place,
  widthMeters: number,
): Junction | undefined {
  const junctions = hosts
    .filter((host) => (host.kind === 'river') === (kind === 'river'))
    .filter((host) => pathCovers(host, place, SNAP_WIDTHS * widthMeters))
    .map((host) => {
      // Two ends that nearly meet are meant to meet.
      const ends = host.isLoop ? [] : [0, host.points.length - 1].map((along) => sampleAt(host, 'along', along));
      const end = ends.find((sample) => distanceBetween(sample, place) < sample.widthMeters);
      return { host, sample: end ?? nearestSampleOf(host, place) };
    });
  return junctions.toSorted((a, b) => distanceBetween(a.sample, place) - distanceBetween(b.sample, place))[0];
}

export function joinedPoint(point: PathPoint, { host, sample: { x, y, z } }: Junction): PathPoint {
  return { ...pointWithout(point, 'isHeightSet'), x, y, z, joinedTo: host.id };
}

/** The place on a changed path that answers to one on the path as it was. */
function sampleAfter(before: Path, after: Path, place: Place): LineSample {
  return before.points.length === after.points.length && before.isLoop === after.isLoop
    ? sampleAt(after, 'along', nearestSampleOf(before, place).along)
    : nearestSampleOf(after, place);
}

/** A smaller move than this is only rounding, and is not passed on. */
const STILL_METERS = 1e-6;

function following(ground: Terrain, path: Path, before: Path, after: Path | undefined): Path {
  const moved: number[] = [];
  const points = path.points.map((point, index) => {
    if (point.joinedTo !== before.id) return point;
    if (!after) return pointWithout(point, 'joinedTo');
    const sample = sampleAfter(before, after, point);
    if (distanceBetween(sample, point) + Math.abs(sample.y - point.y) < STILL_METERS) return point;
    moved.push(index);
    return joinedPoint(point, { host: after, sample });
  });
  if (points.every((point, index) => point === path.points[index])) return path;
  return gradedPath(ground, { ...path, points }, moved);
}

/** Two paths that are joined to each other settle within a few rounds, and a longer chain dies away as quickly. */
const MAX_ROUNDS = 8;

/** Moves the points that are joined to paths which differ between the two lists, and frees those whose path has gone. */
export function withJoinsKept(ground: Terrain, before: readonly Path[], after: readonly Path[]): readonly Path[] {
  let previous = before;
  let paths = after;
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const byId = new Map(paths.map((path) => [path.id, path]));
    const changed = previous.filter((path) => byId.get(path.id) !== path);
    if (changed.length === 0) break;
    previous = paths;
    paths = paths.map((path) => changed.reduce((moved, old) => following(ground, moved, old, byId.get(old.id)), path));
  }
  return paths;
}
