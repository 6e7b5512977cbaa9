// Inverse kinematics: bends a limb so that its end comes to a place.
import { dot } from '../../../common/camera';
import { clamp, length, pointAlong, wrapAngle, type Point } from '../../../common/maths';
import { cross, distanceInSpace, ORIGIN } from '../../../common/vectors';
import { CHANNELS_PER_PIECE } from '../bench/channels';
import type { PieceModel } from '../formats/model';
import { columnOf, transformed, type Matrix } from '../machine/matrices';
import type { Hinge, Limb } from './limbs';
import { matricesOfPose, type KeyedPose } from './pose';

const MAX_ITERATIONS = 60;
/** In elmos, or in degrees for an attitude. */
const CLOSE_ENOUGH = 0.0005;
/** The change in a channel from which its effect is measured. */
const PROBE = 0.05;
const MAX_STEP = 20;
/** A knee stays on its side by this much, and starts from further out, since a straight one has no way to fold. */
const BEND_DEGREES = { min: 0.5, start: 12, max: 170 };
/** A knee that is bent by less than this does not say which way it goes. */
const STRAIGHT_DEGREES = 3;

type Range = readonly [min: number, max: number];

const sizeOf = ({ x, y, z }: Point): number => length(x, y, z);

/** The damped least-squares step for each channel, given how each moves the error: Jᵀ (J Jᵀ + λ I)⁻¹ (−error). */
function dampedSteps(effects: readonly Point[], error: Point, damping: number): number[] {
  const lambda = damping * effects.reduce((sum, effect) => sum + dot(effect, effect), 1e-9);
  const [a, b, c] = (['x', 'y', 'z'] as const).map((axis) =>
    effects.reduce((row, effect) => pointAlong(row, effect, effect[axis]), { ...ORIGIN, [axis]: lambda }),
  ) as [Point, Point, Point];
  const determinant = dot(a, cross(b, c));
  const weights = { x: dot(error, cross(b, c)), y: dot(error, cross(c, a)), z: dot(error, cross(a, b)) };
  return effects.map((effect) => -dot(effect, weights) / determinant);
}

/** Levenberg–Marquardt. It changes `pose` in place, and leaves the nearest that it found. */
function minimise(
  pose: KeyedPose,
  channels: readonly number[],
  ranges: ReadonlyMap<number, Range>,
  errorOf: (pose: KeyedPose) => Point,
): void {
  const within = (channel: number, value: number): number =>
    clamp(value, ...(ranges.get(channel) ?? [-Infinity, Infinity]));
  let error = errorOf(pose);
  let damping = 1e-3;
  for (let count = 0; count < MAX_ITERATIONS && damping < 100 && sizeOf(error) > CLOSE_ENOUGH; count++) {
    const effects = channels.map((channel) => {
      const change = pointAlong(errorOf(pose.with(channel, pose[channel]! + PROBE)), error, -1);
      return pointAlong(ORIGIN, change, 1 / PROBE);
    });
    // A joint that is pressed against its limit cannot help, so the others must do without it.
    const freeEffects = dampedSteps(effects, error, damping).map((step, index) => {
      const channel = channels[index]!;
      return within(channel, pose[channel]! + step) === pose[channel] ? ORIGIN : effects[index]!;
    });
    const steps = dampedSteps(freeEffects, error, damping);
    const scale = Math.min(1, MAX_STEP / Math.max(...steps.map(Math.abs)));
    const trial = pose.slice();
    for (const [index, channel] of channels.entries())
      trial[channel] = within(channel, pose[channel]! + scale * steps[index]!);
    const trialError = errorOf(trial);
    const isBetter = sizeOf(trialError) < sizeOf(error);
    damping = isBetter ? Math.max(damping / 5, 1e-7) : damping * 8;
    if (!isBetter) continue;
    pose.set(trial);
    error = trialError;
  }
}

/** A knee goes on bending the way that it is posed, or else the way that it is modelled, or else as a person's does. */
function startHinge(pose: KeyedPose, { channel, straightDegrees, usualSide }: Hinge): Range {
  const bend = wrapAngle(pose[channel]! - straightDegrees, 360);
  const restBend = wrapAngle(-straightDegrees, 360);
  const side = Math.sign([bend, restBend].find((degrees) => Math.abs(degrees) > STRAIGHT_DEGREES) ?? usualSide);
  const straight = pose[channel]! - bend;
  pose[channel] = straight + side * clamp(side * bend, BEND_DEGREES.start, BEND_DEGREES.max);
  const ends = [straight + side * BEND_DEGREES.min, straight + side * BEND_DEGREES.max];
  return [Math.min(...ends), Math.max(...ends)];
}

/** About which axis one attitude is turned from another, with a length of about that many degrees. */
function turnBetween(from: Matrix, to: Matrix): Point {
  const halfRadianDegrees = 90 / Math.PI;
  return [0, 1, 2].reduce(
    (sum, axis) => pointAlong(sum, cross(columnOf(from, axis), columnOf(to, axis)), halfRadianDegrees),
    ORIGIN,
  );
}

export function soleInPose(model: PieceModel, limb: Limb, pose: KeyedPose): Point {
  return transformed(matricesOfPose(model, pose)(limb.end), limb.sole);
}

/**
 * The pose in which a limb's sole is at `target`, or as near as it can come. An end with an ankle takes the rotation of
 * `attitude`. Both are in the model's space.
 */
export function reachFor(
  model: PieceModel,
  limb: Limb,
  from: KeyedPose,
  target: Point,
  attitude: Matrix,
): { pose: KeyedPose; missElmos: number } {
  const pose = from.slice();
  const endIn = (tried: KeyedPose): Matrix => matricesOfPose(model, tried)(limb.end);
  const ranges = new Map(limb.hinges.map((hinge) => [hinge.channel, startHinge(pose, hinge)]));
  const tip = limb.hasAnkle ? ORIGIN : limb.sole;
  const goal = limb.hasAnkle ? pointAlong(target, transformed(attitude, limb.sole, 0), -1) : target;
  for (const channels of [limb.turns, limb.slides].filter(({ length: count }) => count > 0))
    minimise(pose, channels, ranges, (tried) => pointAlong(transformed(endIn(tried), tip), goal, -1));
  if (limb.hasAnkle) {
    const turns = [3, 4, 5].map((channel) => CHANNELS_PER_PIECE * limb.end + channel);
    minimise(pose, turns, ranges, (tried) => turnBetween(attitude, endIn(tried)));
  }
  return { pose, missElmos: distanceInSpace(soleInPose(model, limb, pose), target) };
}
