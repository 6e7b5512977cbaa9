// Map tiles spread each height over three colour channels, and do not say so.
import type { Encoding } from './format';

export type ColourEncoding = Exclude<Encoding, 'grey'>;

/** Metres from a pixel's three bytes, by Mapbox's formula and by Mapzen's. */
export const METERS_OF_COLOUR: Record<ColourEncoding, (red: number, green: number, blue: number) => number> = {
  'terrain-rgb': (red, green, blue) => (65_536 * red + 256 * green + blue - 100_000) / 10,
  terrarium: (red, green, blue) => 256 * red + green + blue / 256 - 32_768,
};

/** The red of Earth's heights in Terrarium, −11,000 to 9,000 m. In Terrain-RGB it is 2 at most. */
const TERRARIUM_RED = { min: 85, max: 163 };
const MAX_TERRAIN_RGB_RED = 2;
/** Real tiles have a few wild pixels. */
const MOST = 0.98;
/** In steep tiles about half of red's steps are carries, and in a tinted picture hardly any. */
const MIN_CARRY_SHARE = 0.25;

/** What a picture's opaque pixels are like. */
export interface ColourTally {
  /** How many pixels have each value of red, black ones aside. Only for 8 bits a channel. */
  readonly reds: Uint32Array;
  hasColour: boolean;
  /** How often red differs from that of the pixel before. */
  redSteps: number;
  /** How often green then moves the other way, as the lower digit of a number does. */
  carries: number;
}

export function emptyTally(): ColourTally {
  return { reds: new Uint32Array(256), hasColour: false, redSteps: 0, carries: 0 };
}

export function tallyColours(tally: ColourTally, rgba: ArrayLike<number>): void {
  for (let at = 0; at < rgba.length; at += 4) {
    const red = rgba[at]!;
    const green = rgba[at + 1]!;
    const blue = rgba[at + 2]!;
    if (rgba[at + 3] === 0 || red + green + blue === 0) continue;
    if (green !== red || blue !== red) tally.hasColour = true;
    tally.reds[red & 0xff]!++;
    if (at === 0 || red === rgba[at - 4]) continue;
    tally.redSteps++;
    if ((red - rgba[at - 4]!) * (green - rgba[at - 3]!) < 0) tally.carries++;
  }
}

export function guessEncoding({ reds, hasColour, redSteps, carries }: ColourTally): Encoding {
  const countWithin = (min: number, max: number): number =>
    reds.subarray(min, max + 1).reduce((sum, count) => sum + count, 0);
  const enough = MOST * countWithin(0, 255);
  if (!hasColour) return 'grey';
  // With no red at all, it is more likely a picture in green or blue than a tile of the deepest sea.
  if (countWithin(0, MAX_TERRAIN_RGB_RED) >= enough && countWithin(1, MAX_TERRAIN_RGB_RED) > 0) return 'terrain-rgb';
  const isTerrarium =
    countWithin(TERRARIUM_RED.min, TERRARIUM_RED.max) >= enough && carries >= MIN_CARRY_SHARE * redSteps;
  return isTerrarium ? 'terrarium' : 'grey';
}
