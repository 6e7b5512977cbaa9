// What the writers of plain grids share: rows in file order, and heights as 16-bit integers.
import { clamp } from '../../../common/maths';
import { counted, shortestFloat32 } from '../../../common/text';
import { UINT16_MAX } from '../../../common/bytes';
import { readRect, type Layer } from '../layer';
import { hasPaint } from '../paint';
import { layerStatistics, type Range } from '../statistics';
import { DRY_METERS, type Terrain } from '../terrain';
import type { TerrainExport } from './format';
import { nameSuffixOf } from './name-suffix';

/** The tallest terrain that Unity's Inspector takes. */
const MAX_PRESET_SPAN_METERS = 10_000;

export function rowsOf(layer: Layer, firstRow: 'north' | 'south' = 'north'): Float32Array {
  const { columns, rows } = layer;
  const values = new Float32Array(columns * rows);
  for (let row = 0; row < rows; row++) {
    const start = (firstRow === 'north' ? rows - 1 - row : row) * columns;
    readRect(layer, { firstColumn: 0, firstRow: row, columns, rows: 1 }, values.subarray(start, start + columns));
  }
  return values;
}

/** In whole centimetres. */
function tightestRangeOf({ heightMeters }: Terrain): Range {
  const { min, max } = layerStatistics(heightMeters);
  const low = Math.floor(shortestFloat32(min) * 100);
  const high = Math.ceil(shortestFloat32(max) * 100);
  return { min: low / 100, max: (high > low ? high : low + 100) / 100 };
}

/** The opened file's range while the heights fit it, so that its values come back. Otherwise the tightest. */
export function usualRangeOf(terrain: Terrain): Range {
  const { heightMeters, origin } = terrain;
  const { min, max } = layerStatistics(heightMeters);
  const fits = origin?.kind === 'integers' && min >= Math.fround(origin.min) && max <= Math.fround(origin.max);
  return fits ? { min: origin.min, max: origin.max } : tightestRangeOf(terrain);
}

/** A file of whole metres has a range of 65 km, which would give an engine's terrain steps of a metre. */
export function presetRangeOf(terrain: Terrain): Range {
  const usual = usualRangeOf(terrain);
  return usual.max - usual.min <= MAX_PRESET_SPAN_METERS ? usual : tightestRangeOf(terrain);
}

export function toIntegers(
  name: string,
  meters: Float32Array,
  { min, max }: Range,
): { integers: Uint16Array; warnings: string[] } {
  const integers = new Uint16Array(meters.length);
  const stepMeters = (max - min) / UINT16_MAX;
  let clamped = 0;
  let rounded = 0;
  for (let index = 0; index < meters.length; index++) {
    const value = Math.round((meters[index]! - min) / stepMeters);
    integers[index] = clamp(value, 0, UINT16_MAX);
    if (value !== integers[index]) clamped++;
    else if (Math.fround(min + value * stepMeters) !== meters[index]) rounded++;
  }
  const warnings = [
    clamped > 0 && `${name}: ${counted(clamped, 'height')} had to be clamped to the range of ${min} to ${max} m.`,
    rounded > 0 &&
      `${name}: ${counted(rounded, 'height')} had to be rounded to steps of ${Number((1000 * stepMeters).toPrecision(2))} mm.`,
  ];
  return { integers, warnings: warnings.filter((warning) => warning !== false) };
}

/** Not a copy. Typed arrays are little-endian on every machine that runs a browser. */
export function littleEndianBytes(values: Uint16Array | Float32Array): Uint8Array {
  return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
}

export function noPlaceWarnings(name: string, lost: readonly (string | false)[]): string[] {
  const things = lost.filter((thing) => thing !== false);
  return things.length > 0
    ? [`${name}: the format has no place for ${new Intl.ListFormat('en-GB').format(things)}.`]
    : [];
}

export function hasWater({ seaMeters, waterMeters }: Terrain): boolean {
  return Math.max(seaMeters, layerStatistics(waterMeters).max) > DRY_METERS;
}

export function heightsOnlyWarnings(name: string, terrain: Terrain): string[] {
  return noPlaceWarnings(name, [hasWater(terrain) && 'the water', hasPaint(terrain) && 'the paint']);
}

/** The numbers that a headerless file cannot hold, for the user to enter when importing it. */
export function figuresOf(
  { columns, rows, cellMeters }: Terrain,
  range?: Range,
): Pick<Required<TerrainExport>, 'figures' | 'nameSuffix'> {
  const shortCell = Number(cellMeters.toPrecision(7));
  return {
    figures: [
      ['Size', `${columns} × ${rows}`],
      ['Cell', `${shortCell} m`],
      ['Heights', range ? `${range.min} to ${range.max} m` : 'metres'],
      ['First row', 'north'],
    ],
    nameSuffix: nameSuffixOf({ size: { columns, rows }, cellMeters: shortCell, ...(range && { range }) }),
  };
}
