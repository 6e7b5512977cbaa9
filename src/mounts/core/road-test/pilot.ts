// The test rider's hands. He sees the road and the mount, and acts through the stick alone.
import { TICK_SECONDS } from '../../../common/clock';
import { clamp, distanceBetween, RADIANS_PER_DEGREE, wrapAngle } from '../../../common/maths';
import { cosDegrees, sinDegrees } from '../../../common/portable-maths';
import { speedShareIn } from '../ride/footing';
import { FULL_LEAN_DEGREES, MAX_WALK_PUSH, STICK_AT_REST, type Controls, type Stick } from '../ride/intent';
import { currentMode, FULL_ENDURANCE, type Motion } from '../ride/movement';
import { bodyOf, type Course, type Ride } from '../ride/state';
import { activeSaddleOf } from '../tables/saddles';
import { CENTIMETERS_PER_METER, type MovingMode, type Tuning } from '../tables/tuning';
import {
  brakingModeIn,
  fastestBy,
  planFor,
  speedForBend,
  topSpeedOf,
  usableLeanOf,
  type Plan,
  type Rates,
} from './plan';
import { headingFrom, placeOnTrack, progressOn, stationOf, type Progress, type Track } from './track';

/** He aims at the centre line this far ahead: further where the lean is slow to build up. */
const AIM_SECONDS = { min: 0.45, max: 1.5 };
const LEAST_AIM_METERS = 1.5;
/** He slows down once he needs this many times the turn that a full lean gives. */
const OVERSTEER = 1.15;
/** At a walk, he turns steeply toward an aim that is further to one side than this, if leaning is not enough. */
const PIVOT_DEGREES = 15;
/** Once he has begun to brake, he goes this far under his limit, so that the stick does not flutter. In m/s. */
const BRAKING_BAND = 0.15;
/** The plan leaves out what it costs to get back up to speed after a rest. */
const SPARE_ENDURANCE = 2;
/** He stays out of a mode whose rates could not undo his lean in this time. */
const RIGHTING_SECONDS = 0.5;
const WALK_PUSH = 0.8 * MAX_WALK_PUSH;
/** He is stuck when he has not gained this much road in this long. */
const STALL = { meters: 0.25, seconds: 4 };
/** Something that stops his nose this near the end is beyond the road. */
const FINISH_METERS = 2;

export interface Pilot {
  readonly track: Track;
  plan: Plan | null;
  progress: Progress;
  state: 'riding' | 'finished' | 'stuck';
  seconds: number;
  isBraking: boolean;
  /** From when endurance runs out until there is enough for the rest of the road, or it is full. */
  isResting: boolean;
  lastGain: { readonly meters: number; readonly seconds: number };
}

export function pilotOn(track: Track, meters = 0): Pilot {
  return {
    track,
    plan: null,
    progress: { meters, offsetMeters: 0 },
    state: 'riding',
    seconds: 0,
    isBraking: false,
    isResting: false,
    lastGain: { meters, seconds: 0 },
  };
}

function stickAt(degrees: number, mode: MovingMode): Stick {
  const push = mode === 'Walk' ? WALK_PUSH : 1;
  return { x: push * sinDegrees(degrees), y: push * cosDegrees(degrees), sprint: mode === 'Sprint' };
}

/** The stick's angle for a share of the full lean, to the right if that is positive. */
function leanDegreesFor(share: number, { maxForwardDegrees, maxLeanDegrees }: Controls): number {
  if (Math.abs(share) < 1e-6) return 0;
  const zoneDegrees = Math.max(FULL_LEAN_DEGREES - maxForwardDegrees, 1);
  const degrees = maxForwardDegrees + Math.min(Math.abs(share), 1) * zoneDegrees;
  return Math.sign(share) * Math.min(degrees, maxLeanDegrees - 1e-6);
}

function maySprint(pilot: Pilot, motion: Motion, enduranceNeeded: number): boolean {
  const isRested = motion.endurance >= Math.min(enduranceNeeded + SPARE_ENDURANCE, FULL_ENDURANCE);
  pilot.isResting = motion.isExhausted || (pilot.isResting && !isRested);
  return !pilot.isResting;
}

/** The mode to ask for, to go as fast as a limit allows. */
function modeFor(pilot: Pilot, ride: Ride, tuning: Tuning, limit: number, canSprint: boolean): MovingMode {
  const speed = ride.motion.speedCmPerSecond / CENTIMETERS_PER_METER;
  const topOf = (mode: MovingMode): number => topSpeedOf(tuning, mode) * speedShareIn(ride.wetShare);
  pilot.isBraking = speed > limit - (pilot.isBraking ? BRAKING_BAND : 0);
  if (pilot.isBraking && speed > topSpeedOf(tuning, 'Run')) return brakingModeIn(tuning, 'Sprint');
  if (pilot.isBraking || limit <= topOf('Walk')) return 'Walk';
  if (!canSprint || limit <= topOf('Run')) return 'Run';
  const rates = tuning.rates[speed < topSpeedOf(tuning, 'Walk') ? 'Walk' : 'Run'];
  return speed < topOf('Run') && rates.AccelToRunning > rates.AccelToSprinting ? 'Run' : 'Sprint';
}

interface Aim {
  /** To the right of where the mount faces. */
  readonly degrees: number;
  /** Of the arc that reaches it. */
  readonly curvature: number;
  /** How much faster the mount is turning than the road does there, in degrees a second. */
  readonly excessLean: number;
}

/** A point ahead on the centre line. Steering along the arc to it is called pure pursuit. */
function aimOf({ track, progress }: Pilot, motion: Motion, rates: Rates, tightestNearby: number): Aim {
  const speed = motion.speedCmPerSecond / CENTIMETERS_PER_METER;
  const leanNearby = Math.min((speed * tightestNearby) / RADIANS_PER_DEGREE, usableLeanOf(rates));
  const seconds = clamp(leanNearby / rates.LeanTurnRateAccel || 0, AIM_SECONDS.min, AIM_SECONDS.max);
  const meters = progress.meters + Math.max(speed * seconds, LEAST_AIM_METERS);
  const place = placeOnTrack(track, meters);
  const roadLean = (speed * stationOf(track, Math.round(meters / track.spacingMeters)).curvature) / RADIANS_PER_DEGREE;
  const degrees = wrapAngle(headingFrom(motion, place) - motion.headingDegrees, 360);
  const curvature = (2 * sinDegrees(clamp(degrees, -90, 90))) / (distanceBetween(motion, place) || 1);
  const lean = motion.leanDegreesPerSecond;
  // Leaning less than the road asks is no excess, since it has nothing to undo.
  const excessLean = lean - clamp(roadLean, Math.min(lean, 0), Math.max(lean, 0));
  return { degrees, curvature, excessLean };
}

/** The stick for the next tick. */
export function steer(pilot: Pilot, ride: Ride, { tables, controls }: Course): Stick {
  const { tuning } = activeSaddleOf(tables);
  if (!tuning || pilot.state !== 'riding') return STICK_AT_REST;
  if (pilot.plan?.tuning !== tuning) pilot.plan = planFor(pilot.track, tuning);
  const { track, plan, progress } = pilot;
  const { motion } = ride;
  const speed = motion.speedCmPerSecond / CENTIMETERS_PER_METER;
  const mode = currentMode(tuning, motion.speedCmPerSecond);
  const rates = tuning.rates[mode === 'Stationary' ? 'Walk' : mode];
  const index = clamp(Math.ceil(progress.meters / track.spacingMeters), 0, track.stations.length - 1);
  const aim = aimOf(pilot, motion, rates, plan.tightestNearby[index]!);

  const mostLean = usableLeanOf(rates);
  const leanWanted = (speed * aim.curvature) / RADIANS_PER_DEGREE;
  const leanShare = clamp(leanWanted, -mostLean, mostLean) / rates.TargetLeanTurnRate || 0;
  const isLeanLate = Math.abs(leanWanted - motion.leanDegreesPerSecond) > rates.LeanTurnRateAccel * AIM_SECONDS.min;
  const cannotLeanEnough = isLeanLate || Math.abs(leanWanted) > OVERSTEER * mostLean;
  if (speed <= topSpeedOf(tuning, 'Walk') && cannotLeanEnough && Math.abs(aim.degrees) > PIVOT_DEGREES)
    return stickAt(Math.sign(aim.degrees) * (controls.maxLeanDegrees + 1), 'Run');

  const limit = fastestBy(tuning, (row) =>
    Math.abs(aim.excessLean) > row.LeanTurnRateAccel * RIGHTING_SECONDS
      ? 0
      : Math.min(plan.limits[index]!, speedForBend(usableLeanOf(row), aim.curvature / OVERSTEER)),
  );
  const canSprint = maySprint(pilot, motion, plan.enduranceNeeded[index]!);
  return stickAt(leanDegreesFor(leanShare, controls), modeFor(pilot, ride, tuning, limit, canSprint));
}

/** The share of a tick that passed before the finish line, for a move that may have crossed it. */
export function tickShareToFinish({ lengthMeters }: Track, fromMeters: number, toMeters: number): number {
  return toMeters > lengthMeters ? clamp((lengthMeters - fromMeters) / (toMeters - fromMeters), 0, 1) : 1;
}

/** Whether a ride has crossed the finish, or has been stopped just short of it by what lies beyond. */
export function hasFinished(track: Track, meters: number, ride: Ride, { tables }: Course): boolean {
  return meters >= track.lengthMeters - (ride.obstacle ? FINISH_METERS + bodyOf(tables).halfLengthMeters : 0);
}

/** Takes in where the last tick has brought the mount. */
export function observe(pilot: Pilot, ride: Ride, course: Course): void {
  if (pilot.state !== 'riding') return;
  const { track } = pilot;
  const fromMeters = pilot.progress.meters;
  pilot.progress = progressOn(track, ride.motion, fromMeters);
  const { meters } = pilot.progress;
  pilot.seconds += TICK_SECONDS * tickShareToFinish(track, fromMeters, meters);
  if (meters > pilot.lastGain.meters + STALL.meters) pilot.lastGain = { meters, seconds: pilot.seconds };
  // A road may begin in the margin of the level, from which the first tick moves the mount in.
  const isBlocked = ride.obstacle !== undefined && (ride.obstacle !== 'edge' || fromMeters > FINISH_METERS);
  if (hasFinished(track, meters, ride, course)) pilot.state = 'finished';
  else if (isBlocked || pilot.seconds - pilot.lastGain.seconds > STALL.seconds) pilot.state = 'stuck';
}
