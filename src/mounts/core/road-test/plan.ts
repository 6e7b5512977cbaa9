// The speed that a saddle can carry at each station. Speeds here are in m/s.
import { RADIANS_PER_DEGREE } from '../../../common/maths';
import { ACCEL_COLUMNS, CENTIMETERS_PER_METER, MOVING_MODES, type MovingMode, type Tuning } from '../tables/tuning';
import { stationOf, type Track } from './track';

/** How far from the centre line it may swing while its lean builds up, as a share of the road's width. */
const SWING_SHARE = 0.08;
/** A change of curvature is looked for over this many stations to each side. */
const SWING_STATIONS = [2, 5, 12];
const NEARBY_STATIONS = 15;
/** The most that it may turn while it rights itself. The built-in saddles turn 17° at most. */
const RIGHTING_DEGREES = 20;
/** A smaller curvature than this is only rounding. */
const STRAIGHT = 1e-6;

export type Rates = Tuning['rates'][MovingMode];

export interface Plan {
  readonly tuning: Tuning;
  /** The fastest that each station's bend allows, or less where it must brake for what is ahead. */
  readonly limits: readonly number[];
  /** The greatest curvature around each station. */
  readonly tightestNearby: readonly number[];
  /** What it would cost to sprint wherever that is possible, from each station to the finish. */
  readonly enduranceNeeded: readonly number[];
}

export function topSpeedOf(tuning: Tuning, mode: MovingMode): number {
  return tuning.topSpeed[mode] / CENTIMETERS_PER_METER;
}

/**
 * The highest speed that its own mode's rates allow. It is never under a walk, from which a steep turn pivots.
 * Limits must be combined before this and not after, since a slower mode may be the worse at turning.
 */
export function fastestBy(tuning: Tuning, limitIn: (rates: Rates) => number): number {
  const sprint = Math.min(limitIn(tuning.rates.Sprint), topSpeedOf(tuning, 'Sprint'));
  if (sprint > topSpeedOf(tuning, 'Run')) return sprint;
  return Math.max(Math.min(limitIn(tuning.rates.Run), topSpeedOf(tuning, 'Run')), topSpeedOf(tuning, 'Walk'));
}

/** In degrees a second. A mount goes on turning while its lean is undone, so a lean that is slow to undo is not used in full. */
export function usableLeanOf({ TargetLeanTurnRate, LeanTurnRateAccel }: Rates): number {
  return Math.min(TargetLeanTurnRate, Math.sqrt(2 * LeanTurnRateAccel * RIGHTING_DEGREES));
}

/** The fastest at which a turn of so many degrees a second follows a bend. */
export function speedForBend(degreesPerSecond: number, curvature: number): number {
  return Math.abs(curvature) < STRAIGHT ? Infinity : (degreesPerSecond * RADIANS_PER_DEGREE) / Math.abs(curvature);
}

/** How much road there is for each change of curvature around a station. */
function metersPerCurvatureAt(track: Track, index: number): number {
  const allowedMeters = SWING_SHARE * stationOf(track, index).widthMeters;
  let least = Infinity;
  for (const reach of SWING_STATIONS) {
    const change = Math.abs(stationOf(track, index + reach).curvature - stationOf(track, index - reach).curvature);
    // Easing into a bend over a length L leaves the line by change × L² / 24, as on a railway's transition curve.
    const easingMeters = Math.max(2 * reach * track.spacingMeters, Math.sqrt((24 * allowedMeters) / change));
    if (change >= STRAIGHT) least = Math.min(least, easingMeters / change);
  }
  return least;
}

/** The fastest at which the lean can change as quickly as the road's curvature does. */
function speedForSwing({ LeanTurnRateAccel }: Rates, metersPerCurvature: number): number {
  if (metersPerCurvature === Infinity) return Infinity;
  return Math.sqrt(LeanTurnRateAccel * RADIANS_PER_DEGREE * metersPerCurvature);
}

/** It brakes by asking for a slower mode, because a stick that is let go does not steer. */
export function brakingModeIn({ rates }: Tuning, row: MovingMode): MovingMode {
  return row === 'Sprint' && rates.Sprint.AccelToRunning > rates.Sprint.AccelToWalking ? 'Run' : 'Walk';
}

function speedBeforeBraking(tuning: Tuning, speedAfter: number, meters: number): number {
  const row = MOVING_MODES.find((mode) => speedAfter < topSpeedOf(tuning, mode));
  if (!row) return speedAfter;
  const rate = tuning.rates[row][ACCEL_COLUMNS[brakingModeIn(tuning, row)]] / CENTIMETERS_PER_METER;
  // Above this mode's top speed another row's rate holds, which may be lower.
  return Math.min(Math.sqrt(speedAfter * speedAfter + 2 * rate * meters), topSpeedOf(tuning, row));
}

function tightestAround(track: Track, index: number): number {
  let tightest = 0;
  for (let step = -NEARBY_STATIONS; step <= NEARBY_STATIONS; step++)
    tightest = Math.max(tightest, Math.abs(stationOf(track, index + step).curvature));
  return tightest;
}

export function planFor(track: Track, tuning: Tuning): Plan {
  const { stations, spacingMeters } = track;
  const limits = stations.map(() => 0);
  const enduranceNeeded = stations.map(() => 0);
  let brakingLimit = Infinity;
  let endurance = 0;
  for (let index = stations.length - 1; index >= 0; index--) {
    const { curvature } = stations[index]!;
    const metersPerCurvature = metersPerCurvatureAt(track, index);
    const limit = fastestBy(tuning, (rates) =>
      Math.min(brakingLimit, speedForBend(usableLeanOf(rates), curvature), speedForSwing(rates, metersPerCurvature)),
    );
    limits[index] = limit;
    enduranceNeeded[index] = endurance;
    brakingLimit = speedBeforeBraking(tuning, limit, spacingMeters);
    if (limit > topSpeedOf(tuning, 'Run')) endurance += (tuning.sprintEnduranceDrain * spacingMeters) / limit;
  }
  const tightestNearby = stations.map((_, index) => tightestAround(track, index));
  return { tuning, limits, tightestNearby, enduranceNeeded };
}
