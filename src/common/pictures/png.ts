// Reads a PNG's chunks and samples. fast-png, which writes our PNGs, holds a whole picture several times over, and
// misreads interlaced ones of under 8 bits.
import { byteReader, startsWithAscii, viewOf, type NamedBytes } from '../bytes';
import { crc32 } from '../checksum';
import { InputError, messageOf } from '../errors';
import { PNG_MAGIC, refuseOtherKind } from './kinds';
import type { CheckSize, Picture, PixelRun } from './picture';
import { scanlinesOf } from './png-scanlines';

const SIGNATURE_BYTES = 8;
const HEADER_END = 33;
const USED_CHUNKS = ['IHDR', 'PLTE', 'tRNS', 'tEXt', 'IDAT'];
const MAX_TEXT_BYTES = 1024;
const INDEXED = 3;
const COLOUR_TYPES: Readonly<Record<number, { channels: number; depths: readonly number[] }>> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  [INDEXED]: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

/** The contents of the chunks that are used, by their kind. */
function chunksOf(file: NamedBytes): Map<string, Uint8Array[]> {
  const reader = byteReader(file);
  const chunks = new Map(USED_CHUNKS.map((kind): [string, Uint8Array[]] => [kind, []]));
  for (let at = SIGNATURE_BYTES; ;) {
    const start = reader.slice('its next chunk', at, 8);
    const kind = String.fromCharCode(...start.subarray(4));
    const whole = reader.slice('a chunk', at, 12 + viewOf(start).getUint32(0));
    if (kind === 'IEND') return chunks;
    if (chunks.has(kind) && crc32(whole.subarray(4, -4)) !== viewOf(whole).getUint32(whole.length - 4))
      reader.fail(`the checksum of its ${kind} chunk at byte ${at} is wrong`);
    chunks.get(kind)?.push(whole.subarray(8, -4));
    at += whole.length;
  }
}

function textOf(chunks: readonly Uint8Array[]): Record<string, string> {
  const texts = chunks.map((chunk) => String.fromCharCode(...chunk.subarray(0, MAX_TEXT_BYTES)).split('\0'));
  return Object.fromEntries(texts.map(([key = '', value = '']) => [key, value]));
}

function unpackSamples(line: Uint8Array, depth: number, samples: Uint16Array): void {
  if (depth === 8) samples.set(line);
  else if (depth === 16) {
    for (let index = 0; index < samples.length; index++)
      samples[index] = (line[2 * index]! << 8) | line[2 * index + 1]!;
  } else {
    for (let index = 0, bit = 0; index < samples.length; index++, bit += depth)
      samples[index] = (line[bit >> 3]! >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
  }
}

type ToRgba = (stored: Uint16Array, rgba: Uint16Array) => void;

function throughPalette(palette: Uint8Array, alphas: Uint8Array): ToRgba {
  return (stored, rgba) => {
    for (let pixel = 0; pixel < stored.length; pixel++) {
      const index = stored[pixel]!;
      if (3 * index + 3 > palette.length) throw new Error(`colour ${index} is not in its palette`);
      for (let channel = 0; channel < 3; channel++) rgba[4 * pixel + channel] = palette[3 * index + channel]!;
      rgba[4 * pixel + 3] = alphas[index] ?? 255;
    }
  };
}

/** `transparency` is the tRNS chunk, which names the one colour that is transparent. */
function direct(channels: number, maxSample: number, transparency: Uint8Array): ToRgba {
  const colourStep = channels < 3 ? 0 : 1;
  const hasAlpha = channels % 2 === 0;
  const [clearRed, clearGreen, clearBlue] = [0, 1, 2].map((channel) =>
    transparency.length < 2 * channels ? -1 : viewOf(transparency).getUint16(2 * channel * colourStep) & maxSample,
  );
  return (stored, rgba) => {
    for (let at = 0, to = 0; at < stored.length; at += channels, to += 4) {
      const red = stored[at]!;
      const green = stored[at + colourStep]!;
      const blue = stored[at + 2 * colourStep]!;
      rgba[to] = red;
      rgba[to + 1] = green;
      rgba[to + 2] = blue;
      if (hasAlpha) rgba[to + 3] = stored[at + channels - 1]!;
      else rgba[to + 3] = red === clearRed && green === clearGreen && blue === clearBlue ? 0 : maxSample;
    }
  };
}

/** Gamma and colour profiles are ignored: the samples may be heights, which must not change. */
export function openPng(file: NamedBytes, checkSize: CheckSize): Picture {
  if (!startsWithAscii(file.bytes, PNG_MAGIC)) refuseOtherKind(file, 'PNG');
  const reader = byteReader(file);
  const start = reader.slice('the header', 0, HEADER_END);
  if (startsWithAscii(start.subarray(12), 'CgBI'))
    throw new InputError(`${file.name}: it is in Apple's own kind of PNG, for iOS. Save it as a standard PNG.`);
  if (!startsWithAscii(start.subarray(12), 'IHDR')) reader.fail('it does not begin with an IHDR chunk');
  const header = viewOf(start);
  const width = header.getUint32(16);
  const height = header.getUint32(20);
  checkSize(width, height);
  const chunks = chunksOf(file);
  const depth = header.getUint8(24);
  const colourType = header.getUint8(25);
  const { channels = 0, depths = [] } = COLOUR_TYPES[colourType] ?? {};
  if (!depths.includes(depth)) reader.fail(`no PNG has colour type ${colourType} with ${depth} bits`);
  const [palette = new Uint8Array()] = chunks.get('PLTE')!;
  const [transparency = new Uint8Array()] = chunks.get('tRNS')!;
  const maxSample = colourType === INDEXED ? 255 : 2 ** depth - 1;
  const toRgba =
    colourType === INDEXED ? throughPalette(palette, transparency) : direct(channels, maxSample, transparency);
  const layout = { width, height, bitsPerPixel: channels * depth, isInterlaced: header.getUint8(28) !== 0 };

  function* runs(): Generator<PixelRun> {
    const storedRow = new Uint16Array(channels * width);
    const rgbaRow = new Uint16Array(4 * width);
    try {
      for (const { bytes, pixelCount, ...place } of scanlinesOf(chunks.get('IDAT')!, layout)) {
        const stored = storedRow.subarray(0, channels * pixelCount);
        unpackSamples(bytes, depth, stored);
        toRgba(stored, rgbaRow);
        yield { ...place, samples: rgbaRow.subarray(0, 4 * pixelCount) };
      }
    } catch (error) {
      throw new InputError(`${file.name}: it is damaged (${messageOf(error)}). Export it again.`);
    }
  }
  const isGrey = colourType !== INDEXED && channels < 3;
  return { width, height, maxSample, levels: 2 ** depth, isGrey, text: textOf(chunks.get('tEXt')!), runs };
}
