// The mount on the level: its motion, and the slower things that follow it, such as the legs and the camera.
import { directionOf, lookingAt, type CameraPose } from '../../common/camera';
import { TICK_SECONDS, TICKS_PER_SECOND } from '../../common/clock';
import { clamp, lerp, pointAlong, RADIANS_PER_DEGREE, type Place, type Stance } from '../../common/maths';
import { atan2Degrees } from '../../common/portable-maths';
import { clampToLevel, findLevelGround, groundAt, waterAt, type Terrain } from '../../terrain/core';
import { legsAt, tickLegs, type Legs } from './body';
import type { Stick } from './intent';
import { motionAt, tickMotion, type Motion } from './movement';
import { CENTIMETERS_PER_METER, tuningOf, type Mounts } from './tuning';

export const SPEED_HISTORY_TICKS = 12 * TICKS_PER_SECOND;
const EDGE_MARGIN_METERS = 2;
/** In deeper water than this the horse swims. */
const WADING_METERS = 1.15;
/** How far the hooves are from the point about which the body turns. */
const PIVOT_METERS = 0.6;

/** All that a view draws. Each field blends linearly between ticks. */
export interface MountPose extends Stance {
  /** The speed at which the legs work, which counts turning on the spot. */
  readonly legMetersPerSecond: number;
  readonly turnDegreesPerSecond: number;
  readonly cameraHeadingDegrees: number;
  readonly cameraMeters: number;
}

export interface MountSim {
  /** The start that this ride began from. A level with another start begins a new ride. */
  readonly start: Stance;
  readonly motion: Motion;
  legs?: Legs;
  pose: MountPose;
  lastPose: MountPose;
  /** A ring, indexed by tick. */
  readonly speedHistory: Float32Array;
}

function cameraMetersAt(metersPerSecond: number): number {
  return 7.4 + 0.28 * clamp(metersPerSecond, 0, 25);
}

export function fitMountSim(sim: MountSim | undefined, { start }: Mounts): MountSim {
  if (sim?.start === start) return sim;
  const still = { legMetersPerSecond: 0, turnDegreesPerSecond: 0 };
  const pose = { ...start, ...still, cameraHeadingDegrees: start.headingDegrees, cameraMeters: cameraMetersAt(0) };
  return { start, motion: motionAt(start), pose, lastPose: pose, speedHistory: new Float32Array(SPEED_HISTORY_TICKS) };
}

/** Stands the horse on open ground, facing the middle of the level. */
export function placeMountOn(terrain: Terrain, mounts: Mounts, taken: readonly Place[]): Mounts {
  const place = findLevelGround(terrain, 6, taken);
  return { ...mounts, otherStarts: [], start: { ...place, headingDegrees: atan2Degrees(-place.x, place.z) } };
}

export function tickMount(sim: MountSim, mounts: Mounts, terrain: Terrain, stick: Stick, tick: number): void {
  const { motion, pose } = sim;
  tickMotion(motion, tuningOf(mounts.tables), stick);
  const inside = clampToLevel(terrain, motion, EDGE_MARGIN_METERS);
  if (inside.x !== motion.x || inside.z !== motion.z) Object.assign(motion, inside, { speedCmPerSecond: 0 });
  sim.speedHistory[tick % SPEED_HISTORY_TICKS] = motion.speedCmPerSecond;

  const metersPerSecond = motion.speedCmPerSecond / CENTIMETERS_PER_METER;
  const turnDegreesPerSecond = (motion.headingDegrees - pose.headingDegrees) / TICK_SECONDS;
  const pivotSpeed = Math.abs(turnDegreesPerSecond) * RADIANS_PER_DEGREE * PIVOT_METERS;
  const legMetersPerSecond = (metersPerSecond < 0 ? -1 : 1) * Math.max(Math.abs(metersPerSecond), pivotSpeed);
  const footing = (place: Place): number => footingAt(terrain, place);
  tickLegs((sim.legs ??= legsAt('horse', motion, footing)), motion, footing);
  sim.lastPose = pose;
  sim.pose = {
    x: motion.x,
    z: motion.z,
    headingDegrees: motion.headingDegrees,
    legMetersPerSecond: lerp(pose.legMetersPerSecond, legMetersPerSecond, 0.3),
    turnDegreesPerSecond: lerp(pose.turnDegreesPerSecond, turnDegreesPerSecond, 0.1),
    cameraHeadingDegrees: lerp(pose.cameraHeadingDegrees, motion.headingDegrees, 0.06),
    cameraMeters: lerp(pose.cameraMeters, cameraMetersAt(metersPerSecond), 0.06),
  };
}

/** `blend` is 0 at the last tick but one and 1 at the last. */
export function mountPoseAt({ lastPose, pose }: MountSim, blend: number): MountPose {
  const keys = Object.keys(pose) as (keyof MountPose)[];
  return Object.fromEntries(keys.map((key) => [key, lerp(lastPose[key], pose[key], blend)])) as unknown as MountPose;
}

/** The height of a hoof: on the ground, or treading deep water. */
export function footingAt(terrain: Terrain, place: Place): number {
  return Math.max(groundAt(terrain, place), waterAt(terrain, place) - WADING_METERS);
}

/** Behind the rider and a little to the right, and high enough to see over any rise between them. */
export function chaseCamera(terrain: Terrain, pose: MountPose): CameraPose {
  const rider = { x: pose.x, y: footingAt(terrain, pose) + 1.7, z: pose.z };
  const behind = pointAlong(rider, directionOf(pose.cameraHeadingDegrees + 163, 12), pose.cameraMeters);
  let { y } = behind;
  for (let share = 0.25; share <= 1; share += 0.125) {
    const between = { x: lerp(rider.x, behind.x, share), z: lerp(rider.z, behind.z, share) };
    y = Math.max(y, rider.y + (footingAt(terrain, between) + 1 - rider.y) / share);
  }
  return lookingAt({ ...behind, y }, pointAlong(rider, directionOf(pose.cameraHeadingDegrees, 0), 1.5));
}
