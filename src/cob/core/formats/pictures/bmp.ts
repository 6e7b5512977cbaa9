import { byteReader, viewOf, type NamedBytes } from '../../../../common/bytes';
import { InputError } from '../../../../common/errors';
import { BGR, BGR_555, unpackIndexed, unpackMasked, unpackPalette } from './packed-pixels';
import { checkPictureSize, upsideDown, type Rgba } from './rgba';

const FILE_HEADER_BYTES = 14;
const INFO_BYTES = 40;
const INFO_WITH_ALPHA_BYTES = 56;
const PLAIN = 0;
const BIT_FIELDS = 3;

export function readBmp(file: NamedBytes): Rgba {
  function refuse(what: string): never {
    throw new InputError(`${file.name}: it is ${what}. Save it as an uncompressed Windows BMP, or as PNG.`);
  }
  const reader = byteReader(file);
  const header = viewOf(reader.slice('the header', 0, FILE_HEADER_BYTES + INFO_BYTES));
  const word = (byte: number): number => header.getInt32(byte, true);
  const infoBytes = word(14);
  const bitsPerPixel = header.getUint16(28, true);
  const compression = word(30);
  if (infoBytes < INFO_BYTES) refuse('an OS/2 bitmap');
  if (compression !== PLAIN && compression !== BIT_FIELDS) {
    refuse(compression === 1 || compression === 2 ? 'run-length encoded' : `compressed by method ${compression}`);
  }
  if (![1, 4, 8, 16, 24, 32].includes(bitsPerPixel)) refuse(`stored with ${bitsPerPixel} bits a pixel`);
  const width = word(18);
  const height = Math.abs(word(22));
  checkPictureSize(file, width, height);
  const rowBytes = 4 * Math.ceil((width * bitsPerPixel) / 32);
  const rows = {
    bytes: reader.slice('the pixels', word(10), rowBytes * height),
    width,
    height,
    bitsPerPixel,
    rowBytes,
  };

  function unpack(): Rgba {
    if (bitsPerPixel <= 8) {
      const palette = reader.slice('the palette', FILE_HEADER_BYTES + infoBytes, 4 * (word(46) || 1 << bitsPerPixel));
      return unpackIndexed(rows, unpackPalette(palette, 32, BGR));
    }
    if (compression === PLAIN) return unpackMasked(rows, bitsPerPixel === 16 ? BGR_555 : BGR);
    const alpha = infoBytes >= INFO_WITH_ALPHA_BYTES ? reader.int32('the alpha mask', 66) : 0;
    return unpackMasked(rows, [...reader.int32s('the colour masks', 54, 3), alpha]);
  }
  // A negative height marks the rare file that starts with its top row.
  return word(22) < 0 ? unpack() : upsideDown(unpack());
}
