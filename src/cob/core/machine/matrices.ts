import { cos, sin } from '../../../common/portable-maths';
import type { Machine, Rig } from './state';

/** 16 numbers, column by column. */
export type Matrix = readonly number[];

/** Translate · Ry · Rx · Rz, whatever the order of the script's statements. */
function localMatrix({ positions, rotations }: Machine, piece: number): Matrix {
  const [x = 0, y = 0, z = 0] = rotations.subarray(piece * 3);
  const [sx, cx, sy, cy, sz, cz] = [sin(x), cos(x), sin(y), cos(y), sin(z), cos(z)];
  return [
    [cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz, 0],
    [sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz, 0],
    [sy * cx, -sx, cy * cx, 0],
    [...positions.subarray(piece * 3, piece * 3 + 3), 1],
  ].flat();
}

function multiply(a: Matrix, b: Matrix): Matrix {
  return a.map((_, index) => {
    const [row, column] = [index % 4, index - (index % 4)];
    return (
      a[row]! * b[column]! + a[row + 4]! * b[column + 1]! + a[row + 8]! * b[column + 2]! + a[row + 12]! * b[column + 3]!
    );
  });
}

/** For each of the model's pieces, from piece space to model space, in elmos. */
export function pieceMatrices({ model }: Rig, machine: Machine): Matrix[] {
  const matrices: Matrix[] = [];
  for (const [index, { parent }] of model.pieces.entries()) {
    const local = localMatrix(machine, index);
    matrices.push(parent < 0 ? local : multiply(matrices[parent]!, local));
  }
  return matrices;
}
