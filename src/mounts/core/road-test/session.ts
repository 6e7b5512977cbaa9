// A test ride on the clock: the test rider on the user's mount, or on a ghost that the user races.
import { TICK_SECONDS } from '../../../common/clock';
import { length } from '../../../common/maths';
import { formatFixed } from '../../../common/text';
import { MAX_RECORDING_TICKS } from '../lab/recording';
import { DEAD_ZONE, type Stick } from '../ride/intent';
import type { Course, Ride } from '../ride/state';
import { hasFinished, tickShareToFinish, type Pilot } from './pilot';
import { progressOn, stationNear, type Track } from './track';

/** A racer covers no road while he is further than this from its edge. */
const VERGE_METERS = 6;

/** How the user is doing in a race. */
export interface Racer {
  meters: number;
  seconds: number;
  isOffRoad: boolean;
  hasFinished: boolean;
}

export function racerAtStart(): Racer {
  return { meters: 0, seconds: 0, isOffRoad: false, hasFinished: false };
}

/** The race begins when the user first pushes the stick. */
export function isRaceOn(racer: Racer, { x, y }: Stick): boolean {
  return racer.seconds > 0 || length(x, y) >= DEAD_ZONE;
}

export function observeRacer(racer: Racer, track: Track, ride: Ride, course: Course): void {
  const { meters, offsetMeters } = progressOn(track, ride.motion, racer.meters);
  const reachMeters = stationNear(track, meters).widthMeters / 2 + VERGE_METERS;
  // He must come back to where he left the road, or a short cut would count.
  const hasSkipped = racer.isOffRoad && meters - racer.meters > reachMeters;
  racer.isOffRoad = offsetMeters > reachMeters || hasSkipped;
  racer.seconds += TICK_SECONDS * (racer.isOffRoad ? 1 : tickShareToFinish(track, racer.meters, meters));
  if (racer.isOffRoad) return;
  racer.meters = meters;
  racer.hasFinished = hasFinished(track, meters, ride, course);
}

export function isRaceOver({ hasFinished: isHome, seconds }: Racer): boolean {
  return isHome || seconds >= MAX_RECORDING_TICKS * TICK_SECONDS;
}

export function inSeconds(seconds: number): string {
  return `${formatFixed(seconds, 2)} s`;
}

export function wholeMeters(meters: number): string {
  return `${Math.round(Math.max(meters, 0)).toLocaleString('en')} m`;
}

/** Undefined while he is still riding. */
export function pilotResultInWords({ state, seconds, progress, track }: Pilot): string | undefined {
  if (state === 'riding') return undefined;
  return state === 'finished'
    ? `The test rider took ${inSeconds(seconds)} for ${wholeMeters(track.lengthMeters)}.`
    : `The test rider is stuck at ${wholeMeters(progress.meters)}.`;
}

/** Who leads, and by how much road. */
export function leadInWords(racer: Racer, pilot: Pilot): string {
  const lead = racer.meters - Math.min(pilot.progress.meters, pilot.track.lengthMeters);
  if (Math.abs(lead) < 0.5) return 'level with the test rider';
  return `${wholeMeters(Math.abs(lead))} ${lead > 0 ? 'ahead of' : 'behind'} the test rider`;
}

/** For a race that is over or was given up. Undefined if it never began. */
export function raceResultInWords(racer: Racer, pilot: Pilot): string | undefined {
  if (racer.seconds === 0) return undefined;
  const yours = inSeconds(racer.seconds);
  const his = inSeconds(pilot.seconds);
  if (pilot.state === 'finished') {
    if (!racer.hasFinished) return `The test rider won, in ${his}. You stopped at ${wholeMeters(racer.meters)}.`;
    if (yours === his) return `A tie: you both took ${yours}.`;
    return racer.seconds < pilot.seconds
      ? `You won, in ${yours} to the test rider's ${his}.`
      : `The test rider won, in ${his} to your ${yours}.`;
  }
  if (!racer.hasFinished) return `Nobody finished. You were ${leadInWords(racer, pilot)}.`;
  return pilot.state === 'stuck'
    ? `You won, in ${yours}. ${pilotResultInWords(pilot)}`
    : `You won, in ${yours}, ${leadInWords(racer, pilot)}.`;
}
