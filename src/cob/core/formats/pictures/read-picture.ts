import { startsWithAscii, type NamedBytes } from '../../../../common/bytes';
import { InputError, messageOf } from '../../../../common/errors';
import { JPEG_MAGIC } from '../../../../common/pictures/kinds';
import { openPicture } from '../../../../common/pictures/open-picture';
import { rgbaOf } from '../../../../common/pictures/picture';
import { checkPictureSize, MAX_SKIN_SIDE, shrunkToFit, type Rgba } from './rgba';

export const PICTURE_EXTENSIONS: readonly string[] = ['dds', 'png', 'tga', 'bmp', 'jpg', 'jpeg'];

/** Gives the top row first. A browser's own decoder is quicker than ours, and leaves the page's thread free. */
export type DecodeJpeg = (file: NamedBytes) => Promise<Rgba>;

async function decode(file: NamedBytes, decodeJpeg: DecodeJpeg | undefined): Promise<Rgba> {
  const { name, bytes } = file;
  if (startsWithAscii(bytes, 'DDS ')) return (await import('./dds')).readDds(file);
  if (startsWithAscii(bytes, JPEG_MAGIC)) {
    if (!decodeJpeg) throw new InputError(`${name}: it is a JPEG, which only the browser can read. Save it as PNG.`);
    return decodeJpeg(file).catch((error: unknown) => {
      throw new InputError(`${name}: it is a damaged JPEG (${messageOf(error)}). Export it again.`);
    });
  }
  const checkSize = (width: number, height: number): void => checkPictureSize(file, width, height);
  return rgbaOf(await openPicture(file, checkSize, 'DDS, TGA, PNG, BMP or JPEG'));
}

/** By its content, top row first, and no larger than a skin may be. */
export async function readPicture(file: NamedBytes, decodeJpeg?: DecodeJpeg): Promise<Rgba> {
  return shrunkToFit(await decode(file, decodeJpeg), MAX_SKIN_SIDE);
}
