import type { NamedBytes } from '../../../common/bytes';
import { openTiff, type Tiff } from '../../../common/tiff/read';
import { MAX_HEIGHT_METERS } from '../terrain';
import { guessEncoding } from './colour-encodings';
import type { ImportOptions, TerrainImport } from './format';
import { firstBandInMetadata } from './gdal-xml';
import type { GatheredGrid } from './grid-builder';
import { holdsFractions } from './guesses';
import { importHeightmap, type Heightmap } from './heightmap';
import { sidecarIn } from './sidecars';
import { mergedSurvey, placementOf, surveyOf, type Placement, type Survey } from './survey';
import { gatherTiff } from './tiff-heights';

const PIXEL_IS_POINT = 2;
const PALETTE_MAX = 0xffff;
/** Above any land, in metres. */
const TALLEST_METERS = 20_000;

function placementIn(name: string, { transformation, pixelScale, tiepoint, geoKeys }: Tiff): Placement | undefined {
  const anchor = geoKeys.GTRasterTypeGeoKey === PIXEL_IS_POINT ? 'center' : 'corner';
  if (transformation.length > 0)
    return placementOf(
      name,
      anchor,
      [3, 0, 1, 7, 4, 5].map((index) => transformation[index] ?? 0),
    );
  const [width, height = 0] = pixelScale;
  const [column = 0, row = 0, , tieX = 0, tieY = 0] = tiepoint;
  return width === undefined
    ? undefined
    : placementOf(name, anchor, [tieX - column * width, width, 0, tieY + row * height, 0, -height]);
}

/** With a vertical system, GDAL keeps the scale and offset in the third dimension of the placement. */
function verticalScaleIn({ pixelScale, tiepoint, geoKeys }: Tiff): Survey {
  const [, , scale] = pixelScale;
  const [, , value = 0, , , height = 0] = tiepoint;
  return scale && 'VerticalCSTypeGeoKey' in geoKeys ? { scale, offset: height - value * scale } : {};
}

async function surveyIn(name: string, tiff: Tiff): Promise<Survey> {
  const namesSystem = Object.keys(tiff.geoKeys).some((key) => key !== 'GTRasterTypeGeoKey');
  const crs = namesSystem ? (await import('../../../common/crs/geo-keys')).crsOfGeoKeys(tiff.geoKeys) : undefined;
  return surveyOf({
    placement: placementIn(name, tiff),
    crs,
    ...verticalScaleIn(tiff),
    ...firstBandInMetadata(tiff.metadata),
  });
}

/** In a picture, what counts is the shade that a sample is drawn in. */
function shadesOf({ colours, palette, kind, bits }: Tiff): ((sample: number) => number) | undefined {
  if (colours === 'palette' && palette.length > 0) return (index) => palette[index] ?? NaN;
  return colours === 'inverted grey' && kind === 'unsigned' ? (sample) => 2 ** bits - 1 - sample : undefined;
}

/** Unsigned integers and fractions are a picture of heights, as in a PNG, unless they have a place on a map. */
function rangeFactsOf(
  tiff: Tiff,
  grid: GatheredGrid,
  isPlaced: boolean,
  options: ImportOptions,
): Pick<Heightmap, 'integerMax' | 'guessed'> {
  const isRangeGiven = options.range !== undefined && !options.isRangeForOutput;
  if (tiff.kind === 'float') return (!isPlaced || isRangeGiven) && holdsFractions(grid) ? { integerMax: 1 } : {};
  if (tiff.kind === 'signed') return {};
  const integerMax = tiff.colours === 'palette' && !isPlaced ? PALETTE_MAX : 2 ** tiff.bits - 1;
  const exceeds = (meters: number): boolean => grid.values.some((value) => value > meters);
  if (isRangeGiven || (!isPlaced && (tiff.bits <= 16 || exceeds(MAX_HEIGHT_METERS)))) return { integerMax };
  const mayBeStretched = isPlaced && tiff.bits <= 16 && !options.range && exceeds(TALLEST_METERS);
  return mayBeStretched ? { integerMax, guessed: { range: { min: 0, max: integerMax } } } : {};
}

function bandWarnings(
  { bands, colours, alphaBand, palette, orientation }: Tiff,
  hasColour: boolean,
  isPlaced: boolean,
): (string | false)[] {
  const shades = palette.length / 3;
  const hasColouredPalette = palette.some((level, index) => level !== palette[index % shades]);
  const otherBands = bands - (colours === 'rgb' ? 3 : 1) - (alphaBand === undefined ? 0 : 1);
  return [
    otherBands > 0 && `it has ${bands} bands, and the first was taken as the height`,
    (hasColour || (hasColouredPalette && !isPlaced)) && 'it has colour, and its red channel was taken as the height',
    colours === 'palette' &&
      isPlaced &&
      'its values were taken as the heights, and not the colours that its palette gives them',
    colours === 'palette' &&
      !isPlaced &&
      `its palette has only ${new Set(palette.slice(0, shades)).size} levels, so slopes have coarse steps`,
    orientation !== 1 &&
      !isPlaced &&
      'it is marked as turned or mirrored, but was read in the order in which it is stored',
  ];
}

export async function decodeGeoTiff(file: NamedBytes, options: ImportOptions = {}): Promise<Heightmap> {
  const { name } = file;
  const tiff = await openTiff(file);
  const survey = await surveyIn(name, tiff);
  const isPlaced = mergedSurvey(survey, options.surveys).placement !== undefined;
  const maskFile = sidecarIn(options, 'msk');
  const mask = tiff.mask ?? (maskFile && (await openTiff(maskFile)));
  const valueOf = (!isPlaced && shadesOf(tiff)) || ((sample: number): number => sample);
  const reading = { masks: mask ? [mask] : [], valueOf, onProgress: options.onProgress };
  const grey = await gatherTiff(name, tiff, { ...reading, encoding: 'grey' });
  const mayBeEncoded = grey.tally.hasColour && tiff.kind === 'unsigned' && tiff.bits === 8;
  const encoding = mayBeEncoded ? (options.encoding ?? guessEncoding(grey.tally)) : 'grey';
  const isGrey = encoding === 'grey';
  const { grid } = isGrey ? grey : await gatherTiff(name, tiff, { ...reading, encoding });
  const { guessed, ...range } = isGrey ? rangeFactsOf(tiff, grid, isPlaced, options) : {};
  const warnings = bandWarnings(tiff, isGrey && grey.tally.hasColour, isPlaced);
  return {
    ...grid,
    ...range,
    survey,
    stated: {},
    guessed: { ...guessed, ...(mayBeEncoded && { encoding }) },
    warnings: warnings.flatMap((warning) => (warning ? `${name}: ${warning}.` : [])),
  };
}

export async function readGeoTiff(file: NamedBytes, options: ImportOptions = {}): Promise<TerrainImport> {
  return importHeightmap(file.name, await decodeGeoTiff(file, options), options);
}
