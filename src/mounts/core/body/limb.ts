// Inverse kinematics of a leg, in the body's space.
import { clamp, length, pointAlong, unitVector, type Point } from '../../../common/maths';
import { distanceInSpace } from '../../../common/vectors';

/** Two bones and a foot that rests at x and z, hung from a shoulder or hip at height y. */
export interface Limb extends Point {
  /** How far ahead of the resting foot the shoulder or hip is. */
  readonly rakeMeters: number;
  readonly upperMeters: number;
  readonly lowerMeters: number;
  /** From the ankle down to the sole. */
  readonly footMeters: number;
  /** How far the shoulder or hip can sink toward a foot that the bones alone would not reach. */
  readonly giveMeters: number;
  /** 1 where the middle joint points forward, as a knee does, and -1 for a hock. */
  readonly bend: number;
}

/** Shoulder and hip swing with the leg, which is what gives these animals their long stride. */
const SOCKET_SWING = 0.26;
/** The share of its give by which a socket rises, so that a leg bearing weight stays straight. */
const SOCKET_RISE = 0.6;

function socketFor(limb: Limb, ankle: Point): Point {
  return {
    x: limb.x,
    y: limb.y,
    z: limb.z + limb.rakeMeters + SOCKET_SWING * clamp(ankle.z - limb.z, -limb.y, limb.y),
  };
}

/** Where the middle joint of two bones goes, bent toward `pole`, and where they end: at `target` if they reach it. */
export function bendBones(
  root: Point,
  target: Point,
  upperMeters: number,
  lowerMeters: number,
  pole: Point,
): { joint: Point; end: Point } {
  const axis = unitVector(root, target);
  const span = clamp(
    distanceInSpace(root, target),
    Math.abs(upperMeters - lowerMeters) + 0.01,
    upperMeters + lowerMeters,
  );
  const along = (upperMeters * upperMeters - lowerMeters * lowerMeters + span * span) / (2 * span);
  const poleAlong = pole.x * axis.x + pole.y * axis.y + pole.z * axis.z;
  const outward = unitVector({ x: axis.x * poleAlong, y: axis.y * poleAlong, z: axis.z * poleAlong }, pole);
  const outMeters = Math.sqrt(Math.max(upperMeters * upperMeters - along * along, 0));
  return { joint: pointAlong(pointAlong(root, axis, along), outward, outMeters), end: pointAlong(root, axis, span) };
}

/** Keeps a margin, because frames fall between the ticks at which this is asked. */
export function canReach(limb: Limb, ankle: Point): boolean {
  const meters = distanceInSpace(socketFor(limb, ankle), ankle);
  const bonesMeters = limb.upperMeters + limb.lowerMeters;
  return meters < bonesMeters + limb.giveMeters - 0.02 && meters > 0.45 * bonesMeters;
}

/** `load` is 1 for a leg that bears weight and 0 for one that is free to fold. */
export function solveLimb(limb: Limb, ankle: Point, load: number): { socket: Point; joint: Point; end: Point } {
  const rest = socketFor(limb, ankle);
  const stretchMeters = distanceInSpace(rest, ankle) - length(limb.y - limb.footMeters, limb.rakeMeters);
  const sinkMeters = clamp(stretchMeters, -SOCKET_RISE * limb.giveMeters * load, limb.giveMeters);
  const axis = unitVector(rest, ankle);
  const socket = pointAlong(rest, axis, sinkMeters);
  const pole = { x: 0, y: axis.z * limb.bend, z: -axis.y * limb.bend };
  return { socket, ...bendBones(socket, ankle, limb.upperMeters, limb.lowerMeters, pole) };
}
