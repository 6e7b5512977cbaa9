// A TIFF's first image, with its mask and what its tags say of it.
import { fromArrayBuffer, type GeoTIFF, type GeoTIFFImage } from 'geotiff';
import { withOwnBuffer, type NamedBytes } from '../bytes';
import { InputError, messageOf } from '../errors';
import { numbersOf, openImage, valueOfTag, type TiffImage } from './image';

export interface Tiff extends TiffImage {
  readonly colours: 'grey' | 'inverted grey' | 'palette' | 'rgb';
  /** All the reds, then the greens, then the blues, from 0 to 65535. */
  readonly palette: readonly number[];
  readonly alphaBand: number | undefined;
  /** It is 0 where the image has no value. */
  readonly mask: TiffImage | undefined;
  /** 1 for the usual top row first, from the left. */
  readonly orientation: number;
  readonly noData: number | undefined;
  /** GDAL's XML, with each band's scale, offset and unit. */
  readonly metadata: string;
  readonly geoKeys: Readonly<Record<string, unknown>>;
  readonly transformation: readonly number[];
  readonly pixelScale: readonly number[];
  readonly tiepoint: readonly number[];
}

/** By the number in the PhotometricInterpretation tag. 4 is a mask. */
const COLOURS: Readonly<Record<number, Tiff['colours']>> = {
  0: 'inverted grey',
  1: 'grey',
  2: 'rgb',
  3: 'palette',
  4: 'grey',
};
const COLOUR_SPACE_NAMES: Readonly<Record<number, string>> = { 5: 'CMYK', 6: 'YCbCr', 8: 'Lab', 9: 'Lab', 10: 'Lab' };
/** In the ExtraSamples tag. */
const ALPHA_KINDS = [1, 2];
/** In the NewSubfileType tag. An overview's mask has another bit set too. */
const FULL_SIZE_MASK = 4;
/** A mask comes among the first images, and a damaged file's list of images may never end. */
const MAX_IMAGES_SEARCHED = 32;

async function maskIn(file: NamedBytes, tiff: GeoTIFF, first: GeoTIFFImage): Promise<TiffImage | undefined> {
  let image = first;
  for (let index = 1; index < MAX_IMAGES_SEARCHED && image.fileDirectory.nextIFDByteOffset !== 0; index++) {
    image = await tiff.getImage(index);
    if (numbersOf(image, 'NewSubfileType')[0] === FULL_SIZE_MASK) return openImage(file, image);
  }
  return undefined;
}

function textOf(image: GeoTIFFImage, tag: 'GDAL_NODATA' | 'GDAL_METADATA'): string | undefined {
  const value = valueOfTag(image, tag);
  return typeof value === 'string' ? value.replaceAll('\0', '') : undefined;
}

async function describe(file: NamedBytes): Promise<Tiff> {
  const tiff = await fromArrayBuffer(withOwnBuffer(file.bytes).buffer);
  // A list that the library loads late is read as little-endian, whatever the file is.
  tiff.parser.eager = true;
  const first = await tiff.getImage();
  const image = openImage(file, first);
  const [photometric = 1] = numbersOf(first, 'PhotometricInterpretation');
  const colours = COLOURS[photometric];
  if (!colours) {
    const space = COLOUR_SPACE_NAMES[photometric] ?? `colour space ${photometric}`;
    throw new InputError(`${file.name}: its colours are in ${space}, which holds no heights. Save it as grey.`);
  }
  const extras = numbersOf(first, 'ExtraSamples');
  const alphaBand = image.bands - extras.length + extras.findIndex((kind) => ALPHA_KINDS.includes(kind));
  const noData = textOf(first, 'GDAL_NODATA');
  return {
    ...image,
    colours,
    palette: numbersOf(first, 'ColorMap'),
    alphaBand: alphaBand > 0 && extras.some((kind) => ALPHA_KINDS.includes(kind)) ? alphaBand : undefined,
    mask: await maskIn(file, tiff, first),
    orientation: numbersOf(first, 'Orientation')[0] ?? 1,
    noData: noData === undefined ? undefined : parseFloat(noData),
    metadata: textOf(first, 'GDAL_METADATA') ?? '',
    geoKeys: first.getGeoKeys() ?? {},
    transformation: numbersOf(first, 'ModelTransformation'),
    pixelScale: numbersOf(first, 'ModelPixelScale'),
    tiepoint: numbersOf(first, 'ModelTiepoint'),
  };
}

function damageError(file: NamedBytes, error: unknown): InputError {
  if (error instanceof InputError) return error;
  return new InputError(`${file.name}: it is cut short, damaged or not a TIFF (${messageOf(error)}). Export it again.`);
}

function withNamedErrors<Image extends TiffImage>(file: NamedBytes, image: Image): Image {
  async function* rowsOf(band: number, absent: number): AsyncGenerator<Float64Array, void> {
    try {
      yield* image.rowsOf(band, absent);
    } catch (error) {
      throw damageError(file, error);
    }
  }
  return { ...image, rowsOf };
}

/** No pixel is unpacked until its row is asked for. */
export async function openTiff(file: NamedBytes): Promise<Tiff> {
  const tiff = await describe(file).catch((error: unknown) => {
    throw damageError(file, error);
  });
  return { ...withNamedErrors(file, tiff), mask: tiff.mask && withNamedErrors(file, tiff.mask) };
}
