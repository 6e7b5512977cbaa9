import type { Place } from '../../common/maths';
import { w3eOf } from './formats/w3e-file';
import type { SurveyOrigin } from './origin';
import { columnAt, halfExtentOf, rowAt, WARCRAFT_UNITS_PER_METER, type Terrain } from './terrain';

/** The coordinates in which a terrain's author thinks: x is east and y is north. */
export interface MapFrame {
  readonly unitsPerMeter: number;
  readonly cellUnits: number;
  readonly westUnits: number;
  readonly southUnits: number;
}

/** Warcraft's units and map coordinates for its terrain; otherwise metres from the level's centre. */
export function mapFrameOf(terrain: Terrain): MapFrame {
  const { origin, cellMeters } = terrain;
  if (origin?.kind === 'w3e') {
    const { westUnits, southUnits } = w3eOf(origin.bytes);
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

/** A place in Warcraft units: the map's own coordinates, or else from the level's centre. */
export function warcraftPlaceOf(terrain: Terrain, { x, z }: Place): { x: number; y: number } {
  const { unitsPerMeter, cellUnits, westUnits, southUnits } = mapFrameOf(terrain);
  const scale = WARCRAFT_UNITS_PER_METER / unitsPerMeter;
  return {
    x: (westUnits + columnAt(terrain, x) * cellUnits) * scale,
    y: (southUnits + rowAt(terrain, z) * cellUnits) * scale,
  };
}

/** Where the opened grid lay, or else centred on zero. */
export function surveyOriginOf(terrain: Terrain): SurveyOrigin {
  const { origin, cellMeters } = terrain;
  const half = halfExtentOf(terrain);
  if (origin?.kind === 'asc') return origin;
  return { kind: 'asc', anchor: 'corner', west: -half.x - cellMeters / 2, south: -half.z - cellMeters / 2, epsg: null };
}
