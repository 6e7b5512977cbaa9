// A mount without a rider keeps near them, at the speeds of its own blueprint rather than its saddle's.
import { TICK_SECONDS } from '../../../common/clock';
import { clamp, distanceBetween, lerp, wrapAngle, type Place } from '../../../common/maths';
import { atan2Degrees } from '../../../common/portable-maths';
import { nextRandom, type RandomState } from '../../../common/random';
import { placeBeside } from '../../../common/stance';
import type { Animal } from '../tables/columns';
import { CENTIMETERS_PER_METER } from '../tables/tuning';
import type { Motion } from './movement';
import { turnedToward } from './rider';

const ROAM_METERS = { min: 4, max: 9 };
/** Farther than this from its rider, it runs to catch up. */
const LEASH_METERS = 16;
const CM_PER_SECOND_SQUARED = 300;
const TURN_DEGREES_PER_SECOND = 70;

export interface Wander {
  readonly random: RandomState;
  goal: Place | null;
  isCalled: boolean;
  waitSeconds: number;
}

export function newWander(): Wander {
  return { random: { seed: 1 }, goal: null, isCalled: false, waitSeconds: 2 };
}

/** Drops the goal and waits a while: on arriving, or when something is in the way. */
export function restWander(wander: Wander): void {
  const waitSeconds = (wander.isCalled ? 8 : 2) + 3 * nextRandom(wander.random);
  Object.assign(wander, { goal: null, isCalled: false, waitSeconds });
}

function chooseGoal(wander: Wander, motion: Motion, rider: Place): void {
  wander.waitSeconds -= TICK_SECONDS;
  if (wander.isCalled) wander.goal = rider;
  if (wander.goal || wander.waitSeconds > 0) return;
  const headingDegrees = motion.headingDegrees + 360 * nextRandom(wander.random);
  const meters = lerp(ROAM_METERS.min, ROAM_METERS.max, nextRandom(wander.random));
  wander.goal = placeBeside({ ...rider, headingDegrees }, 0, meters);
}

export function tickWander(wander: Wander, motion: Motion, animal: Animal, rider: Place, reachMeters: number): void {
  chooseGoal(wander, motion, rider);
  const { goal, isCalled } = wander;
  let wanted = 0;
  if (goal) {
    const meters = distanceBetween(motion, goal);
    const wayDegrees = atan2Degrees(goal.x - motion.x, motion.z - goal.z);
    const hurries = meters > (isCalled ? 2 * reachMeters : LEASH_METERS);
    const isFacing = Math.abs(wrapAngle(wayDegrees - motion.headingDegrees, 360)) < 60;
    wanted = isFacing ? Math.abs(hurries ? animal.WanderRunSpeed : animal.WanderWalkSpeed) : 0;
    motion.headingDegrees = turnedToward(motion.headingDegrees, wayDegrees, TURN_DEGREES_PER_SECOND);
    if (meters < (isCalled ? 0.8 * reachMeters : 1.5)) restWander(wander);
  }
  const most = CM_PER_SECOND_SQUARED * TICK_SECONDS;
  motion.speedCmPerSecond = clamp(wanted, motion.speedCmPerSecond - 2 * most, motion.speedCmPerSecond + most);
  Object.assign(motion, placeBeside(motion, 0, (motion.speedCmPerSecond / CENTIMETERS_PER_METER) * TICK_SECONDS));
  Object.assign(motion, { target: 'Stationary', leanDegreesPerSecond: 0, driftDegrees: 0, steep: 0 });
}
