import type { NamedBytes } from '../../../../common/bytes';
import { readPng } from '../../../../common/png';
import { blankPicture, checkPictureSize, type Rgba } from './rgba';

export function readPngPicture(file: NamedBytes): Rgba {
  const { width, height, channels, data } = readPng(file, (width, height) => checkPictureSize(file, width, height));
  if (channels === 4 && data instanceof Uint8Array) return { width, height, data };
  const picture = blankPicture(width, height);
  const shift = data instanceof Uint16Array ? 8 : 0;
  const colourStep = channels < 3 ? 0 : 1;
  const hasAlpha = channels % 2 === 0;
  for (let at = 0, to = 0; to < picture.data.length; at += channels) {
    for (let channel = 0; channel < 3; channel++) picture.data[to++] = data[at + channel * colourStep]! >> shift;
    picture.data[to++] = hasAlpha ? data[at + channels - 1]! >> shift : 255;
  }
  return picture;
}
