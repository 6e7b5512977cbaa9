import type { NamedBytes } from '../../../../common/bytes';
import { InputError } from '../../../../common/errors';
import { blankPicture, shrunkToFit, type Rgba } from '../../../../common/pictures/picture';

export { blankPicture, shrunkToFit, type Rgba };

/** Larger pictures are scaled down to this. */
export const MAX_SKIN_SIDE = 2048;
const MAX_PICTURE_SIDE = 8192;

export function checkPictureSize({ name }: NamedBytes, width: number, height: number): void {
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= MAX_PICTURE_SIDE) return;
  throw new InputError(`${name}: it claims ${width} × ${height} pixels, and a side must be 1 to ${MAX_PICTURE_SIDE}.`);
}

export function upsideDown({ width, height, data }: Rgba): Rgba {
  const flipped = blankPicture(width, height);
  const rowBytes = 4 * width;
  for (let row = 0; row < height; row++) {
    flipped.data.set(data.subarray(row * rowBytes, (row + 1) * rowBytes), (height - 1 - row) * rowBytes);
  }
  return flipped;
}

/** The first byte of the pixel under a texture coordinate. The picture repeats. */
export function texelAt({ width, height }: Rgba, u: number, v: number): number {
  const column = Math.min(width - 1, Math.floor((u - Math.floor(u)) * width));
  return 4 * (Math.min(height - 1, Math.floor((v - Math.floor(v)) * height)) * width + column);
}

/** For a square skin that is made of this many pictures. */
export function cellsPerSide(pictureCount: number): number {
  return Math.max(1, Math.ceil(Math.sqrt(pictureCount)));
}
