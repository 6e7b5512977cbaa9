// The header of an OpenEXR file, as in "OpenEXR File Layout".
import {
  asciiBytes,
  byteReader,
  concatBytes,
  startsWithAscii,
  type ByteReader,
  type NamedBytes,
  int32Bytes,
} from '../bytes';
import { InputError } from '../errors';
import { EXR_MAGIC, refuseOtherKind } from './kinds';

export const PIXEL_TYPE = { uint: 0, half: 1, float: 2 };
export const ZIP_COMPRESSION = 3;
/** By the number in the `compression` attribute. `rows` is the height of a block of scanlines. */
export const COMPRESSIONS: readonly { name: string; rows: number; isZlib?: boolean; isLossy?: boolean }[] = [
  { name: 'none', rows: 1 },
  { name: 'RLE', rows: 1 },
  { name: 'ZIPS', rows: 1, isZlib: true },
  { name: 'ZIP', rows: 16, isZlib: true },
  { name: 'PIZ', rows: 32 },
  { name: 'PXR24', rows: 16, isZlib: true },
  { name: 'B44', rows: 32, isLossy: true },
  { name: 'B44A', rows: 32, isLossy: true },
  { name: 'DWAA', rows: 32, isLossy: true },
  { name: 'DWAB', rows: 256, isLossy: true },
];

const VERSION = 2;
const FLAG = { tiled: 0x200, deep: 0x800, multiPart: 0x1000 };
const CHANNEL_BYTES = 16;
const MAX_CHANNELS = 1024;
const MAX_TEXT_BYTES = 1024;

export interface Channel {
  readonly name: string;
  readonly pixelType: number;
  /** A hint that changes how B44 and DWA pack the channel. */
  readonly isLinear: boolean;
}

export interface ExrLayout {
  readonly width: number;
  readonly height: number;
  readonly channels: readonly Channel[];
  readonly compression: number;
  /** Undefined if it is stored in scanlines. */
  readonly tile?: { readonly width: number; readonly height: number };
  /** Its attributes that are strings. */
  readonly text?: Readonly<Record<string, string>>;
}

/** Of the file's first part. */
export interface ExrHeader extends ExrLayout {
  readonly isMultiPart: boolean;
  /** Where the table of its blocks' positions begins. */
  readonly tableAt: number;
}

interface Attribute {
  readonly type: string;
  readonly at: number;
  readonly bytes: Uint8Array;
}

function attributesAt(reader: ByteReader, start: number): { attributes: Map<string, Attribute>; end: number } {
  const attributes = new Map<string, Attribute>();
  for (let at = start; ;) {
    const name = reader.name("an attribute's name", at);
    at += name.length + 1;
    if (name === '') return { attributes, end: at };
    const type = reader.name("an attribute's type", at);
    at += type.length + 1;
    const bytes = reader.slice('an attribute', at + 4, reader.int32("an attribute's size", at));
    attributes.set(name, { type, at: at + 4, bytes });
    at += 4 + bytes.length;
  }
}

export function refuseExr({ name }: NamedBytes, what: string): never {
  throw new InputError(`${name}: ${what}. Save it as a plain EXR with a Y or R channel of floats.`);
}

function channelsAt(file: NamedBytes, start: number): Channel[] {
  const reader = byteReader(file);
  const channels: Channel[] = [];
  for (let at = start; ; at += CHANNEL_BYTES) {
    const name = reader.name("a channel's name", at);
    if (name === '') return channels;
    at += name.length + 1;
    const [pixelType = 0, linearity = 0, across, down] = reader.int32s('a channel', at, CHANNEL_BYTES / 4);
    if (!Object.values(PIXEL_TYPE).includes(pixelType)) reader.fail(`a channel has the unknown type ${pixelType}`);
    if (across !== 1 || down !== 1)
      refuseExr(file, 'it has subsampled channels, as a picture in luminance and chroma has');
    if (channels.length === MAX_CHANNELS) refuseExr(file, `it has more than ${MAX_CHANNELS} channels`);
    channels.push({ name, pixelType, isLinear: (linearity & 0xff) !== 0 });
  }
}

export function readExrHeader(file: NamedBytes): ExrHeader {
  const reader = byteReader(file);
  if (!startsWithAscii(file.bytes, EXR_MAGIC)) refuseOtherKind(file, 'valid OpenEXR');
  const flags = reader.int32('the header', 4);
  if (flags & FLAG.deep) refuseExr(file, 'it holds deep data, with many samples for a pixel');
  const { attributes, end } = attributesAt(reader, 8);
  const isMultiPart = (flags & FLAG.multiPart) !== 0;
  let tableAt = end;
  // An empty header ends the list of parts.
  while (isMultiPart) {
    const part = attributesAt(reader, tableAt);
    tableAt = part.end;
    if (part.attributes.size === 0) break;
  }
  const placeOf = (name: string): number => attributes.get(name)?.at ?? reader.fail(`its header has no ${name}`);
  const strings = [...attributes].filter(([, { type }]) => type === 'string');
  const text = Object.fromEntries(
    strings.map(([name, { bytes }]) => [name, String.fromCharCode(...bytes.subarray(0, MAX_TEXT_BYTES))]),
  );
  const [left = 0, top = 0, right = 0, bottom = 0] = reader.int32s('the data window', placeOf('dataWindow'), 4);
  const compression = reader.slice('the compression', placeOf('compression'), 1)[0]!;
  if (!COMPRESSIONS[compression])
    refuseExr(file, `it is compressed by method ${compression}, which is newer than DWAB`);
  const isTiled = (flags & FLAG.tiled) !== 0 || text.type === 'tiledimage';
  const [tileWidth = 1, tileHeight = 1] = isTiled ? reader.int32s('the size of a tile', placeOf('tiles'), 2) : [];
  if (Math.min(tileWidth, tileHeight) < 1) reader.fail(`its tiles are ${tileWidth} × ${tileHeight} pixels`);
  return {
    width: right - left + 1,
    height: bottom - top + 1,
    channels: channelsAt(file, placeOf('channels')),
    compression,
    ...(isTiled && { tile: { width: tileWidth, height: tileHeight } }),
    text,
    isMultiPart,
    tableAt,
  };
}

/** Of a file with one part. */
export function writeExrHeader({ width, height, channels, compression, tile, text = {} }: ExrLayout): Uint8Array {
  function attribute(name: string, type: string, ...content: Uint8Array[]): Uint8Array {
    const bytes = concatBytes(content);
    return concatBytes([asciiBytes(`${name}\0${type}\0`), int32Bytes(bytes.length), bytes]);
  }
  const zero = Uint8Array.of(0);
  const floatOne = Uint8Array.of(0, 0, 0x80, 0x3f);
  const window = int32Bytes(0, 0, width - 1, height - 1);
  const channelList = channels.flatMap(({ name, pixelType, isLinear }) => [
    asciiBytes(`${name}\0`),
    int32Bytes(pixelType, Number(isLinear), 1, 1),
  ]);
  return concatBytes([
    asciiBytes(EXR_MAGIC),
    int32Bytes(VERSION | (tile ? FLAG.tiled : 0)),
    attribute('channels', 'chlist', ...channelList, zero),
    attribute('compression', 'compression', Uint8Array.of(compression)),
    attribute('dataWindow', 'box2i', window),
    attribute('displayWindow', 'box2i', window),
    attribute('lineOrder', 'lineOrder', zero),
    attribute('pixelAspectRatio', 'float', floatOne),
    attribute('screenWindowCenter', 'v2f', int32Bytes(0, 0)),
    attribute('screenWindowWidth', 'float', floatOne),
    ...(tile ? [attribute('tiles', 'tiledesc', int32Bytes(tile.width, tile.height), zero)] : []),
    ...Object.entries(text).map(([name, value]) => attribute(name, 'string', asciiBytes(value))),
    zero,
  ]);
}
