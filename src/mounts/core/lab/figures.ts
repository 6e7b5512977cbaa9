// What a saddle will do on flat ground, in closed form.
import { InputError } from '../../../common/errors';
import { RADIANS_PER_DEGREE } from '../../../common/maths';
import { FULL_ENDURANCE } from '../ride/movement';
import { withSignedCell, withTable } from '../tables/saddles';
import type { MountTables } from '../tables/tables';
import {
  ACCEL_COLUMNS,
  CENTIMETERS_PER_METER,
  MOVING_MODES,
  rateRowName,
  tuningOf,
  type MovementMode,
  type MovingMode,
  type Tuning,
} from '../tables/tuning';

/** A change of speed within one mode's row. It takes for ever where the rate is 0. */
interface Ramp {
  readonly row: MovingMode;
  readonly lowCmPerSecond: number;
  readonly highCmPerSecond: number;
  readonly seconds: number;
}

function rampsOf({ topSpeed, rates }: Tuning, top: MovingMode, target: MovementMode): Ramp[] {
  return MOVING_MODES.slice(0, MOVING_MODES.indexOf(top) + 1).flatMap((row, index) => {
    const lowCmPerSecond = topSpeed[MOVING_MODES[index - 1] ?? 'Stationary'];
    const highCmPerSecond = topSpeed[row];
    const seconds = (highCmPerSecond - lowCmPerSecond) / rates[row][ACCEL_COLUMNS[target]];
    return highCmPerSecond > lowCmPerSecond ? { row, lowCmPerSecond, highCmPerSecond, seconds } : [];
  });
}

export interface Stretch {
  readonly seconds: number;
  readonly meters: number;
}

function stretchOf(ramps: readonly Ramp[]): Stretch {
  const cm = ramps.reduce((sum, ramp) => sum + (ramp.seconds * (ramp.lowCmPerSecond + ramp.highCmPerSecond)) / 2, 0);
  return { seconds: ramps.reduce((sum, ramp) => sum + ramp.seconds, 0), meters: cm / CENTIMETERS_PER_METER };
}

export interface ModeFigures {
  /** From rest to the mode's top speed, and back. */
  readonly start: Stretch;
  readonly stop: Stretch;
  /** Of a full lean turn at that speed. */
  readonly turnRadiusMeters: number;
}

export function figuresOf(tuning: Tuning, mode: MovingMode): ModeFigures {
  const radiansPerSecond = tuning.rates[mode].TargetLeanTurnRate * RADIANS_PER_DEGREE;
  return {
    start: stretchOf(rampsOf(tuning, mode, mode)),
    stop: stretchOf(rampsOf(tuning, mode, 'Stationary')),
    turnRadiusMeters: tuning.topSpeed[mode] / CENTIMETERS_PER_METER / radiansPerSecond,
  };
}

export function stoppingMetersAt(tuning: Tuning, cmPerSecond: number): number {
  const ramps = rampsOf(tuning, 'Sprint', 'Stationary').flatMap((ramp) => {
    const low = ramp.lowCmPerSecond;
    const high = Math.min(ramp.highCmPerSecond, cmPerSecond);
    return high > low
      ? { ...ramp, highCmPerSecond: high, seconds: (high - low) / tuning.rates[ramp.row].AccelToStationary }
      : [];
  });
  return stretchOf(ramps).meters;
}

export function sprintSecondsOf(tuning: Tuning): number {
  return FULL_ENDURANCE / tuning.sprintEnduranceDrain;
}

/** The speed at a time, asking for a mode from rest and letting go at `releaseSeconds`. */
export function predictedSpeed(tuning: Tuning, mode: MovingMode, seconds: number, releaseSeconds = Infinity): number {
  let speed = 0;
  let secondsLeft = Math.min(seconds, releaseSeconds);
  for (const ramp of rampsOf(tuning, mode, mode)) {
    if (secondsLeft > 0)
      speed += (ramp.highCmPerSecond - ramp.lowCmPerSecond) * Math.min(secondsLeft / ramp.seconds, 1);
    secondsLeft -= ramp.seconds;
  }
  secondsLeft = seconds - releaseSeconds;
  for (const { row, lowCmPerSecond } of rampsOf(tuning, mode, 'Stationary').toReversed()) {
    if (secondsLeft <= 0 || speed <= lowCmPerSecond) continue;
    const gap = speed - lowCmPerSecond;
    const rate = tuning.rates[row].AccelToStationary;
    speed -= Math.min(gap, rate * secondsLeft);
    secondsLeft -= gap / rate;
  }
  return speed;
}

/** Under a tenth of a second the speed only jumps, and past a minute it hardly changes. */
export const SECONDS_TO_TOP_RANGE = { min: 0.1, max: 60 };

/** Scales the rates toward a mode alike, which keeps the curve's shape. Where one is 0, they all become the same. */
export function withSecondsToTop(tables: MountTables, mode: MovingMode, seconds: number): MountTables {
  const { min, max } = SECONDS_TO_TOP_RANGE;
  if (!(seconds >= min && seconds <= max))
    throw new InputError(`The time to top speed must be from ${min} to ${max} s.`);
  const tuning = tuningOf(tables);
  const column = ACCEL_COLUMNS[mode];
  const ramps = rampsOf(tuning, mode, mode);
  const factor = stretchOf(ramps).seconds / seconds;
  const rates = ramps.reduce((table, { row }) => {
    const rate = factor < Infinity ? tuning.rates[row][column] * factor : tuning.topSpeed[mode] / seconds;
    return withSignedCell(table, rateRowName(tables, row), column, rate);
  }, tables.rates);
  return withTable(tables, 'rates', rates);
}
