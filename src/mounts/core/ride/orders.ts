// Orders: what a key or button press does to a ride.
import { distanceBetween } from '../../../common/maths';
import { placeBeside } from '../../../common/stance';
import { metersToSolid, solidsOf } from '../../../placement/core';
import { beginAttack, equip, nextWeapon } from '../combat/arms';
import { activeSaddleOf } from '../tables/saddles';
import { CENTIMETERS_PER_METER } from '../tables/tuning';
import { settled } from './escape';
import { feetMetersOf, NO_FLOOR, type Spot } from './footing';
import { allowedMove } from './ground';
import { takeDamage } from './movement';
import { beginPhase, isSeated, RIDER_SIZE, stirrupOf } from './rider';
import { bodyOf, giantsOf, mountingMetersOf, standOf, type Course, type Order, type Ride } from './state';
import { restWander } from './wander';

/** Wading deeper than this share of swimming depth counts as being in water. */
const IN_WATER_SHARE = 0.4;

/** Near enough, and with no wall or floor between them. */
function isMountInReach({ rider, motion }: Ride, course: Course): boolean {
  if (distanceBetween(rider, motion) > mountingMetersOf(bodyOf(course.tables))) return false;
  const solids = solidsOf(course);
  if (!solids) return true;
  const { heightMeters } = RIDER_SIZE;
  const head = { x: rider.x, y: feetMetersOf(course.terrain, rider, RIDER_SIZE) + heightMeters, z: rider.z };
  return metersToSolid(solids, head, standOf(motion, course, heightMeters), motion.escape?.props) === Infinity;
}

function changeSeat(ride: Ride, course: Course): string | undefined {
  const { rider, wander } = ride;
  if (isSeated(rider)) beginPhase(rider, rider.phase === 'mounted' ? 'halting' : 'mounted');
  else if (rider.phase !== 'onFoot') return undefined;
  else if (isMountInReach(ride, course)) {
    beginPhase(rider, 'mounting');
    restWander(wander);
  } else {
    wander.isCalled = true;
    return 'Too far to mount, so you whistle for it.';
  }
  return undefined;
}

function leaveSaddle(ride: Ride, course: Course, phase: 'dismounting' | 'thrown', { x, z, floorMeters }: Spot): void {
  const { rider, motion, arms } = ride;
  beginPhase(rider, phase, { x, z, floorMeters, headingDegrees: motion.headingDegrees });
  Object.assign(rider, settled(course, rider, RIDER_SIZE));
  arms.attack = null;
}

export function dismount(ride: Ride, course: Course): void {
  const { motion } = ride;
  const stirrup = stirrupOf(motion, bodyOf(course.tables));
  // Among solid props he lands short of a wall or a drop. Elsewhere he lands at the stirrup, as recordings expect.
  const spot = solidsOf(course)
    ? allowedMove(course, [], RIDER_SIZE, motion, stirrup)
    : { ...stirrup, floorMeters: NO_FLOOR };
  leaveSaddle(ride, course, 'dismounting', spot);
}

function throwRider(ride: Ride, course: Course): void {
  const { motion } = ride;
  const aheadMeters = (0.45 * motion.speedCmPerSecond) / CENTIMETERS_PER_METER;
  const wanted = placeBeside(motion, -bodyOf(course.tables).halfWidthMeters - 1.4, aheadMeters);
  leaveSaddle(ride, course, 'thrown', allowedMove(course, giantsOf(ride), RIDER_SIZE, motion, wanted));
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
