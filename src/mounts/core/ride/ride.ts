// One tick of a ride: orders, mount, rider, camera and fight. The same input on the same course gives the same ride.
import { TICK_SECONDS } from '../../../common/clock';
import type { Place, Stance } from '../../../common/maths';
import { placeBeside } from '../../../common/stance';
import { emptyArms } from '../combat/arms';
import { dummyAt } from '../combat/dummies';
import { tickFight } from '../combat/fight';
import { tickSnowplow } from '../combat/snowplow';
import { activeSaddleOf } from '../tables/saddles';
import type { Tuning } from '../tables/tuning';
import { boomAt, yawOfBoom } from './camera';
import { boomGoalOf, moveCamera } from './follow';
import { allowedMove, speedShareIn, wetShareAt } from './ground';
import { STICK_AT_REST, type Stick } from './intent';
import { motionAt, tickEndurance, tickMotion } from './movement';
import { applyOrder } from './orders';
import { beginPhase, isSeated, PHASE_SECONDS, RIDER_SIZE, riderAt, stirrupOf, tickWalk } from './rider';
import {
  bodyOf,
  giantsOf,
  INPUT_AT_REST,
  mountingMetersOf,
  standOf,
  type Course,
  type Ride,
  type RideInput,
} from './state';
import { newWander, restWander, tickWander } from './wander';

export function rideFrom(start: Stance, course: Course): Ride {
  const pair = { motion: motionAt(start), rider: riderAt(start) };
  return {
    ...pair,
    tick: 0,
    wander: newWander(),
    boom: boomAt(boomGoalOf(pair, course, 'Stationary', INPUT_AT_REST)),
    cameraMode: 'Stationary',
    sight: null,
    isSightLoose: false,
    sightTurn: { lookYawDegrees: 0, lookPitchDegrees: 0 },
    wetShare: 0,
    obstacle: undefined,
    refusal: null,
    arms: emptyArms(),
    dummies: course.dummies.map(dummyAt),
    arrows: [],
  };
}

function moveMount(ride: Ride, course: Course, tuning: Tuning, stick: Stick): void {
  const { motion, rider, wander } = ride;
  const { animal } = activeSaddleOf(course.tables);
  const body = bodyOf(course.tables);
  const from = { x: motion.x, z: motion.z };
  ride.wetShare = wetShareAt(course.terrain, from, body);
  if (rider.phase === 'onFoot') {
    tickWander(wander, motion, animal, rider, mountingMetersOf(body));
    tickEndurance(motion, tuning);
  } else {
    const followsStick = rider.phase === 'mounted' && ride.arms.mountAttackShare === null;
    tickMotion(motion, tuning, followsStick ? stick : STICK_AT_REST, course.controls, speedShareIn(ride.wetShare));
  }
  if (isSeated(rider))
    tickSnowplow(ride.dummies, course.terrain, standOf(motion, course), motion.speedCmPerSecond, { animal, tuning });
  const { x, z, obstacle } = allowedMove(course, giantsOf(ride), body, from, motion);
  motion.x = x;
  motion.z = z;
  if (obstacle) {
    motion.speedCmPerSecond = 0;
    motion.driftDegrees = 0;
  }
  if (obstacle && wander.goal) restWander(wander);
  ride.obstacle = obstacle;
}

function walkTo(ride: Ride, course: Course, wanted: Place): void {
  const { halfWidthMeters } = bodyOf(course.tables);
  const posts = [...giantsOf(ride), { x: ride.motion.x, z: ride.motion.z, radiusMeters: halfWidthMeters }];
  const { x, z, obstacle } = allowedMove(course, posts, RIDER_SIZE, ride.rider, wanted);
  Object.assign(ride.rider, { x, z }, obstacle && { metersPerSecond: 0 });
}

function moveRider(ride: Ride, course: Course, stick: Stick): void {
  const { rider, motion, boom } = ride;
  const { phase } = rider;
  rider.phaseSeconds += TICK_SECONDS;
  if (phase === 'onFoot') {
    const speedShare = speedShareIn(wetShareAt(course.terrain, rider, RIDER_SIZE));
    walkTo(ride, course, tickWalk(rider, stick, yawOfBoom(boom), speedShare));
  } else if (phase === 'halting') {
    if (motion.speedCmPerSecond !== 0) return;
    beginPhase(rider, 'dismounting', stirrupOf(motion, bodyOf(course.tables)));
    ride.arms.attack = null;
  } else if (phase !== 'mounted' && rider.phaseSeconds >= PHASE_SECONDS[phase])
    beginPhase(rider, phase === 'mounting' ? 'mounted' : 'onFoot');
}

export function tickRide(ride: Ride, course: Course, input: RideInput): void {
  const { tables, terrain } = course;
  const { motion } = ride;
  const { tuning } = activeSaddleOf(tables);
  for (const order of input.orders ?? []) {
    const text = applyOrder(ride, course, order);
    if (text) ride.refusal = { text, tick: ride.tick };
  }
  if (tuning) moveMount(ride, course, tuning, input);
  else Object.assign(motion, { speedCmPerSecond: 0, target: 'Stationary' });
  moveRider(ride, course, input);
  moveCamera(ride, course, input);
  const stand = standOf(motion, course);
  const { seatMeters, seatAheadMeters } = bodyOf(tables);
  const { x, z } = placeBeside(stand, 0, seatAheadMeters);
  const seat = { x, y: stand.y + seatMeters, z, headingDegrees: stand.headingDegrees };
  tickFight(ride, tables, terrain, { stand, seat, boom: ride.boom, target: ride.sight?.target });
  ride.tick++;
}
