// One lap of a flyer's patrol, seen from the side.
import { clamp, type Place } from '../../common/maths';
import { lapMetersOf, placeOnRoute } from '../../common/route';
import { groundAt, surfaceAt, WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { flyHeightAt } from './fly-surface';
import { flownMeters, type Flyer } from './flyers';
import type { Airspace } from './rules';

export interface ProfileSample extends Place {
  readonly travelledMeters: number;
  readonly groundMeters: number;
  /** The higher of ground and water, which is what GetLocationZ gives. */
  readonly surfaceMeters: number;
  readonly naturalMeters: number;
  readonly pathMeters: number;
  /** A foot unit with the same fly height. */
  readonly footMeters: number;
}

export interface Lurch {
  readonly sample: ProfileSample;
  /** The rise of the fly surface for each metre flown. Negative is a drop. */
  readonly slope: number;
}

export interface Profile {
  readonly samples: readonly ProfileSample[];
  /** The steepest climbs and drops, steepest first. */
  readonly lurches: readonly Lurch[];
  /** Where the path is nearest to the ground or water, or deepest in it. */
  readonly tightest: ProfileSample;
}

const SAMPLES_PER_CELL = 2;
const MIN_SAMPLES = 100;
const MAX_SAMPLES = 1500;
const MAX_LURCHES_EACH_WAY = 3;
const GENTLEST_LURCH = 0.15;

/** The slope at each sample. A lap ends where it began, so its last sample is left out, and its first follows on. */
function slopesOf(samples: readonly ProfileSample[]): number[] {
  const lap = samples.slice(0, -1);
  const stepMeters = samples[1]!.travelledMeters;
  return lap.map(
    (_, index) => (samples[index + 1]!.naturalMeters - lap.at(index - 1)!.naturalMeters) / (2 * stepMeters),
  );
}

/** The samples on either side of one, for as long as they are at least half as steep. */
function hillsideAround(rises: readonly number[], index: number): number[] {
  const hillside = [index];
  for (const step of [1, rises.length - 1]) {
    let next = (index + step) % rises.length;
    while (next !== index && rises[next]! >= rises[index]! / 2) {
      hillside.push(next);
      next = (next + step) % rises.length;
    }
  }
  return hillside;
}

/** The indices of the steepest rises, one for each hillside. */
function steepestOf(rises: readonly number[]): number[] {
  const steepestFirst = [...rises.keys()]
    .filter((index) => rises[index]! >= GENTLEST_LURCH)
    .sort((a, b) => rises[b]! - rises[a]!);
  const steepest: number[] = [];
  for (const index of steepestFirst) {
    if (!hillsideAround(rises, index).some((other) => steepest.includes(other))) steepest.push(index);
    if (steepest.length === MAX_LURCHES_EACH_WAY) break;
  }
  return steepest;
}

/** Climbs and drops are ranked apart, so that the climb up a ridge does not hide the drop behind it. */
function lurchesIn(samples: readonly ProfileSample[]): Lurch[] {
  const slopes = slopesOf(samples);
  return [...steepestOf(slopes), ...steepestOf(slopes.map((slope) => -slope))]
    .map((index) => ({ sample: samples[index]!, slope: slopes[index]! }))
    .sort((a, b) => Math.abs(b.slope) - Math.abs(a.slope));
}

export function clearanceOf({ pathMeters, surfaceMeters }: ProfileSample): number {
  return pathMeters - surfaceMeters;
}

function sampleAt(airspace: Airspace, flyer: Flyer, travelledMeters: number): ProfileSample {
  const { terrain } = airspace;
  const place = placeOnRoute(flyer.route, travelledMeters);
  const naturalMeters = flyHeightAt(airspace, place);
  const surfaceMeters = surfaceAt(terrain, place);
  return {
    ...place,
    travelledMeters,
    groundMeters: groundAt(terrain, place),
    surfaceMeters,
    naturalMeters,
    pathMeters: flownMeters(flyer, naturalMeters),
    footMeters: surfaceMeters + flyer.flyHeightUnits / WARCRAFT_UNITS_PER_METER,
  };
}

export function sampleRoute(airspace: Airspace, flyer: Flyer, steps: number): ProfileSample[] {
  const lapMeters = lapMetersOf(flyer.route);
  return Array.from({ length: steps + 1 }, (_, index) => sampleAt(airspace, flyer, (lapMeters * index) / steps));
}

/** The place of least clearance. It mostly lies between two samples, so the best sample is refined by bisection. */
function tightestNear(airspace: Airspace, flyer: Flyer, samples: readonly ProfileSample[]): ProfileSample {
  const tighter = (a: ProfileSample, b: ProfileSample): ProfileSample => (clearanceOf(b) < clearanceOf(a) ? b : a);
  let tightest = samples.reduce(tighter);
  for (let halvings = 1; halvings <= 12; halvings++) {
    const from = tightest.travelledMeters;
    const meters = samples[1]!.travelledMeters / 2 ** halvings;
    tightest = [Math.max(from - meters, 0), from + meters]
      .map((at) => sampleAt(airspace, flyer, at))
      .reduce(tighter, tightest);
  }
  return tightest;
}

function computeProfile(airspace: Airspace, flyer: Flyer): Profile {
  const { cellMeters } = airspace.terrain;
  const steps = clamp(Math.ceil((lapMetersOf(flyer.route) / cellMeters) * SAMPLES_PER_CELL), MIN_SAMPLES, MAX_SAMPLES);
  const samples = sampleRoute(airspace, flyer, steps);
  return { samples, lurches: lurchesIn(samples), tightest: tightestNear(airspace, flyer, samples) };
}

// One entry for each flyer. A cache keyed by the airspace would keep a profile alive for every level in the undo
// history.
const profileCache = new WeakMap<Flyer, { airspace: Airspace; profile: Profile }>();

/** Cached, because the scene and the plot both ask in every frame. */
export function profileOf(airspace: Airspace, flyer: Flyer): Profile {
  const cached = profileCache.get(flyer);
  if (cached?.airspace === airspace) return cached.profile;
  const profile = computeProfile(airspace, flyer);
  profileCache.set(flyer, { airspace, profile });
  return profile;
}

/** As a rate of climb, or as a slope for a flyer that hovers. */
export function lurchInWords({ slope }: Lurch, { speedUnitsPerSecond }: Flyer): string {
  const amount =
    speedUnitsPerSecond > 0
      ? `${Math.round(Math.abs(slope) * speedUnitsPerSecond)} u/s`
      : `${Math.round(Math.abs(slope) * 100)}%`;
  return `${slope > 0 ? '▲' : '▼'} ${amount}`;
}
