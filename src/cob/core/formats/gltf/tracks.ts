import { cos, sin } from '../../../../common/portable-maths';
import { ELMOS_PER_METER, type Piece } from '../model';

/** Three numbers a piece: elmos from the parent, and radians, applied as Translate · Ry · Rx · Rz. */
export interface Pose {
  readonly positions: Float32Array;
  readonly rotations: Float32Array;
  /** One a piece, where a script can scale. */
  readonly scales?: Float32Array | undefined;
  readonly visible: ArrayLike<boolean | number>;
}

/** One property of one node, with a value for each of the frames that it lists. */
export interface Track {
  readonly path: 'translation' | 'rotation' | 'scale';
  /** It hides and shows the piece, by scaling its mesh. On the piece's own node it would hide the children too. */
  readonly isVisibility?: true;
  readonly frames: readonly number[];
  readonly values: readonly (readonly number[])[];
}

export function metersOf(elmos: Float32Array): number[] {
  return Array.from(elmos, (value) => value / ELMOS_PER_METER);
}

function quaternionOf([x = 0, y = 0, z = 0]: Float32Array): number[] {
  if (x === 0 && y === 0 && z === 0) return [0, 0, 0, 1];
  const sx = sin(x / 2);
  const cx = cos(x / 2);
  const sy = sin(y / 2);
  const cy = cos(y / 2);
  const sz = sin(z / 2);
  const cz = cos(z / 2);
  return [
    sx * cy * cz + cx * sy * sz,
    cx * sy * cz - sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  ];
}

function product(
  [ax = 0, ay = 0, az = 0, aw = 1]: readonly number[],
  [x = 0, y = 0, z = 0, w = 1]: number[],
): number[] {
  return [
    aw * x + ax * w + ay * z - az * y,
    aw * y - ax * z + ay * w + az * x,
    aw * z + ax * y - ay * x + az * w,
    aw * w - ax * x - ay * y - az * z,
  ];
}

/** q and −q are the same turn. Staying near the last one keeps a player from blending the long way round. */
function onOneHemisphere(quaternions: readonly number[][]): number[][] {
  let last = [0, 0, 0, 1];
  return quaternions.map((quaternion) => {
    const dot = quaternion.reduce((sum, value, axis) => sum + value * last[axis]!, 0);
    last = dot < 0 ? quaternion.map((value) => -value) : quaternion;
    return last;
  });
}

/** None if the property never leaves its rest value. Frames inside a standstill are dropped. */
function trackOf(path: Track['path'], rest: readonly number[], values: readonly number[][]): Track[] {
  const same = (a: readonly number[], b: readonly number[] | undefined): boolean =>
    a.every((value, axis) => value === b?.[axis]);
  if (values.every((value) => same(value, rest))) return [];
  const frames = values.flatMap((value, frame) =>
    same(value, values[frame - 1]) && same(value, values[frame + 1]) ? [] : frame,
  );
  return [{ path, frames, values: frames.map((frame) => values[frame]!) }];
}

/** `restTurn` is the quaternion of the piece's own axes. */
export function tracksOf(
  { offset, triangles, rest }: Piece,
  index: number,
  poses: readonly Pose[],
  restTurn: readonly number[],
): Track[] {
  const ofPiece = (values: Float32Array): Float32Array => values.subarray(3 * index, 3 * index + 3);
  const translations = poses.map(({ positions }) => metersOf(ofPiece(positions)));
  const turns = onOneHemisphere(poses.map(({ rotations }) => product(restTurn, quaternionOf(ofPiece(rotations)))));
  const evenly = (scale = rest?.scale ?? 1): number[] => [scale, scale, scale];
  const shown = poses.map(({ visible }) => (visible[index] || triangles.length === 0 ? [1, 1, 1] : [0, 0, 0]));
  return [
    ...trackOf('translation', metersOf(offset), translations),
    ...trackOf('rotation', restTurn, turns),
    ...trackOf(
      'scale',
      evenly(),
      poses.map(({ scales }) => evenly(scales?.[index])),
    ),
    ...trackOf('scale', [1, 1, 1], shown).map((track): Track => ({ ...track, isVisibility: true })),
  ];
}
