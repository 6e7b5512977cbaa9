// The speed that a saddle can carry at each station. Speeds here are in m/s.
import { RADIANS_PER_DEGREE } from '../../../common/maths';
import { CENTIMETERS_PER_METER, MOVING_MODES, type MovingMode, type Tuning } from '../tables/tuning';
import { stationOf, type Track } from './track';

/** How far from the centre line it may swing while its lean builds up, as a share of the road's width. */
const SWING_SHARE = 0.08;
/** A change of curvature is looked for over this many stations to each side. */
const SWING_STATIONS = [2, 5, 12];

export interface Plan {
  readonly tuning: Tuning;
  /** The fastest that each station's own bend allows. */
  readonly bendLimits: readonly number[];
  /** The same, but lower wherever it must brake for what is ahead. */
  readonly limits: readonly number[];
  /** What it would cost to sprint wherever that is possible, from each station to the finish. */
  readonly enduranceNeeded: readonly number[];
}

export function topSpeedOf(tuning: Tuning, mode: MovingMode): number {
  return tuning.topSpeed[mode] / CENTIMETERS_PER_METER;
}

/** The highest speed that its own mode's rates allow. It is never under a walk, from which a steep turn pivots. */
function fastestBy(tuning: Tuning, limitIn: (rates: Tuning['rates'][MovingMode]) => number): number {
  const sprint = Math.min(limitIn(tuning.rates.Sprint), topSpeedOf(tuning, 'Sprint'));
  if (sprint > topSpeedOf(tuning, 'Run')) return sprint;
  return Math.max(Math.min(limitIn(tuning.rates.Run), topSpeedOf(tuning, 'Run')), topSpeedOf(tuning, 'Walk'));
}

/** The fastest at which a full lean follows a bend. */
export function speedForBend(tuning: Tuning, curvature: number): number {
  const bend = Math.abs(curvature);
  return fastestBy(tuning, (rates) =>
    bend < 1e-6 ? Infinity : (rates.TargetLeanTurnRate * RADIANS_PER_DEGREE) / bend,
  );
}

/** The fastest at which the lean can change as quickly as the road's curvature does. */
function speedForSwing(tuning: Tuning, track: Track, index: number): number {
  const allowedMeters = SWING_SHARE * stationOf(track, index).widthMeters;
  let metersPerCurvature = Infinity;
  for (const reach of SWING_STATIONS) {
    const change = Math.abs(stationOf(track, index + reach).curvature - stationOf(track, index - reach).curvature);
    // Easing into a bend over a length L leaves the line by change × L² / 24, as on a railway's transition curve.
    const easingMeters = Math.max(2 * reach * track.spacingMeters, Math.sqrt((24 * allowedMeters) / change));
    if (change > 1e-6) metersPerCurvature = Math.min(metersPerCurvature, easingMeters / change);
  }
  if (metersPerCurvature === Infinity) return Infinity;
  return fastestBy(tuning, (rates) => Math.sqrt(rates.LeanTurnRateAccel * RADIANS_PER_DEGREE * metersPerCurvature));
}

/** It brakes by asking for a walk, because a stick that is let go does not steer. */
function speedBeforeBraking(tuning: Tuning, speedAfter: number, meters: number): number {
  const row = MOVING_MODES.find((mode) => speedAfter < topSpeedOf(tuning, mode)) ?? 'Sprint';
  const rate = tuning.rates[row].AccelToWalking / CENTIMETERS_PER_METER;
  return Math.sqrt(speedAfter * speedAfter + 2 * rate * meters);
}

export function planFor(track: Track, tuning: Tuning): Plan {
  const { stations, spacingMeters } = track;
  const bendLimits = stations.map(({ curvature }, index) =>
    Math.min(speedForBend(tuning, curvature), speedForSwing(tuning, track, index)),
  );
  const limits = [...bendLimits];
  const enduranceNeeded = stations.map(() => 0);
  for (let index = stations.length - 2; index >= 0; index--) {
    const limit = Math.min(limits[index]!, speedBeforeBraking(tuning, limits[index + 1]!, spacingMeters));
    const sprintSeconds = limit > topSpeedOf(tuning, 'Run') ? spacingMeters / limit : 0;
    limits[index] = limit;
    enduranceNeeded[index] = enduranceNeeded[index + 1]! + sprintSeconds * tuning.sprintEnduranceDrain;
  }
  return { tuning, bendLimits, limits, enduranceNeeded };
}
