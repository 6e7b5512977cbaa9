// The rule from the hour, the bearing and the cloud cover to the sun's direction and the colours of the light.
import { smoothstep } from '../../common/maths';
import { blendPalettes, CLEAR_DAY, overcastPalette, type Palette, type Rgb } from './palettes';
import { hourOfPitch, sunAt, type Direction } from './sun-path';

export interface SkySettings {
  /** Solar time, from 0 to 24. */
  readonly hour: number;
  /** Where the sun stands at noon, clockwise from north. */
  readonly bearingDegrees: number;
  /** From 0 for a clear sky to 1 for an overcast one. */
  readonly cloudCover: number;
}

export const SKY_RANGES = {
  hour: { min: 0, max: 24 },
  bearingDegrees: { min: 0, max: 360 },
  cloudCover: { min: 0, max: 1 },
};

export interface Sky extends Palette {
  /** Toward the sun, or at night toward the moon. */
  readonly direction: Direction;
  readonly isMoonlit: boolean;
  readonly cloudCover: number;
}

const FAIR_COVER = 0.4;
export const DEFAULT_BEARING_DEGREES = 180;

/** The skies that have names, which were the only ones in versions 1 and 2 of the stored section. */
export const NAMED_SKIES = {
  day: { hour: 15.25, cloudCover: FAIR_COVER },
  dusk: { hour: 17.75, cloudCover: FAIR_COVER },
  overcast: { hour: 13, cloudCover: 1 },
  night: { hour: 23.5, cloudCover: FAIR_COVER },
};

export type SkyName = keyof typeof NAMED_SKIES;
export const SKY_NAMES = Object.keys(NAMED_SKIES) as SkyName[];

/** The name that describes a sky best. A low sun is `dusk` in the morning too. */
export function skyNameOf(settings: SkySettings): SkyName {
  const { pitchDegrees } = sunAt(settings.hour, settings.bearingDegrees);
  if (pitchDegrees < -4) return 'night';
  if (settings.cloudCover > 0.85) return 'overcast';
  return pitchDegrees < 18 ? 'dusk' : 'day';
}

function clearPaletteAt(hour: number): Palette {
  const nextIndex = CLEAR_DAY.findIndex((key, index) => index > 0 && key.hour >= hour);
  const before = CLEAR_DAY[nextIndex - 1]!;
  const after = CLEAR_DAY[nextIndex]!;
  return blendPalettes(before.palette, after.palette, (hour - before.hour) / (after.hour - before.hour));
}

export function skyOf({ hour, bearingDegrees, cloudCover }: SkySettings): Sky {
  const sun = sunAt(hour, bearingDegrees);
  const overcast = overcastPalette(1 - smoothstep(-10, 15, sun.pitchDegrees));
  const palette = blendPalettes(clearPaletteAt(hour), overcast, smoothstep(0.6, 1, cloudCover));
  // The moon mirrors the sun in the horizon. Their light fades out where they meet, so that nothing jumps.
  const pitchDegrees = Math.abs(sun.pitchDegrees);
  return {
    ...palette,
    sunIntensity: palette.sunIntensity * smoothstep(0, 2.5, pitchDegrees),
    direction: { yawDegrees: sun.yawDegrees, pitchDegrees },
    isMoonlit: sun.pitchDegrees < 0,
    cloudCover,
  };
}

/** The colour of the horizon, to the three decimals that a line of BSL gives it. */
export function fogColourUnder(settings: Omit<SkySettings, 'bearingDegrees'>): Rgb {
  const [red, green, blue] = skyOf({ ...settings, bearingDegrees: DEFAULT_BEARING_DEGREES }).horizon;
  const rounded = (share: number): number => Number(share.toFixed(3));
  return [rounded(red), rounded(green), rounded(blue)];
}

/** How much of the disc of the sun or the moon shows. The moon comes out where the sun has set, once it is dark. */
export function discShareOf({ isMoonlit, direction, cloudCover }: Sky): number {
  const risenShare = isMoonlit ? smoothstep(5, 11, direction.pitchDegrees) : 1;
  return risenShare * (1 - smoothstep(0.7, 0.95, cloudCover));
}

/**
 * The hour and bearing that put the disc in a direction, in the same half of the day. Pulling the sun below the horizon
 * brings the night, and pulling the moon below it brings the day.
 */
export function withDiscAt(from: SkySettings, to: Direction): Pick<SkySettings, 'hour' | 'bearingDegrees'> {
  const sunPitchDegrees = skyOf(from).isMoonlit ? -to.pitchDegrees : to.pitchDegrees;
  const hour = Number(hourOfPitch(sunPitchDegrees, from.hour >= 12).toFixed(2));
  const turnDegrees = to.yawDegrees - sunAt(hour, 0).yawDegrees;
  return { hour, bearingDegrees: Number(((turnDegrees + 720) % 360).toFixed(1)) };
}
