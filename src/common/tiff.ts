import { BaseDecoder, fromArrayBuffer, type GeoTIFFImage, type Pool } from 'geotiff';
import { byteReader, MAX_FILE_BYTES, viewOf, type NamedBytes } from './bytes';
import { InputError, messageOf } from './errors';
import { UNPACKERS, type BlockFormat } from './tiff-blocks';

export interface Tiff {
  readonly width: number;
  readonly height: number;
  readonly bands: number;
  readonly noData: number | null;
  /** Where the first pixel's corner or centre is, and how far each column and row moves from there. */
  readonly placement: { readonly x: number; readonly y: number; readonly stepX: number; readonly stepY: number } | null;
  readonly geoKeys: Readonly<Record<string, unknown>>;
  /** The first band, row by row. */
  readonly values: ArrayLike<number>;
}

const PLANAR_SEPARATE = 2;

async function numbersOf(
  image: GeoTIFFImage,
  tag: Parameters<GeoTIFFImage['fileDirectory']['hasTag']>[0],
): Promise<number[]> {
  const value: unknown = image.fileDirectory.hasTag(tag) ? await image.fileDirectory.loadValue(tag) : [];
  return typeof value === 'number' ? [value] : Array.from(value as ArrayLike<number>, Number);
}

const blocksAcross = (image: GeoTIFFImage): number => Math.ceil(image.getWidth() / image.getTileWidth());
const blockCountOf = (image: GeoTIFFImage): number =>
  blocksAcross(image) * Math.ceil(image.getHeight() / image.getTileHeight());
const storedBytesOf = (image: GeoTIFFImage): Promise<number[]> =>
  numbersOf(image, image.isTiled ? 'TileByteCounts' : 'StripByteCounts');

async function blockFormatOf(image: GeoTIFFImage): Promise<BlockFormat> {
  const pixels = image.getTileWidth() * image.getTileHeight();
  const isPlanar = image.planarConfiguration === PLANAR_SEPARATE;
  return {
    maxBytes: pixels * (isPlanar ? image.getSampleByteSize(0) : image.getBytesPerPixel()),
    maxValues: pixels * (isPlanar ? 1 : image.getSamplesPerPixel()),
    lercPacking: (await numbersOf(image, 'LercParameters'))[1] ?? 0,
  };
}

async function checkReadable(file: NamedBytes, image: GeoTIFFImage, { maxBytes }: BlockFormat): Promise<void> {
  const refuse = (problem: string): never => {
    throw new InputError(`${file.name}: ${problem}. Write it again with gdal_translate -co COMPRESS=DEFLATE.`);
  };
  const [compression = 1] = await numbersOf(image, 'Compression');
  const [predictor] = await numbersOf(image, 'Predictor');
  if (maxBytes === 0) refuse('its samples have no size');
  if (!UNPACKERS[compression]) refuse(`its compression, number ${compression}, cannot be read`);
  // The library gives wrong values for this without an error.
  if (!image.littleEndian && predictor === 2 && image.getBitsPerSample() > 8)
    refuse('big-endian samples with predictor 2 cannot be read');
  if (!(maxBytes * blockCountOf(image) <= MAX_FILE_BYTES))
    throw new InputError(
      `${file.name}: it unpacks to more than ${MAX_FILE_BYTES >> 20} MiB. Keep one band with gdal_translate -b 1.`,
    );
  const starts = await numbersOf(image, image.isTiled ? 'TileOffsets' : 'StripOffsets');
  const counts = await storedBytesOf(image);
  for (const [index, start] of starts.entries())
    byteReader(file).slice(`block ${index} of its heights`, start, counts[index] ?? 0);
}

async function firstBandOf(image: GeoTIFFImage, format: BlockFormat): Promise<ArrayLike<number>> {
  const bindParameters: Pool['bindParameters'] = (compression, parameters) =>
    Object.assign(new BaseDecoder(parameters), {
      async decodeBlock(packed: ArrayBuffer): Promise<ArrayBufferLike> {
        const bytes = await UNPACKERS[compression]!(new Uint8Array(packed), format);
        return (bytes.length === bytes.buffer.byteLength ? bytes : bytes.slice()).buffer;
      },
    });
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Only this method is called, and a real Pool brings 250 kB of worker.
  const values = await image.readRasters({ samples: [0], interleave: true, pool: { bindParameters } as Pool });
  // A sparse file leaves out blocks that are all void. The library fills them with 0 if the no-data value is NaN.
  const width = image.getWidth();
  const across = blocksAcross(image);
  const noData = image.getGDALNoData() ?? 0;
  for (const [block, byteCount] of (await storedBytesOf(image)).slice(0, blockCountOf(image)).entries()) {
    if (byteCount > 0) continue;
    const left = (block % across) * image.getTileWidth();
    const top = Math.floor(block / across) * image.getTileHeight();
    const right = Math.min(left + image.getTileWidth(), width);
    for (let row = top; row < Math.min(top + image.getTileHeight(), image.getHeight()); row++)
      values.fill(noData, row * width + left, row * width + right);
  }
  return values;
}

async function placementOf(name: string, image: GeoTIFFImage): Promise<Tiff['placement']> {
  const [stepX, skewX = 0, , x = 0, skewY = 0, stepY = 0, , y = 0] = await numbersOf(image, 'ModelTransformation');
  if (skewX !== 0 || skewY !== 0) throw new InputError(`${name}: its grid is turned. Put north up with gdalwarp.`);
  if (stepX !== undefined) return { x, y, stepX, stepY };
  const [width, height = 0] = await numbersOf(image, 'ModelPixelScale');
  const [column = 0, row = 0, , tieX = 0, tieY = 0] = await numbersOf(image, 'ModelTiepoint');
  return width === undefined
    ? null
    : { x: tieX - column * width, y: tieY + row * height, stepX: width, stepY: -height };
}

/** `checkSize` may throw, and is called before any pixel is unpacked. */
export async function readTiff(file: NamedBytes, checkSize: (width: number, height: number) => void): Promise<Tiff> {
  try {
    const image = await (await fromArrayBuffer(new Uint8Array(file.bytes).buffer)).getImage();
    const width = image.getWidth();
    const height = image.getHeight();
    checkSize(width, height);
    const format = await blockFormatOf(image);
    await checkReadable(file, image, format);
    const placement = await placementOf(file.name, image);
    const geoKeys = image.getGeoKeys() ?? {};
    const values = await firstBandOf(image, format);
    return {
      width,
      height,
      bands: image.getSamplesPerPixel(),
      noData: image.getGDALNoData(),
      placement,
      geoKeys,
      values,
    };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${file.name}: it is cut short, damaged or not a TIFF (${messageOf(error)}). Export it again.`,
    );
  }
}

const SHORT = 3;
const LONG = 4;
const DOUBLE = 12;
const TYPE_BYTES = { [SHORT]: 2, [LONG]: 4, [DOUBLE]: 8 } as Record<number, number>;
const DATA_START = 512;

/** One strip of floats. The library's own writer makes a buffer for every value, and takes minutes over a large map. */
export function writeFloatTiff(
  { width, height, values }: { width: number; height: number; values: Float32Array },
  northWest: { x: number; y: number; step: number },
  geoKeys: readonly (readonly [key: number, value: number])[],
): Uint8Array {
  // prettier-ignore
  const fields: [tag: number, type: number, values: number[]][] = [
    [256, LONG, [width]], [257, LONG, [height]], [258, SHORT, [32]], [259, SHORT, [1]], [262, SHORT, [1]],
    [273, LONG, [DATA_START]], [277, SHORT, [1]], [278, LONG, [height]], [279, LONG, [values.byteLength]], [339, SHORT, [3]],
    [33550, DOUBLE, [northWest.step, northWest.step, 0]], [33922, DOUBLE, [0, 0, 0, northWest.x, northWest.y, 0]],
    [34735, SHORT, [1, 1, 0, geoKeys.length, ...geoKeys.flatMap(([key, value]) => [key, 0, 1, value])]],
  ];
  const bytes = new Uint8Array(DATA_START + values.byteLength);
  const view = viewOf(bytes);
  bytes.set([0x49, 0x49, 42, 0, 8, 0, 0, 0, fields.length]);
  let overflowAt = 16 + 12 * fields.length;
  for (const [index, [tag, type, numbers]] of fields.entries()) {
    const entry = 10 + 12 * index;
    const size = TYPE_BYTES[type]!;
    view.setUint16(entry, tag, true);
    view.setUint16(entry + 2, type, true);
    view.setUint32(entry + 4, numbers.length, true);
    const at = numbers.length * size > 4 ? overflowAt : entry + 8;
    if (at === overflowAt) {
      view.setUint32(entry + 8, at, true);
      overflowAt += numbers.length * size;
    }
    const setter = type === SHORT ? 'setUint16' : type === LONG ? 'setUint32' : 'setFloat64';
    numbers.forEach((number, place) => view[setter](at + place * size, number, true));
  }
  values.forEach((value, index) => view.setFloat32(DATA_START + 4 * index, value, true));
  return bytes;
}
