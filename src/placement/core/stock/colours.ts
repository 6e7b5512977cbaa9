import { clamp } from '../../../common/maths';
import { linearOfHex } from '../../../terrain/core';
import { mixed, type Triple } from './mesh';

/** The colours of the deepest shade, of the bulk and of the sunlit tips, as 0xRRGGBB. */
export type Shades = readonly [inside: number, middle: number, tips: number];

/** Gives the colour for an exposure to the sky, from 0 deep inside a crown to 1 at its tips. */
export function rampOf(shades: Shades): (exposure: number) => Triple {
  const inside = linearOfHex(shades[0]);
  const middle = linearOfHex(shades[1]);
  const tips = linearOfHex(shades[2]);
  return (exposure) => {
    const share = 2 * clamp(exposure, 0, 1);
    return share < 1 ? mixed(inside, middle, share) : mixed(middle, tips, share - 1);
  };
}
