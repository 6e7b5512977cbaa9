import { clamp, distanceBetween, length, type Place } from '../../common/maths';
import { atan2Degrees } from '../../common/portable-maths';
import { placeBetween } from '../../common/route';
import { groundAt, type Terrain } from '../../terrain/core';

export interface Measurement {
  /** As on a map. */
  readonly levelMeters: number;
  readonly straightMeters: number;
  readonly walkedMeters: number;
  readonly riseMeters: number;
  readonly slopeDegrees: number;
}

export function measure(terrain: Terrain, from: Place, to: Place): Measurement {
  const levelMeters = distanceBetween(from, to);
  const riseMeters = groundAt(terrain, to) - groundAt(terrain, from);
  const steps = clamp(Math.ceil((2 * levelMeters) / terrain.cellMeters), 1, 4000);
  const heights = Array.from({ length: steps + 1 }, (_, step) =>
    groundAt(terrain, placeBetween(from, to, step / steps)),
  );
  const walkedMeters = heights
    .slice(1)
    .reduce((sum, meters, index) => sum + length(levelMeters / steps, meters - heights[index]!), 0);
  return {
    levelMeters,
    riseMeters,
    walkedMeters,
    straightMeters: length(levelMeters, riseMeters),
    slopeDegrees: atan2Degrees(Math.abs(riseMeters), levelMeters),
  };
}
