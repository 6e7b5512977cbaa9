// Reads one channel of an OpenEXR file. three's loader knows every compression, but unpacks a file whole, and reads only
// channels named Y or R, G and B, all of one type. So it is given one block at a time, as a small file of its own.
import { EXRLoader } from 'three/examples/jsm/loaders/EXRLoader.js';
import { FloatType, RedFormat } from 'three/src/constants.js';
import { byteReader, concatBytes, int32Bytes, type NamedBytes } from '../bytes';
import { InputError, messageOf, quoted } from '../errors';
import { inflateAtMost } from '../inflate';
import {
  COMPRESSIONS,
  PIXEL_TYPE,
  readExrHeader,
  refuseExr,
  writeExrHeader,
  type Channel,
  type ExrHeader,
  type ExrLayout,
} from './exr-header';
import type { CheckSize } from './picture';

const MAX_BLOCK_MEBIBYTES = 256;
const POSITION_BYTES = 8;
/** Where a DWA block describes its AC coefficients, in fields of 8 bytes. */
const DWA_FIELD_AT = { size: 24, count: 64, method: 80 };
const DWA_DEFLATE = 1;

export interface ExrChannel extends ExrHeader {
  readonly channel: Channel;
  /** Stretches of rows, counted from the top. */
  runs(): Iterable<{ readonly row: number; readonly firstColumn: number; readonly values: Float32Array }>;
}

function bytesOf({ width, height, channels }: ExrLayout): number {
  return width * height * channels.reduce((sum, { pixelType }) => sum + (pixelType === PIXEL_TYPE.half ? 2 : 4), 0);
}

/** Y or R, then the same in a layer such as `ViewLayer.Combined.R`, then the only one that is not alpha. */
function heightChannelOf(file: NamedBytes, channels: readonly Channel[]): Channel {
  const named = [/^Y$/i, /^R$/i, /\.Y$/i, /\.R$/i].flatMap((pattern) =>
    channels.filter(({ name }) => pattern.test(name)),
  );
  const others = channels.filter(({ name }) => name !== 'A');
  const channel = named[0] ?? (others.length === 1 ? others[0] : undefined);
  if (!channel) refuseExr(file, `its channels are ${quoted(channels.map(({ name }) => name).join(', '))}`);
  if (channel.pixelType === PIXEL_TYPE.uint) refuseExr(file, `its channel ${quoted(channel.name)} holds integers`);
  return channel;
}

/** The channels under names that make the loader read `wanted`. */
function channelsForLoader(file: NamedBytes, { channels, compression }: ExrHeader, wanted: Channel): Channel[] {
  const { name: method } = COMPRESSIONS[compression]!;
  const names = channels.map(({ name }) => name).join();
  // DWA packs a channel according to its name, so only those that it packs alike can be swapped.
  if (method.startsWith('DWA')) {
    if (/^(A,)?B,G,R$/.test(names) && channels.every(({ pixelType }) => pixelType === wanted.pixelType))
      return [...channels];
    if (!/^(A,)?[RY]$/.test(names)) refuseExr(file, `it has the channels ${quoted(names)} under ${method} compression`);
    return channels.map((channel) => (channel === wanted ? { ...channel, name: 'Y' } : channel));
  }
  // The loader cannot step over integers. Every method but this one packs them as it does floats.
  if (method === 'PXR24' && channels.some(({ pixelType }) => pixelType === PIXEL_TYPE.uint))
    refuseExr(file, 'it has a channel of integers under PXR24 compression');
  return channels.map((channel, index) => ({
    ...channel,
    name: channel === wanted ? 'Y' : `unused${index}`,
    pixelType: channel.pixelType === PIXEL_TYPE.uint ? PIXEL_TYPE.float : channel.pixelType,
  }));
}

/**
 * Tiles in DWAA have their coefficients deflated. The loader then takes their count for their size in bytes, so it gets a
 * copy in which the count is that size.
 */
function withDwaCountMended(packed: Uint8Array): Uint8Array {
  if (packed[DWA_FIELD_AT.method] !== DWA_DEFLATE) return packed;
  return new Uint8Array(packed).copyWithin(DWA_FIELD_AT.count, DWA_FIELD_AT.size, DWA_FIELD_AT.size + 8);
}

/** Gives the bottom row first. */
function unpackBlock(block: Uint8Array, layout: ExrLayout): Float32Array {
  const { name, isZlib } = COMPRESSIONS[layout.compression]!;
  // A block that would not shrink is stored as it is.
  const isPacked = block.length < bytesOf(layout);
  // The loader inflates with no limit, so that is tried with one first.
  if (isPacked && isZlib) inflateAtMost(block.subarray(2), bytesOf(layout));
  const packed = isPacked && name.startsWith('DWA') ? withDwaCountMended(block) : block;
  const header = writeExrHeader({ ...layout, tile: layout });
  const table = int32Bytes(header.length + POSITION_BYTES, 0);
  const { buffer } = concatBytes([header, table, int32Bytes(0, 0, 0, 0, packed.length), packed]);
  const loader = new EXRLoader().setDataType(FloatType).setOutputFormat(RedFormat);
  return loader.parse(buffer as ArrayBuffer).data as Float32Array;
}

/** Of a file with several parts or sizes, the first. */
export function openExr(file: NamedBytes, checkSize: CheckSize): ExrChannel {
  const reader = byteReader(file);
  const header = readExrHeader(file);
  const { width, height, compression, tile, tableAt } = header;
  checkSize(width, height);
  const channel = heightChannelOf(file, header.channels);
  const channels = channelsForLoader(file, header, channel);
  const blockWidth = Math.min(tile?.width ?? width, width);
  const blockHeight = Math.min(tile?.height ?? COMPRESSIONS[compression]!.rows, height);
  if (bytesOf({ ...header, width: blockWidth, height: blockHeight }) > MAX_BLOCK_MEBIBYTES * 2 ** 20)
    refuseExr(file, `one of its blocks unpacks to more than the limit of ${MAX_BLOCK_MEBIBYTES} MiB`);
  const across = Math.ceil(width / blockWidth);
  const blockCount = across * Math.ceil(height / blockHeight);
  reader.slice('the table of its blocks', tableAt, POSITION_BYTES * blockCount);

  function packedBlock(index: number): Uint8Array {
    const blockAt = reader.int32("a block's position", tableAt + POSITION_BYTES * index);
    if (blockAt <= tableAt) reader.fail(`block ${index} was never written`);
    // A block begins with its part and its place, which the table's order tells too.
    const sizeAt = blockAt + (header.isMultiPart ? 4 : 0) + (tile ? 16 : 4);
    return reader.slice(`block ${index}`, sizeAt + 4, reader.int32("a block's size", sizeAt));
  }
  function* runs(): ReturnType<ExrChannel['runs']> {
    for (let index = 0; index < blockCount; index++) {
      const firstColumn = (index % across) * blockWidth;
      const firstRow = Math.floor(index / across) * blockHeight;
      const size = {
        width: Math.min(blockWidth, width - firstColumn),
        height: Math.min(blockHeight, height - firstRow),
      };
      const packed = packedBlock(index);
      let block: Float32Array;
      try {
        block = unpackBlock(packed, { ...size, channels, compression });
      } catch (error) {
        throw new InputError(`${file.name}: block ${index} is damaged (${messageOf(error)}). Export it again.`);
      }
      for (let line = 0; line < size.height; line++) {
        const values = block.subarray(line * size.width, (line + 1) * size.width);
        yield { row: firstRow + size.height - 1 - line, firstColumn, values };
      }
    }
  }
  return { ...header, channel, runs };
}
