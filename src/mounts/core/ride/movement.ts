import { TICK_SECONDS } from '../../../common/clock';
import { clamp, smoothstep, type Stance } from '../../../common/maths';
import { cosDegrees, sinDegrees } from '../../../common/portable-maths';
import { NO_FLOOR, type Escape } from './footing';
import { intentOf, STOCK_CONTROLS, type Intent, type Stick } from './intent';
import {
  ACCEL_COLUMNS,
  CENTIMETERS_PER_METER,
  MOVING_MODES,
  type MovementMode,
  type MovingMode,
  type Tuning,
} from '../tables/tuning';

export const FULL_ENDURANCE = 100;
const ENDURANCE_TO_SPRINT_AGAIN = 25;
const REGENERATION_DELAY_SECONDS = 1.5;
/** Backing up reaches this share of WalkSpeed. */
const BACKWARD_SHARE = 0.5;
/** Closer than this to a threshold is on it: summing ticks leaves a few bits of error. */
const SPEED_TOLERANCE = 1e-9;
const SECONDS_TOLERANCE = 1e-12;
/** From RunSpeed up, this share of a steep turn swings the body without bending its path at once. */
const SLIP_SHARE = 0.85;
const GRIP_SECONDS = 0.4;
const MAX_DRIFT_DEGREES = 60;

export interface Motion {
  x: number;
  z: number;
  /** The height of the prop's floor that it is on. */
  floorMeters: number;
  escape: Escape | null;
  /** Clockwise from north, without wrapping. */
  headingDegrees: number;
  /** Negative while backing up. */
  speedCmPerSecond: number;
  leanDegreesPerSecond: number;
  /** How far the body points to the right of where it is going. */
  driftDegrees: number;
  /** 1 in a steep turn to the right, −1 in one to the left, and otherwise 0. */
  steep: number;
  target: MovementMode;
  endurance: number;
  isExhausted: boolean;
  /** Since it last sprinted or took damage. */
  restSeconds: number;
}

export function motionAt({ x, z, headingDegrees }: Stance): Motion {
  const rested = { endurance: FULL_ENDURANCE, isExhausted: false, restSeconds: 0 };
  const still = { speedCmPerSecond: 0, leanDegreesPerSecond: 0, driftDegrees: 0, steep: 0 };
  return { x, z, floorMeters: NO_FLOOR, escape: null, headingDegrees, ...still, target: 'Stationary', ...rested };
}

/** A threshold belongs to the slower mode. */
export function currentMode({ topSpeed }: Tuning, speedCmPerSecond: number): MovementMode {
  if (speedCmPerSecond === 0) return 'Stationary';
  return MOVING_MODES.find((mode) => Math.abs(speedCmPerSecond) <= topSpeed[mode]) ?? 'Sprint';
}

/** A stretch of constant acceleration, which ends at a threshold or at the goal. */
interface SpeedSegment {
  readonly row: MovingMode;
  readonly cmPerSecondSquared: number;
  readonly endSpeed: number;
}

function segmentToward(
  tuning: Tuning,
  speed: number,
  intent: Intent,
  steepFactor: number,
  speedShare: number,
): SpeedSegment {
  const { topSpeed } = tuning;
  const goal = speedShare * (intent.backward ? -topSpeed.Walk * BACKWARD_SHARE : topSpeed[intent.target]);
  const thresholds = [0, topSpeed.Walk, topSpeed.Run].filter((limit) => (limit - speed) * (goal - limit) > 0);
  const endSpeed = (goal > speed ? thresholds[0] : thresholds.at(-1)) ?? goal;
  const mode = currentMode(tuning, (speed + endSpeed) / 2);
  // Going forward out of reverse is braking first.
  const column = ACCEL_COLUMNS[speed * goal < 0 ? 'Stationary' : intent.target];
  const row = mode === 'Stationary' ? 'Walk' : mode;
  return { row, cmPerSecondSquared: tuning.rates[row][column] * (intent.steep === 0 ? 1 : steepFactor), endSpeed };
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

function travel(motion: Motion, tuning: Tuning, intent: Intent, segment: SpeedSegment, seconds: number): void {
  const rates = tuning.rates[segment.row];
  const speed = approach(motion.speedCmPerSecond, segment.endSpeed, segment.cmPerSecondSquared, seconds);
  const leanGoal = intent.lean * rates.TargetLeanTurnRate;
  const lean = approach(motion.leanDegreesPerSecond, leanGoal, rates.LeanTurnRateAccel, seconds);
  const turnDegrees = lean.integral + intent.steep * rates.SteepTurnRate * seconds;
  const meters = speed.integral / CENTIMETERS_PER_METER;
  const meanDegrees = motion.headingDegrees + turnDegrees / 2 - motion.driftDegrees;
  motion.x += meters * sinDegrees(meanDegrees);
  motion.z -= meters * cosDegrees(meanDegrees);
  motion.headingDegrees += turnDegrees;
  motion.speedCmPerSecond = speed.value;
  motion.leanDegreesPerSecond = lean.value;
}

function tickDrift(motion: Motion, { topSpeed }: Tuning, turnDegrees: number): void {
  const slip = motion.steep === 0 ? 0 : smoothstep(topSpeed.Walk, topSpeed.Run + 1, motion.speedCmPerSecond);
  const degrees = motion.driftDegrees * (1 - TICK_SECONDS / GRIP_SECONDS) + SLIP_SHARE * slip * turnDegrees;
  const isOver = motion.speedCmPerSecond <= 0 || (slip === 0 && Math.abs(degrees) < 0.01);
  motion.driftDegrees = isOver ? 0 : clamp(degrees, -MAX_DRIFT_DEGREES, MAX_DRIFT_DEGREES);
}

/** Turns damage into lost endurance. True if that throws the rider. */
export function takeDamage(motion: Motion, tuning: Tuning, part: keyof Tuning['mitigation'], damage: number): boolean {
  const cost = damage * (1 - tuning.mitigation[part]);
  motion.endurance = Math.max(motion.endurance - cost, 0);
  motion.restSeconds = 0;
  motion.isExhausted ||= motion.endurance === 0;
  return cost > 0 && motion.endurance === 0;
}

export function isRegenerating({ restSeconds, endurance }: Motion): boolean {
  return restSeconds > REGENERATION_DELAY_SECONDS && endurance < FULL_ENDURANCE;
}

export function tickEndurance(motion: Motion, tuning: Tuning): void {
  const isSprinting = motion.target === 'Sprint';
  motion.restSeconds = isSprinting ? 0 : motion.restSeconds + TICK_SECONDS;
  if (isSprinting) motion.endurance = Math.max(motion.endurance - tuning.sprintEnduranceDrain * TICK_SECONDS, 0);
  if (isRegenerating(motion)) {
    motion.endurance = Math.min(motion.endurance + tuning.enduranceRegeneration * TICK_SECONDS, FULL_ENDURANCE);
  }
  motion.isExhausted = motion.endurance === 0 || (motion.isExhausted && motion.endurance < ENDURANCE_TO_SPRINT_AGAIN);
}

/**
 * One tick, in place. It is split wherever the speed crosses a threshold, so the result is the closed form's.
 * `speedShare` is how much of its top speeds the ground allows.
 */
export function tickMotion(
  motion: Motion,
  tuning: Tuning,
  stick: Stick,
  controls = STOCK_CONTROLS,
  speedShare = 1,
): void {
  const allowed = stick.sprint && motion.isExhausted ? { ...stick, sprint: false } : stick;
  const intent = intentOf(allowed, motion.speedCmPerSecond > 0, controls);
  const { headingDegrees } = motion;
  motion.target = intent.target;
  motion.steep = intent.steep;
  for (let secondsLeft = TICK_SECONDS; secondsLeft > SECONDS_TOLERANCE;) {
    const segment = segmentToward(tuning, motion.speedCmPerSecond, intent, controls.steepFactor, speedShare);
    const gap = Math.abs(segment.endSpeed - motion.speedCmPerSecond);
    const seconds = gap === 0 ? secondsLeft : Math.min(gap / segment.cmPerSecondSquared, secondsLeft);
    travel(motion, tuning, intent, segment, seconds);
    secondsLeft -= seconds;
  }
  tickDrift(motion, tuning, motion.headingDegrees - headingDegrees);
  tickEndurance(motion, tuning);
}
