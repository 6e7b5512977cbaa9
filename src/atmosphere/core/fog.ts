import { clamp } from '../../common/maths';

export const ONI_UNITS_PER_METER = 10;
export const NEAR_UNITS = 4;

/** Oni's five fog variables and its frustum. Colours are as displayed; start and end are frustum values. */
export interface Look {
  readonly red: number;
  readonly green: number;
  readonly blue: number;
  readonly start: number;
  readonly end: number;
  readonly fovDegrees: number;
  readonly farUnits: number;
}

export type LookKey = keyof Look;

/** In the order of the command line's columns. */
export const LOOK_KEYS = ['fovDegrees', 'farUnits', 'red', 'green', 'blue', 'start', 'end'] as const;

const SHARE = { min: 0, max: 1 };
export const LOOK_RANGES: Readonly<Record<LookKey, { readonly min: number; readonly max: number }>> = {
  fovDegrees: { min: 1, max: 179 },
  farUnits: { min: 5, max: 1_000_000 },
  red: SHARE,
  green: SHARE,
  blue: SHARE,
  start: SHARE,
  end: SHARE,
};

export function depthUnitsOf(frustumValue: number, farUnits: number): number {
  // Frustum depth is hyperbolic: with the default far plane, 0.925 is only half a percent of the way there.
  return (NEAR_UNITS * farUnits) / (farUnits - frustumValue * (farUnits - NEAR_UNITS));
}

export function frustumValueOf(depthUnits: number, farUnits: number): number {
  return (farUnits * (depthUnits - NEAR_UNITS)) / (depthUnits * (farUnits - NEAR_UNITS));
}

/**
 * The amount of fog is `atInfinity + perInverseMeter / depth`, clamped to 0..1. That is linear in frustum depth,
 * and spares a shader the subtraction of two numbers that are both nearly 1.
 */
export interface FogLine {
  readonly atInfinity: number;
  readonly perInverseMeter: number;
}

export const NO_FOG: FogLine = { atInfinity: 0, perInverseMeter: 0 };

export function fogLineOf({ start, end, farUnits }: Look): FogLine {
  if (Math.abs(end - start) < 1e-12) return NO_FOG;
  const valueAtInfinity = farUnits / (farUnits - NEAR_UNITS);
  return {
    atInfinity: (valueAtInfinity - start) / (end - start),
    perInverseMeter: (-valueAtInfinity * NEAR_UNITS) / ONI_UNITS_PER_METER / (end - start),
  };
}

/** From 0 to 1, at a depth along the view axis. It is not the distance: turning the camera changes it. */
export function fogAmountAt(look: Look, depthMeters: number): number {
  const { atInfinity, perInverseMeter } = fogLineOf(look);
  return clamp(atInfinity + perInverseMeter / depthMeters, 0, 1);
}
