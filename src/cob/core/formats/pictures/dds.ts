import { byteReader, type NamedBytes } from '../../../../common/bytes';
import { InputError, quoted } from '../../../../common/errors';
import { decodeDxt, dxtByteCount } from '../../../../common/pictures/dxt';
import { unpackMasked } from '../../../../common/pictures/packed-pixels';
import { checkPictureSize, MAX_SKIN_SIDE, type Rgba } from './rgba';

const HEADER_BYTES = 128;
const HAS_ALPHA = 0x1;
const IS_COMPRESSED = 0x4;
const IS_RGB = 0x40;
const IS_LUMINANCE = 0x20000;
const CUBE_OR_VOLUME = 0x200 | 0x200000;

interface Encoding {
  byteCount(width: number, height: number): number;
  decode(bytes: Uint8Array, width: number, height: number): Rgba;
}

function encodingOf(file: NamedBytes, word: (byte: number) => number): Encoding {
  function refuse(what: string): never {
    throw new InputError(`${file.name}: it is ${what}. Save it as a flat DXT1, DXT3, DXT5 or uncompressed DDS.`);
  }
  const flags = word(80);
  const bitsPerPixel = word(88);
  if (word(112) & CUBE_OR_VOLUME) refuse('a cube map or a volume');
  if (flags & IS_COMPRESSED) {
    const kind = String.fromCharCode(...file.bytes.subarray(84, 88));
    if (kind === 'DX10') refuse('in a DX10 format, such as BC7');
    if (kind !== 'DXT1' && kind !== 'DXT3' && kind !== 'DXT5') refuse(`in the format ${quoted(kind)}`);
    return {
      byteCount: (width, height) => dxtByteCount(kind, width, height),
      decode: (bytes, width, height) => decodeDxt(kind, bytes, width, height),
    };
  }
  if (!(flags & (IS_RGB | IS_LUMINANCE))) refuse('neither RGB nor luminance');
  if (![8, 16, 24, 32].includes(bitsPerPixel)) refuse(`stored with ${bitsPerPixel} bits a pixel`);
  const masks = [...(flags & IS_RGB ? [92, 96, 100] : [92, 92, 92]).map(word), flags & HAS_ALPHA ? word(104) : 0];
  return {
    byteCount: (width, height) => (width * height * bitsPerPixel) / 8,
    decode: (bytes, width, height) =>
      unpackMasked({ bytes, width, height, bitsPerPixel, rowBytes: (width * bitsPerPixel) / 8 }, masks),
  };
}

/** The first mip level that fits a skin, or else the last. */
export function readDds(file: NamedBytes): Rgba {
  const reader = byteReader(file);
  const header = reader.int32s('the header', 0, HEADER_BYTES / 4);
  const word = (byte: number): number => header[byte / 4]!;
  const encoding = encodingOf(file, word);
  let height = word(12);
  let width = word(16);
  let at = HEADER_BYTES;
  if (Math.min(width, height) < 1) checkPictureSize(file, width, height);
  for (let level = 1; level < word(28) && Math.max(width, height) > MAX_SKIN_SIDE; level++) {
    at += encoding.byteCount(width, height);
    width = Math.max(1, width >> 1);
    height = Math.max(1, height >> 1);
  }
  checkPictureSize(file, width, height);
  return encoding.decode(reader.slice('the pixels', at, encoding.byteCount(width, height)), width, height);
}
