// What a PNG or RAW does not say: guessed from its name and its values.
import { roundNumberNear } from '../../../common/maths';
import type { Raster } from '../field';
import type { GridSize } from '../grid';
import type { Range } from '../statistics';
import { MAX_HEIGHT_METERS } from '../terrain';
import type { ImportSettings } from './format';
import type { GatheredGrid } from './grid-builder';
import { settingsInName } from './name-suffix';

const USUAL_CELL_METERS = 2;
/** The rise of believable land, as a share of its width. */
const USUAL_RELIEF = 1 / 7;
const HIGHEST_LAND_METERS = 10_000;

/** The range of the values, ignoring a few outliers. */
function usedRange({ values }: Raster): Range {
  const stride = Math.ceil(values.length / 50_000);
  const sorted = Float32Array.from(
    { length: Math.floor(values.length / stride) },
    (_, index) => values[index * stride]!,
  ).sort();
  const spare = Math.floor(sorted.length / 2000);
  return { min: sorted[spare]!, max: sorted[sorted.length - 1 - spare]! };
}

/** Whether floats are shares of a range, as terrain tools write them, and not metres. */
export function holdsFractions({ values }: Raster): boolean {
  return !values.some((value) => value < 0 || value > 1) && values.some((value) => value > 0 && value < 1);
}

/** A cell size and a range that make believable land, for whichever of them the file has no place for. */
export function guessScale(
  name: string,
  map: GatheredGrid & { integerMax?: number; cell?: { eastMeters: number }; guessed?: ImportSettings },
  known: ImportSettings,
): ImportSettings {
  if (map.cell && map.integerMax === undefined) return {};
  const named = settingsInName(name);
  const used = usedRange(map);
  const { columns, rows } = map.fullSize ?? map;
  const cells = Math.max(columns, rows) - 1;
  const { integerMax } = map;
  const relief = used.max - used.min;
  // Real elevation is often stored as whole metres. Game terrain fills most of its range instead.
  const mayBeMeters = map.cell
    ? integerMax !== undefined
    : integerMax === 0xffff && /\.png$/i.test(name) && relief > 255;
  const isInMeters = mayBeMeters && used.max < HIGHEST_LAND_METERS;
  const range = known.range ?? named.range ?? (isInMeters ? { min: 0, max: integerMax! } : undefined);
  const isMapTile = (map.guessed?.encoding ?? 'grey') !== 'grey';
  const fitted =
    (isMapTile && relief > 0) || (isInMeters && !known.range && !named.range)
      ? roundNumberNear(relief / cells / USUAL_RELIEF)
      : USUAL_CELL_METERS;
  const cellMeters =
    known.cellMeters ?? map.cell?.eastMeters ?? named.cellMeters ?? Math.max(fitted, USUAL_CELL_METERS);
  const scale = map.cell ? {} : { cellMeters, firstRow: named.firstRow ?? 'north' };
  if (integerMax === undefined) return scale;
  const max = roundNumberNear((USUAL_RELIEF * cells * cellMeters * integerMax) / (relief || integerMax));
  return { ...scale, range: range ?? { min: 0, max: Math.min(max, MAX_HEIGHT_METERS) } };
}

/** How much values differ from those `distance` further on. Land is smooth, and wrongly read land is not. */
export function roughnessOf(count: number, valueAt: (index: number) => number, distance: number): number {
  let sum = 0;
  for (let index = 0, stride = 1 + 2 * Math.floor(count / 40_000); index + distance < count; index += stride) {
    const step = Math.abs(valueAt(index + distance) - valueAt(index));
    sum += step <= MAX_HEIGHT_METERS ? step : MAX_HEIGHT_METERS;
  }
  return sum / (count - distance);
}

/** The rectangle of this many values in which neighbouring rows agree best. */
export function likeliestSize(count: number, valueAt: (index: number) => number): GridSize | undefined {
  const side = Math.sqrt(count);
  const widths = Array.from({ length: Math.floor(4 * side) }, (_, index) => index + 2).filter(
    (columns) => columns >= side / 4 && count % columns === 0 && columns < count,
  );
  const [best] = widths
    .map((columns) => ({ columns, roughness: roughnessOf(count, valueAt, columns) }))
    .sort((a, b) => a.roughness - b.roughness);
  return best && { columns: best.columns, rows: count / best.columns };
}

export function describeGuesses(
  name: string,
  { encoding, size, bitDepth, byteOrder, cellMeters, range, firstRow }: ImportSettings,
  integerMax?: number,
): string | null {
  const guesses = [
    encoding && `the ${encoding} encoding`,
    size && `${size.columns} × ${size.rows} vertices`,
    bitDepth && `${bitDepth} bits a height`,
    byteOrder && `${byteOrder}-endian`,
    cellMeters && `${cellMeters} m cells`,
    range && `${range.min} to ${range.max} m for the values 0 to ${integerMax ?? 0}`,
    firstRow && `the ${firstRow} row first`,
  ].filter(Boolean);
  return guesses.length > 0 ? `${name}: guessed ${guesses.join(', ')}.` : null;
}
