import { convertIndexedToRgb, decode, encode } from 'fast-png';
import { byteReader, viewOf, type NamedBytes } from './bytes';
import { InputError, messageOf } from './errors';

/** Samples row by row from the top, with the channels of a pixel together. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly data: Uint8Array | Uint16Array;
  readonly text?: Readonly<Record<string, string>>;
}

/** From the header alone, so that a caller can refuse it before it is unpacked. */
export function pngSize(file: NamedBytes): { width: number; height: number } {
  const reader = byteReader(file);
  const header = reader.slice('the header', 0, 33);
  if (String.fromCharCode(...header.subarray(12, 16)) !== 'IHDR')
    throw new InputError(`${file.name}: it is not a PNG image.`);
  for (let at = 8, kind = ''; kind !== 'IEND';) {
    const start = reader.slice('its next chunk', at, 8);
    kind = String.fromCharCode(...start.subarray(4));
    at += reader.slice('a chunk', at, 12 + viewOf(start).getUint32(0)).length;
  }
  return { width: viewOf(header).getUint32(16), height: viewOf(header).getUint32(20) };
}

/** Gamma and colour profiles are ignored: the samples are numbers, not light. */
export function readPng({ name, bytes }: NamedBytes): Image {
  try {
    const png = decode(bytes, { checkCrc: true });
    const { width, height, text, palette, depth } = png;
    if (palette && png.channels === 1)
      return { width, height, text, channels: palette[0]!.length, data: convertIndexedToRgb(png) };
    if (depth < 8) throw new InputError(`${name}: it has ${depth} bits a sample. Save it with 8 or 16.`);
    return { width, height, text, channels: png.channels, data: png.data as Uint8Array | Uint16Array };
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`${name}: it is damaged (${messageOf(error)}). Export it again.`);
  }
}

export function writePng(image: Image): Uint8Array {
  return encode(
    { ...image, text: { ...image.text }, depth: image.data instanceof Uint16Array ? 16 : 8 },
    { zlib: { level: 2 } },
  );
}
