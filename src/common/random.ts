import { lerp } from './maths';

/** Plain data, so that it can live in the store. */
export interface RandomState {
  seed: number;
}

/** Mixes the bits of an integer into a number from 0 up to 1. */
function scramble(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
  return ((bits ^ (bits >>> 15)) >>> 0) / 0x100000000;
}

/** From 0 up to, but not including, 1. */
export function nextRandom(state: RandomState): number {
  state.seed = (state.seed + 0x9e3779b9) | 0;
  return scramble(state.seed);
}

const ease = (share: number): number => share * share * (3 - 2 * share);

/** Smooth noise from 0 to 1 with features one unit wide. It repeats after `period` units. */
export function valueNoise(x: number, y: number, seed: number, period = 4096): number {
  // The example level calls this millions of times as the page starts, so it allocates nothing.
  const left = Math.floor(x);
  const top = Math.floor(y);
  const column = left - period * Math.floor(left / period);
  const row = top - period * Math.floor(top / period);
  const salt = Math.imul(seed, 0x9e3779b9);
  const west = Math.imul(column, 0x27d4eb2d);
  const east = Math.imul(column + 1 < period ? column + 1 : 0, 0x27d4eb2d);
  const north = Math.imul(row, 0x165667b1) ^ salt;
  const south = Math.imul(row + 1 < period ? row + 1 : 0, 0x165667b1) ^ salt;
  const across = ease(x - left);
  return lerp(
    lerp(scramble(west ^ north), scramble(east ^ north), across),
    lerp(scramble(west ^ south), scramble(east ^ south), across),
    ease(y - top),
  );
}

/** Octaves of value noise, each half as wide and half as strong. From 0 to 1. */
export function fractalNoise(x: number, y: number, seed: number, octaves: number, period = 4096): number {
  let sum = 0;
  let weights = 0;
  for (let octave = 0; octave < octaves; octave++) {
    const scale = 1 << octave;
    sum += valueNoise(x * scale, y * scale, seed + octave, period * scale) / scale;
    weights += 1 / scale;
  }
  return sum / weights;
}
