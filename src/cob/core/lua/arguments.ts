// Reads what a script passes to the engine, with the engine's own leniency.
import { InputError } from '../../../common/errors';
import type { LuaValue } from '../../../common/lua';
import type { Context } from '../machine/context';

function kindOf(value: LuaValue): string {
  if (value === undefined) return 'nil';
  return typeof value === 'object' ? `a ${value.type}` : `a ${typeof value}`;
}

/** `what` names the argument in an error. */
export function numberOf(value: LuaValue, what: string): number {
  const number = typeof value === 'string' && value.trim() !== '' ? Math.fround(Number(value)) : value;
  if (typeof number !== 'number' || (typeof value === 'string' && Number.isNaN(number)))
    throw new InputError(`${what} must be a number, but is ${kindOf(value)}`);
  if (Number.isNaN(number)) throw new InputError(`${what} is undefined: is there a division by zero?`);
  return number;
}

/** The engine would take an infinite angle, and the piece would never be seen again. */
export function finiteOf(value: LuaValue, what: string): number {
  const number = numberOf(value, what);
  if (!Number.isFinite(number)) throw new InputError(`${what} is infinite: is there a division by zero?`);
  return number;
}

export function textOf(value: LuaValue, what: string): string {
  if (typeof value !== 'string') throw new InputError(`${what} must be a string, but is ${kindOf(value)}`);
  return value;
}

/** Lua counts pieces from 1, and the machine from 0. */
export function pieceOf({ rig }: Context, value: LuaValue): number {
  const piece = Math.trunc(numberOf(value, 'the piece')) - 1;
  if (piece >= 0 && piece < rig.model.pieces.length) return piece;
  throw new InputError(`the model has no piece number ${piece + 1}`);
}

export function slotOf(context: Context, piece: LuaValue, axis: LuaValue): number {
  const first = 3 * pieceOf(context, piece);
  if (typeof axis === 'number' && axis >= 1 && axis < 4) return first + Math.trunc(axis) - 1;
  throw new InputError('the axis must be x_axis, y_axis or z_axis');
}
