// Measures are in the body's own space: x to its left, y up from the ground and z forward.
import { ELEPHANT_GAITS, HORSE_GAITS, RHINO_GAITS, type Gait } from './gait';
import type { Limb } from './limb';

export const BODY_NAMES = ['horse', 'rhino', 'elephant'] as const;
export type BodyName = (typeof BODY_NAMES)[number];

export interface Body {
  readonly label: string;
  readonly halfLengthMeters: number;
  readonly halfWidthMeters: number;
  /** The saddle's height at rest. */
  readonly seatMeters: number;
  readonly seatAheadMeters: number;
  /** The head room that it needs with a rider. */
  readonly heightMeters: number;
  /** It steps onto anything this low. */
  readonly stepMeters: number;
  /** In deeper water it swims. */
  readonly wadingMeters: number;
  /** The furthest that the body can travel over one planted hoof. */
  readonly sweepMeters: number;
  readonly maxLeanDegrees: number;
  /** Left hind, right hind, left fore, right fore. */
  readonly limbs: readonly Limb[];
  /** Slowest first. */
  readonly gaits: readonly Gait[];
}

function pair(left: Limb): Limb[] {
  return [left, { ...left, x: -left.x }];
}

// prettier-ignore
export const BODIES: Record<BodyName, Body> = {
  horse: {
    label: 'Horse', halfLengthMeters: 1.2, halfWidthMeters: 0.4, seatMeters: 1.62, seatAheadMeters: 0.04,
    heightMeters: 2.5, stepMeters: 0.5, wadingMeters: 1.15, sweepMeters: 1.45, maxLeanDegrees: 20, gaits: HORSE_GAITS,
    limbs: [
      ...pair({ x: 0.16, y: 1.25, z: -0.66, rakeMeters: 0.1, upperMeters: 0.72, lowerMeters: 0.408, footMeters: 0.15, giveMeters: 0.18, bend: -1 }),
      ...pair({ x: 0.155, y: 1.12, z: 0.52, rakeMeters: 0, upperMeters: 0.63, lowerMeters: 0.342, footMeters: 0.15, giveMeters: 0.2, bend: 1 }),
    ],
  },
  rhino: {
    label: 'Rhino', halfLengthMeters: 1.85, halfWidthMeters: 0.65, seatMeters: 1.8, seatAheadMeters: 0,
    heightMeters: 2.7, stepMeters: 0.6, wadingMeters: 1.1, sweepMeters: 1.45, maxLeanDegrees: 12, gaits: RHINO_GAITS,
    limbs: [
      ...pair({ x: 0.33, y: 1.2, z: -0.88, rakeMeters: 0.06, upperMeters: 0.7, lowerMeters: 0.355, footMeters: 0.16, giveMeters: 0.24, bend: -1 }),
      ...pair({ x: 0.33, y: 1.12, z: 0.66, rakeMeters: 0, upperMeters: 0.66, lowerMeters: 0.302, footMeters: 0.16, giveMeters: 0.24, bend: 1 }),
    ],
  },
  elephant: {
    label: 'Elephant', halfLengthMeters: 2.2, halfWidthMeters: 0.9, seatMeters: 3.04, seatAheadMeters: 0.5,
    heightMeters: 3.9, stepMeters: 0.85, wadingMeters: 2.1, sweepMeters: 2.2, maxLeanDegrees: 7, gaits: ELEPHANT_GAITS,
    limbs: [
      ...pair({ x: 0.44, y: 2, z: -1.05, rakeMeters: 0.1, upperMeters: 1.02, lowerMeters: 0.765, footMeters: 0.22, giveMeters: 0.34, bend: 1 }),
      ...pair({ x: 0.46, y: 2.05, z: 0.78, rakeMeters: 0, upperMeters: 1.2, lowerMeters: 0.632, footMeters: 0.22, giveMeters: 0.34, bend: 1 }),
    ],
  },
};
