// The built-in functions differ in their last bits between JavaScript engines. These use only + - * / and sqrt,
// which IEEE 754 fixes, so a replay gives the same bits everywhere.
import { RADIANS_PER_DEGREE, wrapAngle } from './maths';

const HALF_PI = Math.PI / 2;

export function sin(radians: number): number {
  const wrapped = wrapAngle(radians, 2 * Math.PI);
  const x = Math.abs(wrapped) > HALF_PI ? Math.sign(wrapped) * Math.PI - wrapped : wrapped;
  let series = 1;
  for (let n = 22; n > 0; n -= 2) series = 1 - (series * x * x) / (n * (n + 1));
  return x * series;
}

export function cos(radians: number): number {
  return sin(HALF_PI - Math.abs(wrapAngle(radians, 2 * Math.PI)));
}

export function sinDegrees(degrees: number): number {
  return sin(wrapAngle(degrees, 360) * RADIANS_PER_DEGREE);
}

export function cosDegrees(degrees: number): number {
  return cos(wrapAngle(degrees, 360) * RADIANS_PER_DEGREE);
}

/** For 0 ≤ ratio ≤ 1. Halving the angle twice makes the series converge quickly. */
function atanOfRatio(ratio: number): number {
  let x = ratio;
  for (let halvings = 0; halvings < 2; halvings++) x /= 1 + Math.sqrt(1 + x * x);
  let series = 0;
  for (let n = 25; n > 0; n -= 2) series = 1 / n - series * x * x;
  return 4 * x * series;
}

export function atan2(y: number, x: number): number {
  if (x === 0 && y === 0) return 0;
  const steep = Math.abs(y) > Math.abs(x);
  const acute = steep ? HALF_PI - atanOfRatio(Math.abs(x / y)) : atanOfRatio(Math.abs(y / x));
  return (y < 0 ? -1 : 1) * (x < 0 ? Math.PI - acute : acute);
}

export function atan2Degrees(y: number, x: number): number {
  return atan2(y, x) / RADIANS_PER_DEGREE;
}

export function exp(x: number): number {
  if (Math.abs(x) > 750) return x > 0 ? Infinity : 0;
  const doublings = Math.round(x / Math.LN2);
  const rest = x - doublings * Math.LN2;
  let result = 1;
  for (let n = 16; n > 0; n--) result = 1 + (result * rest) / n;
  for (let n = 0; n < Math.abs(doublings); n++) result *= doublings > 0 ? 2 : 0.5;
  return result;
}

/** The natural logarithm of a finite number above zero; NaN for any other. */
export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return NaN;
  let mantissa = x;
  let doublings = 0;
  for (; mantissa > Math.SQRT2; doublings++) mantissa /= 2;
  for (; mantissa < Math.SQRT1_2; doublings--) mantissa *= 2;
  const ratio = (mantissa - 1) / (mantissa + 1);
  let series = 0;
  for (let n = 25; n > 0; n -= 2) series = 1 / n + series * ratio * ratio;
  return doublings * Math.LN2 + 2 * ratio * series;
}

export function pow(base: number, exponent: number): number {
  if (exponent === 0) return 1;
  if (base === 0) return exponent > 0 ? 0 : Infinity;
  if (base < 0 && Number.isInteger(exponent)) return (exponent % 2 === 0 ? 1 : -1) * pow(-base, exponent);
  return exp(exponent * log(base));
}
