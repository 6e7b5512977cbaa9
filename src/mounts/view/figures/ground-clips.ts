// The rider on the ground: walking, running, and thrown. Drafts are in the space of the place where he stands.
import { Matrix4 } from 'three';
import { clamp, lerp, smoothstep, type Point, type Stance } from '../../../common/maths';
import { yawOf, type Triple } from '../../../render/shapes';
import { TURN } from './kit';
import type { RiderLook } from './rider-look';
import { mixPoses, pairOf, placed, playKeys, type Draft, type Pose } from './rider-pose';

const HIP_METERS = 0.94;
const ANKLE_METERS = 0.08;
/** The furthest that he travels over one planted foot. */
const SWEEP_METERS = 0.76;
const THROW_LANDS_SHARE = 0.36;

export const STANDING: Draft = {
  hips: [0, HIP_METERS, 0],
  hands: pairOf((side) => [side * 0.26, 0.87, 0.06]),
  ankles: pairOf((side) => [side * 0.12, ANKLE_METERS, 0]),
};

export const CROUCHING: Draft = {
  ...STANDING,
  hips: [0, 0.56, -0.2],
  turn: [0.45, 0, 0],
  bend: [0.35, 0, 0],
  gaze: [-0.4, 0, 0],
  hands: pairOf((side) => [side * 0.3, 0.5, 0.35]),
};

export function groundSpace({ x, y, z, headingDegrees }: Stance & Point): Matrix4 {
  return new Matrix4().makeRotationY(yawOf(headingDegrees)).setPosition(x, y, z);
}

/** What the rider's walk remembers from frame to frame. */
export interface Walk {
  readonly strides: number;
  /** The rise per metre of the way he has come, which is all he knows of the ground. */
  readonly slope: number;
  readonly walkedMeters: number;
  readonly y: number;
}

function strideMetersOnFoot(metersPerSecond: number): number {
  return 0.8 + 0.4 * Math.abs(metersPerSecond);
}

export function walkOn(walk: Walk, { walkedMeters, y, metersPerSecond }: RiderLook['ground']): Walk {
  const meters = walkedMeters - walk.walkedMeters;
  const slope = meters
    ? lerp(walk.slope, clamp((y - walk.y) / meters, -1, 1), Math.min(3 * Math.abs(meters), 1))
    : walk.slope;
  return { strides: walk.strides + meters / strideMetersOnFoot(metersPerSecond), slope, walkedMeters, y };
}

export function poseOnFoot(space: Matrix4, { strides, slope }: Walk, metersPerSecond: number, seconds: number): Pose {
  const speed = Math.abs(metersPerSecond);
  const strideMeters = strideMetersOnFoot(metersPerSecond);
  const running = smoothstep(1.8, 3.4, speed);
  const duty = Math.min(0.6, SWEEP_METERS / strideMeters);
  const ankle = (side: number, index: number): Triple => {
    const cycle = strides + index / 2 - Math.floor(strides + index / 2);
    const swing = Math.max(cycle - duty, 0) / (1 - duty);
    const ahead =
      cycle < duty
        ? 0.5 - cycle / duty
        : smoothstep(0, 1, swing) - 0.5 - 0.5 * running * (1 - swing) * Math.sin(TURN * swing);
    const z = ahead * duty * strideMeters - 0.03 - 0.06 * running;
    return [side * 0.1, ANKLE_METERS + slope * z + lerp(0.11, 0.36, running) * Math.sin(Math.PI * swing ** 0.65), z];
  };
  // A walker is highest over the planted foot, and a runner lowest.
  const bob = lerp(0.03, -0.035, running) * Math.cos(2 * TURN * (strides - duty / 2));
  const arm = Math.cos(TURN * (strides + 0.08 * running));
  const moving = placed(space, {
    hips: [0, HIP_METERS - 0.025 - 0.2 * Math.abs(slope) + bob, 0],
    turn: [0.03 + 0.12 * running, -0.1 * arm, 0],
    bend: [0.1 * running + 0.35 * slope, 0.24 * arm, 0],
    gaze: [-0.15 * running, -0.14 * arm, 0],
    hands: pairOf((side) => [
      side * 0.25,
      lerp(0.86, 1.08 - side * 0.09 * arm, running) + bob,
      0.05 + 0.17 * running - side * 0.23 * arm,
    ]),
    ankles: pairOf(ankle),
  });
  return mixPoses(
    placed(space, { ...STANDING, bend: [0.015 * Math.sin(1.6 * seconds), 0, 0] }),
    moving,
    smoothstep(0, 0.6, speed),
  );
}

// prettier-ignore
export function poseThrown(seated: Pose, space: Matrix4, share: number): Pose {
  const lying = (legsUp: number): Pose => placed(space, {
    hips: [0, 0.14, -0.3], turn: [-1.5, 0, 0], gaze: [0.25, 0.4 * (1 - legsUp), 0],
    hands: pairOf((side) => [side * 0.62, 0.06 + 0.5 * legsUp, -0.75 - side * 0.15]),
    ankles: pairOf((side) => [side * 0.2, 0.09 + legsUp * (0.55 + side * 0.12), 0.42 + side * 0.1 - 0.2 * legsUp]),
  });
  if (share < THROW_LANDS_SHARE) {
    const flight = share / THROW_LANDS_SHARE;
    const landing = lying(1);
    // The limbs fly out early, while the hips keep to a parabola.
    const pose = mixPoses(seated, landing, smoothstep(0, 0.8, flight));
    const hips = seated.hips.clone().lerp(landing.hips, flight);
    hips.y += (0.7 + 0.3 * Math.abs(seated.hips.y - landing.hips.y)) * 4 * flight * (1 - flight);
    const shift = hips.sub(pose.hips);
    for (const point of [pose.hips, ...pose.hands, ...pose.ankles]) point.add(shift);
    for (const [index, hand] of pose.hands.entries()) hand.y += Math.sin(Math.PI * flight) * (0.4 + 0.2 * Math.sin(12 * flight + 3 * index));
    return { ...pose, reins: 1 - smoothstep(0, 0.15, flight) };
  }
  const sitting = placed(space, {
    hips: [0, 0.14, -0.3], turn: [-0.4, 0, 0], bend: [0.45, 0, 0], gaze: [0.3, 0, 0], splay: 0.3,
    hands: pairOf((side) => [side * 0.32, 0.05, -0.42]), ankles: pairOf((side) => [side * 0.14, ANKLE_METERS, 0.15]),
  });
  return playKeys([[THROW_LANDS_SHARE, lying(1)], [0.44, lying(0)], [0.6, lying(0)], [0.73, sitting], [0.86, placed(space, CROUCHING)], [1, placed(space, STANDING)]], share);
}
