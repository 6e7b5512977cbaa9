export type Rgb = readonly [red: number, green: number, blue: number];

/** A time of day. Colours are as displayed. */
export interface Sky {
  readonly label: string;
  readonly horizon: Rgb;
  readonly middle: Rgb;
  readonly zenith: Rgb;
  readonly cloud: Rgb;
  /** Around the sun or the moon, and on its disc. */
  readonly glow: Rgb;
  readonly stars: number;
  readonly sun: {
    readonly yawDegrees: number;
    readonly pitchDegrees: number;
    readonly colour: number;
    readonly intensity: number;
  };
  readonly ambient: { readonly above: number; readonly below: number; readonly intensity: number };
  /** Multiplies what is not lit by the lights, such as water. */
  readonly tint: Rgb;
}

export const SKIES = {
  day: {
    label: 'Day',
    horizon: [0.8, 0.88, 0.94],
    middle: [0.47, 0.69, 0.93],
    zenith: [0.24, 0.47, 0.85],
    cloud: [1, 1, 1],
    glow: [1, 0.86, 0.6],
    stars: 0,
    sun: { yawDegrees: 245, pitchDegrees: 36, colour: 0xfff0d4, intensity: 3.1 },
    ambient: { above: 0xb4d2ff, below: 0xa89c7c, intensity: 1.55 },
    tint: [1, 1, 1],
  },
  dusk: {
    label: 'Dusk',
    horizon: [0.86, 0.55, 0.42],
    middle: [0.47, 0.36, 0.52],
    zenith: [0.13, 0.16, 0.36],
    cloud: [0.96, 0.64, 0.56],
    glow: [1, 0.62, 0.28],
    stars: 0.2,
    sun: { yawDegrees: 285, pitchDegrees: 11, colour: 0xff9d5c, intensity: 3.6 },
    ambient: { above: 0xa898e0, below: 0x94685c, intensity: 1.5 },
    tint: [0.75, 0.4, 0.45],
  },
  overcast: {
    label: 'Overcast',
    horizon: [0.25, 0.25, 0.25],
    middle: [0.34, 0.35, 0.37],
    zenith: [0.43, 0.45, 0.48],
    cloud: [0.3, 0.31, 0.33],
    glow: [0, 0, 0],
    stars: 0,
    sun: { yawDegrees: 245, pitchDegrees: 55, colour: 0xe6ecf5, intensity: 0.8 },
    ambient: { above: 0xccd3de, below: 0x8c887c, intensity: 1.5 },
    tint: [0.42, 0.36, 0.32],
  },
  night: {
    label: 'Night',
    horizon: [0.07, 0.1, 0.18],
    middle: [0.035, 0.055, 0.13],
    zenith: [0.015, 0.025, 0.07],
    cloud: [0.11, 0.14, 0.23],
    glow: [0.62, 0.7, 0.86],
    stars: 1,
    sun: { yawDegrees: 350, pitchDegrees: 24, colour: 0x8fb0ff, intensity: 1.5 },
    ambient: { above: 0x5a74d0, below: 0x30384c, intensity: 1.25 },
    tint: [0.12, 0.13, 0.22],
  },
} as const satisfies Record<string, Sky>;

export type SkyName = keyof typeof SKIES;
export const SKY_NAMES = Object.keys(SKIES) as SkyName[];
