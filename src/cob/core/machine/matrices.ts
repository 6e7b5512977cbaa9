import type { Point } from '../../../common/maths';
import { cos, sin } from '../../../common/portable-maths';
import { apply, type Vector } from '../formats/linear';
import { FLOATS_PER_VERTEX, type Piece, type PieceModel } from '../formats/model';

/** 16 numbers, column by column, without perspective. */
export type Matrix = ArrayLike<number>;

export const IDENTITY: Matrix = Float64Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);

/** Every piece's position and rotation, by slot: three times the piece's number, plus the axis. */
export interface Posture {
  readonly positions: Float32Array;
  readonly rotations: Float32Array;
  /** By piece. Without them, every piece has its scale at rest. */
  readonly scales?: Float32Array | undefined;
}

type Trigonometry = Pick<Math, 'sin' | 'cos'>;
const PORTABLE: Trigonometry = { sin, cos };

/** Writes one column of a product: the matrix at `parent` times a direction or, with `w` = 1, a point. */
function writeColumn(out: Float64Array, at: number, parent: number, x: number, y: number, z: number, w: number): void {
  for (let row = 0; row < 3; row++) {
    const from = parent + row;
    out[at + row] = out[from]! * x + out[from + 4]! * y + out[from + 8]! * z + out[from + 12]! * w;
  }
  out[at + 3] = w;
}

/** Like `writeColumn` for a direction, which is first scaled and then turned to a piece's own axes. */
function writeAxis(out: Float64Array, at: number, parent: number, axis: Vector, piece: Piece, scale: number): void {
  const [x, y, z] = piece.rest ? apply(piece.rest.axes, axis) : axis;
  writeColumn(out, at, parent, scale * x, scale * y, scale * z, 0);
}

/**
 * Fills `out` with a matrix for each piece and then `root`, which takes model space to where they are wanted.
 * Each is its parent's · Translate · Own axes · Ry · Rx · Rz · Scale, whatever the order of the script's statements.
 */
export function writePieceMatrices(
  out: Float64Array,
  { pieces }: PieceModel,
  { positions, rotations, scales }: Posture,
  root: Matrix,
  trigonometry = PORTABLE,
): void {
  out.set(root, 16 * pieces.length);
  for (let piece = 0; piece < pieces.length; piece++) {
    const x = rotations[3 * piece]!;
    const y = rotations[3 * piece + 1]!;
    const z = rotations[3 * piece + 2]!;
    // Most angles are zero, and need no sine or cosine.
    const sx = x && trigonometry.sin(x);
    const cx = x ? trigonometry.cos(x) : 1;
    const sy = y && trigonometry.sin(y);
    const cy = y ? trigonometry.cos(y) : 1;
    const sz = z && trigonometry.sin(z);
    const cz = z ? trigonometry.cos(z) : 1;
    const at = 16 * piece;
    const parent = 16 * (pieces[piece]!.parent < 0 ? pieces.length : pieces[piece]!.parent);
    const { rest } = pieces[piece]!;
    const scale = scales?.[piece] ?? rest?.scale ?? 1;
    // Nearly every piece is of this kind, and is worked out without making an array.
    if (!rest && scale === 1) {
      writeColumn(out, at, parent, cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz, 0);
      writeColumn(out, at + 4, parent, sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz, 0);
      writeColumn(out, at + 8, parent, sy * cx, -sx, cy * cx, 0);
    } else {
      writeAxis(out, at, parent, [cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz], pieces[piece]!, scale);
      writeAxis(out, at + 4, parent, [sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz], pieces[piece]!, scale);
      writeAxis(out, at + 8, parent, [sy * cx, -sx, cy * cx], pieces[piece]!, scale);
    }
    writeColumn(out, at + 12, parent, positions[3 * piece]!, positions[3 * piece + 1]!, positions[3 * piece + 2]!, 1);
  }
}

/** Gives each piece's matrix by its number, and `root` for −1. */
export function pieceMatrices(model: PieceModel, posture: Posture, root = IDENTITY): (piece: number) => Matrix {
  const all = new Float64Array(16 * (model.pieces.length + 1));
  writePieceMatrices(all, model, posture, root);
  return (piece) => (piece < 0 ? root : all.subarray(16 * piece, 16 * piece + 16));
}

/** The origin of one piece. In Spring it visits only the piece's ancestors, so it is cheaper than `pieceMatrices`. */
export function originOfPiece(model: PieceModel, posture: Posture, target: number): Point {
  const { pieces } = model;
  const { positions, rotations, scales } = posture;
  if (scales || pieces[0]?.rest) return columnOf(pieceMatrices(model, posture)(target), 3);
  const point = [0, 0, 0];
  for (let piece = target; piece >= 0; piece = pieces[piece]!.parent) {
    for (const axis of piece === target ? [] : [2, 0, 1]) {
      const angle = rotations[3 * piece + axis]!;
      const a = (axis + 1) % 3;
      const b = (axis + 2) % 3;
      if (angle === 0) continue;
      const sine = sin(angle);
      const cosine = cos(angle);
      const rotatedA = point[a]! * cosine - point[b]! * sine;
      point[b] = point[a]! * sine + point[b]! * cosine;
      point[a] = rotatedA;
    }
    for (let axis = 0; axis < 3; axis++) point[axis]! += positions[3 * piece + axis]!;
  }
  return { x: point[0]!, y: point[1]!, z: point[2]! };
}

/** Columns 0 to 2 are the axes, and 3 is the origin. */
export function columnOf(matrix: Matrix, column: number): Point {
  return { x: matrix[4 * column]!, y: matrix[4 * column + 1]!, z: matrix[4 * column + 2]! };
}

/** With `w` = 0 it is a direction, which is not moved. */
export function transformed(matrix: Matrix, { x, y, z }: Point, w = 1): Point {
  const row = (at: number): number =>
    matrix[at]! * x + matrix[at + 4]! * y + matrix[at + 8]! * z + matrix[at + 12]! * w;
  return { x: row(0), y: row(1), z: row(2) };
}

export function vertexOf({ vertices }: Piece, index: number): Point {
  const at = index * FLOATS_PER_VERTEX;
  return { x: vertices[at]!, y: vertices[at + 1]!, z: vertices[at + 2]! };
}
