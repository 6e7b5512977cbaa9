import { length } from '../../common/maths';
import { atan2Degrees } from '../../common/portable-maths';
import type { MovementMode } from './tuning';

/** The stick: x to the right and y forward, both from −1 to 1. Keys push it to the rim. */
export interface Stick {
  readonly x: number;
  readonly y: number;
  readonly sprint: boolean;
}

export const STICK_AT_REST: Stick = { x: 0, y: 0, sprint: false };

/** What the rider asks for. Turns are signed, with right positive. */
export interface Intent {
  readonly target: MovementMode;
  readonly backward: boolean;
  /** The share of the full lean turn. */
  readonly lean: number;
  readonly steep: number;
}

// Degrees from forward. The first two are the game's; the others are ours.
const MAX_FORWARD_DEGREES = 10;
const MAX_LEAN_DEGREES = 89;
const FULL_LEAN_DEGREES = 45;
const MIN_STEER_BACK_DEGREES = 120;
const MIN_STRAIGHT_BACK_DEGREES = 170;

const DEAD_ZONE = 0.15;
const MAX_WALK_PUSH = 0.6;

const HALT: Intent = { target: 'Stationary', backward: false, lean: 0, steep: 0 };

export function intentOf(stick: Stick, isMovingForward: boolean): Intent {
  const push = length(stick.x, stick.y);
  if (push < DEAD_ZONE) return HALT;
  const [degrees, side] = [atan2Degrees(Math.abs(stick.x), stick.y), Math.sign(stick.x)];
  if (degrees <= MAX_LEAN_DEGREES) {
    const share = (degrees - MAX_FORWARD_DEGREES) / (FULL_LEAN_DEGREES - MAX_FORWARD_DEGREES);
    const target = stick.sprint ? 'Sprint' : push <= MAX_WALK_PUSH ? 'Walk' : 'Run';
    return { ...HALT, target, lean: share > 0 ? side * Math.min(share, 1) : 0 };
  }
  const isStraightBack = degrees >= MIN_STRAIGHT_BACK_DEGREES;
  if (!isMovingForward && degrees >= MIN_STEER_BACK_DEGREES) {
    // Backing to the right swings the nose to the left.
    return { ...HALT, target: 'Walk', backward: true, lean: isStraightBack ? 0 : -side };
  }
  return isStraightBack ? HALT : { ...HALT, steep: side };
}
