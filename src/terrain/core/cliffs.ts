import type { Place } from '../../common/maths';
import { blendedAt, type Layer } from './layer';
import { columnAt, rowAt, type Terrain } from './terrain';
import { warcraftGroundOf } from './warcraft/ground';

/**
 * The part of a Warcraft map's heights that its cliff layers and ramps make. The game draws those steps whatever the
 * ground does, so the height tools shape only the rest.
 */
export function cliffMetersOf(terrain: Terrain): Layer | undefined {
  return warcraftGroundOf(terrain)?.cliffMeters;
}

export function cliffAt(terrain: Terrain, { x, z }: Place): number {
  const cliffs = cliffMetersOf(terrain);
  return cliffs ? blendedAt(cliffs, columnAt(terrain, x), rowAt(terrain, z)) : 0;
}
