// Orders: what a key or button press does to a ride.
import { distanceBetween } from '../../../common/maths';
import { placeBeside } from '../../../common/stance';
import { beginAttack, equip, nextWeapon } from '../combat/arms';
import { activeSaddleOf } from '../tables/saddles';
import { CENTIMETERS_PER_METER } from '../tables/tuning';
import { allowedMove } from './ground';
import { takeDamage } from './movement';
import { beginPhase, isSeated, RIDER_SIZE } from './rider';
import { bodyOf, giantsOf, mountingMetersOf, type Course, type Order, type Ride } from './state';
import { restWander } from './wander';

/** Wading deeper than this share of swimming depth counts as being in water. */
const IN_WATER_SHARE = 0.4;

function changeSeat({ rider, motion, wander }: Ride, { tables }: Course): string | undefined {
  if (isSeated(rider)) beginPhase(rider, rider.phase === 'mounted' ? 'halting' : 'mounted');
  else if (rider.phase !== 'onFoot') return undefined;
  else if (distanceBetween(rider, motion) <= mountingMetersOf(bodyOf(tables))) {
    beginPhase(rider, 'mounting');
    restWander(wander);
  } else {
    wander.isCalled = true;
    return 'Too far to mount, so you whistle for it.';
  }
  return undefined;
}

function throwRider(ride: Ride, course: Course): void {
  const { motion } = ride;
  const aheadMeters = (0.45 * motion.speedCmPerSecond) / CENTIMETERS_PER_METER;
  const wanted = placeBeside(motion, -bodyOf(course.tables).halfWidthMeters - 1.4, aheadMeters);
  const { x, z } = allowedMove(course, giantsOf(ride), RIDER_SIZE, motion, wanted);
  beginPhase(ride.rider, 'thrown', { x, z, headingDegrees: motion.headingDegrees });
  ride.arms.attack = null;
}

/** Returns the reason if the order is refused. */
export function applyOrder(ride: Ride, course: Course, order: Order): string | undefined {
  const { arms, rider, motion } = ride;
  const { tables } = course;
  if (order.kind === 'seat') return changeSeat(ride, course);
  if (!isSeated(rider)) return 'Mount first, with [E].';
  switch (order.kind) {
    case 'attack':
      ride.isSightLoose = order.isSightLoose ?? false;
      return beginAttack(arms, tables, ride.wetShare > IN_WATER_SHARE);
    case 'nextWeapon':
      return equip(arms, tables, nextWeapon(arms, tables));
    case 'equip':
      return equip(arms, tables, order.weapon);
    case 'mountAttack':
      arms.mountAttackShare ??= 0;
      return undefined;
    case 'hurt': {
      const { tuning } = activeSaddleOf(tables);
      if (tuning && takeDamage(motion, tuning, order.part, order.damage)) throwRider(ride, course);
      return undefined;
    }
  }
}
