import { TICK_SECONDS } from '../../../common/clock';
import { length } from '../../../common/maths';
import { atan2Degrees } from '../../../common/portable-maths';
import type { MovementMode } from '../tables/tuning';

/** The stick: x to the right and y forward, both from −1 to 1. Keys push it to the rim. */
export interface Stick {
  readonly x: number;
  readonly y: number;
  readonly sprint: boolean;
}

export const STICK_AT_REST: Stick = { x: 0, y: 0, sprint: false };

/** The gamepad settings of BP_Mounts. Angles count from forward, to either side. */
export interface Controls {
  readonly maxForwardDegrees: number;
  readonly maxLeanDegrees: number;
  readonly maxSteepDegrees: number;
  readonly minSteerBackDegrees: number;
  readonly minStraightBackDegrees: number;
  readonly steepFactor: number;
  readonly releaseSeconds: number;
}

/** The first three are the game's; the others are ours. */
export const STOCK_CONTROLS: Controls = {
  maxForwardDegrees: 10,
  maxLeanDegrees: 89,
  maxSteepDegrees: 180,
  minSteerBackDegrees: 120,
  minStraightBackDegrees: 170,
  steepFactor: 1,
  releaseSeconds: 0.1,
};

export const DEAD_ZONE = 0.15;
export const MAX_WALK_PUSH = 0.6;
export const FULL_LEAN_DEGREES = 45;

export type Zone = 'rest' | 'forward' | 'lean' | 'steep' | 'steerBack' | 'straightBack';

/** What the rider asks for. Turns are signed, with right positive. */
export interface Intent {
  readonly target: MovementMode;
  readonly backward: boolean;
  /** The share of the full lean turn. */
  readonly lean: number;
  readonly steep: number;
}

export function zoneAt(degrees: number, controls: Controls, isMovingForward: boolean): Zone {
  if (degrees <= controls.maxForwardDegrees) return 'forward';
  if (degrees <= controls.maxLeanDegrees) return 'lean';
  if (degrees >= controls.minStraightBackDegrees) return 'straightBack';
  if (!isMovingForward && degrees >= controls.minSteerBackDegrees) return 'steerBack';
  return degrees <= controls.maxSteepDegrees ? 'steep' : 'rest';
}

export function zoneOf({ x, y }: Stick, controls: Controls, isMovingForward: boolean): Zone {
  return length(x, y) < DEAD_ZONE ? 'rest' : zoneAt(atan2Degrees(Math.abs(x), y), controls, isMovingForward);
}

function leanShareOf({ x, y }: Stick, { maxForwardDegrees }: Controls): number {
  if (maxForwardDegrees >= FULL_LEAN_DEGREES) return 1;
  return Math.min((atan2Degrees(Math.abs(x), y) - maxForwardDegrees) / (FULL_LEAN_DEGREES - maxForwardDegrees), 1);
}

const HALT: Intent = { target: 'Stationary', backward: false, lean: 0, steep: 0 };

export function intentOf(stick: Stick, isMovingForward: boolean, controls = STOCK_CONTROLS): Intent {
  const zone = zoneOf(stick, controls, isMovingForward);
  const side = Math.sign(stick.x);
  switch (zone) {
    case 'rest':
      return HALT;
    case 'forward':
    case 'lean': {
      const target = stick.sprint ? 'Sprint' : length(stick.x, stick.y) <= MAX_WALK_PUSH ? 'Walk' : 'Run';
      return { target, backward: false, lean: zone === 'lean' ? side * leanShareOf(stick, controls) : 0, steep: 0 };
    }
    case 'steep':
      return { ...HALT, steep: side };
    case 'steerBack':
      // Backing to the right swings the nose to the left.
      return { ...HALT, target: 'Walk', backward: true, lean: -side };
    case 'straightBack':
      return isMovingForward ? HALT : { ...HALT, target: 'Walk', backward: true };
  }
}

export interface Release {
  held: Stick;
  centredSeconds: number;
}

/** A gamepad's stick passes the centre on its way from side to side. It counts as let go only if it stays there. */
export function tickRelease(release: Release, stick: Stick, releaseSeconds: number): Stick {
  const isCentred = length(stick.x, stick.y) < DEAD_ZONE;
  release.centredSeconds = isCentred ? release.centredSeconds + TICK_SECONDS : 0;
  if (!isCentred || release.centredSeconds > releaseSeconds + 1e-9) release.held = stick;
  return release.held;
}
