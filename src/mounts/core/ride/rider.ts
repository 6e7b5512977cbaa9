// The rider: in the saddle, on the way into or out of it, or on foot.
import { TICK_SECONDS } from '../../../common/clock';
import { clamp, length, lerp, wrapAngle, type Place, type Stance } from '../../../common/maths';
import { atan2Degrees } from '../../../common/portable-maths';
import { placeBeside } from '../../../common/stance';
import { NO_FLOOR, type BodySize, type Escape, type Spot } from './footing';
import { DEAD_ZONE, MAX_WALK_PUSH, type Stick } from './intent';

export const RIDER_SIZE: BodySize = {
  halfLengthMeters: 0.3,
  halfWidthMeters: 0.3,
  heightMeters: 1.8,
  stepMeters: 0.45,
  wadingMeters: 1.3,
};
const FOOT_METERS_PER_SECOND = { walk: 1.5, run: 3.4, sprint: 5.5 };
const TURN_DEGREES_PER_SECOND = 540;

/** How long each passing phase lasts. */
export const PHASE_SECONDS = { mounting: 1.3, dismounting: 1.1, thrown: 1.8 };

/** `halting` is still in the saddle, and dismounts once the mount has stopped. */
export type RiderPhase = 'mounted' | 'halting' | 'onFoot' | keyof typeof PHASE_SECONDS;

/** Its place is where it stands, or will land. In the saddle that means nothing. */
export interface Rider {
  phase: RiderPhase;
  phaseSeconds: number;
  x: number;
  z: number;
  /** The height of the prop's floor that it is on. */
  floorMeters: number;
  escape: Escape | null;
  headingDegrees: number;
  metersPerSecond: number;
  walkedMeters: number;
}

export function riderAt({ x, z, headingDegrees }: Stance): Rider {
  return {
    phase: 'mounted',
    phaseSeconds: 0,
    x,
    z,
    floorMeters: NO_FLOOR,
    escape: null,
    headingDegrees,
    metersPerSecond: 0,
    walkedMeters: 0,
  };
}

export function isSeated({ phase }: Rider): boolean {
  return phase === 'mounted' || phase === 'halting';
}

export function beginPhase(rider: Rider, phase: RiderPhase, place: Partial<Stance & Spot> = {}): void {
  Object.assign(rider, { phase, phaseSeconds: 0, metersPerSecond: 0 }, place);
}

/** Riders mount from the left. */
export function stirrupOf(mount: Stance, { halfWidthMeters }: BodySize): Stance {
  return { ...placeBeside(mount, -halfWidthMeters - 0.7, 0), headingDegrees: mount.headingDegrees };
}

export function turnedToward(headingDegrees: number, goalDegrees: number, degreesPerSecond: number): number {
  const most = degreesPerSecond * TICK_SECONDS;
  return headingDegrees + clamp(wrapAngle(goalDegrees - headingDegrees, 360), -most, most);
}

/** Walks where the stick points, as the camera sees it. Returns the place that it wants to reach in this tick. */
export function tickWalk(rider: Rider, stick: Stick, cameraYawDegrees: number, speedShare: number): Place {
  const push = length(stick.x, stick.y);
  const pace = stick.sprint ? 'sprint' : push <= MAX_WALK_PUSH ? 'walk' : 'run';
  const goal = push < DEAD_ZONE ? 0 : FOOT_METERS_PER_SECOND[pace] * speedShare;
  if (goal > 0) {
    const wayDegrees = cameraYawDegrees + atan2Degrees(stick.x, stick.y);
    rider.headingDegrees = turnedToward(rider.headingDegrees, wayDegrees, TURN_DEGREES_PER_SECOND);
  }
  rider.metersPerSecond = goal === 0 && rider.metersPerSecond < 0.02 ? 0 : lerp(rider.metersPerSecond, goal, 0.15);
  rider.walkedMeters += rider.metersPerSecond * TICK_SECONDS;
  return placeBeside(rider, 0, rider.metersPerSecond * TICK_SECONDS);
}
