import { decode } from 'jpeg-js';
import { byteReader, viewOf, type NamedBytes } from '../bytes';
import { InputError, messageOf } from '../errors';
import { wholeRow, type CheckSize, type Picture, type PixelRun } from './picture';

/** The library unpacks a picture whole, at about 10 bytes for each sample. */
const MAX_SIDE = 8193;
const MAX_LIBRARY_MEBIBYTES = 2048;
const FIRST_FRAME_MARKER = 0xc0;
const PROGRESSIVE = 0xc2;
const FIRST_ARITHMETIC = 0xc9;
const LAST_FRAME_MARKER = 0xcf;
/** These lie among the frame markers, and are tables or reserved. */
const OTHER_MARKERS = [0xc4, 0xc8, 0xcc];
const FILL = 0xff;
const CMYK_COMPONENTS = 4;

/** The frame header, from its marker on. */
function frameOf(file: NamedBytes): DataView {
  const reader = byteReader(file);
  for (let at = 2; ;) {
    const segment = viewOf(reader.slice('its next segment', at, 10));
    const marker = segment.getUint8(1);
    if (segment.getUint8(0) !== FILL) reader.fail(`no segment begins at byte ${at}`);
    if (marker >= FIRST_FRAME_MARKER && marker <= LAST_FRAME_MARKER && !OTHER_MARKERS.includes(marker)) return segment;
    at += marker === FILL ? 1 : 2 + segment.getUint16(2);
  }
}

export function openJpeg(file: NamedBytes, checkSize: CheckSize): Picture {
  function refuse(what: string): never {
    throw new InputError(`${file.name}: it is a JPEG ${what}. Save it as a PNG.`);
  }
  const frame = frameOf(file);
  const height = frame.getUint16(5);
  const width = frame.getUint16(7);
  checkSize(width, height);
  if (width * height > MAX_SIDE ** 2)
    refuse(`of ${width} × ${height} pixels, and the limit is ${MAX_SIDE} × ${MAX_SIDE}`);
  if (frame.getUint8(1) >= FIRST_ARITHMETIC) refuse('with arithmetic coding');
  if (frame.getUint8(1) > PROGRESSIVE) refuse('of the lossless or the hierarchical kind');
  if (frame.getUint8(4) !== 8) refuse(`with ${frame.getUint8(4)} bits a sample`);
  if (frame.getUint8(9) === CMYK_COMPONENTS) refuse('in CMYK');
  let data: Uint8Array;
  try {
    ({ data } = decode(file.bytes, {
      useTArray: true,
      maxResolutionInMP: (width * height + 1) / 1e6,
      maxMemoryUsageInMB: MAX_LIBRARY_MEBIBYTES,
    }));
  } catch (error) {
    throw new InputError(`${file.name}: it is cut short or damaged (${messageOf(error)}). Export it again.`);
  }
  function* runs(): Generator<PixelRun> {
    for (let row = 0; row < height; row++) yield wholeRow(row, data.subarray(4 * row * width, 4 * (row + 1) * width));
  }
  return { width, height, maxSample: 255, levels: 256, isLossy: true, runs };
}
