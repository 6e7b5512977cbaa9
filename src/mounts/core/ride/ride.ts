// One tick of a ride: orders, mount, rider, camera and fight. The same input on the same course gives the same ride.
import { TICK_SECONDS } from '../../../common/clock';
import type { Place, Stance } from '../../../common/maths';
import { placeBeside } from '../../../common/stance';
import { emptyArms } from '../combat/arms';
import { dummyAt, standDummy } from '../combat/dummies';
import { tickFight } from '../combat/fight';
import { tickSnowplow } from '../combat/snowplow';
import { activeSaddleOf } from '../tables/saddles';
import type { Tuning } from '../tables/tuning';
import { boomAt, yawOfBoom } from './camera';
import { isReviewDue, settled } from './escape';
import { boomGoalOf, moveCamera } from './follow';
import { groundTokenOf, speedShareIn, startingFloorAt, wetShareAt, type Spot } from './footing';
import { allowedMove, spotAfterTurn } from './ground';
import { STICK_AT_REST, type Stick } from './intent';
import { motionAt, tickEndurance, tickMotion, type Motion } from './movement';
import { applyOrder, dismount } from './orders';
import { beginPhase, isSeated, PHASE_SECONDS, RIDER_SIZE, riderAt, tickWalk, type Rider } from './rider';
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
  const body = bodyOf(course.tables);
  const motion = { ...motionAt(start), floorMeters: startingFloorAt(course, start, body) };
  Object.assign(motion, settled(course, motion, body));
  const pair = { motion, rider: riderAt(start) };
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
    contact: undefined,
    groundToken: groundTokenOf(course),
    refusal: null,
    arms: emptyArms(),
    dummies: course.dummies.map((home) => dummyAt(home, course)),
    arrows: [],
  };
}

/** After an edit, or a change of animal, stands everyone on what is there now. */
export function settleRide(ride: Ride, course: Course): void {
  const { motion, rider } = ride;
  ride.groundToken = groundTokenOf(course);
  Object.assign(motion, settled(course, motion, bodyOf(course.tables)));
  if (!isSeated(rider)) Object.assign(rider, settled(course, rider, RIDER_SIZE));
  for (const dummy of ride.dummies) standDummy(dummy, course);
}

function putAt(body: Motion | Rider, { x, z, floorMeters }: Spot): void {
  body.x = x;
  body.z = z;
  body.floorMeters = floorMeters;
}

export function moveMount(ride: Ride, course: Course, tuning: Tuning, stick: Stick): void {
  const { motion, rider, wander } = ride;
  const { animal } = activeSaddleOf(course.tables);
  const body = bodyOf(course.tables);
  const from = { x: motion.x, z: motion.z, floorMeters: motion.floorMeters, escape: motion.escape };
  const { headingDegrees } = motion;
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
  const move = allowedMove(course, giantsOf(ride), body, from, motion);
  const { obstacle } = move;
  putAt(motion, move);
  if (motion.headingDegrees !== headingDegrees) putAt(motion, spotAfterTurn(course, body, motion));
  if (isReviewDue(motion)) Object.assign(motion, settled(course, motion, body));
  if (obstacle) {
    motion.speedCmPerSecond = 0;
    motion.driftDegrees = 0;
  }
  if (obstacle && wander.goal) restWander(wander);
  ride.obstacle = obstacle;
  ride.contact = move.touch;
}

function walkTo(ride: Ride, course: Course, wanted: Place): void {
  const { motion, rider } = ride;
  const { halfWidthMeters, heightMeters } = bodyOf(course.tables);
  const mount = {
    x: motion.x,
    z: motion.z,
    floorMeters: motion.floorMeters,
    radiusMeters: halfWidthMeters,
    heightMeters,
  };
  const move = allowedMove(course, [...giantsOf(ride), mount], RIDER_SIZE, rider, wanted);
  putAt(rider, move);
  if (move.obstacle) rider.metersPerSecond = 0;
  if (isReviewDue(rider)) Object.assign(rider, settled(course, rider, RIDER_SIZE));
}

function moveRider(ride: Ride, course: Course, stick: Stick): void {
  const { rider, motion, boom } = ride;
  const { phase } = rider;
  rider.phaseSeconds += TICK_SECONDS;
  if (phase === 'onFoot') {
    const speedShare = speedShareIn(wetShareAt(course.terrain, rider, RIDER_SIZE));
    walkTo(ride, course, tickWalk(rider, stick, yawOfBoom(boom), speedShare));
  } else if (phase === 'halting') {
    if (motion.speedCmPerSecond === 0) dismount(ride, course);
  } else if (phase !== 'mounted' && rider.phaseSeconds >= PHASE_SECONDS[phase])
    beginPhase(rider, phase === 'mounting' ? 'mounted' : 'onFoot');
}

export function tickRide(ride: Ride, course: Course, input: RideInput): void {
  const { tables } = course;
  const { motion } = ride;
  const { tuning } = activeSaddleOf(tables);
  if (ride.groundToken !== groundTokenOf(course)) settleRide(ride, course);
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
  tickFight(ride, tables, course, { stand, seat, boom: ride.boom, target: ride.sight?.target });
  ride.tick++;
}
