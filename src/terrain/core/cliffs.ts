import type { Place } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import { w3eOf } from './formats/w3e-file';
import { cliffUnits } from './formats/w3e-ramps';
import { blendedAt, buildLayer, type Layer } from './layer';
import { columnAt, rowAt, WARCRAFT_UNITS_PER_METER, type Terrain } from './terrain';

const cliffsIn = memoByIdentity((bytes: Uint8Array): Layer => {
  const file = w3eOf(bytes);
  return buildLayer(file, (column, row) => cliffUnits(file, column, row) / WARCRAFT_UNITS_PER_METER);
});

/**
 * The part of a Warcraft map's heights that its cliff layers and ramps make. The game draws those steps whatever the
 * ground does, so tools shape only the rest.
 */
export function cliffMetersOf({ origin }: Terrain): Layer | undefined {
  return origin?.kind === 'w3e' ? cliffsIn(origin.bytes) : undefined;
}

export function cliffAt(terrain: Terrain, { x, z }: Place): number {
  const cliffs = cliffMetersOf(terrain);
  return cliffs ? blendedAt(cliffs, columnAt(terrain, x), rowAt(terrain, z)) : 0;
}
