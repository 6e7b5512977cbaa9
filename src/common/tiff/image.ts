// One image of a TIFF, which is unpacked a row of blocks at a time.
import type { GeoTIFFImage } from 'geotiff';
import { byteReader, MAX_FILE_BYTES, type NamedBytes } from '../bytes';
import { InputError } from '../errors';
import { UNPACKERS } from './blocks';
import { DIFFERENCES, FLOAT_DIFFERENCES, isReadable, rowBytesOf, samplesOfRow, type SampleFormat } from './samples';

type Tag = Parameters<GeoTIFFImage['fileDirectory']['hasTag']>[0];

export interface TiffImage extends Pick<SampleFormat, 'kind' | 'bits'> {
  readonly width: number;
  readonly height: number;
  readonly bands: number;
  /** One band's rows, from the first. The next row overwrites it. A block that a sparse file leaves out is `absent`. */
  rowsOf(band: number, absent: number): AsyncGenerator<Float64Array, void>;
}

const PLANAR_SEPARATE = 2;
const LOWEST_BIT_FIRST = 2;
const SMALLEST_SOUND_FLOAT = 1e-30;
/** By the number in the SampleFormat tag. 4 leaves it open. */
const KINDS: Readonly<Record<number, SampleFormat['kind']>> = { 1: 'unsigned', 2: 'signed', 3: 'float', 4: 'unsigned' };
const COMPRESSION_NAMES: Readonly<Record<number, string>> = {
  2: 'CCITT RLE',
  3: 'CCITT fax',
  4: 'CCITT fax',
  6: 'JPEG',
  7: 'JPEG',
  34712: 'JPEG 2000',
  34925: 'LZMA',
  50001: 'WebP',
  50002: 'JPEG XL',
  52546: 'JPEG XL',
};
/** LZW, Deflate and Zstandard. With any other compression, the Predictor tag has no effect. */
const PREDICTED_COMPRESSIONS = [5, 8, 32946, 50000];

/** Every tag has been loaded, which the library's types cannot know. */
export function valueOfTag({ fileDirectory }: GeoTIFFImage, tag: Tag): unknown {
  return fileDirectory.getValue(tag as Parameters<typeof fileDirectory.getValue>[0]);
}

export function numbersOf(image: GeoTIFFImage, tag: Tag): number[] {
  const value = valueOfTag(image, tag) ?? [];
  return typeof value === 'number' ? [value] : Array.from(value as ArrayLike<number>, Number);
}

function refuse(file: NamedBytes, problem: string): never {
  throw new InputError(
    `${file.name}: ${problem}. Write it again with gdal_translate -ot Float32 -co COMPRESS=DEFLATE.`,
  );
}

function sampleFormatOf(file: NamedBytes, image: GeoTIFFImage, compression: number): SampleFormat {
  const [bits = 1, ...otherBits] = numbersOf(image, 'BitsPerSample');
  const [kindNumber = 1] = numbersOf(image, 'SampleFormat');
  const [predictor = 1] = PREDICTED_COMPRESSIONS.includes(compression) ? numbersOf(image, 'Predictor') : [];
  const kind = KINDS[kindNumber] ?? refuse(file, 'its samples are complex numbers, which are no heights');
  const perPixel = image.planarConfiguration === PLANAR_SEPARATE ? 1 : image.getSamplesPerPixel();
  const perRow = perPixel * image.getTileWidth();
  const format = { kind, bits, isLittleEndian: image.littleEndian, predictor, perPixel, perRow };
  if (!isReadable(format)) refuse(file, `its ${bits}-bit ${kind} samples cannot be read`);
  if (otherBits.some((other) => other !== bits)) refuse(file, 'its bands differ in their number of bits');
  if (predictor > 1 && !(bits % 8 === 0 && [DIFFERENCES, FLOAT_DIFFERENCES].includes(predictor)))
    refuse(file, `its predictor, number ${predictor}, cannot be read with ${bits}-bit samples`);
  return format;
}

function withBitsReversed(byte: number): number {
  let reversed = 0;
  for (let bit = 0; bit < 8; bit++) reversed = 2 * reversed + ((byte >> bit) & 1);
  return reversed;
}

/** From one row of a block, which may reach past the image's edge. */
function copyBand(row: Uint8Array, format: SampleFormat, placeInPixel: number, values: Float64Array): void {
  const { perPixel } = format;
  const samples = samplesOfRow(row, format);
  for (let column = 0; column < values.length; column++) values[column] = samples[column * perPixel + placeInPixel]!;
}

/** Refuses what cannot be read before anything is unpacked. */
export function openImage(file: NamedBytes, image: GeoTIFFImage): TiffImage {
  const reader = byteReader(file);
  const [compression = 1] = numbersOf(image, 'Compression');
  const compressionName = COMPRESSION_NAMES[compression] ?? `number ${compression}`;
  const unpack = UNPACKERS[compression] ?? refuse(file, `its compression, ${compressionName}, cannot be read`);
  const format = sampleFormatOf(file, image, compression);
  const width = image.getWidth();
  const height = image.getHeight();
  const blockWidth = image.getTileWidth();
  const blockHeight = image.getTileHeight();
  const across = Math.ceil(width / blockWidth);
  const blocksInBand = across * Math.ceil(height / blockHeight);
  const rowBytes = rowBytesOf(format);
  const room = {
    maxBytes: rowBytes * blockHeight,
    maxValues: format.perRow * blockHeight,
    lercPacking: numbersOf(image, 'LercParameters')[1] ?? 0,
  };
  if (!(room.maxBytes > 0)) reader.fail('its blocks have no size');
  if (!(room.maxBytes * blocksInBand <= MAX_FILE_BYTES)) {
    throw new InputError(
      `${file.name}: it unpacks to more than ${MAX_FILE_BYTES >> 20} MiB. Make it smaller with gdal_translate -b 1 -outsize 4097 0.`,
    );
  }
  const starts = numbersOf(image, image.isTiled ? 'TileOffsets' : 'StripOffsets');
  const byteCounts = numbersOf(image, image.isTiled ? 'TileByteCounts' : 'StripByteCounts');
  const mayBeSwapped = !format.isLittleEndian && format.predictor === FLOAT_DIFFERENCES;
  const isBitOrderReversed = numbersOf(image, 'FillOrder')[0] === LOWEST_BIT_FIRST;

  async function blockAt(index: number, rowCount: number): Promise<Uint8Array | undefined> {
    const byteCount = byteCounts[index] ?? reader.fail(`block ${index} of its heights is not listed`);
    if (byteCount === 0) return undefined;
    const stored = reader.slice(`block ${index} of its heights`, starts[index] ?? -1, byteCount);
    const bytes = await unpack(isBitOrderReversed ? stored.map(withBitsReversed) : stored, room);
    if (bytes.length < rowCount * rowBytes)
      reader.fail(`block ${index} of its heights has ${bytes.length} bytes instead of ${rowCount * rowBytes}`);
    return bytes;
  }

  async function* rowsOf(band: number, absent: number): AsyncGenerator<Float64Array, void> {
    const values = new Float64Array(width);
    const placeInPixel = format.perPixel === 1 ? 0 : band;
    let nextBlock = format.perPixel === 1 ? band * blocksInBand : 0;
    for (let top = 0; top < height; top += blockHeight) {
      const rowCount = Math.min(blockHeight, height - top);
      const blocks: (Uint8Array | undefined)[] = [];
      while (blocks.length < across) blocks.push(await blockAt(nextBlock + blocks.length, rowCount));
      nextBlock += across;
      for (let row = 0; row < rowCount; row++) {
        for (const [index, block] of blocks.entries()) {
          const part = values.subarray(index * blockWidth, (index + 1) * blockWidth);
          if (block) copyBand(block.subarray(row * rowBytes, (row + 1) * rowBytes), format, placeInPixel, part);
          else part.fill(absent);
        }
        if (mayBeSwapped && values.some((value) => value !== 0 && Math.abs(value) < SMALLEST_SOUND_FLOAT))
          refuse(
            file,
            'its big-endian floats were written with their bytes swapped, as libtiff may do with predictor 3',
          );
        yield values;
      }
    }
  }
  return { width, height, bands: image.getSamplesPerPixel(), kind: format.kind, bits: format.bits, rowsOf };
}
