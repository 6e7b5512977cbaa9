// The part of Spring's maths library that Lua's floats cannot work out. standard.lua has the rest.
import { InputError } from '../errors';
import { exp } from '../portable-maths';
import { nextRandom } from '../random';
import type { HostFunction, LuaValue } from './values';

/** A float holds whole numbers exactly up to 2^24. */
const BIT_MASK = 0xffffff;
const LARGEST_FLOAT_BELOW_ONE = 1 - 2 ** -24;

function numberOf(value: LuaValue): number {
  const number = typeof value === 'string' ? Number(value) : value;
  if (typeof number !== 'number') throw new InputError('a function of math got something other than a number');
  return number;
}

const halves = (bits: number): number[] => [bits >>> 16, bits & 0xffff];

function bitwise(start: number, combine: (bits: number, operand: number) => number): HostFunction {
  return (...values) => [values.map(numberOf).reduce(combine, start) & BIT_MASK];
}

/** By its series with only positive terms. Past 4 it is 1, to a float. */
function erf(x: number): number {
  if (Math.abs(x) > 4) return Math.sign(x);
  let series = 0;
  for (let n = 80; n > 0; n--) series = 1 + (series * 2 * x * x) / (2 * n + 1);
  return (2 / Math.sqrt(Math.PI)) * x * exp(-x * x) * series;
}

export const STANDARD_HOST: Record<string, HostFunction> = {
  seed: (seed) => halves(numberOf(seed) | 0),
  random(high, low) {
    const state = { seed: (numberOf(high) << 16) | numberOf(low) };
    const share = Math.min(nextRandom(state), LARGEST_FLOAT_BELOW_ONE);
    return [...halves(state.seed), share];
  },
  bit_or: bitwise(0, (bits, operand) => bits | operand),
  bit_and: bitwise(-1, (bits, operand) => bits & operand),
  bit_xor: bitwise(0, (bits, operand) => bits ^ operand),
  bit_bits: bitwise(0, (bits, place) => bits | (1 << place)),
  bit_inv: (value) => [~numberOf(value) & BIT_MASK],
  hypot: (x, y) => [Math.sqrt(numberOf(x) * numberOf(x) + numberOf(y) * numberOf(y))],
  erf: (x) => [erf(numberOf(x))],
};
