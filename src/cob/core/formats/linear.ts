// The vectors and 3 × 3 matrices that the readers of models work with.
import { length } from '../../../common/maths';

export type Vector = readonly [number, number, number];
/** Rotation and scale, as where the three axes end up. */
export type Linear = readonly [Vector, Vector, Vector];

/** A matrix of 16 numbers by columns, or else a translation, a quaternion and a scale, as a glTF's node has them. */
interface NodeTransform {
  readonly matrix?: readonly number[] | undefined;
  readonly translation: readonly number[];
  readonly rotation: readonly number[];
  readonly scale: readonly number[];
}

/** Stands up a model that has z up and its front at −y, as Blender makes them. */
export const FROM_Z_UP: Linear = [[1, 0, 0], [0, 0, -1], [0, 1, 0]]; // prettier-ignore

export function vectorAt(values: ArrayLike<number>, at: number): Vector {
  return [values[at]!, values[at + 1]!, values[at + 2]!];
}

function scaled([x, y, z]: Vector, factor: number): Vector {
  return [x * factor, y * factor, z * factor];
}

export function plus([ax, ay, az]: Vector, [bx, by, bz]: Vector): Vector {
  return [ax + bx, ay + by, az + bz];
}

export function minus([ax, ay, az]: Vector, [bx, by, bz]: Vector): Vector {
  return [ax - bx, ay - by, az - bz];
}

export function dot([ax, ay, az]: Vector, [bx, by, bz]: Vector): number {
  return ax * bx + ay * by + az * bz;
}

function cross([ax, ay, az]: Vector, [bx, by, bz]: Vector): Vector {
  return [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];
}

/** A vector of zero or infinite length gives straight up. */
export function normalized(vector: Vector): Vector {
  const size = length(...vector);
  return size > 0 && size < Infinity ? scaled(vector, 1 / size) : [0, 1, 0];
}

/** Of a triangle whose corners go anticlockwise. */
export function normalOf(first: Vector, second: Vector, third: Vector): Vector {
  return normalized(cross(minus(second, first), minus(third, first)));
}

/** The same axes, each of length 1. */
export function unitAxes([a, b, c]: Linear): Linear {
  return [normalized(a), normalized(b), normalized(c)];
}

export function apply([a, b, c]: Linear, [x, y, z]: Vector): Vector {
  return [a[0] * x + b[0] * y + c[0] * z, a[1] * x + b[1] * y + c[1] * z, a[2] * x + b[2] * y + c[2] * z];
}

export function compose(outer: Linear, [a, b, c]: Linear): Linear {
  return [apply(outer, a), apply(outer, b), apply(outer, c)];
}

/** The inverse of a rotation. */
export function transposed([a, b, c]: Linear): Linear {
  return [[a[0], b[0], c[0]], [a[1], b[1], c[1]], [a[2], b[2], c[2]]]; // prettier-ignore
}

export function uniformScale(factor: number): Linear {
  return [[factor, 0, 0], [0, factor, 0], [0, 0, factor]]; // prettier-ignore
}

export function isMirror([a, b, c]: Linear): boolean {
  return dot(cross(a, b), c) < 0;
}

/** The cofactor matrix: the inverse transpose up to a positive factor. Unlike that, it exists when a scale is zero. */
export function normalMatrixOf(linear: Linear): Linear {
  const [a, b, c] = linear;
  const sign = isMirror(linear) ? -1 : 1;
  return [scaled(cross(b, c), sign), scaled(cross(c, a), sign), scaled(cross(a, b), sign)];
}

export function transformOf({ matrix, translation, rotation, scale }: NodeTransform): {
  linear: Linear;
  shift: Vector;
} {
  if (matrix) {
    return { linear: [vectorAt(matrix, 0), vectorAt(matrix, 4), vectorAt(matrix, 8)], shift: vectorAt(matrix, 12) };
  }
  const [x = 0, y = 0, z = 0, w = 1] = rotation;
  const two = 2 / (x * x + y * y + z * z + w * w || 1);
  const linear: Linear = [
    scaled([1 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)], scale[0]!),
    scaled([two * (x * y - z * w), 1 - two * (x * x + z * z), two * (y * z + x * w)], scale[1]!),
    scaled([two * (x * z + y * w), two * (y * z - x * w), 1 - two * (x * x + y * y)], scale[2]!),
  ];
  return { linear, shift: vectorAt(translation, 0) };
}
