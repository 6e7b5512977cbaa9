import type { NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { clamp } from '../../../common/maths';
import { counted } from '../../../common/text';
import { buildLayer, valueAt } from '../layer';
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
import { TOP_LAYER } from '../warcraft/corners';
import { cornersIn, cornersOf } from '../warcraft/ground';
import { cliffUnits } from '../warcraft/ramp-lift';
import type { TerrainExport, TerrainImport } from './format';
import { noPlaceWarnings } from './samples';
import {
  blankW3e,
  FIELD_MAX,
  fieldOfUnits,
  GROUND_LAYER,
  LAYER_UNITS,
  openW3e,
  unitsOfField,
  type W3eFile,
} from './w3e-file';
import { waterFieldOf, waterMetersOf, waterOf } from './w3e-water';

const CELL_METERS = WARCRAFT_TILE_UNITS / WARCRAFT_UNITS_PER_METER;
const MAX_MAP_TILES = 480;

const CLIMATE_OF_TILESET: Readonly<Record<string, Climate>> = {
  ...{ I: 'snow', N: 'snow', W: 'snow' },
  ...{ B: 'desert', O: 'desert' },
  ...{ D: 'ash', G: 'ash', K: 'ash' },
};

export function readW3e(source: NamedBytes): TerrainImport {
  const file = openW3e(source);
  const corners = cornersIn(file);
  const heightMeters = buildLayer(file, (column, row) => {
    const units = unitsOfField(file.groundField(row * file.columns + column)) + cliffUnits(corners, column, row);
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
  return blankW3e(terrain, clamp(GROUND_LAYER + layersUp, GROUND_LAYER, TOP_LAYER), () => null);
}

/** Returns how many levels had to be clamped. */
function writeWater(file: W3eFile, { waterMeters, seaMeters }: Terrain): number {
  let clamped = 0;
  for (let vertex = 0; vertex < file.columns * file.rows; vertex++) {
    const meters = Math.max(seaMeters, valueAt(waterMeters, vertex % file.columns, Math.floor(vertex / file.columns)));
    const storedMeters = file.hasWater(vertex) ? waterMetersOf(file.waterField(vertex), file.tileset) : DRY_METERS;
    if (meters === storedMeters) continue;
    const field = meters === DRY_METERS ? null : waterFieldOf(meters, file.tileset);
    if (field !== null && (field < 0 || field > FIELD_MAX)) clamped++;
    file.setWaterField(vertex, field === null ? null : clamp(field, 0, FIELD_MAX));
  }
  return clamped;
}

/** An opened file comes back byte for byte, but for the fields that were edited. */
export function writeW3e(terrain: Terrain, name: string): TerrainExport {
  const warnings: string[] = [];
  const opened = terrain.origin?.kind === 'w3e' ? terrain.origin.bytes : undefined;
  const bytes = opened ? new Uint8Array(opened) : newFileFor(terrain, name, warnings);
  const file = openW3e({ name, bytes });
  const clampedWater = writeWater(file, terrain);
  if (clampedWater > 0) warnings.push(`${name}: ${counted(clampedWater, 'water level')} had to be clamped to fit.`);
  const corners = cornersOf(terrain) ?? cornersIn(file);
  let clamped = 0;
  let rounded = 0;
  for (let row = 0; row < file.rows; row++) {
    for (let column = 0; column < file.columns; column++) {
      const vertex = row * file.columns + column;
      file.setCorner(vertex, valueAt(corners, column, row));
      const units =
        valueAt(terrain.heightMeters, column, row) * WARCRAFT_UNITS_PER_METER - cliffUnits(corners, column, row);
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
  warnings.push(...noPlaceWarnings(name, [hasPaint(terrain) && 'the paint']));
  return { bytes, warnings };
}
