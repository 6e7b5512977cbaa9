// A ride: the mount, its rider, the camera and the fight. The same input on the same course gives the same ride.
import { TICK_SECONDS } from '../../../common/clock';
import { distanceBetween, lerp, smoothstep, type Place, type Stance } from '../../../common/maths';
import { cosDegrees } from '../../../common/portable-maths';
import { placeBeside } from '../../../placement/core';
import { BODIES, type Body } from '../body';
import { attackRulesOf, beginAttack, emptyArms, equip, nextWeapon } from '../combat/arms';
import { dummyAt, sizeOfDummy, type Dummy } from '../combat/dummies';
import { tickFight, type Fight } from '../combat/fight';
import { plough, type Stand } from '../combat/snowplow';
import { outfitOf } from '../tables/saddles';
import { hasRow, rowOf, type MountTables } from '../tables/tables';
import { CENTIMETERS_PER_METER, type Tuning } from '../tables/tuning';
import { boomAt, limitedLook, tickBoom, yawOfBoom, type Boom, type BoomGoal, type Look } from './camera';
import { allowedMove, footingAt, topShareIn, wetShareAt, type Ground, type Obstacle, type Post } from './ground';
import { STICK_AT_REST, type Controls, type Stick } from './intent';
import { currentMode, motionAt, takeDamage, tickEndurance, tickMotion, type Motion } from './movement';
import { beginPhase, isSeated, PHASE_SECONDS, RIDER_BULK, riderAt, stirrupOf, tickWalk, type Rider } from './rider';
import { newWander, restWander, tickWander, type Wander } from './wander';

/** Wading deeper than this share of swimming depth counts as being in water. */
const IN_WATER_SHARE = 0.4;
const MOUNT_REACH_METERS = 2;
const EYE_ON_FOOT_METERS = 1.4;
const FALL_SECONDS = 0.8;

export interface Course extends Ground {
  readonly tables: MountTables;
  readonly controls: Controls;
  readonly dummies: readonly Dummy[];
}

/** A press, as against something that is held. */
export type Order =
  | { readonly kind: 'seat' | 'attack' | 'mountAttack' | 'nextWeapon' }
  | { readonly kind: 'equip'; readonly weapon: string | null }
  | { readonly kind: 'hurt'; readonly part: 'rider' | 'mount'; readonly damage: number };

export interface RideInput extends Stick, Look {
  readonly orders?: readonly Order[];
}

export const INPUT_AT_REST: RideInput = { ...STICK_AT_REST, lookYawDegrees: 0, lookPitchDegrees: 0 };

export interface Ride extends Fight {
  tick: number;
  readonly motion: Motion;
  readonly rider: Rider;
  readonly wander: Wander;
  boom: Boom;
  cameraMode: string;
  wetShare: number;
  obstacle: Obstacle | undefined;
  /** Why an order came to nothing, and when. */
  refusal: { readonly text: string; readonly tick: number } | null;
}

export function bodyOf(tables: MountTables): Body {
  return BODIES[outfitOf(tables).saddle.body];
}

function standOf({ x, z, headingDegrees }: Stance, course: Course, upMeters = 0): Stand {
  return { x, y: footingAt(course.terrain, { x, z }, bodyOf(course.tables)) + upMeters, z, headingDegrees };
}

function boomGoalOf(
  { motion, rider }: Pick<Ride, 'motion' | 'rider'>,
  course: Course,
  mode: string,
  look: Look,
): BoomGoal {
  const [{ seatMeters }, preset] = [bodyOf(course.tables), rowOf(course.tables, 'cameras', mode)];
  if (isSeated(rider) || rider.phase === 'mounting') {
    const { x, y, z } = standOf(motion, course, seatMeters + 0.35);
    // In a drift it follows the path, so that the body is seen to swing out.
    const headingDegrees = motion.headingDegrees - motion.driftDegrees / 2;
    return {
      pivot: { x, y, z },
      headingDegrees,
      look,
      preset,
      scale: 0.45 + (0.55 * seatMeters) / BODIES.horse.seatMeters,
    };
  }
  // On the way down, the rider's place is already where he will land.
  const landed = rider.phase === 'onFoot' ? 1 : smoothstep(0, FALL_SECONDS, rider.phaseSeconds);
  const [x, z] = [lerp(motion.x, rider.x, landed), lerp(motion.z, rider.z, landed)];
  const upMeters = lerp(
    seatMeters + 0.35,
    rider.phase === 'thrown' ? EYE_ON_FOOT_METERS / 2 : EYE_ON_FOOT_METERS,
    landed,
  );
  const pivot = { x, y: footingAt(course.terrain, { x, z }, RIDER_BULK) + upMeters, z };
  return { pivot, headingDegrees: rider.headingDegrees, look, preset, scale: 1 };
}

export function rideFrom(start: Stance, course: Course): Ride {
  const pair = { motion: motionAt(start), rider: riderAt(start) };
  return {
    ...pair,
    tick: 0,
    wander: newWander(),
    boom: boomAt(boomGoalOf(pair, course, 'Stationary', INPUT_AT_REST)),
    cameraMode: 'Stationary',
    wetShare: 0,
    obstacle: undefined,
    refusal: null,
    arms: emptyArms(),
    dummies: course.dummies.map(dummyAt),
    arrows: [],
  };
}

function giantsOf({ dummies }: Ride): Post[] {
  const giants = dummies.filter(({ home }) => home.isGiant);
  return giants.map(({ home, x, z }) => ({ x, z, radiusMeters: sizeOfDummy(home).radiusMeters }));
}

function reachOf(body: Body): number {
  return body.halfLengthMeters + MOUNT_REACH_METERS;
}

function changeSeat({ rider, motion, wander }: Ride, { tables }: Course): string | undefined {
  if (isSeated(rider)) beginPhase(rider, rider.phase === 'mounted' ? 'halting' : 'mounted');
  else if (rider.phase !== 'onFoot') return undefined;
  else if (distanceBetween(rider, motion) <= reachOf(bodyOf(tables))) {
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
  const { x, z } = allowedMove(course, giantsOf(ride), RIDER_BULK, motion, wanted);
  beginPhase(ride.rider, 'thrown', { x, z, headingDegrees: motion.headingDegrees });
  ride.arms.attack = null;
}

/** Returns why not, if it cannot be done. */
function obey(ride: Ride, course: Course, order: Order): string | undefined {
  const [{ arms, rider, motion }, { tables }] = [ride, course];
  if (order.kind === 'seat') return changeSeat(ride, course);
  if (!isSeated(rider)) return 'Mount first, with E.';
  switch (order.kind) {
    case 'attack':
      return beginAttack(arms, tables, ride.wetShare > IN_WATER_SHARE);
    case 'nextWeapon':
      return equip(arms, tables, nextWeapon(arms, tables));
    case 'equip':
      return equip(arms, tables, order.weapon);
    case 'mountAttack':
      arms.mountAttackShare ??= 0;
      return undefined;
    case 'hurt': {
      const { tuning } = outfitOf(tables);
      if (tuning && takeDamage(motion, tuning, order.part, order.damage)) throwRider(ride, course);
      return undefined;
    }
  }
}

function moveMount(ride: Ride, course: Course, tuning: Tuning, stick: Stick): void {
  const [{ motion, rider, wander }, { animal }, body] = [ride, outfitOf(course.tables), bodyOf(course.tables)];
  const from = { x: motion.x, z: motion.z };
  ride.wetShare = wetShareAt(course.terrain, from, body);
  if (rider.phase === 'onFoot') {
    tickWander(wander, motion, animal, rider, reachOf(body));
    tickEndurance(motion, tuning);
  } else {
    const heeds = rider.phase === 'mounted' && ride.arms.mountAttackShare === null;
    tickMotion(motion, tuning, heeds ? stick : STICK_AT_REST, course.controls, topShareIn(ride.wetShare));
  }
  if (isSeated(rider))
    plough(ride.dummies, course.terrain, standOf(motion, course), motion.speedCmPerSecond, { animal, tuning });
  const { x, z, obstacle } = allowedMove(course, giantsOf(ride), body, from, motion);
  motion.x = x;
  motion.z = z;
  if (obstacle) motion.speedCmPerSecond = motion.driftDegrees = 0;
  if (obstacle && wander.goal) restWander(wander);
  ride.obstacle = obstacle;
}

function walkTo(ride: Ride, course: Course, wanted: Place): void {
  const { halfWidthMeters } = bodyOf(course.tables);
  const posts = [...giantsOf(ride), { x: ride.motion.x, z: ride.motion.z, radiusMeters: halfWidthMeters }];
  const { x, z, obstacle } = allowedMove(course, posts, RIDER_BULK, ride.rider, wanted);
  Object.assign(ride.rider, { x, z }, obstacle && { metersPerSecond: 0 });
}

function moveRider(ride: Ride, course: Course, stick: Stick): void {
  const { rider, motion, boom } = ride;
  const { phase } = rider;
  rider.phaseSeconds += TICK_SECONDS;
  if (phase === 'onFoot') {
    const topShare = topShareIn(wetShareAt(course.terrain, rider, RIDER_BULK));
    walkTo(ride, course, tickWalk(rider, stick, yawOfBoom(boom), topShare));
  } else if (phase === 'halting') {
    if (motion.speedCmPerSecond !== 0) return;
    beginPhase(rider, 'dismounting', stirrupOf(motion, bodyOf(course.tables)));
    ride.arms.attack = null;
  } else if (phase !== 'mounted' && rider.phaseSeconds >= PHASE_SECONDS[phase])
    beginPhase(rider, phase === 'mounting' ? 'mounted' : 'onFoot');
}

/** Sprint's preset follows the key, since the speed takes a second to show that it was pressed. */
function cameraModeOf({ rider, motion, arms }: Ride, tables: MountTables): string {
  if (!isSeated(rider) && rider.phase !== 'mounting') return 'OnFoot';
  if (arms.attack) {
    const { CameraMode, CameraStart, CameraEnd } = rowOf(tables, 'attacks', arms.attack.row);
    if (hasRow(tables.cameras, CameraMode) && arms.attack.share >= CameraStart && arms.attack.share <= CameraEnd)
      return CameraMode;
  }
  const { tuning } = outfitOf(tables);
  if (!tuning) return 'Stationary';
  return motion.target === 'Sprint' ? 'Sprint' : currentMode(tuning, motion.speedCmPerSecond);
}

function moveCamera(ride: Ride, course: Course, look: Look): void {
  const { boom, rider, arms } = ride;
  const rules = arms.attack && attackRulesOf(arms, course.tables);
  ride.cameraMode = cameraModeOf(ride, course.tables);
  const goal = boomGoalOf(ride, course, ride.cameraMode, rules ? limitedLook(look, rules) : look);
  // On foot the stick counts from the camera, so a camera that trailed the heading would send the rider in circles.
  const isWalkingOff = rider.metersPerSecond > 0 && cosDegrees(rider.headingDegrees - boom.headingDegrees) > 0.5;
  const holds = rider.phase === 'onFoot' && !(isWalkingOff && look.lookYawDegrees === 0);
  ride.boom = tickBoom(boom, holds ? { ...goal, headingDegrees: boom.headingDegrees } : goal);
}

export function tickRide(ride: Ride, course: Course, input: RideInput): void {
  const [{ tables, terrain }, { motion }] = [course, ride];
  const { tuning } = outfitOf(tables);
  for (const order of input.orders ?? []) {
    const text = obey(ride, course, order);
    if (text) ride.refusal = { text, tick: ride.tick };
  }
  if (tuning) moveMount(ride, course, tuning, input);
  else Object.assign(motion, { speedCmPerSecond: 0, target: 'Stationary' });
  moveRider(ride, course, input);
  moveCamera(ride, course, input);
  const [stand, { seatMeters, seatAheadMeters }] = [standOf(motion, course), bodyOf(tables)];
  const { x, z } = placeBeside(stand, 0, seatAheadMeters);
  const seat = { x, y: stand.y + seatMeters, z, headingDegrees: stand.headingDegrees };
  tickFight(ride, tables, terrain, { stand, seat, boom: ride.boom });
  ride.tick++;
}
