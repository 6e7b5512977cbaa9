import type { NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { clamp } from '../../../common/maths';
import { counted } from '../../../common/text';
import { buildLayer, changedRects, valueAt } from '../layer';
import { hasPaint } from '../paint';
import { layerStatistics } from '../statistics';
import {
  createTerrain,
  DRY_METERS,
  WARCRAFT_TILE_UNITS,
  WARCRAFT_UNITS_PER_METER,
  type Climate,
  type Terrain,
} from '../terrain';
import type { TerrainExport, TerrainImport } from './format';
import { noPlaceWarnings } from './samples';
import {
  blankW3e,
  FIELD_MAX,
  FIELD_ZERO,
  GROUND_LAYER,
  LAYER_UNITS,
  openW3e,
  STEPS_PER_UNIT,
  unitsOfField,
} from './w3e-file';
import { cliffUnits } from './w3e-ramps';
import { waterOf, waterOffsetUnits } from './w3e-water';

const CELL_METERS = WARCRAFT_TILE_UNITS / WARCRAFT_UNITS_PER_METER;
const MAX_MAP_TILES = 480;
const TOP_LAYER = 14;

const CLIMATE_OF_TILESET: Readonly<Record<string, Climate>> = {
  ...{ I: 'snow', N: 'snow', W: 'snow' },
  ...{ B: 'desert', O: 'desert' },
  ...{ D: 'ash', G: 'ash', K: 'ash' },
};

function fieldOfUnits(units: number): number {
  return Math.round(units * STEPS_PER_UNIT) + FIELD_ZERO;
}

export function readW3e(source: NamedBytes): TerrainImport {
  const file = openW3e(source);
  const heightMeters = buildLayer(file, (column, row) => {
    const units = unitsOfField(file.groundField(row * file.columns + column)) + cliffUnits(file, column, row);
    return units / WARCRAFT_UNITS_PER_METER;
  });
  const terrain = createTerrain(heightMeters, CELL_METERS, {
    waterMeters: waterOf(file),
    climate: CLIMATE_OF_TILESET[file.tileset] ?? 'meadow',
    origin: { kind: 'w3e', bytes: source.bytes, archive: null },
  });
  const spare = `${source.name}: ${counted(file.spareBytes, 'byte')} after the last vertex had no meaning.`;
  return { terrain, warnings: file.spareBytes > 0 ? [spare] : [] };
}

/** The file to put heights into, for terrain that did not come from Warcraft. */
function newFileFor(terrain: Terrain, name: string, warnings: string[]): Uint8Array {
  const tiles = [terrain.columns - 1, terrain.rows - 1];
  const size = `${name}: the terrain is ${tiles.join(' × ')} tiles`;
  if (Math.max(...tiles) > MAX_MAP_TILES) throw new InputError(`${size}, and Warcraft III allows ${MAX_MAP_TILES}.`);
  if (tiles.some((count) => count % 32 !== 0)) warnings.push(`${size}. The World Editor makes only multiples of 32.`);
  if (terrain.cellMeters !== CELL_METERS) {
    warnings.push(`${name}: each ${terrain.cellMeters} m cell became a 2 m tile, and heights were not scaled.`);
  }
  // The ground field reaches 2048 units from its layer, so tall land needs a higher one.
  const topUnits = layerStatistics(terrain.heightMeters).max * WARCRAFT_UNITS_PER_METER;
  const layersUp = Math.ceil((topUnits - unitsOfField(FIELD_MAX)) / LAYER_UNITS);
  let clampedWater = 0;
  const bytes = blankW3e(terrain, clamp(GROUND_LAYER + layersUp, GROUND_LAYER, TOP_LAYER), (vertex) => {
    const meters = Math.max(
      terrain.seaMeters,
      valueAt(terrain.waterMeters, vertex % terrain.columns, Math.floor(vertex / terrain.columns)),
    );
    if (meters === DRY_METERS) return null;
    const field = fieldOfUnits(meters * WARCRAFT_UNITS_PER_METER - waterOffsetUnits('L'));
    if (field < 0 || field > FIELD_MAX) clampedWater++;
    return clamp(field, 0, FIELD_MAX);
  });
  if (clampedWater > 0) warnings.push(`${name}: ${counted(clampedWater, 'water level')} had to be clamped to fit.`);
  return bytes;
}

/** An opened file comes back byte for byte, but for the ground fields of the vertices that were sculpted. */
export function writeW3e(terrain: Terrain, name: string): TerrainExport {
  const warnings: string[] = [];
  const opened = terrain.origin?.kind === 'w3e' ? terrain.origin.bytes : undefined;
  const bytes = opened ? new Uint8Array(opened) : newFileFor(terrain, name, warnings);
  const file = openW3e({ name, bytes });
  let clamped = 0;
  let rounded = 0;
  for (let row = 0; row < file.rows; row++) {
    for (let column = 0; column < file.columns; column++) {
      const vertex = row * file.columns + column;
      const units =
        valueAt(terrain.heightMeters, column, row) * WARCRAFT_UNITS_PER_METER - cliffUnits(file, column, row);
      if (units === unitsOfField(file.groundField(vertex))) continue;
      const field = fieldOfUnits(units);
      if (field < 0 || field > FIELD_MAX) clamped++;
      else if (unitsOfField(field) !== units) rounded++;
      file.setGroundField(vertex, clamp(field, 0, FIELD_MAX));
    }
  }
  if (clamped > 0)
    warnings.push(`${name}: ${counted(clamped, 'height')} had to be clamped to 2048 units from the cliff layer.`);
  if (rounded > 0) warnings.push(`${name}: ${counted(rounded, 'height')} had to be rounded to a quarter of a unit.`);
  const hasNewWater =
    opened !== undefined &&
    (terrain.seaMeters !== DRY_METERS || changedRects(waterOf(file), terrain.waterMeters).length > 0);
  if (hasNewWater) warnings.push(`${name}: only heights are written into an opened map, so its water is as it was.`);
  warnings.push(...noPlaceWarnings(name, [hasPaint(terrain) && 'the paint']));
  return { bytes, warnings };
}
