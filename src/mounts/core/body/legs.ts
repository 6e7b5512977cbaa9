// The legs follow the movement rule and never steer it: all they know is where the animal is at each tick.
import { TICK_SECONDS } from '../../../common/clock';
import {
  clamp,
  distanceBetween,
  length,
  lerp,
  pointAlong,
  RADIANS_PER_DEGREE,
  smoothstep,
  type Place,
  type Point,
  type Stance,
} from '../../../common/maths';
import { cosDegrees, sinDegrees } from '../../../common/portable-maths';
import { BODIES, type Body, type BodyName } from './bodies';
import { bodyPoseAt, frameOf, type BodyPose, type Locomotion } from './body-pose';
import { CANTER, chooseGait, DIAGONALS, strideAt, TROT, type GaitName } from './gait';
import { hoofOn, isSettled, tickLeg, type Footing, type Hoof, type LegState } from './hoof';

export interface Legs {
  readonly body: BodyName;
  stance: Stance;
  going: Locomotion;
  wantedGait: number;
  wantedLead: number;
  /** 1 while it backs up, in diagonal pairs. */
  backing: number;
  bodyPose: BodyPose;
  lastBodyPose: BodyPose;
  /** Left hind, right hind, left fore, right fore. */
  steps: readonly LegState[];
}

/** A longer move in one tick means that the animal has been put somewhere else. */
const TELEPORT_METERS = 3;
const RESTING_METERS_PER_SECOND = 0.05;
const GAIT_CHANGE_SECONDS = 0.28;
const LEAD_CHANGE_DEGREES_PER_SECOND = 20;
const MAX_SLOPE = 1.2;
/** Side steps are short and quick, or the legs would cross. */
const SIDE_STEP_SHARE = 0.33;
const MAX_SIDE_STEP_HERTZ = 2.1;

function movedToward(value: number, target: number, step: number): number {
  return clamp(target, value - step, value + step);
}

function forwardOf({ headingDegrees }: Stance): Place {
  return { x: sinDegrees(headingDegrees), z: -cosDegrees(headingDegrees) };
}

function restPlacesOf({ limbs }: Body, stance: Stance, forward: Place, slopeAhead: number): Place[] {
  const level = 1 / length(1, slopeAhead);
  return limbs.map(({ x, z }) => ({
    x: stance.x + forward.x * z * level + forward.z * x,
    z: stance.z + forward.z * z * level - forward.x * x,
  }));
}

/** Turns the slopes toward those under the four resting places, and gives the height under the body's origin. */
function followGround(
  going: Locomotion,
  { limbs }: Body,
  homes: readonly Place[],
  footing: Footing,
  share: number,
): number {
  const [leftHind, rightHind, leftFore, rightFore] = homes.map((home) => footing(home)) as [
    number,
    number,
    number,
    number,
  ];
  const hind = (leftHind + rightHind) / 2;
  const fore = (leftFore + rightFore) / 2;
  const baseMeters = limbs[2]!.z - limbs[0]!.z;
  const slopeAhead = ((fore - hind) * length(1, going.slopeAhead)) / baseMeters;
  const slopeLeft = (leftHind + leftFore - rightHind - rightFore) / (2 * (limbs[0]!.x + limbs[2]!.x));
  going.slopeAhead = lerp(going.slopeAhead, clamp(slopeAhead, -MAX_SLOPE, MAX_SLOPE), share);
  going.slopeLeft = lerp(going.slopeLeft, clamp(slopeLeft, -MAX_SLOPE, MAX_SLOPE), share / 2);
  return lerp(hind, fore, -limbs[0]!.z / baseMeters);
}

export function legsAt(name: BodyName, { x, z, headingDegrees }: Stance, footing: Footing): Legs {
  const body = BODIES[name];
  const stance = { x, z, headingDegrees };
  const going: Locomotion = {
    strides: 0,
    gait: 0,
    lead: 0,
    effort: 0,
    aheadMetersPerSecond: 0,
    rightMetersPerSecond: 0,
    surgeMetersPerSecondSquared: 0,
    turnDegreesPerSecond: 0,
    slopeAhead: 0,
    slopeLeft: 0,
  };
  const homes = (): Place[] => restPlacesOf(body, stance, forwardOf(stance), going.slopeAhead);
  // The resting places and the slope depend on each other, so iterate until they agree.
  let groundMeters = 0;
  for (let round = 0; round < 10; round++) groundMeters = followGround(going, body, homes(), footing, 1);
  const bodyPose = bodyPoseAt(body, going, stance, groundMeters);
  const steps = homes().map((home, leg): LegState => {
    const hoof = hoofOn(footing, home, headingDegrees);
    const { touchdowns, hindDuty } = body.gaits[0]!.slow;
    return {
      hoof,
      lastHoof: hoof,
      swing: 1,
      lap: Math.ceil(-touchdowns[leg]! - hindDuty),
      from: { x: 0, z: 0 },
      reach: 1,
    };
  });
  return {
    body: name,
    stance,
    going,
    wantedGait: 0,
    wantedLead: 0,
    backing: 0,
    bodyPose,
    lastBodyPose: bodyPose,
    steps,
  };
}

function followMotion(going: Locomotion, before: Stance, stance: Stance, forward: Place): void {
  const east = (stance.x - before.x) / TICK_SECONDS;
  const south = (stance.z - before.z) / TICK_SECONDS;
  const gain = 0.3 * (east * forward.x + south * forward.z - going.aheadMetersPerSecond);
  const turnDegreesPerSecond = (stance.headingDegrees - before.headingDegrees) / TICK_SECONDS;
  going.aheadMetersPerSecond += gain;
  going.rightMetersPerSecond = lerp(going.rightMetersPerSecond, south * forward.x - east * forward.z, 0.3);
  going.surgeMetersPerSecondSquared = lerp(
    going.surgeMetersPerSecondSquared,
    clamp(gain / TICK_SECONDS, -15, 15),
    0.08,
  );
  going.turnDegreesPerSecond = lerp(going.turnDegreesPerSecond, turnDegreesPerSecond, 0.15);
}

function changeGait(legs: Legs, { gaits }: Body, metersPerSecond: number): void {
  const { going } = legs;
  const isBacking = going.aheadMetersPerSecond < -0.1 && gaits.length > TROT;
  const chosen = chooseGait(gaits, metersPerSecond, legs.wantedGait);
  legs.wantedGait = isBacking ? Math.min(chosen, TROT) : chosen;
  // The inside foreleg leads. It changes only in canter and gallop, where the two sides are near enough in time.
  if (going.gait >= CANTER && Math.abs(going.turnDegreesPerSecond) > LEAD_CHANGE_DEGREES_PER_SECOND) {
    legs.wantedLead = going.turnDegreesPerSecond < 0 ? 1 : 0;
  }
  const step = TICK_SECONDS / GAIT_CHANGE_SECONDS;
  going.gait = movedToward(going.gait, legs.wantedGait, step * Math.max(Math.abs(legs.wantedGait - going.gait), 1));
  going.lead = movedToward(going.lead, legs.wantedLead, step);
  legs.backing = movedToward(legs.backing, isBacking ? 1 : 0, step);
}

export function tickLegs(legs: Legs, stance: Stance, footing: Footing): void {
  if (distanceBetween(legs.stance, stance) > TELEPORT_METERS) {
    Object.assign(legs, legsAt(legs.body, stance, footing));
    return;
  }
  const body = BODIES[legs.body];
  const { going, steps } = legs;
  const forward = forwardOf(stance);
  followMotion(going, legs.stance, stance, forward);
  legs.stance = { x: stance.x, z: stance.z, headingDegrees: stance.headingDegrees };
  const homes = restPlacesOf(body, stance, forward, going.slopeAhead);
  const groundMeters = followGround(going, body, homes, footing, 0.3);

  const { aheadMetersPerSecond: ahead, rightMetersPerSecond: right } = going;
  const turnRadiansPerSecond = going.turnDegreesPerSecond * RADIANS_PER_DEGREE;
  const travelSpeed = length(ahead, right, ahead * going.slopeAhead - right * going.slopeLeft);
  const sideSpeed = Math.abs(right) + Math.abs(turnRadiansPerSecond * body.limbs[0]!.z);
  const legSpeed = Math.max(travelSpeed, sideSpeed);
  changeGait(legs, body, travelSpeed);
  const stride = strideAt(body.gaits, going.gait, legSpeed);
  const sideStepHertz = (sideSpeed * stride.hindDuty) / (SIDE_STEP_SHARE * body.sweepMeters);
  const isResting = legSpeed < RESTING_METERS_PER_SECOND;
  // The last steps into a square stand are brisk.
  const hertz = Math.max(stride.hertz * (isResting ? 1.5 : 1), Math.min(sideStepHertz, MAX_SIDE_STEP_HERTZ));
  if (!isResting || !steps.every((step, leg) => isSettled(step, homes[leg]!))) going.strides += hertz * TICK_SECONDS;
  going.effort = lerp(going.effort, smoothstep(0, 1.2, legSpeed), 0.12);

  legs.lastBodyPose = legs.bodyPose;
  legs.bodyPose = bodyPoseAt(body, going, stance, groundMeters);
  const frame = frameOf(legs.bodyPose);
  const touchdownOf = (leg: number): number => lerp(stride.touchdowns[leg]!, DIAGONALS[leg]!, legs.backing);
  for (let leg = 0; leg < steps.length; leg++) {
    const limb = body.limbs[leg]!;
    const home = homes[leg]!;
    const isFore = limb.z > 0;
    const velocity = {
      x: forward.x * ahead - forward.z * right - (home.z - stance.z) * turnRadiansPerSecond,
      z: forward.z * ahead + forward.x * right + (home.x - stance.x) * turnRadiansPerSecond,
    };
    const cue = {
      limb,
      frame,
      home,
      velocity,
      hertz,
      isResting,
      headingDegrees: stance.headingDegrees,
      strides: going.strides - lerp(touchdownOf(leg), touchdownOf(leg ^ 1), going.lead),
      duty: Math.min(isFore ? stride.foreDuty : stride.hindDuty, (body.sweepMeters * hertz) / (legSpeed || 1)),
      liftMeters: stride.liftMeters * (isFore ? 1 : 0.72) * lerp(0.6, 1, going.effort),
    };
    tickLeg(steps[leg]!, cue, footing);
  }
}

function blended<Fields extends BodyPose | Hoof>(from: Fields, to: Fields, blend: number): Fields {
  if (blend === 1) return to;
  const mixed = { ...to };
  for (const key in mixed) (mixed[key] as number) = lerp(from[key] as number, to[key] as number, blend);
  return mixed;
}

/** `blend` is 0 at the last tick but one and 1 at the last. */
export function bodyPoseOf(legs: Legs, blend = 1): BodyPose {
  return blended(legs.lastBodyPose, legs.bodyPose, blend);
}

export function hoovesOf(legs: Legs, blend = 1): Hoof[] {
  return legs.steps.map(({ lastHoof, hoof }) => blended(lastHoof, hoof, blend));
}

/** The saddle in the world, with the body's bob, pitch and lean. */
export function seatOf(legs: Legs, blend = 1): Point {
  const { seatMeters, seatAheadMeters } = BODIES[legs.body];
  const { origin, up, forward } = frameOf(bodyPoseOf(legs, blend));
  return pointAlong(pointAlong(origin, up, seatMeters), forward, seatAheadMeters);
}

export function gaitNameOf({ body, going }: Legs): GaitName {
  const index = Math.round(going.gait);
  return index === 0 && going.effort < 0.01 ? 'Stand' : BODIES[body].gaits[index]!.name;
}
