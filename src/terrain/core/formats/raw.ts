// Headerless grids: integers of 16 bits (.r16), floats of 32 (.r32), or those or integers of 8 bits (.raw).
import { extensionOf, viewOf, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { counted } from '../../../common/text';
import { sameSize, type GridSize } from '../grid';
import { MAX_VERTICES, type Terrain } from '../terrain';
import type { BitDepth, ExportOptions, ImportOptions, ImportSettings, TerrainExport, TerrainImport } from './format';
import { holdsFractions, likeliestSize, roughnessOf } from './guesses';
import { importHeightmap, markVoids, type Heightmap } from './heightmap';
import { createLevelBuilder } from './level-part';
import { hasOwnSuffix, settingsInName } from './name-suffix';
import { depthByContent, guessDepth } from './raw-depth';
import { figuresOf, heightsOnlyWarnings, littleEndianBytes, rowsOf, toIntegers, usualRangeOf } from './samples';

type ValueAt = (index: number) => number;

const countOf = ({ columns, rows }: GridSize): number => columns * rows;

function samplesOf(bytes: Uint8Array, bitDepth: BitDepth, byteOrder: ImportSettings['byteOrder']): ValueAt {
  const view = viewOf(bytes);
  const isLittle = byteOrder === 'little';
  if (bitDepth === 8) return (index) => bytes[index]!;
  if (bitDepth === 16) return (index) => view.getUint16(2 * index, isLittle);
  return (index) => view.getFloat32(4 * index, isLittle);
}

/** We write little-endian, so a file with our name is big-endian only if that is this many times smoother. */
const OWN_ORDER_BIAS = 4;

function guessByteOrder(bytes: Uint8Array, bitDepth: BitDepth, bias: number): 'little' | 'big' {
  // Floats read in the wrong byte order are mostly far too large or far too small, and the small ones would pass for
  // smooth.
  const doubtOf = (valueAt: ValueAt): number =>
    roughnessOf(
      (8 * bytes.length) / bitDepth,
      (index) => (valueAt(index) !== 0 && Math.abs(valueAt(index)) < 1e-20 ? NaN : valueAt(index)),
      1,
    );
  return bias * doubtOf(samplesOf(bytes, bitDepth, 'big')) < doubtOf(samplesOf(bytes, bitDepth, 'little'))
    ? 'big'
    : 'little';
}

/** Ends a refusal, if the file seems to have been read at the wrong depth. */
function depthHint(bytes: Uint8Array, bitDepth: BitDepth): string {
  const likely = depthByContent(bytes) ?? bitDepth;
  return likely === bitDepth ? '' : ` Its heights seem to have ${likely} bits, which --depth ${likely} reads.`;
}

function sizeOf(
  { name, bytes }: NamedBytes,
  bitDepth: BitDepth,
  valueAt: ValueAt,
  options: ImportOptions,
): { size: GridSize; warnings: string[] } {
  function refuse(problem: string): never {
    throw new InputError(`${name}: ${problem}.${depthHint(bytes, bitDepth)}`);
  }
  const count = (8 * bytes.length) / bitDepth;
  if (!Number.isInteger(count))
    refuse(
      `its ${counted(bytes.length, 'byte')} are no whole number of ${bitDepth}-bit heights. It is cut short, or has another depth`,
    );
  const has = `it has ${counted(count, 'height')} of ${bitDepth} bits`;
  const { size = settingsInName(name).size } = options;
  const side = Math.sqrt(count);
  if (size && countOf(size) === count) return { size, warnings: [] };
  if (options.size) {
    const { columns, rows } = options.size;
    refuse(
      `${has}, and ${columns} × ${rows} needs ${counted(columns * rows, 'height')}. It is cut short, or of another size`,
    );
  }
  if (Number.isInteger(side)) return { size: { columns: side, rows: side }, warnings: [] };
  const likeliest = likeliestSize(count, valueAt);
  if (!likeliest) refuse(`${has}, which make neither a square nor a likely rectangle. It is cut short`);
  const doubt = `${has}, which make no square. Unless it is cut short`;
  if (options.isPreview) return { size: likeliest, warnings: [`${name}: ${doubt}, it is a rectangle.`] };
  return refuse(
    `${doubt}, give its size, as --size or in its name. It looks like ${likeliest.columns}x${likeliest.rows}`,
  );
}

export function decodeRaw(file: NamedBytes, sampleBytes: number, options: ImportOptions): Heightmap {
  const { name, bytes } = file;
  const bitDepth = (8 * sampleBytes) as BitDepth;
  const isOwn = hasOwnSuffix(name);
  const wholeSamples = bytes.subarray(0, bytes.length - (bytes.length % sampleBytes));
  const { byteOrder = guessByteOrder(wholeSamples, bitDepth, isOwn ? OWN_ORDER_BIAS : 1) } = options;
  const valueAt = samplesOf(bytes, bitDepth, byteOrder);
  const { size, warnings } = sizeOf(file, bitDepth, valueAt, options);
  const builder = createLevelBuilder(name, size, name);
  const heights = new Float32Array(size.columns);
  for (let row = 0; row < size.rows; row++) {
    if (!builder.needsRow(row)) continue;
    for (let column = 0; column < size.columns; column++) heights[column] = valueAt(row * size.columns + column);
    if (bitDepth === 32) markVoids(heights, isOwn);
    builder.add(row, heights);
  }
  const named = settingsInName(name);
  const isAsExported =
    isOwn && sameSize(named.size!, size) && byteOrder === 'little' && bitDepth === (named.range ? 16 : 32);
  const stated: ImportSettings = isAsExported ? { ...named, byteOrder, bitDepth } : {};
  const map = { ...builder.grid, stated, guessed: { size, ...(bitDepth > 8 && { byteOrder }) }, warnings };
  if (bitDepth < 32) return { ...map, integerMax: 2 ** bitDepth - 1 };
  if (options.isRangeForOutput || !holdsFractions(map)) return map;
  // Our own floats are metres however small they are, so fractions stay as they are until a range is given.
  const { range = { min: 0, max: 1 } } = named;
  return { ...map, integerMax: 1, guessed: { ...map.guessed, range } };
}

/** Only `.raw` leaves the depth open. */
function readRaw(file: NamedBytes, given: ImportOptions, usualDepth: BitDepth): TerrainImport {
  const { name, bytes } = file;
  const isDepthOpen = extensionOf(name) === 'raw';
  const { size: givenSize, ...withoutSize } = given;
  function depthFor(size: GridSize | undefined): BitDepth {
    if (given.bitDepth || !isDepthOpen) return given.bitDepth ?? usualDepth;
    const named = size ?? settingsInName(name).size;
    const isSquare = (count: number): boolean => !size && Number.isInteger(Math.sqrt(count));
    return guessDepth(bytes, (count) => isSquare(count) || (named !== undefined && countOf(named) === count));
  }
  // A size that a terrain may have cannot be that of a file that is too large for one. It is meant for the output.
  const isTooLarge = (8 * bytes.length) / depthFor(givenSize) > MAX_VERTICES;
  const options: ImportOptions = givenSize && isTooLarge && countOf(givenSize) <= MAX_VERTICES ? withoutSize : given;
  const bitDepth = depthFor(options.size);
  const map = decodeRaw(file, bitDepth / 8, options);
  const guessed = { ...map.guessed, ...((isDepthOpen || given.bitDepth) && { bitDepth }) };
  return importHeightmap(name, { ...map, guessed }, options);
}

export function readR16(file: NamedBytes, options: ImportOptions = {}): TerrainImport {
  return readRaw(file, options, 16);
}

export function readR32(file: NamedBytes, options: ImportOptions = {}): TerrainImport {
  return readRaw(file, options, 32);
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
