import { linearToSrgb, srgbToLinear } from '../../../common/colour';
import { clamp } from '../../../common/maths';

export type Rgb = [red: number, green: number, blue: number];

const LINEAR_BY_BYTE = Float64Array.from({ length: 256 }, (_, byte) => srgbToLinear(byte / 255));

export function linearOf(displayedByte: number): number {
  return LINEAR_BY_BYTE[displayedByte]!;
}

export function linearOfHex(hex: number): Rgb {
  return [linearOf(hex >> 16), linearOf((hex >> 8) & 0xff), linearOf(hex & 0xff)];
}

export function displayedByteOf(linear: number): number {
  return Math.round(255 * linearToSrgb(clamp(linear, 0, 1)));
}
