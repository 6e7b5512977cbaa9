// How the body is carried over the legs: where it is, how it tilts, and its rhythm.
import { clamp, lerp, RADIANS_PER_DEGREE, smoothstep, type Point, type Stance } from '../../../common/maths';
import { atan2, cos, cosDegrees, sin, sinDegrees } from '../../../common/portable-maths';
import type { Body } from './bodies';
import { CANTER, TROT, WALK } from './gait';

const TURN = 2 * Math.PI;
export const GRAVITY_METERS_PER_SECOND_SQUARED = 9.81;

/** How the animal is going. These follow the movement rule smoothly, so that a jolt does not snap the pose. */
export interface Locomotion {
  strides: number;
  /** 0 is the walk, 1 the trot, 2 the canter and 3 the gallop; between them is a blend. */
  gait: number;
  /** 0 with the right foreleg leading, 1 with the left. */
  lead: number;
  /** 0 at rest, 1 when striding out. */
  effort: number;
  aheadMetersPerSecond: number;
  rightMetersPerSecond: number;
  surgeMetersPerSecondSquared: number;
  turnDegreesPerSecond: number;
  /** The ground's rise per metre, ahead and to the left. */
  slopeAhead: number;
  slopeLeft: number;
}

/** The body's origin, which is on the ground when it stands, and its tilt. Every field blends linearly. */
export interface BodyPose extends Readonly<Locomotion>, Point, Stance {
  /** Positive is nose up. */
  readonly pitchRadians: number;
  /** Positive is to the right. */
  readonly leanRadians: number;
}

/** The body's axes in the world. */
export interface BodyFrame {
  readonly origin: Point;
  readonly left: Point;
  readonly up: Point;
  readonly forward: Point;
}

/** The swings of a stride, each from -1 to 1 and faded out in the gaits that lack it. */
export interface Rhythm {
  /** Twice a stride in walk and trot. Positive is up. */
  readonly bounce: number;
  /** Once a stride in walk and trot. Positive is to the right. */
  readonly sway: number;
  /** Once a stride in canter and gallop, highest with no hoof down. */
  readonly leap: number;
  /** Once a stride in canter and gallop: nose up as the hind hooves land, and down over the leading foreleg. */
  readonly rock: number;
}

/** `lagStrides` gives the rhythm of a moment ago, for the parts that trail behind the body. */
export function rhythmOf({ strides, gait, lead, effort }: Readonly<Locomotion>, lagStrides = 0): Rhythm {
  const phase = strides - lagStrides;
  const rocking = clamp(gait - TROT, 0, CANTER - TROT);
  const even = effort * (1 - rocking);
  const uneven = effort * rocking;
  return {
    bounce: even && -even * cos(2 * TURN * (phase - lerp(0.06, 0.21, Math.min(gait, TROT)))),
    sway: even && even * (1 - 2 * lead) * sin(TURN * phase),
    leap: uneven && uneven * cos(TURN * (phase - 0.14)),
    rock: uneven && uneven * cos(TURN * (phase - 0.32)),
  };
}

export function bodyPoseAt(body: Body, going: Locomotion, stance: Stance, groundMeters: number): BodyPose {
  const { bounce, sway, leap, rock } = rhythmOf(going);
  const hipMeters = body.limbs[0]!.y;
  const speed = Math.abs(going.aheadMetersPerSecond);
  const springing = clamp(going.gait - WALK, 0, 1);

  const slopeRadians = atan2(going.slopeAhead, 1);
  const squatRadians = (0.011 * clamp(Math.abs(going.surgeMetersPerSecondSquared), 0, 7)) / hipMeters;
  // It sits on its haunches both to push off and to brake, and more to brake.
  const rockRadians = 0.085 * rock + squatRadians * (going.surgeMetersPerSecondSquared < 0 ? 1 : 0.4);
  const maxLeanRadians = body.maxLeanDegrees * RADIANS_PER_DEGREE;
  const balance =
    (going.aheadMetersPerSecond * going.turnDegreesPerSecond * RADIANS_PER_DEGREE) / GRAVITY_METERS_PER_SECOND_SQUARED;
  // The lean of a body in balance, eased into the animal's limit.
  const turnLeanRadians = (balance * maxLeanRadians) / Math.sqrt(maxLeanRadians * maxLeanRadians + balance * balance);
  const leanRadians = turnLeanRadians + 0.1 * atan2(going.slopeLeft, 1) + 0.022 * sway * (1 - 0.6 * springing);

  // On a slope it stands with its legs nearer upright than square to the ground. Running needs their full swing.
  const uprightRadians = slopeRadians * lerp(0.25, 0.7, smoothstep(7, 0, speed));
  const aheadMeters = hipMeters * (sin(uprightRadians) + rockRadians);
  const crouchMeters =
    hipMeters * (going.effort * lerp(0.02, 0.055, smoothstep(1, 8, speed)) + 1 - cos(uprightRadians)) +
    0.5 * squatRadians +
    0.5 * Math.abs(going.slopeLeft) * body.limbs[0]!.x;
  const bobMeters = bounce * lerp(0.01 + 0.004 * Math.min(speed, 7), 0.042, springing) + 0.06 * leap;
  const level = cos(slopeRadians);
  const rise = sin(slopeRadians);
  const upMeters = bobMeters - crouchMeters;
  const shiftMeters = aheadMeters * level - upMeters * rise;
  return {
    strides: going.strides,
    gait: going.gait,
    lead: going.lead,
    effort: going.effort,
    aheadMetersPerSecond: going.aheadMetersPerSecond,
    rightMetersPerSecond: going.rightMetersPerSecond,
    surgeMetersPerSecondSquared: going.surgeMetersPerSecondSquared,
    turnDegreesPerSecond: going.turnDegreesPerSecond,
    slopeAhead: going.slopeAhead,
    slopeLeft: going.slopeLeft,
    x: stance.x + shiftMeters * sinDegrees(stance.headingDegrees),
    y: groundMeters + aheadMeters * rise + upMeters * level,
    z: stance.z - shiftMeters * cosDegrees(stance.headingDegrees),
    headingDegrees: stance.headingDegrees,
    pitchRadians: slopeRadians + rockRadians,
    leanRadians,
  };
}

export function frameOf(bodyPose: BodyPose): BodyFrame {
  const east = sinDegrees(bodyPose.headingDegrees);
  const south = -cosDegrees(bodyPose.headingDegrees);
  const rise = sin(bodyPose.pitchRadians);
  const level = cos(bodyPose.pitchRadians);
  const tilt = sin(bodyPose.leanRadians);
  const upright = cos(bodyPose.leanRadians);
  const upX = -east * rise;
  const upZ = -south * rise;
  return {
    origin: bodyPose,
    left: { x: south * upright + upX * tilt, y: level * tilt, z: -east * upright + upZ * tilt },
    up: { x: upX * upright - south * tilt, y: level * upright, z: upZ * upright + east * tilt },
    forward: { x: east * level, y: rise, z: south * level },
  };
}

export function toBodySpace({ origin, left, up, forward }: BodyFrame, point: Point): Point {
  const x = point.x - origin.x;
  const y = point.y - origin.y;
  const z = point.z - origin.z;
  return {
    x: x * left.x + y * left.y + z * left.z,
    y: x * up.x + y * up.y + z * up.z,
    z: x * forward.x + y * forward.y + z * forward.z,
  };
}
