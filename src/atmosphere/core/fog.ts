import { clamp } from '../../common/maths';

export const ONI_UNITS_PER_METER = 10;
export const NEAR_UNITS = 4;

/** Oni's five fog variables and its frustum. Colours are as displayed; start and end are frustum values. */
export interface Atmosphere {
  readonly red: number;
  readonly green: number;
  readonly blue: number;
  readonly start: number;
  readonly end: number;
  readonly fovDegrees: number;
  readonly farUnits: number;
}

/** A light haze in the colour of our sky's horizon, inside Oni's own frustum. */
export const DAYLIGHT: Atmosphere = {
  red: 0.8,
  green: 0.88,
  blue: 0.94,
  start: 0.9985,
  end: 1,
  fovDegrees: 45,
  farUnits: 10_000,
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

export function fogLineOf({ start, end, farUnits }: Atmosphere): FogLine {
  if (Math.abs(end - start) < 1e-12) return NO_FOG;
  const valueAtInfinity = farUnits / (farUnits - NEAR_UNITS);
  return {
    atInfinity: (valueAtInfinity - start) / (end - start),
    perInverseMeter: (-valueAtInfinity * NEAR_UNITS) / ONI_UNITS_PER_METER / (end - start),
  };
}

/** From 0 to 1, at a depth along the view axis. It is not the distance: turning the camera changes it. */
export function fogAmountAt(atmosphere: Atmosphere, depthMeters: number): number {
  const { atInfinity, perInverseMeter } = fogLineOf(atmosphere);
  return clamp(atInfinity + perInverseMeter / depthMeters, 0, 1);
}

/** Whether something at this depth is clipped, or at least this deep in fog. */
export function isHiddenAt(atmosphere: Atmosphere, depthMeters: number, fogAmount: number): boolean {
  return depthMeters * ONI_UNITS_PER_METER > atmosphere.farUnits || fogAmountAt(atmosphere, depthMeters) >= fogAmount;
}
