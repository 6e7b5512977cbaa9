import { openW3e } from './formats/w3e-file';
import { memoByIdentity } from '../../common/memo';
import { halfExtentOf, WARCRAFT_UNITS_PER_METER, type Terrain } from './terrain';

/** The coordinates in which a terrain's author thinks: x is east and y is north. */
export interface MapFrame {
  readonly unitsPerMeter: number;
  readonly cellUnits: number;
  readonly westUnits: number;
  readonly southUnits: number;
}

const headerOf = memoByIdentity((bytes: Uint8Array) => openW3e({ name: 'war3map.w3e', bytes }));

/** Warcraft's units and map coordinates for its terrain; otherwise metres from the level's centre. */
export function mapFrameOf(terrain: Terrain): MapFrame {
  const { origin, cellMeters } = terrain;
  if (origin?.kind === 'w3e') {
    const { westUnits, southUnits } = headerOf(origin.bytes);
    return {
      unitsPerMeter: WARCRAFT_UNITS_PER_METER,
      cellUnits: cellMeters * WARCRAFT_UNITS_PER_METER,
      westUnits,
      southUnits,
    };
  }
  const half = halfExtentOf(terrain);
  return { unitsPerMeter: 1, cellUnits: cellMeters, westUnits: -half.x, southUnits: -half.z };
}
