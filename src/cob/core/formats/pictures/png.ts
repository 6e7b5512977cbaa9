import { joinedBytes, viewOf, type NamedBytes } from '../../../../common/bytes';
import { InputError, messageOf } from '../../../../common/errors';
import { inflateAtMost } from '../../../../common/inflate';
import { pngSize, readPng } from '../../../../common/png';
import { blankPicture, checkPictureSize, type Rgba } from './rgba';

const SIGNATURE_BYTES = 8;
const PIXEL_CHUNKS = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'];
const MAX_PIXEL_BYTES = 8;

/** The decoder unpacks pixels and colour profiles without a limit, so it gets no profile and only measured pixels. */
function withBoundedContent({ name, bytes }: NamedBytes, width: number, height: number): NamedBytes {
  const [kept, packed] = [[bytes.subarray(0, SIGNATURE_BYTES)], [] as Uint8Array[]];
  for (let at = SIGNATURE_BYTES, kind = ''; kind !== 'IEND';) {
    const chunk = bytes.subarray(at, (at += 12 + viewOf(bytes).getUint32(at)));
    kind = String.fromCharCode(...chunk.subarray(4, 8));
    if (kind === 'IHDR' && kept.length > 1) throw new InputError(`${name}: it has two headers. Export it again.`);
    if (PIXEL_CHUNKS.includes(kind)) kept.push(chunk);
    if (kind === 'IDAT') packed.push(chunk.subarray(8, -4));
  }
  try {
    // Without zlib's header and checksum. Each row starts with a filter byte, and interlacing adds rows.
    inflateAtMost(joinedBytes(packed).subarray(2, -4), height * (MAX_PIXEL_BYTES * width + 2) + 8);
  } catch (error) {
    throw new InputError(`${name}: its pixels are damaged (${messageOf(error)}). Export it again.`);
  }
  return { name, bytes: joinedBytes(kept) };
}

export function readPngPicture(file: NamedBytes): Rgba {
  const { width, height } = pngSize(file);
  checkPictureSize(file, width, height);
  const { channels, data } = readPng(withBoundedContent(file, width, height));
  if (channels === 4 && data instanceof Uint8Array) return { width, height, data };
  const picture = blankPicture(width, height);
  const [shift, colourStep, hasAlpha] = [data instanceof Uint16Array ? 8 : 0, channels < 3 ? 0 : 1, channels % 2 === 0];
  for (let at = 0, to = 0; to < picture.data.length; at += channels) {
    for (let channel = 0; channel < 3; channel++) picture.data[to++] = data[at + channel * colourStep]! >> shift;
    picture.data[to++] = hasAlpha ? data[at + channels - 1]! >> shift : 255;
  }
  return picture;
}
