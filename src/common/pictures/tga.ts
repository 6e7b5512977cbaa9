import { byteReader, viewOf, type NamedBytes } from '../bytes';
import { InputError } from '../errors';
import { BGR, BGR_555, BGRA, levelsOf, unpackIndexed, unpackMasked, unpackPalette, type Masks } from './packed-pixels';
import { wholeRow, type CheckSize, type Picture, type PixelRun } from './picture';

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

/** Endless rows, until the data runs out. A run may go on into the next row. */
function* runLengthRows(
  packed: Uint8Array,
  rowBytes: number,
  pixelBytes: number,
  cutShort: () => never,
): Generator<Uint8Array> {
  const row = new Uint8Array(rowBytes);
  for (let at = 0, to = 0; ;) {
    const packet = packed[at++] ?? cutShort();
    const runBytes = ((packet % MAX_RUN) + 1) * pixelBytes;
    const storedBytes = packet >= MAX_RUN ? pixelBytes : runBytes;
    for (let byte = 0; byte < runBytes; byte++) {
      row[to++] = packed[at + (byte % storedBytes)] ?? cutShort();
      if (to < rowBytes) continue;
      yield row;
      to = 0;
    }
    at += storedBytes;
  }
}

function* plainRows(pixels: Uint8Array, rowBytes: number): Generator<Uint8Array> {
  for (let at = 0; at < pixels.length; at += rowBytes) yield pixels.subarray(at, at + rowBytes);
}

export function openTga(file: NamedBytes, checkSize: CheckSize): Picture {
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
  checkSize(width, height);
  const paletteAt = HEADER_BYTES + header.getUint8(0);
  const paletteCount = header.getUint8(1) === 0 ? 0 : header.getUint16(5, true);
  const palette = reader.slice('the palette', paletteAt, paletteCount * Math.ceil(paletteBits / 8));
  const pixelsAt = paletteAt + palette.length;
  const pixelBytes = Math.ceil(bitsPerPixel / 8);
  const rowBytes = width * pixelBytes;
  const isRunLength = (type & RUN_LENGTH) !== 0;
  const pixels = isRunLength ? file.bytes.subarray(pixelsAt) : reader.slice('the pixels', pixelsAt, rowBytes * height);
  const cutShort = (): never => reader.fail(`its runs end before all ${width * height} pixels are filled`);
  if (width * height > (MAX_RUN * pixels.length) / (1 + pixelBytes)) cutShort();
  const colours = kind === INDEXED && unpackPalette(palette, paletteBits, masks);
  const descriptor = header.getUint8(17);

  function* runs(): Generator<PixelRun> {
    let row = 0;
    for (const bytes of isRunLength
      ? runLengthRows(pixels, rowBytes, pixelBytes, cutShort)
      : plainRows(pixels, rowBytes)) {
      const stored = { bytes, width, height: 1, bitsPerPixel, rowBytes };
      const { data } = colours
        ? unpackIndexed(stored, colours, header.getUint16(3, true))
        : unpackMasked(stored, masks!);
      if (descriptor & FROM_RIGHT) new Uint32Array(data.buffer).reverse();
      yield wholeRow(descriptor & FROM_TOP ? row : height - 1 - row, data);
      row++;
      if (row === height) return;
    }
  }
  return { width, height, maxSample: 255, levels: levelsOf(masks), runs };
}
