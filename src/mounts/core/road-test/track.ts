// A road as the test rider reads it: evenly spaced stations in the direction of travel.
import { clamp, distanceBetween, length, lerp, type Place, type Stance } from '../../../common/maths';
import { atan2Degrees } from '../../../common/portable-maths';
import { centreLineOf, clampToLevel, type Path, type Terrain } from '../../../terrain/core';

const STATION_METERS = 1;
/** A road of more metres than this has its stations further apart. */
const MAX_STEPS = 20_000;
export const SHORTEST_TRACK_METERS = 5;

export interface CentrePoint extends Place {
  readonly widthMeters: number;
}

export interface Station extends CentrePoint, Stance {
  /** From the start, on the map. */
  readonly meters: number;
  /** One over the bend's radius in metres. It is positive to the right. */
  readonly curvature: number;
}

export interface Track {
  /** A loop's last station is its first again. */
  readonly stations: readonly Station[];
  readonly spacingMeters: number;
  readonly lengthMeters: number;
  readonly isLoop: boolean;
}

export function headingFrom(from: Place, to: Place): number {
  return atan2Degrees(to.x - from.x, from.z - to.z);
}

/** Of the circle through three places. */
function curvatureThrough(before: Place, at: Place, after: Place): number {
  const cross = (at.x - before.x) * (after.z - at.z) - (at.z - before.z) * (after.x - at.x);
  return (2 * cross) / (distanceBetween(before, at) * distanceBetween(at, after) * distanceBetween(before, after)) || 0;
}

/** The index of a point, which wraps round a loop and stops at an open road's ends. */
function indexOn(isLoop: boolean, steps: number, index: number): number {
  return isLoop ? ((index % steps) + steps) % steps : clamp(index, 0, steps);
}

type Measured = Omit<Station, 'headingDegrees'>;

function measured(line: readonly CentrePoint[], isLoop: boolean): Measured[] {
  const pointAt = (index: number): CentrePoint => line[indexOn(isLoop, line.length - 1, index)]!;
  let meters = 0;
  return line.map(({ x, z, widthMeters }, index) => {
    if (index > 0) meters += distanceBetween(line[index - 1]!, { x, z });
    return { x, z, widthMeters, meters, curvature: curvatureThrough(pointAt(index - 1), { x, z }, pointAt(index + 1)) };
  });
}

function evenlySpaced(line: readonly Measured[], steps: number): Measured[] {
  const spacingMeters = line.at(-1)!.meters / steps;
  let next = 1;
  const points = Array.from({ length: steps + 1 }, (_, step) => {
    const meters = step * spacingMeters;
    while (next < line.length - 1 && line[next]!.meters < meters) next++;
    const from = line[next - 1]!;
    const to = line[next]!;
    const between = (key: keyof Measured): number =>
      lerp(from[key], to[key], (meters - from.meters) / (to.meters - from.meters));
    return {
      x: between('x'),
      z: between('z'),
      widthMeters: between('widthMeters'),
      meters,
      curvature: between('curvature'),
    };
  });
  // A bend may be tightest between two stations. The nearer one stands for it.
  for (const { meters, curvature } of line) {
    const nearest = points[Math.round(meters / spacingMeters)]!;
    if (Math.abs(curvature) > Math.abs(nearest.curvature)) nearest.curvature = curvature;
  }
  return points;
}

/** Undefined for a line that is too short to ride. A loop may or may not repeat its first point. */
export function trackAlong(line: readonly CentrePoint[], isLoop: boolean, isReversed = false): Track | undefined {
  const closed = isLoop ? [...line, ...line.slice(0, 1)] : line;
  const distinct = closed.filter((point, index) => index === 0 || distanceBetween(closed[index - 1]!, point) > 1e-6);
  const whole = measured(isReversed ? distinct.toReversed() : distinct, isLoop);
  const lengthMeters = whole.at(-1)?.meters ?? 0;
  if (lengthMeters < SHORTEST_TRACK_METERS) return undefined;
  const steps = Math.min(Math.round(lengthMeters / STATION_METERS), MAX_STEPS);
  const points = evenlySpaced(whole, steps);
  const pointAt = (index: number): Place => points[indexOn(isLoop, steps, index)]!;
  const stations = points.map(({ x, z, widthMeters, meters, curvature }, index): Station => {
    const headingDegrees = headingFrom(pointAt(index - 1), pointAt(index + 1));
    return { x, z, widthMeters, meters, curvature, headingDegrees };
  });
  return { stations, spacingMeters: lengthMeters / steps, lengthMeters, isLoop };
}

/** Of a road that runs off the level, as it may after a crop, the part with the most points on the level is ridden. */
export function trackOf(terrain: Terrain, road: Path, isReversed: boolean): Track | undefined {
  const parts: CentrePoint[][] = [[]];
  for (const point of centreLineOf(road)) {
    if (distanceBetween(point, clampToLevel(terrain, point)) === 0) parts.at(-1)!.push(point);
    else parts.push([]);
  }
  if (road.isLoop && parts.length > 1) parts[0]!.unshift(...parts.pop()!);
  const longest = parts.reduce((most, part) => (part.length > most.length ? part : most));
  return trackAlong(longest, road.isLoop && longest.length === centreLineOf(road).length, isReversed);
}

export function stationOf({ stations, isLoop }: Track, index: number): Station {
  return stations[indexOn(isLoop, stations.length - 1, index)]!;
}

export function stationIndexAt({ stations, spacingMeters }: Track, meters: number): number {
  return clamp(Math.round(meters / spacingMeters), 0, stations.length - 1);
}

export function stationNear(track: Track, meters: number): Station {
  return track.stations[stationIndexAt(track, meters)]!;
}

/** The index of the station at the start of the step that has this distance. An open road's end steps run on. */
function stepAt({ stations, spacingMeters, isLoop }: Track, meters: number): number {
  const index = Math.floor(meters / spacingMeters);
  return isLoop ? index : clamp(index, 0, stations.length - 2);
}

export function placeOnTrack(track: Track, meters: number): Place {
  const index = stepAt(track, meters);
  const from = stationOf(track, index);
  const to = stationOf(track, index + 1);
  const share = meters / track.spacingMeters - index;
  return { x: lerp(from.x, to.x, share), z: lerp(from.z, to.z, share) };
}

/** Where something is in relation to the road. */
export interface Progress {
  readonly meters: number;
  /** From the centre line, to either side. */
  readonly offsetMeters: number;
}

/** It searches from where the place last was, so a road that crosses or nears itself is not mistaken. */
export function progressOn(track: Track, place: Place, lastMeters: number): Progress {
  const gapAt = (index: number): number => distanceBetween(place, stationOf(track, index));
  let nearest = stepAt(track, lastMeters);
  while (gapAt(nearest + 1) < gapAt(nearest)) nearest++;
  while (gapAt(nearest - 1) < gapAt(nearest)) nearest--;
  const station = stationOf(track, nearest);
  const before = stationOf(track, nearest - 1);
  const after = stationOf(track, nearest + 1);
  const span = distanceBetween(before, after) || 1;
  const east = place.x - station.x;
  const south = place.z - station.z;
  const ahead = (east * (after.x - before.x) + south * (after.z - before.z)) / span;
  const gap = length(east, south);
  return {
    meters: nearest * track.spacingMeters + ahead,
    offsetMeters: Math.sqrt(Math.max(gap * gap - ahead * ahead, 0)),
  };
}
