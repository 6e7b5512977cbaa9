// An animation channel is one degree of freedom of a piece. Each piece has six: move x, y, z, then turn x, y, z.
import { InputError, quoted } from '../../../common/errors';
import { RADIANS_PER_DEGREE, wrapAngle } from '../../../common/maths';
import { parseDecimal } from '../../../common/text';
import type { PieceModel } from '../formats/model';
import type { Posture } from '../machine/matrices';
import { FIXED_ONE } from '../program';
import { rigOf, type UnitType } from '../units/unit-type';

export const CHANNELS_PER_PIECE = 6;

export interface Channel {
  readonly piece: number;
  readonly verb: 'move' | 'turn';
  readonly axis: number;
  /** The script's x move and z turn run against the model's axes. */
  readonly sign: number;
}

/** A pose that the user has set, by channel number: elmos from rest for a move, and degrees for a turn. */
export type ManualPose = Readonly<Record<number, number>>;

export function channelOf(number: number): Channel {
  const indexInPiece = number % CHANNELS_PER_PIECE;
  return {
    piece: Math.floor(number / CHANNELS_PER_PIECE),
    verb: indexInPiece < 3 ? 'move' : 'turn',
    axis: indexInPiece % 3,
    sign: indexInPiece === 0 || indexInPiece === 5 ? -1 : 1,
  };
}

export function channelValue({ pieces }: PieceModel, { positions, rotations }: Posture, number: number): number {
  const { piece, verb, axis, sign } = channelOf(number);
  if (verb === 'move') return sign * (positions[3 * piece + axis]! - pieces[piece]!.offset[axis]!);
  return wrapAngle((sign * rotations[3 * piece + axis]!) / RADIANS_PER_DEGREE, 360);
}

/**
 * The channel that varies most, of one piece or (with null) of all. Degrees and elmos cannot be compared, so a turn
 * wins over a move.
 */
export function mostActiveChannel(model: PieceModel, postures: readonly Posture[], piece: number | null): number {
  const numbers = Array.from({ length: CHANNELS_PER_PIECE * model.pieces.length }, (_, number) => number);
  const candidates = numbers.filter((number) => piece === null || channelOf(number).piece === piece);
  const scores = candidates.map((number) => {
    const values = postures.map((posture) => channelValue(model, posture, number));
    const span = Math.max(...values) - Math.min(...values);
    return channelOf(number).verb === 'turn' ? span : span / 1e6;
  });
  return candidates[scores.indexOf(Math.max(...scores))] ?? 0;
}

export function applyPose({ pieces }: PieceModel, posture: Posture, pose: ManualPose): Posture {
  const positions = posture.positions.slice();
  const rotations = posture.rotations.slice();
  for (const [number, value] of Object.entries(pose)) {
    const { piece, verb, axis, sign } = channelOf(Number(number));
    if (verb === 'move') positions[3 * piece + axis] = (pieces[piece]?.offset[axis] ?? 0) + sign * value;
    else rotations[3 * piece + axis] = sign * value * RADIANS_PER_DEGREE;
  }
  return { positions, rotations, scales: posture.scales };
}

function unitsPerDegree({ angular }: UnitType): number {
  return angular === 'exact' ? FIXED_ONE / 360 : 182;
}

function parseLuaArgument(word: string): number {
  const degrees = /^(?:<(.+)>|(?:math\.)?rad\((.+)\))$/.exec(word)?.slice(1).join('');
  const value = degrees === undefined ? parseDecimal(word) : parseDecimal(degrees) * RADIANS_PER_DEGREE;
  if (!Number.isNaN(value)) return value;
  throw new InputError(`${quoted(word)} is no argument. Write a number, rad(degrees) or a piece.`);
}

/** Arguments as a script would write them: whole numbers, <degrees>, [lengths] and pieces, with commas between. */
export function parseArguments(type: UnitType, text: string): number[] {
  const pieceNames = rigOf(type).program.pieceNames.map((name) => name.toLowerCase());
  return (text.trim() === '' ? [] : text.split(',')).map((spelled) => {
    const word = spelled.trim().toLowerCase();
    if (rigOf(type).lua) return pieceNames.includes(word) ? pieceNames.indexOf(word) + 1 : parseLuaArgument(word);
    const [, degrees, length, whole] = /^(?:<(.+)>|\[(.+)\]|(-?\d+|0x[\da-f]+))$/.exec(word) ?? [];
    const scale = degrees ? unitsPerDegree(type) : length ? type.linear : 1;
    const value = pieceNames.includes(word)
      ? pieceNames.indexOf(word)
      : Math.trunc(Number(degrees ?? length ?? whole) * scale) + 0;
    if (value === (value | 0)) return value;
    throw new InputError(
      `${quoted(spelled.trim())} is no argument. Write a 32-bit whole number, <degrees>, [length] or a piece.`,
    );
  });
}
