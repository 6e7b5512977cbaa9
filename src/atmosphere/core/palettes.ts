// The colours of the sky and the light through a day. They are chosen by eye, and are as displayed.
export type Rgb = readonly [red: number, green: number, blue: number];

export interface Palette {
  readonly horizon: Rgb;
  readonly middle: Rgb;
  readonly zenith: Rgb;
  /** Added to the sky around the sun or the moon. */
  readonly glow: Rgb;
  readonly cloudLit: Rgb;
  readonly cloudShaded: Rgb;
  /** The light of the sun or the moon. */
  readonly sun: Rgb;
  readonly sunIntensity: number;
  readonly ambientAbove: Rgb;
  readonly ambientBelow: Rgb;
  readonly ambientIntensity: number;
  /** Multiplies the linear colour of what the lights do not reach. */
  readonly tint: Rgb;
  readonly stars: number;
  /** How thick the air is, where 1 is a clear day. */
  readonly haze: number;
}

const NIGHT: Palette = {
  horizon: [0.07, 0.1, 0.18],
  middle: [0.06, 0.11, 0.25],
  zenith: [0.02, 0.04, 0.13],
  glow: [0.16, 0.22, 0.34],
  cloudLit: [0.3, 0.38, 0.56],
  cloudShaded: [0.11, 0.15, 0.28],
  sun: [0.58, 0.71, 1],
  sunIntensity: 1.9,
  ambientAbove: [0.34, 0.46, 0.8],
  ambientBelow: [0.2, 0.25, 0.36],
  ambientIntensity: 1.45,
  tint: [0.12, 0.13, 0.22],
  stars: 1,
  haze: 1.3,
};

const TWILIGHT: Palette = {
  horizon: [0.4, 0.32, 0.46],
  middle: [0.18, 0.21, 0.44],
  zenith: [0.06, 0.09, 0.26],
  glow: [0.55, 0.22, 0.06],
  cloudLit: [0.62, 0.38, 0.48],
  cloudShaded: [0.19, 0.19, 0.37],
  sun: [0.62, 0.6, 0.95],
  sunIntensity: 0.5,
  ambientAbove: [0.52, 0.53, 0.9],
  ambientBelow: [0.33, 0.28, 0.4],
  ambientIntensity: 1.45,
  tint: [0.26, 0.22, 0.36],
  stars: 0.45,
  haze: 1.3,
};

const SUNRISE: Palette = {
  horizon: [0.86, 0.62, 0.6],
  middle: [0.47, 0.47, 0.7],
  zenith: [0.17, 0.26, 0.54],
  glow: [1, 0.5, 0.2],
  cloudLit: [1, 0.68, 0.6],
  cloudShaded: [0.47, 0.42, 0.62],
  sun: [1, 0.58, 0.42],
  sunIntensity: 4,
  ambientAbove: [0.66, 0.7, 0.98],
  ambientBelow: [0.56, 0.46, 0.48],
  ambientIntensity: 1.7,
  tint: [0.6, 0.44, 0.52],
  stars: 0.05,
  haze: 1.7,
};

const DAWN: Palette = {
  horizon: [0.95, 0.8, 0.73],
  middle: [0.58, 0.66, 0.86],
  zenith: [0.27, 0.43, 0.76],
  glow: [1, 0.68, 0.36],
  cloudLit: [1, 0.88, 0.78],
  cloudShaded: [0.64, 0.62, 0.78],
  sun: [1, 0.78, 0.52],
  sunIntensity: 4.3,
  ambientAbove: [0.7, 0.79, 1],
  ambientBelow: [0.62, 0.54, 0.5],
  ambientIntensity: 1.65,
  tint: [0.85, 0.72, 0.72],
  stars: 0,
  haze: 1.6,
};

const DAY: Palette = {
  horizon: [0.8, 0.88, 0.94],
  middle: [0.47, 0.69, 0.93],
  zenith: [0.22, 0.45, 0.85],
  glow: [0.6, 0.52, 0.36],
  cloudLit: [1, 0.99, 0.97],
  cloudShaded: [0.68, 0.76, 0.89],
  sun: [1, 0.94, 0.83],
  sunIntensity: 3.1,
  ambientAbove: [0.706, 0.824, 1],
  ambientBelow: [0.66, 0.61, 0.49],
  ambientIntensity: 1.55,
  tint: [1, 1, 1],
  stars: 0,
  haze: 1,
};

/** A high sun falls square on level ground, and would bleach it. */
const NOON: Palette = { ...DAY, sun: [1, 0.97, 0.9], sunIntensity: 2.6, ambientIntensity: 1.45 };

const GOLDEN_HOUR: Palette = {
  horizon: [0.94, 0.82, 0.67],
  middle: [0.54, 0.65, 0.82],
  zenith: [0.22, 0.38, 0.72],
  glow: [0.9, 0.64, 0.3],
  cloudLit: [1, 0.91, 0.76],
  cloudShaded: [0.65, 0.64, 0.76],
  sun: [1, 0.82, 0.58],
  sunIntensity: 3.9,
  ambientAbove: [0.68, 0.78, 0.98],
  ambientBelow: [0.65, 0.55, 0.44],
  ambientIntensity: 1.55,
  tint: [0.92, 0.78, 0.7],
  stars: 0,
  haze: 1.1,
};

const DUSK: Palette = {
  horizon: [0.86, 0.55, 0.42],
  middle: [0.47, 0.5, 0.7],
  zenith: [0.16, 0.26, 0.54],
  glow: [1, 0.62, 0.24],
  cloudLit: [1, 0.72, 0.52],
  cloudShaded: [0.55, 0.42, 0.56],
  sun: [1, 0.73, 0.42],
  sunIntensity: 4.4,
  ambientAbove: [0.64, 0.71, 0.96],
  ambientBelow: [0.66, 0.5, 0.42],
  ambientIntensity: 1.7,
  tint: [0.75, 0.48, 0.48],
  stars: 0,
  haze: 1.15,
};

const SUNSET: Palette = {
  horizon: [0.8, 0.43, 0.38],
  middle: [0.39, 0.31, 0.54],
  zenith: [0.11, 0.14, 0.37],
  glow: [1, 0.46, 0.12],
  cloudLit: [1, 0.53, 0.42],
  cloudShaded: [0.36, 0.27, 0.46],
  sun: [1, 0.48, 0.28],
  sunIntensity: 4.6,
  ambientAbove: [0.62, 0.63, 0.93],
  ambientBelow: [0.5, 0.36, 0.38],
  ambientIntensity: 1.55,
  tint: [0.55, 0.34, 0.42],
  stars: 0.15,
  haze: 1.2,
};

/** By day. Its horizon has the grey of Oni's default fog. */
const OVERCAST: Palette = {
  horizon: [0.25, 0.25, 0.25],
  middle: [0.34, 0.35, 0.37],
  zenith: [0.43, 0.45, 0.48],
  glow: [0, 0, 0],
  cloudLit: [0.42, 0.43, 0.45],
  cloudShaded: [0.27, 0.28, 0.3],
  sun: [0.9, 0.925, 0.96],
  sunIntensity: 0.8,
  ambientAbove: [0.8, 0.83, 0.87],
  ambientBelow: [0.55, 0.53, 0.49],
  ambientIntensity: 1.5,
  tint: [0.42, 0.4, 0.4],
  stars: 0,
  haze: 1.8,
};

const OVERCAST_NIGHT: Palette = {
  ...NIGHT,
  horizon: [0.06, 0.07, 0.1],
  middle: [0.06, 0.07, 0.11],
  zenith: [0.07, 0.08, 0.12],
  glow: [0, 0, 0],
  cloudLit: [0.1, 0.11, 0.16],
  cloudShaded: [0.05, 0.06, 0.09],
  sunIntensity: 0.4,
  stars: 0,
};

/** Between two of these hours, the colours are blended. */
export const CLEAR_DAY: readonly { readonly hour: number; readonly palette: Palette }[] = [
  { hour: 0, palette: NIGHT },
  { hour: 3.9, palette: NIGHT },
  { hour: 4.8, palette: TWILIGHT },
  { hour: 5.4, palette: SUNRISE },
  { hour: 6.25, palette: DAWN },
  { hour: 6.9, palette: DAWN },
  { hour: 9.2, palette: DAY },
  { hour: 12, palette: NOON },
  { hour: 15.5, palette: DAY },
  { hour: 16.9, palette: GOLDEN_HOUR },
  { hour: 17.75, palette: DUSK },
  { hour: 18.6, palette: SUNSET },
  { hour: 19.2, palette: TWILIGHT },
  { hour: 20.1, palette: NIGHT },
  { hour: 24, palette: NIGHT },
];

export function blendPalettes(from: Palette, to: Palette, share: number): Palette {
  const blend = (start: number, end: number): number => start * (1 - share) + end * share;
  const entries = Object.entries(from).map(([key, start]: [string, number | Rgb]) => {
    const end = to[key as keyof Palette];
    if (typeof start === 'number') return [key, blend(start, end as number)];
    return [key, start.map((channel, index) => blend(channel, (end as Rgb)[index]!))];
  });
  return Object.fromEntries(entries) as Palette;
}

/** `darkness` runs from 0 by day to 1 at night. */
export function overcastPalette(darkness: number): Palette {
  return blendPalettes(OVERCAST, OVERCAST_NIGHT, darkness);
}
