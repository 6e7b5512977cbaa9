// Headerless grids: 16-bit integers (.r16, .raw) and 32-bit floats (.r32).
import { UINT16_MAX, viewOf, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { counted } from '../../../common/text';
import type { GridSize } from '../grid';
import { checkGridSize, MAX_VERTICES, type Terrain } from '../terrain';
import type { ExportOptions, ImportOptions, TerrainExport, TerrainImport } from './format';
import { likeliestSize, roughnessOf } from './guesses';
import { importHeightmap, withVoidsMarked, type Heightmap } from './heightmap';
import { settingsInName } from './name-suffix';
import { figuresOf, heightsOnlyWarnings, littleEndianBytes, rowsOf, toIntegers, usualRangeOf } from './samples';

function sizeOf(
  name: string,
  count: number,
  valueAt: (index: number) => number,
  options: ImportOptions,
): { size: GridSize; warnings: string[] } {
  const has = `${name}: it has ${counted(count, 'height')}`;
  const { size = settingsInName(name).size } = options;
  const side = Math.sqrt(count);
  if (size && size.columns * size.rows === count) return { size, warnings: [] };
  if (options.size) {
    const { columns, rows } = options.size;
    throw new InputError(
      `${has}, and ${columns} × ${rows} needs ${counted(columns * rows, 'height')}. It is cut short, or of another size.`,
    );
  }
  if (Number.isInteger(side)) return { size: { columns: side, rows: side }, warnings: [] };
  const likeliest = likeliestSize(count, valueAt);
  if (!likeliest) throw new InputError(`${has}, which make neither a square nor a likely rectangle. It is cut short.`);
  const doubt = `${has}, which make no square. Unless it is cut short`;
  if (options.isPreview) return { size: likeliest, warnings: [`${doubt}, it is a rectangle.`] };
  throw new InputError(
    `${doubt}, give its size, as --size or in its name. It looks like ${likeliest.columns}x${likeliest.rows}.`,
  );
}

export function decodeRaw({ name, bytes }: NamedBytes, sampleBytes: 2 | 4, options: ImportOptions): Heightmap {
  const count = bytes.length / sampleBytes;
  const view = viewOf(bytes);
  if (!Number.isInteger(count)) {
    throw new InputError(
      `${name}: its ${counted(bytes.length, 'byte')} are no whole number of ${8 * sampleBytes}-bit heights. It is cut short, or has another depth.`,
    );
  }
  if (count > MAX_VERTICES)
    throw new InputError(`${name}: it has ${counted(count, 'height')}. The limit is 4097 × 4097.`);
  const reading = (isLittle: boolean): ((index: number) => number) =>
    sampleBytes === 2
      ? (index) => view.getUint16(2 * index, isLittle)
      : (index) => view.getFloat32(4 * index, isLittle);
  // Floats read in the wrong byte order are mostly far too large or far too small, and the small ones would pass for
  // smooth.
  const doubtOf = (valueAt: (index: number) => number): number =>
    roughnessOf(count, (index) => (valueAt(index) !== 0 && Math.abs(valueAt(index)) < 1e-20 ? NaN : valueAt(index)), 1);
  const { byteOrder = doubtOf(reading(false)) < doubtOf(reading(true)) ? 'big' : 'little' } = options;
  const valueAt = reading(byteOrder === 'little');
  const { size, warnings } = sizeOf(name, count, valueAt, options);
  checkGridSize(name, size);
  const values = new Float32Array(count);
  for (let index = 0; index < count; index++) values[index] = valueAt(index);
  const samples = sampleBytes === 2 ? { values, integerMax: UINT16_MAX } : { values: withVoidsMarked(values, null) };
  return { ...size, ...samples, stated: {}, guessed: { size, byteOrder }, warnings };
}

export function readR16(file: NamedBytes, options: ImportOptions = {}): TerrainImport {
  return importHeightmap(file.name, decodeRaw(file, 2, options), options);
}

export function readR32(file: NamedBytes, options: ImportOptions = {}): TerrainImport {
  return importHeightmap(file.name, decodeRaw(file, 4, options), options);
}

export function writeR16(
  terrain: Terrain,
  name: string,
  { range = usualRangeOf(terrain) }: ExportOptions = {},
): TerrainExport {
  const { integers, warnings } = toIntegers(name, rowsOf(terrain.heightMeters), range);
  return {
    bytes: littleEndianBytes(integers),
    warnings: [...warnings, ...heightsOnlyWarnings(name, terrain)],
    ...figuresOf(terrain, range),
  };
}

export function writeR32(terrain: Terrain, name: string): TerrainExport {
  return {
    bytes: littleEndianBytes(rowsOf(terrain.heightMeters)),
    warnings: heightsOnlyWarnings(name, terrain),
    ...figuresOf(terrain),
  };
}
