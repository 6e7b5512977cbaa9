// The changes that can be made to one path.
import { InputError } from '../../../common/errors';
import { distanceBetween, type Place } from '../../../common/maths';
import type { Terrain } from '../terrain';
import { gradedPath } from './grading';
import { joinedPoint, junctionAt } from './joins';
import { checkPointCount, clampedWidth } from './on-terrain';
import { MIN_LOOP_POINTS, pointWithout, type FenceSides, type Path, type PathPoint } from './path';

/** What an edit needs to know. With symmetry on, it is made once for the path and once for each of its images. */
export interface PathSetting {
  /** Without any paths in it. */
  readonly ground: Terrain;
  /** The paths that an end may join. */
  readonly hosts: readonly Path[];
  /** Takes a place from the edited path to this image of it. */
  readonly imageOf: (place: Place) => Place;
  readonly isMirrored: boolean;
}

/** Gives undefined to remove the path. */
export type PathEdit = (path: Path, setting: PathSetting) => Path | undefined;

export function isEndOf({ points, isLoop }: Path, index: number): boolean {
  return !isLoop && (index === 0 || index === points.length - 1);
}

/** Puts a point at a place, or on the path that it joins there if it is an end. It is not yet graded. */
export function withPointAt(path: Path, index: number, place: Place, hosts: readonly Path[]): Path {
  const before = path.points[index]!;
  const free = { ...pointWithout(before, 'joinedTo'), x: place.x, z: place.z };
  // A path that hangs from this very point will follow it, so the point must not cling to that path in turn.
  const hangsHere = (point: PathPoint): boolean =>
    point.joinedTo === path.id && distanceBetween(point, before) < before.widthMeters;
  const others = hosts.filter((host) => !host.points.some(hangsHere));
  const junction = isEndOf(path, index) ? junctionAt(others, path.kind, place, before.widthMeters) : undefined;
  return { ...path, points: path.points.with(index, junction ? joinedPoint(free, junction) : free) };
}

export function movePoint(index: number, place: Place): PathEdit {
  return (path, { ground, hosts, imageOf }) =>
    gradedPath(ground, withPointAt(path, index, imageOf(place), hosts), [index]);
}

/** At 0, or at the number of points, it extends the path. */
export function insertPoint(index: number, place: Place, widthMeters: number): PathEdit {
  return (path, { ground, hosts, imageOf }) => {
    checkPointCount(path.points.length + 1);
    const { x, z } = imageOf(place);
    const points = path.points.toSpliced(index, 0, { x, y: 0, z, widthMeters: clampedWidth(widthMeters) });
    const longer = withPointAt({ ...path, points }, index, { x, z }, hosts);
    // What was an end lay on the ground, and is now graded like the rest.
    const formerEnds = isEndOf(longer, index) ? [index === 0 ? 1 : index - 1] : [];
    return gradedPath(ground, longer, [index, ...formerEnds]);
  };
}

/** A path goes with its last point but one. */
export function removePoint(index: number): PathEdit {
  return (path, { ground }) => {
    const points = path.points.toSpliced(index, 1);
    if (points.length < 2) return undefined;
    const isLoop = path.isLoop && points.length >= MIN_LOOP_POINTS;
    const neighbours = [index - 1, index].map((at) => (isLoop ? (at + points.length) % points.length : at));
    const moved = neighbours.filter((at) => at in points);
    return gradedPath(ground, { ...path, points, isLoop }, moved);
  };
}

export function setPointWidth(index: number, widthMeters: number): PathEdit {
  return (path) => ({
    ...path,
    points: path.points.with(index, { ...path.points[index]!, widthMeters: clampedWidth(widthMeters) }),
  });
}

/** Images rise by as much as the path does, since they may lie on other ground. A joined point stays as it is. */
export function raisePoint(index: number, riseMeters: number): PathEdit {
  return (path, { ground }) => {
    const point = path.points[index]!;
    if (point.joinedTo !== undefined) return path;
    const points = path.points.with(index, { ...point, y: point.y + riseMeters, isHeightSet: true });
    return gradedPath(ground, { ...path, points }, [index]);
  };
}

export function widestOf({ points }: Path): number {
  return Math.max(...points.map(({ widthMeters }) => widthMeters));
}

/** Its widest point gets this width, and the others keep their proportion to it. */
export function setWidth(widthMeters: number): PathEdit {
  return (path) => {
    const widestMeters = widestOf(path);
    const scaled = (point: PathPoint): number => clampedWidth(widthMeters * (point.widthMeters / widestMeters));
    return { ...path, points: path.points.map((point) => ({ ...point, widthMeters: scaled(point) })) };
  };
}

export function canLoop({ kind, points }: Path): boolean {
  return kind === 'road' && points.length >= MIN_LOOP_POINTS;
}

export function setLoop(isLoop: boolean): PathEdit {
  return (path, { ground }) => {
    if (isLoop && !canLoop(path))
      throw new InputError(`Only a road of ${MIN_LOOP_POINTS} points or more can close into a loop.`);
    return gradedPath(ground, { ...path, isLoop }, [0, path.points.length - 1]);
  };
}

export function setFence(fence: FenceSides): PathEdit {
  const mirrored = ({ none: 'none', left: 'right', right: 'left', both: 'both' } as const)[fence];
  return (path, { isMirrored }) => ({ ...path, fence: isMirrored ? mirrored : fence });
}

/** Forgets the heights that were set, and takes them all from the ground as it is now. */
export const followGround: PathEdit = (path, { ground }) =>
  gradedPath(ground, { ...path, points: path.points.map((point) => pointWithout(point, 'isHeightSet')) });
