// Gathers the numbers of a TIFF's first band, or of its colours, with NaN for each void.
import { InputError } from '../../../common/errors';
import type { TiffImage } from '../../../common/tiff/image';
import type { Tiff } from '../../../common/tiff/read';
import type { OnProgress } from '../layer';
import { emptyTally, METERS_OF_COLOUR, tallyColours, type ColourTally } from './colour-encodings';
import type { Encoding } from './format';
import { createGridBuilder, type GatheredGrid } from './grid-builder';
import { isUsualVoid } from './heightmap';

export interface TiffReading {
  readonly encoding: Encoding;
  /** Each is 0 where the TIFF has no value. */
  readonly masks: readonly TiffImage[];
  /** What a sample that is no void stands for. */
  readonly valueOf: (sample: number) => number;
  readonly onProgress?: OnProgress | undefined;
}

type Rows = AsyncGenerator<Float64Array, void>;

const nextRowsOf = (sources: readonly Rows[]): Promise<Float64Array[]> =>
  Promise.all(sources.map(async (rows) => (await rows.next()).value!));

/** Zeros in any of these mark voids. */
function coverOf(name: string, tiff: Tiff, masks: readonly TiffImage[]): Rows[] {
  const misfit = masks.find(({ width, height }) => width !== tiff.width || height !== tiff.height);
  if (misfit)
    throw new InputError(
      `${name}: it has ${tiff.width} × ${tiff.height} heights, but its mask has ${misfit.width} × ${misfit.height}.`,
    );
  const alpha = tiff.alphaBand === undefined ? [] : [tiff.rowsOf(tiff.alphaBand, 0)];
  return [...alpha, ...masks.map((mask) => mask.rowsOf(0, 0))];
}

/** Apart from its caller, since a loop in an async function runs at a fraction of the speed. */
function readGreys(
  { kind, noData = NaN }: Tiff,
  samples: Float64Array,
  values: Float32Array,
  valueOf: TiffReading['valueOf'],
): void {
  // The no-data value is text, which may have fewer digits than a float needs.
  const isFloat = kind === 'float';
  const floatNoData = Math.fround(noData);
  for (let column = 0; column < samples.length; column++) {
    const sample = samples[column]!;
    const isDeclaredVoid = isFloat ? Math.fround(sample) === floatNoData : sample === noData;
    values[column] = isDeclaredVoid || isUsualVoid(sample) ? NaN : valueOf(sample);
  }
}

export async function gatherTiff(
  name: string,
  tiff: Tiff,
  { encoding, masks, valueOf, onProgress }: TiffReading,
): Promise<{ grid: GatheredGrid; tally: ColourTally }> {
  const { width, height, noData } = tiff;
  const builder = createGridBuilder(name, { columns: width, rows: height });
  const bands = (tiff.colours === 'rgb' && tiff.bands >= 3 ? [0, 1, 2] : [0]).map((band) =>
    tiff.rowsOf(band, noData ?? 0),
  );
  const cover = coverOf(name, tiff, masks);
  const metersOf = encoding === 'grey' ? undefined : METERS_OF_COLOUR[encoding];
  const tally = emptyTally();
  const values = new Float32Array(width);
  const rgba = new Float64Array(4 * width);
  for (let row = 0; row < height; row++) {
    const [reds, greens, blues] = await nextRowsOf(bands);
    const coverRows = await nextRowsOf(cover);
    if (row % 256 === 0) onProgress?.(row / height);
    if (!builder.needsRow(row)) continue;
    readGreys(tiff, reds!, values, valueOf);
    for (let column = 0; greens && blues && column < width; column++) {
      const red = reds![column]!;
      const green = greens[column]!;
      const blue = blues[column]!;
      rgba.set([red, green, blue, 1], 4 * column);
      const isBlank = red === green && green === blue && (red === 0 || red === noData);
      if (metersOf) values[column] = isBlank ? NaN : metersOf(red, green, blue);
    }
    for (const coverRow of coverRows) {
      for (let column = 0; column < width; column++) if (coverRow[column] === 0) values[column] = NaN;
    }
    if (greens) tallyColours(tally, rgba);
    builder.add(row, values);
  }
  return { grid: builder.grid, tally };
}
