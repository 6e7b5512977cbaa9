// The ground's eight materials: what each looks like, and the rules for where it lies without being painted.
import type { Material } from '../paint';

export const PATTERNS = ['turf', 'soil', 'rock', 'sand', 'snow', 'gravel', 'paving'] as const;
export type Pattern = (typeof PATTERNS)[number];

/** Every texture is kept at this size, so that all fit in one array on the GPU. */
export const TEXTURE_SIDE = 1024;
export const TEXTURE_BYTES = 4 * TEXTURE_SIDE * TEXTURE_SIDE;
export const TEXTURE_METERS_RANGE = { min: 0.1, max: 10_000 };
export const MAX_SHORE_METERS = 3;

/** The user's own picture. It is kept decoded, since workers and Node cannot decode every format that a page can. */
export interface GroundTexture {
  readonly fileName: string;
  /** sRGB bytes, four a pixel, top row first. */
  readonly pixels: Uint8Array;
  /** The height over the width of the picture before it was made square. */
  readonly aspect: number;
  /** How wide one copy is on the ground. */
  readonly widthMeters: number;
}

/** A material lies where all of its limits hold. Without any limit, it lies only where it is painted. */
export interface Rules {
  readonly minSlopeDegrees: number | null;
  readonly maxSlopeDegrees: number | null;
  readonly minHeightMeters: number | null;
  readonly maxHeightMeters: number | null;
  /** The greatest height above nearby water. */
  readonly shoreMeters: number | null;
  /** Whether the least slope falls toward the summits, as rock is bare up there even where it is level. */
  readonly spreadsUphill: boolean;
  /** Whether the least height rises on steep ground, as snow does not hold there. */
  readonly slidesOff: boolean;
}

export interface GroundMaterial extends Rules {
  readonly name: string;
  /** As displayed: 0xRRGGBB. */
  readonly colour: number;
  readonly pattern: Pattern;
  /** It takes the place of the colour and the pattern. */
  readonly texture?: GroundTexture | undefined;
  /** Exactly one material lies under all the others. Its rules are not used. */
  readonly isBase: boolean;
}

/** The order in which rules are applied. Each material covers those before it. */
export const LAYER_ORDER: readonly Material[] = ['grass', 'dirt', 'sand', 'rock', 'snow', 'extra1', 'extra2', 'extra3'];

/** Steepness is 1 less the normal's height. Altitude runs from 0 in the valleys to 1 on the summits. */
export const SPREAD = { steepness: 0.22, fromAltitude: 0.36, toAltitude: 0.66 } as const;
export const SLIDE_ALTITUDE_PER_STEEPNESS = 0.28;

export function hasRules(material: GroundMaterial): boolean {
  const { minSlopeDegrees, maxSlopeDegrees, minHeightMeters, maxHeightMeters, shoreMeters, isBase } = material;
  return !isBase && (minSlopeDegrees ?? maxSlopeDegrees ?? minHeightMeters ?? maxHeightMeters ?? shoreMeters) !== null;
}
