// The engine measures in elmos from the map's north-west corner, with x east and z south.
import type { Place } from '../../common/maths';
import { halfExtentOf, type Lattice } from '../../terrain/core';

export const ELMOS_PER_METER = 8;

export function elmosOfPlace(terrain: Lattice, { x, z }: Place): Place {
  const half = halfExtentOf(terrain);
  return { x: (x + half.x) * ELMOS_PER_METER, z: (z + half.z) * ELMOS_PER_METER };
}

export function placeOfElmos(terrain: Lattice, { x, z }: Place): Place {
  const half = halfExtentOf(terrain);
  return { x: x / ELMOS_PER_METER - half.x, z: z / ELMOS_PER_METER - half.z };
}
