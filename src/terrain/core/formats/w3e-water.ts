// The level of a Warcraft map's water. Its offset is in the game's Water.slk, not in the map.
import { fillLayer, uniformLayer, valueAt, type Layer } from '../layer';
import { DRY_METERS, WARCRAFT_UNITS_PER_METER } from '../terrain';
import { fieldOfUnits, LAYER_UNITS, unitsOfField, w3eOf, type W3eFile } from './w3e-file';

const ASHENVALE = 'A';
const LORDAERON = 'L';
/** In cliff layers, for the tilesets that are known to differ from Lordaeron. */
const OFFSET_LAYERS: Readonly<Record<string, number>> = { [ASHENVALE]: -0.6, O: -1.5 };
const USUAL_OFFSET_LAYERS = -0.7;

export function waterOffsetUnits(tileset: string): number {
  return LAYER_UNITS * (OFFSET_LAYERS[tileset] ?? USUAL_OFFSET_LAYERS);
}

/** It may lie outside the field's range. */
export function waterFieldOf(meters: number, tileset: string): number {
  return fieldOfUnits(meters * WARCRAFT_UNITS_PER_METER - waterOffsetUnits(tileset));
}

export function waterMetersOf(field: number, tileset: string): number {
  return Math.fround((unitsOfField(field) + waterOffsetUnits(tileset)) / WARCRAFT_UNITS_PER_METER);
}

export function waterOf(file: W3eFile): Layer {
  return fillLayer(uniformLayer(file, DRY_METERS), (column, row) => {
    const vertex = row * file.columns + column;
    return file.hasWater(vertex) ? waterMetersOf(file.waterField(vertex), file.tileset) : DRY_METERS;
  });
}

/**
 * The first release gave Ashenvale the offset of Lordaeron, and stored the result. This lifts all water that stands at
 * such a level, so a lake that the user has widened stays flat. The offsets differ by no whole number of steps, so
 * water that is right is never lifted again.
 */
export function withAshenvaleOffset(waterMeters: Layer, w3eBytes: Uint8Array): Layer {
  const file = w3eOf(w3eBytes);
  if (file.tileset !== ASHENVALE) return waterMeters;
  const lifted = new Map<number, number>();
  for (let vertex = 0; vertex < file.columns * file.rows; vertex++) {
    const field = file.waterField(vertex);
    if (file.hasWater(vertex)) lifted.set(waterMetersOf(field, LORDAERON), waterMetersOf(field, ASHENVALE));
  }
  return fillLayer(waterMeters, (column, row) => {
    const meters = valueAt(waterMeters, column, row);
    return lifted.get(meters) ?? meters;
  });
}
