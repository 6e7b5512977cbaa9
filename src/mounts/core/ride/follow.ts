// What the camera follows in a ride, and with which preset.
import { lerp, smoothstep, wrapAngle, type Point } from '../../../common/maths';
import { cosDegrees } from '../../../common/portable-maths';
import { BODIES } from '../body';
import { attackRulesOf } from '../combat/arms';
import type { Attack } from '../tables/columns';
import { activeSaddleOf } from '../tables/saddles';
import { hasRow, rowOf, type MountTables } from '../tables/tables';
import { blendShareOf, boomClearOfWalls, limitedLook, tickBoom, type Boom, type BoomGoal, type Look } from './camera';
import { feetMetersOf } from './footing';
import { currentMode } from './movement';
import { isSeated, RIDER_SIZE } from './rider';
import { holdSight, sightAlong } from './sight';
import { bodyOf, standOf, type Course, type Ride } from './state';

const PIVOT_ABOVE_SEAT_METERS = 0.35;
const EYE_ON_FOOT_METERS = 1.4;
const FALL_SECONDS = 0.8;

export function boomGoalOf(
  { motion, rider }: Pick<Ride, 'motion' | 'rider'>,
  course: Course,
  mode: string,
  look: Look,
): BoomGoal {
  const { seatMeters } = bodyOf(course.tables);
  const preset = rowOf(course.tables, 'cameras', mode);
  if (isSeated(rider) || rider.phase === 'mounting') {
    const { x, y, z } = standOf(motion, course, seatMeters + PIVOT_ABOVE_SEAT_METERS);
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
  const x = lerp(motion.x, rider.x, landed);
  const z = lerp(motion.z, rider.z, landed);
  const upMeters = lerp(
    seatMeters + PIVOT_ABOVE_SEAT_METERS,
    rider.phase === 'thrown' ? EYE_ON_FOOT_METERS / 2 : EYE_ON_FOOT_METERS,
    landed,
  );
  const pivot = {
    x,
    y: feetMetersOf(course.terrain, { x, z, floorMeters: rider.floorMeters }, RIDER_SIZE) + upMeters,
    z,
  };
  return { pivot, headingDegrees: rider.headingDegrees, look, preset, scale: 1 };
}

/** A ball around the mount and its rider, or around the rider on foot. The boom's pivot is at the rider's head. */
export function sphereOfRider(
  boom: Point,
  tables: MountTables,
  isOnFoot: boolean,
): { centre: Point; radiusMeters: number } {
  const heightMeters = isOnFoot ? RIDER_SIZE.heightMeters : bodyOf(tables).seatMeters + PIVOT_ABOVE_SEAT_METERS;
  return { centre: { x: boom.x, y: boom.y - 0.4 * heightMeters, z: boom.z }, radiusMeters: 0.7 * heightMeters };
}

/** Sprint's preset follows the key, since the speed takes a second to show that it was pressed. */
function cameraModeOf({ rider, motion, arms }: Ride, tables: MountTables): string {
  if (!isSeated(rider) && rider.phase !== 'mounting') return 'OnFoot';
  if (arms.attack) {
    const { CameraMode, CameraStart, CameraEnd } = rowOf(tables, 'attacks', arms.attack.row);
    if (hasRow(tables.cameras, CameraMode) && arms.attack.share >= CameraStart && arms.attack.share <= CameraEnd)
      return CameraMode;
  }
  const { tuning } = activeSaddleOf(tables);
  if (!tuning) return 'Stationary';
  return motion.target === 'Sprint' ? 'Sprint' : currentMode(tuning, motion.speedCmPerSecond);
}

/** `before` is the boom that the user last saw, which is what the sight is taken from. */
function drawBow(ride: Ride, ground: Course, rules: Attack, before: Boom, look: Look): void {
  const { dummies } = ride;
  const taken = ride.sight ?? sightAlong(before, look, ground, dummies);
  const { sight, boom } = holdSight(taken, { before, boom: ride.boom, look, rules, ground, dummies });
  ride.sight = sight;
  ride.boom = boom;
  ride.sightTurn = {
    lookYawDegrees: wrapAngle(boom.lookYawDegrees - look.lookYawDegrees, 360),
    lookPitchDegrees: boom.lookPitchDegrees - look.lookPitchDegrees,
  };
}

export function moveCamera(ride: Ride, course: Course, look: Look): void {
  const { boom, rider, arms, sightTurn } = ride;
  const rules = arms.attack && attackRulesOf(arms, course.tables);
  ride.cameraMode = cameraModeOf(ride, course.tables);
  const turned = {
    lookYawDegrees: look.lookYawDegrees + sightTurn.lookYawDegrees,
    lookPitchDegrees: look.lookPitchDegrees + sightTurn.lookPitchDegrees,
  };
  const goal = boomGoalOf(ride, course, ride.cameraMode, rules ? limitedLook(turned, rules) : turned);
  // On foot the stick counts from the camera, so a camera that trailed the heading would send the rider in circles.
  const isWalkingOff = rider.metersPerSecond > 0 && cosDegrees(rider.headingDegrees - boom.headingDegrees) > 0.5;
  const keepsHeading = rider.phase === 'onFoot' && !(isWalkingOff && look.lookYawDegrees === 0);
  const followed = tickBoom(boom, keepsHeading ? { ...goal, headingDegrees: boom.headingDegrees } : goal);
  ride.boom = boomClearOfWalls(course, followed, (isSeated(rider) ? ride.motion : rider).escape?.props);
  const holdsSight = rules?.RiderAttack === 'Shoot' && !ride.isSightLoose;
  // Until the camera goes back to its own preset, so that the arrow is seen to arrive.
  if (holdsSight && arms.attack!.share <= Math.max(rules.HitStart, rules.CameraEnd)) {
    drawBow(ride, course, rules, boom, {
      lookYawDegrees: look.lookYawDegrees,
      lookPitchDegrees: look.lookPitchDegrees,
    });
    return;
  }
  const kept = 1 - blendShareOf(goal.preset);
  ride.sight = null;
  ride.sightTurn = {
    lookYawDegrees: sightTurn.lookYawDegrees * kept,
    lookPitchDegrees: sightTurn.lookPitchDegrees * kept,
  };
}
