import { TICK_SECONDS } from '../../common/clock';
import type { Stance } from '../../common/maths';
import { cosDegrees, sinDegrees } from '../../common/portable-maths';
import { intentOf, type Intent, type Stick } from './intent';
import {
  ACCEL_COLUMNS,
  CENTIMETERS_PER_METER,
  MOVING_MODES,
  type MovementMode,
  type MovingMode,
  type RateColumn,
  type Tuning,
} from './tuning';

export const FULL_ENDURANCE = 100;
const ENDURANCE_TO_SPRINT_AGAIN = 25;
const REGENERATION_DELAY_SECONDS = 1.5;
/** Backing up reaches this share of WalkSpeed. */
const BACKWARD_SHARE = 0.5;
/** Closer than this to a threshold is on it: summing ticks leaves a few bits of error. */
const SPEED_TOLERANCE = 1e-9;
const SECONDS_TOLERANCE = 1e-12;

export interface Motion {
  x: number;
  z: number;
  /** Clockwise from north, without wrapping. */
  headingDegrees: number;
  /** Negative while backing up. */
  speedCmPerSecond: number;
  leanDegreesPerSecond: number;
  target: MovementMode;
  endurance: number;
  isExhausted: boolean;
  secondsSinceSprint: number;
}

export function motionAt({ x, z, headingDegrees }: Stance): Motion {
  const rested = { endurance: FULL_ENDURANCE, isExhausted: false, secondsSinceSprint: 0 };
  return { x, z, headingDegrees, speedCmPerSecond: 0, leanDegreesPerSecond: 0, target: 'Stationary', ...rested };
}

/** A threshold belongs to the slower mode. */
export function currentMode({ topSpeed }: Tuning, speedCmPerSecond: number): MovementMode {
  if (speedCmPerSecond === 0) return 'Stationary';
  return MOVING_MODES.find((mode) => Math.abs(speedCmPerSecond) <= topSpeed[mode]) ?? 'Sprint';
}

/** A stretch of constant acceleration, which ends at a threshold or at the goal. */
interface Leg {
  readonly row: MovingMode;
  readonly column: RateColumn;
  readonly endSpeed: number;
}

function legToward(tuning: Tuning, speed: number, intent: Intent): Leg {
  const { topSpeed } = tuning;
  const goal = intent.backward ? -topSpeed.Walk * BACKWARD_SHARE : topSpeed[intent.target];
  const thresholds = [0, topSpeed.Walk, topSpeed.Run].filter((limit) => (limit - speed) * (goal - limit) > 0);
  const endSpeed = (goal > speed ? thresholds[0] : thresholds.at(-1)) ?? goal;
  const mode = currentMode(tuning, (speed + endSpeed) / 2);
  // Going forward out of reverse is braking first.
  const column = ACCEL_COLUMNS[speed * goal < 0 ? 'Stationary' : intent.target];
  return { row: mode === 'Stationary' ? 'Walk' : mode, column, endSpeed };
}

/** Moves a value toward a goal at a rate, and gives its exact integral over the time. */
function approach(from: number, goal: number, rate: number, seconds: number): { value: number; integral: number } {
  const gap = Math.abs(goal - from);
  if (gap > rate * seconds + SPEED_TOLERANCE) {
    const value = from + Math.sign(goal - from) * rate * seconds;
    return { value, integral: ((from + value) / 2) * seconds };
  }
  const rampSeconds = rate > 0 ? gap / rate : 0;
  return { value: goal, integral: ((from + goal) / 2) * rampSeconds + goal * (seconds - rampSeconds) };
}

function travel(motion: Motion, tuning: Tuning, intent: Intent, leg: Leg, seconds: number): void {
  const rates = tuning.rates[leg.row];
  const speed = approach(motion.speedCmPerSecond, leg.endSpeed, rates[leg.column], seconds);
  const leanGoal = intent.lean * rates.TargetLeanTurnRate;
  const lean = approach(motion.leanDegreesPerSecond, leanGoal, rates.LeanTurnRateAccel, seconds);
  const turnDegrees = lean.integral + intent.steep * rates.SteepTurnRate * seconds;
  const [meters, meanDegrees] = [speed.integral / CENTIMETERS_PER_METER, motion.headingDegrees + turnDegrees / 2];
  motion.x += meters * sinDegrees(meanDegrees);
  motion.z -= meters * cosDegrees(meanDegrees);
  motion.headingDegrees += turnDegrees;
  motion.speedCmPerSecond = speed.value;
  motion.leanDegreesPerSecond = lean.value;
}

function tickEndurance(motion: Motion, tuning: Tuning): void {
  const isSprinting = motion.target === 'Sprint';
  motion.secondsSinceSprint = isSprinting ? 0 : motion.secondsSinceSprint + TICK_SECONDS;
  if (isSprinting) motion.endurance = Math.max(motion.endurance - tuning.sprintEnduranceDrain * TICK_SECONDS, 0);
  if (motion.secondsSinceSprint > REGENERATION_DELAY_SECONDS) {
    motion.endurance = Math.min(motion.endurance + tuning.enduranceRegeneration * TICK_SECONDS, FULL_ENDURANCE);
  }
  motion.isExhausted = motion.endurance === 0 || (motion.isExhausted && motion.endurance < ENDURANCE_TO_SPRINT_AGAIN);
}

/** One tick, in place. It is split wherever the speed crosses a threshold, so the result is the closed form's. */
export function tickMotion(motion: Motion, tuning: Tuning, stick: Stick): void {
  const intent = intentOf({ ...stick, sprint: stick.sprint && !motion.isExhausted }, motion.speedCmPerSecond > 0);
  motion.target = intent.target;
  for (let secondsLeft = TICK_SECONDS; secondsLeft > SECONDS_TOLERANCE;) {
    const leg = legToward(tuning, motion.speedCmPerSecond, intent);
    const gap = Math.abs(leg.endSpeed - motion.speedCmPerSecond);
    const seconds = gap === 0 ? secondsLeft : Math.min(gap / tuning.rates[leg.row][leg.column], secondsLeft);
    travel(motion, tuning, intent, leg, seconds);
    secondsLeft -= seconds;
  }
  tickEndurance(motion, tuning);
}
