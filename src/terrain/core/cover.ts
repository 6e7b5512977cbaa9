// What the ground is made of at a vertex. The view's shader applies the same limits, with ragged borders.
import { length, smoothstep } from '../../common/maths';
import { valueAt } from './layer';
import { altitudeOf, limitsOf, type Limits } from './materials/limits';
import { MAX_SHORE_METERS, SPREAD } from './materials/material';
import { CHANNEL_COUNT, shareOf } from './paint';
import type { Terrain } from './terrain';

/** The ground's rise to the east and to the north at a vertex, as slopes. */
export function gradientAt(
  { heightMeters, cellMeters, columns, rows }: Terrain,
  column: number,
  row: number,
): [number, number] {
  const east = valueAt(heightMeters, column + 1, row) - valueAt(heightMeters, column - 1, row);
  const north = valueAt(heightMeters, column, row + 1) - valueAt(heightMeters, column, row - 1);
  return [
    east / cellMeters / (column > 0 && column < columns - 1 ? 2 : 1),
    north / cellMeters / (row > 0 && row < rows - 1 ? 2 : 1),
  ];
}

/** Half the width of a border, in steepness. It narrows on gentle ground, where a degree is very little steepness. */
function steepnessBlur(limit: number): number {
  return Math.min(0.04, Math.abs(limit) / 2 + 1e-6);
}

const ALTITUDE_BLUR = 0.03;
const SHORE_BLUR_METERS = 0.3;

function shareAbove(limit: number, value: number, blur: number): number {
  return smoothstep(-blur, blur, value - limit);
}

function shareWithin(
  limits: Limits,
  steepness: number,
  altitude: number,
  aboveWaterMeters: number,
  softness: number,
): number {
  const spread = limits.spread * smoothstep(SPREAD.fromAltitude, SPREAD.toAltitude, altitude);
  return (
    shareAbove(limits.minSteepness, steepness + spread, softness * steepnessBlur(limits.minSteepness)) *
    shareAbove(steepness, limits.maxSteepness, softness * steepnessBlur(limits.maxSteepness)) *
    shareAbove(limits.minAltitude, altitude - limits.slide * steepness, softness * ALTITUDE_BLUR) *
    shareAbove(altitude, limits.maxAltitude, softness * ALTITUDE_BLUR) *
    shareAbove(aboveWaterMeters, limits.shoreMeters, softness * SHORE_BLUR_METERS)
  );
}

/** Fills `shares` with what the rules alone put on such ground. A softness below 1 narrows their borders. */
export function fillByRules(
  { base, layers }: ReturnType<typeof limitsOf>,
  steepness: number,
  altitude: number,
  aboveWaterMeters: number,
  shares: Float64Array,
  softness = 1,
): void {
  shares.fill(0);
  let uncovered = 1;
  for (let at = layers.length - 1; at >= 0 && uncovered > 0; at--) {
    const share = uncovered * shareWithin(layers[at]!, steepness, altitude, aboveWaterMeters, softness);
    shares[layers[at]!.index] = share;
    uncovered -= share;
  }
  shares[base] = uncovered;
}

/** Lays a vertex's paint over `shares`, and returns how much of the vertex it covers. */
function layPaint({ paint, morePaint }: Terrain, column: number, row: number, shares: Float64Array): number {
  const first = valueAt(paint, column, row);
  const second = morePaint ? valueAt(morePaint, column, row) : 0;
  if (first === 0 && second === 0) return 0;
  let firstTotal = 0;
  let secondTotal = 0;
  for (let channel = 0; channel < CHANNEL_COUNT; channel++) {
    firstTotal += shareOf(first, channel);
    secondTotal += shareOf(second, channel);
  }
  // Paths coat only the first layer of paint, so the second gives way to it.
  const secondKept = secondTotal > 0 ? Math.min(Math.max(1 - firstTotal, 0) / secondTotal, 1) : 0;
  const covered = firstTotal + secondKept * secondTotal;
  for (let index = 0; index < shares.length; index++) {
    const painted = index < CHANNEL_COUNT ? shareOf(first, index) : secondKept * shareOf(second, index - CHANNEL_COUNT);
    shares[index] = shares[index]! * (1 - covered) + painted;
  }
  return covered;
}

/** Fills `shares` with what is painted at a vertex, and returns their sum. */
export function paintSharesAt(terrain: Terrain, column: number, row: number, shares: Float64Array): number {
  return layPaint(terrain, column, row, shares.fill(0));
}

/** Fills `shares` with the share of each of MATERIALS at a vertex. They add up to 1. */
export function coverAt(terrain: Terrain, column: number, row: number, shares: Float64Array): void {
  const meters = valueAt(terrain.heightMeters, column, row);
  const [east, north] = gradientAt(terrain, column, row);
  const steepness = 1 - 1 / length(east, north, 1);
  const altitude = altitudeOf(terrain.shading, meters);
  const waterMeters = Math.max(terrain.seaMeters, valueAt(terrain.waterMeters, column, row));
  const aboveWaterMeters = Math.min(meters - waterMeters, 2 * MAX_SHORE_METERS);
  fillByRules(limitsOf(terrain.shading), steepness, altitude, aboveWaterMeters, shares);
  layPaint(terrain, column, row, shares);
}

/** For the slope overlay and its legend: from level to the limit, and then too steep. */
export const SLOPE_COLOURS = ['#4fae62', '#c9d84e', '#ffc53d', '#e5312f'] as const;
