import { byteReader, viewOf, type ByteReader, type NamedBytes } from '../../../../common/bytes';
import { InputError } from '../../../../common/errors';
import { BGR, BGR_555, BGRA, unpackIndexed, unpackMasked, unpackPalette, type Masks } from './packed-pixels';
import { checkPictureSize, upsideDown, type Rgba } from './rgba';

const HEADER_BYTES = 18;
const INDEXED = 1;
const TRUE_COLOUR = 2;
const GREY = 3;
const RUN_LENGTH = 8;
const FROM_RIGHT = 0x10;
const FROM_TOP = 0x20;
const MAX_RUN = 128;
/** By image type, then by bits a pixel. */
const MASKS: Record<number, Record<number, Masks>> = {
  [TRUE_COLOUR]: { 15: BGR_555, 16: BGR_555, 24: BGR, 32: BGRA },
  [GREY]: { 8: [0xff, 0xff, 0xff, 0], 16: [0xff, 0xff, 0xff, 0xff00] },
};

function unpackRuns(reader: ByteReader, packed: Uint8Array, pixelCount: number, pixelBytes: number): Uint8Array {
  const cutShort = (): never => reader.fail(`its runs end before all ${pixelCount} pixels are filled`);
  if (pixelCount > (MAX_RUN * packed.length) / (1 + pixelBytes)) cutShort();
  const bytes = new Uint8Array(pixelCount * pixelBytes);
  for (let at = 0, to = 0; to < bytes.length;) {
    const packet = packed[at++] ?? cutShort();
    const runBytes = Math.min(((packet % MAX_RUN) + 1) * pixelBytes, bytes.length - to);
    const storedBytes = packet >= MAX_RUN ? pixelBytes : runBytes;
    if (at + storedBytes > packed.length) cutShort();
    for (let byte = 0; byte < runBytes; byte++) bytes[to++] = packed[at + (byte % storedBytes)]!;
    at += storedBytes;
  }
  return bytes;
}

export function readTga(file: NamedBytes): Rgba {
  const reader = byteReader(file);
  const header = viewOf(reader.slice('the header', 0, HEADER_BYTES));
  const type = header.getUint8(2);
  const paletteBits = header.getUint8(7);
  const bitsPerPixel = header.getUint8(16);
  const kind = type & ~RUN_LENGTH;
  const masks = kind === INDEXED && bitsPerPixel === 8 ? MASKS[TRUE_COLOUR]![paletteBits] : MASKS[kind]?.[bitsPerPixel];
  if (!masks) {
    const what = `a TGA of type ${type} with ${bitsPerPixel} bits a pixel`;
    throw new InputError(`${file.name}: it claims to be ${what}. Save it as a true-colour, grey or 8-bit palette TGA.`);
  }
  const width = header.getUint16(12, true);
  const height = header.getUint16(14, true);
  checkPictureSize(file, width, height);
  const paletteAt = HEADER_BYTES + header.getUint8(0);
  const paletteCount = header.getUint8(1) === 0 ? 0 : header.getUint16(5, true);
  const palette = reader.slice('the palette', paletteAt, paletteCount * Math.ceil(paletteBits / 8));
  const pixelsAt = paletteAt + palette.length;
  const pixelBytes = Math.ceil(bitsPerPixel / 8);
  const bytes =
    type & RUN_LENGTH
      ? unpackRuns(reader, file.bytes.subarray(pixelsAt), width * height, pixelBytes)
      : reader.slice('the pixels', pixelsAt, width * height * pixelBytes);
  const rows = { bytes, width, height, bitsPerPixel, rowBytes: width * pixelBytes };
  const picture =
    kind === INDEXED
      ? unpackIndexed(rows, unpackPalette(palette, paletteBits, masks), header.getUint16(3, true))
      : unpackMasked(rows, masks);
  const [fromRight, fromTop] = [FROM_RIGHT, FROM_TOP].map((flag) => (header.getUint8(17) & flag) !== 0);
  // Reversing all the pixels mirrors the picture both ways.
  if (fromRight) new Uint32Array(picture.data.buffer).reverse();
  return fromTop === fromRight ? upsideDown(picture) : picture;
}
