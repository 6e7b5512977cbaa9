import { extensionOf, startsWithAscii, type NamedBytes } from '../bytes';
import { isBmp, isOtherKind, JPEG_MAGIC, PNG_MAGIC, refuseOtherKind } from './kinds';
import type { CheckSize, Picture } from './picture';

/** By its content. `kinds` names those that the caller reads, for the message about any other. */
export async function openPicture(file: NamedBytes, checkSize: CheckSize, kinds: string): Promise<Picture> {
  const { name, bytes } = file;
  if (startsWithAscii(bytes, PNG_MAGIC)) return (await import('./png')).openPng(file, checkSize);
  if (startsWithAscii(bytes, JPEG_MAGIC)) return (await import('./jpeg')).openJpeg(file, checkSize);
  if (isBmp(bytes)) return (await import('./bmp')).openBmp(file, checkSize);
  if (extensionOf(name) === 'tga' && !isOtherKind(bytes)) return (await import('./tga')).openTga(file, checkSize);
  return refuseOtherKind(file, kinds);
}
