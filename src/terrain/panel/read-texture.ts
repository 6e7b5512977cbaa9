// Turns the user's picture into a ground texture, with the browser's own decoders.
import { InputError } from '../../common/errors';
import { MAX_NAME_LENGTH } from '../../common/schema';
import { TEXTURE_SIDE, type GroundTexture } from '../core';

export const TEXTURE_EXTENSIONS = ['png', 'jpg', 'jpeg', 'webp'];
const MAX_FILE_MEBIBYTES = 64;
const MAX_PICTURE_SIDE = 8192;

/** Loading reads the picture's size. Its pixels are decoded only when it is drawn. */
function loadImage(url: string, fileName: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.addEventListener('load', () => resolve(image));
    image.addEventListener('error', () =>
      reject(new InputError(`${fileName}: it is damaged, or is no PNG, JPEG or WebP picture. Export it again.`)),
    );
    image.src = url;
  });
}

function squarePixelsOf(image: HTMLImageElement): Uint8Array {
  const canvas = new OffscreenCanvas(TEXTURE_SIDE, TEXTURE_SIDE).getContext('2d', { willReadFrequently: true })!;
  canvas.imageSmoothingQuality = 'high';
  canvas.drawImage(image, 0, 0, TEXTURE_SIDE, TEXTURE_SIDE);
  return new Uint8Array(canvas.getImageData(0, 0, TEXTURE_SIDE, TEXTURE_SIDE).data.buffer);
}

export async function readTexture(
  file: File,
  widthMeters: number,
): Promise<{ texture: GroundTexture; isShrunk: boolean }> {
  if (file.size > MAX_FILE_MEBIBYTES * 2 ** 20)
    throw new InputError(
      `${file.name}: it is larger than ${MAX_FILE_MEBIBYTES} MiB, which is the limit for a texture.`,
    );
  const url = URL.createObjectURL(file);
  try {
    const image = await loadImage(url, file.name);
    const { naturalWidth: width, naturalHeight: height } = image;
    if (Math.max(width, height) > MAX_PICTURE_SIDE || Math.min(width, height) < 1)
      throw new InputError(
        `${file.name}: it has ${width} × ${height} pixels. A texture has 1 to ${MAX_PICTURE_SIDE} a side.`,
      );
    const fileName = file.name.slice(0, MAX_NAME_LENGTH);
    return {
      texture: { fileName, pixels: squarePixelsOf(image), aspect: height / width, widthMeters },
      isShrunk: Math.max(width, height) > TEXTURE_SIDE,
    };
  } finally {
    URL.revokeObjectURL(url);
  }
}
