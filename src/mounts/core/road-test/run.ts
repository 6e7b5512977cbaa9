// A whole test ride, without drawing it.
import type { CameraPose } from '../../../common/camera';
import type { Point } from '../../../common/maths';
import { groundAt } from '../../../terrain/core';
import { MAX_RECORDING_TICKS } from '../lab/recording';
import { boomAt, chaseCamera } from '../ride/camera';
import { boomGoalOf } from '../ride/follow';
import { feetMetersOf } from '../ride/footing';
import type { Touch } from '../ride/ground';
import { currentMode } from '../ride/movement';
import { moveMount, rideFrom } from '../ride/ride';
import { bodyOf, INPUT_AT_REST, type Course, type Ride } from '../ride/state';
import { CENTIMETERS_PER_METER, tuningOf } from '../tables/tuning';
import { observe, pilotOn, steer, type Pilot } from './pilot';
import { planFor, type Plan } from './plan';
import { stationNear, type Station, type Track } from './track';

/** A few milliseconds of work. */
const TICKS_PER_SLICE = 500;
/** After being stuck, he sets off again this much further on. */
const RESTART_METERS = 2;
/** If he is stuck again within this distance of setting off, it is the same blockage. */
const SAME_BLOCKAGE_METERS = 6;

/** The mount as it passed a station. */
export interface Sample {
  readonly station: Station;
  readonly metersPerSecond: number;
  readonly endurance: number;
  readonly isResting: boolean;
  readonly wetShare: number;
  readonly offsetMeters: number;
  /** What it has slid along since the last station. */
  readonly touch: Touch | undefined;
  /** Where the player's camera settles at this speed. */
  readonly camera: CameraPose;
}

export interface Blockage {
  readonly fromMeters: number;
  readonly toMeters: number;
  /** Without one, the mount made no headway for another reason. */
  readonly touch: Touch | undefined;
}

export interface Run {
  readonly track: Track;
  readonly plan: Plan;
  /** One for each station, and null where it did not pass. */
  readonly samples: readonly (Sample | null)[];
  /** The stations, at the height of the hooves, or of the ground where it did not pass. */
  readonly points: readonly Point[];
  readonly blockages: readonly Blockage[];
  /** Null unless it rode from the start to the finish. */
  readonly seconds: number | null;
  /** Where it was when its time ran out. */
  readonly gaveUpMeters: number | null;
}

function sampleOf(station: Station, pilot: Pilot, ride: Ride, course: Course, touch: Touch | undefined): Sample {
  const tuning = tuningOf(course.tables);
  const { motion } = ride;
  const goal = boomGoalOf(ride, course, currentMode(tuning, motion.speedCmPerSecond), INPUT_AT_REST);
  return {
    station,
    metersPerSecond: motion.speedCmPerSecond / CENTIMETERS_PER_METER,
    endurance: motion.endurance,
    isResting: pilot.isResting || motion.isExhausted,
    wetShare: ride.wetShare,
    offsetMeters: pilot.progress.offsetMeters,
    touch,
    camera: chaseCamera(course.terrain, boomAt(goal)),
  };
}

/**
 * Rides the track from a standstill, and pauses after each slice of work. Where the mount is stuck it starts afresh
 * beyond that place, with the endurance that it had. The saddle in use must be one that can be ridden.
 */
export function* rideTrack(track: Track, course: Course): Generator<void, Run> {
  const { stations, lengthMeters } = track;
  const tuning = tuningOf(course.tables);
  const plan = planFor(track, tuning);
  const samples: (Sample | null)[] = stations.map(() => null);
  const points = stations.map(({ x, z }) => ({ x, y: groundAt(course.terrain, { x, z }), z }));
  const blockages: Blockage[] = [];
  let start = stations[0]!;
  let ride = rideFrom(start, course);
  let pilot: Pilot = { ...pilotOn(track), plan };
  let next = 0;
  let touch: Touch | undefined;

  function takeSamples(): void {
    const reachedMeters = pilot.state === 'finished' && !ride.obstacle ? Infinity : pilot.progress.meters;
    for (; next < stations.length && stations[next]!.meters <= reachedMeters; next++) {
      samples[next] = sampleOf(stations[next]!, pilot, ride, course, touch);
      touch = undefined;
      const { x, z } = stations[next]!;
      points[next]!.y = feetMetersOf(
        course.terrain,
        { x, z, floorMeters: ride.motion.floorMeters },
        bodyOf(course.tables),
      );
    }
  }

  function noteBlockage(): void {
    const meters = Math.max(pilot.progress.meters, start.meters);
    const earlier = meters - start.meters < SAME_BLOCKAGE_METERS ? blockages.pop() : undefined;
    if (earlier) samples.fill(null, stations.indexOf(start), next);
    blockages.push({ fromMeters: meters, touch: ride.contact ?? touch, ...earlier, toMeters: meters });
  }

  function setOffAgain(meters: number): void {
    const { endurance, isExhausted } = ride.motion;
    start = stationNear(track, meters);
    next = stations.indexOf(start);
    touch = undefined;
    ride = rideFrom(start, course);
    Object.assign(ride.motion, { endurance, isExhausted });
    pilot = { ...pilotOn(track, start.meters), plan, isResting: pilot.isResting };
  }

  const ended = (seconds: number | null, gaveUpMeters: number | null = null): Run => ({
    track,
    plan,
    samples,
    points,
    blockages,
    seconds,
    gaveUpMeters,
  });

  takeSamples();
  for (let tick = 1; tick <= MAX_RECORDING_TICKS; tick++) {
    // The camera and the fight, which are the rest of a ride's tick, do not move the mount.
    moveMount(ride, course, tuning, steer(pilot, ride, course));
    observe(pilot, ride, course);
    touch = ride.contact ?? touch;
    takeSamples();
    if (pilot.state === 'finished') return ended(blockages.length === 0 ? pilot.seconds : null);
    if (pilot.state === 'stuck') {
      noteBlockage();
      const restartMeters = blockages.at(-1)!.toMeters + RESTART_METERS;
      const cannotSetOff = !ride.contact && ride.motion.speedCmPerSecond === 0 && pilot.lastGain.seconds === 0;
      if (cannotSetOff || restartMeters >= lengthMeters) return ended(null);
      setOffAgain(restartMeters);
    }
    if (tick % TICKS_PER_SLICE === 0) yield;
  }
  return ended(null, pilot.progress.meters);
}

/** Runs sliced work to its end at once. */
export function finished<Result>(work: Generator<void, Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
