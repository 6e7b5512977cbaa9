// Heights from a PNG, JPEG, BMP or TGA.
import type { NamedBytes } from '../../../common/bytes';
import { openPicture } from '../../../common/pictures/open-picture';
import type { Picture } from '../../../common/pictures/picture';
import { emptyTally, guessEncoding, METERS_OF_COLOUR, tallyColours, type ColourTally } from './colour-encodings';
import type { Encoding, ImportOptions, TerrainImport } from './format';
import { checkHeightmapSize, type GatheredGrid } from './grid-builder';
import { importHeightmap, type Heightmap } from './heightmap';
import { createLevelBuilder, PART_KEY } from './level-part';
import { scaleInText } from './name-suffix';

/** With 8 bits or fewer, a slope shows as steps. */
const MAX_COARSE_LEVELS = 256;

interface Reading {
  readonly grid: GatheredGrid;
  readonly tally: ColourTally;
  readonly isAllClear: boolean;
  readonly isAlphaGraded: boolean;
}

/** A transparent pixel is a void, unless `ignoresAlpha`. So is a black one in a colour encoding. */
function readHeights(
  name: string,
  picture: Picture,
  encoding: Encoding,
  ignoresAlpha: boolean,
  { onProgress }: ImportOptions,
): Reading {
  const { width, height, maxSample } = picture;
  const builder = createLevelBuilder(name, { columns: width, rows: height }, picture.text?.[PART_KEY]);
  const tally = emptyTally();
  const metersOf = encoding === 'grey' ? undefined : METERS_OF_COLOUR[encoding];
  const byteOf = (sample: number): number => Math.round((sample * 255) / maxSample);
  const heights = new Float32Array(width);
  let isAllClear = true;
  let isAlphaGraded = false;
  let pixelsRead = 0;
  for (const { row, firstColumn, columnStep, samples } of picture.runs()) {
    pixelsRead += samples.length / 4;
    if (row % 256 === 0) onProgress?.(pixelsRead / (width * height));
    if (!builder.needsRow(row)) continue;
    if (!picture.isGrey) tallyColours(tally, samples);
    for (let at = 0; at < samples.length; at += 4) {
      const alpha = samples[at + 3]!;
      if (alpha > 0) isAllClear = false;
      if (alpha > 0 && alpha < maxSample) isAlphaGraded = true;
      let value = samples[at]!;
      if (metersOf) {
        const isBlack = value + samples[at + 1]! + samples[at + 2]! === 0;
        value = isBlack ? NaN : metersOf(byteOf(value), byteOf(samples[at + 1]!), byteOf(samples[at + 2]!));
      }
      heights[at >> 2] = alpha > 0 || ignoresAlpha ? value : NaN;
    }
    builder.add(row, heights.subarray(0, samples.length / 4), firstColumn, columnStep);
  }
  return { grid: builder.grid, tally, isAllClear, isAlphaGraded };
}

function isFlat({ values }: GatheredGrid): boolean {
  const first = values.find((value) => !Number.isNaN(value));
  return values.every((value) => value === first || Number.isNaN(value));
}

function greyWarnings({ levels, isLossy }: Picture, { grid, tally, isAlphaGraded }: Reading): (string | false)[] {
  const flat = isFlat(grid);
  const ripples = isLossy ? ", and JPEG's compression adds ripples" : '';
  return [
    tally.hasColour && 'it has colour, and its red channel was taken as the height.',
    flat && isAlphaGraded && 'it is flat. Its alpha channel was not taken as the height.',
    !flat &&
      levels <= MAX_COARSE_LEVELS &&
      `it has only ${levels} levels of grey, so slopes have coarse steps${ripples}. A 16-bit PNG is finer.`,
  ];
}

export function decodePicture(name: string, picture: Picture, options: ImportOptions): Heightmap {
  // Most pictures are grey, and those are read only once.
  const first = readHeights(name, picture, options.encoding ?? 'grey', false, options);
  const mayBeEncoded = first.tally.hasColour && picture.maxSample === 255 && !picture.isLossy;
  const encoding = options.encoding ?? (mayBeEncoded ? guessEncoding(first.tally) : 'grey');
  // Some programs write an alpha channel that they never fill.
  const isSettled = encoding === (options.encoding ?? 'grey') && !first.isAllClear;
  const reading = isSettled ? first : readHeights(name, picture, encoding, first.isAllClear, options);
  const warnings = [
    first.isAllClear && 'all of it is transparent, so its alpha channel was ignored.',
    ...(encoding === 'grey' ? greyWarnings(picture, reading) : []),
  ];
  return {
    ...reading.grid,
    ...(encoding === 'grey' && { integerMax: picture.maxSample }),
    stated: scaleInText(picture.text, { columns: picture.width, rows: picture.height }),
    ...((mayBeEncoded || options.encoding) && { guessed: { encoding } }),
    warnings: warnings.flatMap((warning) => (warning ? `${name}: ${warning}` : [])),
  };
}

/** A JPEG, BMP or TGA. */
export async function readPictureTerrain(file: NamedBytes, options: ImportOptions = {}): Promise<TerrainImport> {
  const checkSize = (columns: number, rows: number): void => checkHeightmapSize(file.name, { columns, rows });
  const picture = await openPicture(file, checkSize, 'PNG, JPEG, BMP or TGA');
  return importHeightmap(file.name, decodePicture(file.name, picture, options), options);
}
