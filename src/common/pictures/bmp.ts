import { byteReader, viewOf, type ByteReader, type NamedBytes } from '../bytes';
import { InputError } from '../errors';
import { BGR, BGR_555, levelsOf, unpackIndexed, unpackMasked, unpackPalette, type Masks } from './packed-pixels';
import { wholeRow, type CheckSize, type Picture, type PixelRun } from './picture';

const FILE_HEADER_BYTES = 14;
/** The header of Windows 2 and OS/2 1. */
const CORE_INFO_BYTES = 12;
const INFO_BYTES = 40;
const INFO_WITH_ALPHA_BYTES = 56;
const PLAIN = 0;
const RUNS_OF_8_BITS = 1;
const RUNS_OF_4_BITS = 2;
const BIT_FIELDS = 3;
/** What follows a zero count in run-length data. Any higher number counts pixels that are stored one by one. */
const ESCAPE = { endOfRow: 0, endOfPicture: 1, skip: 2 };

interface Header {
  readonly infoBytes: number;
  readonly width: number;
  /** Negative in the rare file that starts with its top row. */
  readonly signedHeight: number;
  readonly bitsPerPixel: number;
  readonly compression: number;
  readonly paletteCount: number;
}

function headerOf(reader: ByteReader): Header {
  const infoBytes = reader.int32('the header', FILE_HEADER_BYTES);
  const isCore = infoBytes === CORE_INFO_BYTES;
  const view = viewOf(reader.slice('the header', 0, FILE_HEADER_BYTES + (isCore ? CORE_INFO_BYTES : INFO_BYTES)));
  const bitsPerPixel = view.getUint16(isCore ? 24 : 28, true);
  return {
    infoBytes,
    width: isCore ? view.getUint16(18, true) : view.getInt32(18, true),
    signedHeight: isCore ? view.getUint16(20, true) : view.getInt32(22, true),
    bitsPerPixel,
    compression: isCore ? PLAIN : view.getInt32(30, true),
    paletteCount: (isCore ? 0 : view.getInt32(46, true)) || 2 ** bitsPerPixel,
  };
}

function masksOf(reader: ByteReader, { compression, bitsPerPixel, infoBytes }: Header): Masks {
  if (compression !== BIT_FIELDS) return bitsPerPixel === 16 ? BGR_555 : BGR;
  const alpha = infoBytes >= INFO_WITH_ALPHA_BYTES ? reader.int32('the alpha mask', 66) : 0;
  return [...reader.int32s('the colour masks', 54, 3), alpha];
}

/** One palette index a byte. Pixels that the data skips have the first colour. */
function* runLengthRows(reader: ByteReader, packed: Uint8Array, header: Header): Generator<Uint8Array> {
  const isNibbles = header.compression === RUNS_OF_4_BITS;
  let at = 0;
  const next = (): number => packed[at++] ?? reader.fail('its runs end before its last row');
  const indexIn = (byte: number, place: number): number =>
    isNibbles ? (byte >> (place % 2 === 0 ? 4 : 0)) & 15 : byte;
  let column = 0;
  let nextRow = 0;
  for (let row = 0; row < Math.abs(header.signedHeight); row++) {
    const indices = new Uint8Array(header.width);
    while (nextRow === row) {
      const count = next();
      const value = next();
      if (count > 0) {
        for (let place = 0; place < count; place++) indices[column++] = indexIn(value, place);
      } else if (value === ESCAPE.endOfRow) {
        column = 0;
        nextRow++;
      } else if (value === ESCAPE.endOfPicture) nextRow = Infinity;
      else if (value === ESCAPE.skip) {
        column += next();
        nextRow += next();
      } else {
        const pixelsPerByte = isNibbles ? 2 : 1;
        const stored = Array.from({ length: 2 * Math.ceil(value / pixelsPerByte / 2) }, next);
        for (let place = 0; place < value; place++)
          indices[column++] = indexIn(stored[Math.floor(place / pixelsPerByte)]!, place);
      }
    }
    yield indices;
  }
}

export function openBmp(file: NamedBytes, checkSize: CheckSize): Picture {
  function refuse(what: string): never {
    throw new InputError(`${file.name}: it is ${what}. Save it as an uncompressed Windows BMP, or as PNG.`);
  }
  const reader = byteReader(file);
  const header = headerOf(reader);
  const { infoBytes, width, signedHeight, bitsPerPixel, compression, paletteCount } = header;
  const isRunLength =
    (compression === RUNS_OF_8_BITS && bitsPerPixel === 8) || (compression === RUNS_OF_4_BITS && bitsPerPixel === 4);
  if (infoBytes < INFO_BYTES && infoBytes !== CORE_INFO_BYTES) refuse('an OS/2 bitmap');
  if (compression !== PLAIN && compression !== BIT_FIELDS && !isRunLength)
    refuse(`compressed by method ${compression}`);
  if (![1, 4, 8, 16, 24, 32].includes(bitsPerPixel)) refuse(`stored with ${bitsPerPixel} bits a pixel`);
  const height = Math.abs(signedHeight);
  checkSize(width, height);
  const rowBytes = 4 * Math.ceil((width * bitsPerPixel) / 32);
  const pixelsAt = reader.int32('the header', 10);
  const pixels = reader.slice('the pixels', pixelsAt, isRunLength ? file.bytes.length - pixelsAt : rowBytes * height);
  const colourBytes = infoBytes === CORE_INFO_BYTES ? 3 : 4;
  const colours =
    bitsPerPixel <= 8 && reader.slice('the palette', FILE_HEADER_BYTES + infoBytes, colourBytes * paletteCount);
  const palette = colours && unpackPalette(colours, 8 * colourBytes, BGR);
  const masks = masksOf(reader, header);

  function* plainRows(): Generator<Uint8Array> {
    for (let row = 0; row < height; row++) yield pixels.subarray(row * rowBytes, (row + 1) * rowBytes);
  }
  function* runs(): Generator<PixelRun> {
    let row = 0;
    for (const bytes of isRunLength ? runLengthRows(reader, pixels, header) : plainRows()) {
      const stored = { bytes, width, height: 1, bitsPerPixel: isRunLength ? 8 : bitsPerPixel, rowBytes };
      const { data } = palette ? unpackIndexed(stored, palette) : unpackMasked(stored, masks);
      yield wholeRow(signedHeight < 0 ? row : height - 1 - row, data);
      row++;
    }
  }
  return { width, height, maxSample: 255, levels: palette ? 2 ** bitsPerPixel : levelsOf(masks), runs };
}
