import { extensionOf, startsWithAscii, type NamedBytes } from '../../../../common/bytes';
import { InputError, messageOf } from '../../../../common/errors';
import { MAX_SKIN_SIDE, shrunkToFit, type Rgba } from './rgba';
import { readTga } from './tga';

export const PICTURE_EXTENSIONS: readonly string[] = ['dds', 'png', 'tga', 'bmp', 'jpg', 'jpeg'];

/** Gives the top row first. Browsers bring a decoder, so the core has none. */
export type DecodeJpeg = (file: NamedBytes) => Promise<Rgba>;

async function decode(file: NamedBytes, decodeJpeg: DecodeJpeg | undefined): Promise<Rgba> {
  const { name, bytes } = file;
  if (startsWithAscii(bytes, 'DDS ')) return (await import('./dds')).readDds(file);
  if (startsWithAscii(bytes, '\x89PNG')) return (await import('./png')).readPngPicture(file);
  if (startsWithAscii(bytes, 'BM')) return (await import('./bmp')).readBmp(file);
  if (startsWithAscii(bytes, '\xff\xd8\xff')) {
    if (!decodeJpeg) throw new InputError(`${name}: it is a JPEG, which only the browser can read. Save it as PNG.`);
    return decodeJpeg(file).catch((error: unknown) => {
      throw new InputError(`${name}: it is a damaged JPEG (${messageOf(error)}). Export it again.`);
    });
  }
  if (startsWithAscii(bytes, 'version https://git-lfs')) {
    throw new InputError(`${name}: it is only a Git LFS pointer. Run "git lfs pull" to get the picture.`);
  }
  // TGA alone has no signature.
  if (extensionOf(name) === 'tga') return readTga(file);
  throw new InputError(`${name}: it is not a DDS, TGA, PNG, BMP or JPEG picture. Save it as one of those.`);
}

/** By its content, top row first, and no larger than a skin may be. */
export async function readPicture(file: NamedBytes, decodeJpeg?: DecodeJpeg): Promise<Rgba> {
  return shrunkToFit(await decode(file, decodeJpeg), MAX_SKIN_SIDE);
}
