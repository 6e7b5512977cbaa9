// From the level's axes, which are glTF's, to an engine's.
import type { Quaternion, Vector } from '../../../common/scene/description';

export interface Axes {
  readonly unitsPerMeter: number;
  /** What a mesh in metres is multiplied by, besides what the engine's glTF importer does. */
  readonly meshScale: number;
  /** Where the level's centre is, in the engine's units. */
  readonly origin: Vector;
  /** Reorders and flips the parts of a vector. */
  readonly convert: (vector: Vector) => Vector;
  readonly isMirrored: boolean;
  /** Undoes the turn that the engine's glTF importer gives a mesh, compared with `convert`. */
  readonly meshTurn: Quaternion;
  /** Turns the engine's forward axis to what `convert` makes of -z, along which our cameras look. */
  readonly forwardTurn: Quaternion;
}

export const NO_TURN: Quaternion = [0, 0, 0, 1];
export const HALF_TURN: Quaternion = [0, 1, 0, 0];

/** North is +Z. Its glTF importers flip x where we flip z, which differs by half a turn. */
export const UNITY_AXES: Axes = {
  unitsPerMeter: 1,
  meshScale: 1,
  origin: [0, 0, 0],
  convert: ([x, y, z]) => [x, y, -z],
  isMirrored: true,
  meshTurn: HALF_TURN,
  forwardTurn: NO_TURN,
};

/** South is +Y and up is +Z. Its glTF importer swaps the same axes, and makes centimetres. Forward is +X. */
export const UNREAL_AXES: Axes = {
  unitsPerMeter: 100,
  meshScale: 1,
  origin: [0, 0, 0],
  convert: ([x, y, z]) => [x, z, y],
  isMirrored: true,
  meshTurn: NO_TURN,
  forwardTurn: [0, 0, -Math.SQRT1_2, Math.SQRT1_2],
};

export function godotAxes(unitsPerMeter: number, [x, z]: readonly [number, number]): Axes {
  return {
    unitsPerMeter,
    meshScale: unitsPerMeter,
    origin: [x, 0, z],
    convert: (vector) => vector,
    isMirrored: false,
    meshTurn: NO_TURN,
    forwardTurn: NO_TURN,
  };
}

/** The second is applied first. */
export function productOf([ax, ay, az, aw]: Quaternion, [bx, by, bz, bw]: Quaternion): Quaternion {
  return [
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  ];
}

/** Engines hold floats of 32 bits, so further digits would only lengthen the file. */
export const rounded = (value: number): number => Number(value.toPrecision(8));

export function positionIn({ convert, origin, unitsPerMeter }: Axes, meters: Vector): number[] {
  return convert(meters).map((part, axis) => rounded(origin[axis]! + unitsPerMeter * part));
}

/** A mirror reverses the sense of every rotation. */
export function rotationIn({ convert, isMirrored }: Axes, [x, y, z, w]: Quaternion, turn: Quaternion): number[] {
  const axis = convert(isMirrored ? [-x, -y, -z] : [x, y, z]);
  return productOf([...axis, w], turn).map((part) => Number(part.toFixed(7)));
}

export function scaleIn({ convert, meshScale }: Axes, scale: Vector): number[] {
  return convert(scale).map((part) => rounded(meshScale * Math.abs(part)));
}
