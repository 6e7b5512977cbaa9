import { blankPicture, type Rgba } from './picture';

/** Uncompressed rows, as DDS, TGA and BMP all store them. */
export interface Rows {
  readonly bytes: Uint8Array;
  readonly width: number;
  readonly height: number;
  readonly bitsPerPixel: number;
  readonly rowBytes: number;
}

/** Which bits of a little-endian pixel are red, green, blue and alpha. Without alpha bits it is opaque. */
export type Masks = readonly number[];

export const BGR_555: Masks = [0x7c00, 0x03e0, 0x001f, 0];
export const BGR: Masks = [0xff0000, 0xff00, 0xff, 0];
export const BGRA: Masks = [0xff0000, 0xff00, 0xff, 0xff000000];

/** How many values the red channel has, once it is unpacked to a byte. */
export function levelsOf([red = 0]: Masks): number {
  const lowestBit = (red & -red) >>> 0;
  return Math.min((red >>> 0) / (lowestBit || 1) + 1, 256);
}

export function unpackMasked({ bytes, width, height, bitsPerPixel, rowBytes }: Rows, masks: Masks): Rgba {
  const picture = blankPicture(width, height);
  const pixelBytes = Math.ceil(bitsPerPixel / 8);
  const { data } = picture;
  const scales = masks.map((mask) => (mask === 0 ? 0 : 255 / (mask >>> 0)));
  for (let row = 0, to = 0; row < height; row++) {
    for (let column = 0, at = row * rowBytes; column < width; column++, to += 4) {
      let pixel = 0;
      for (let byte = 0; byte < pixelBytes; byte++) pixel |= bytes[at++]! << (8 * byte);
      for (let channel = 0; channel < 4; channel++) {
        data[to + channel] = ((pixel & masks[channel]!) >>> 0) * scales[channel]! + 0.5;
      }
      if (masks[3] === 0) data[to + 3] = 255;
    }
  }
  return picture;
}

/** For 1, 4 or 8 bits a pixel. A pixel outside the palette is opaque black. */
export function unpackIndexed(rows: Rows, palette: Rgba, firstIndex = 0): Rgba {
  const { bytes, width, height, bitsPerPixel, rowBytes } = rows;
  const picture = blankPicture(width, height);
  for (let row = 0, to = 0; row < height; row++) {
    for (let bit = 0; bit < width * bitsPerPixel; bit += bitsPerPixel) {
      const index = (bytes[row * rowBytes + (bit >> 3)]! >> (8 - bitsPerPixel - (bit & 7))) & ((1 << bitsPerPixel) - 1);
      for (let channel = 0; channel < 4; channel++) {
        picture.data[to++] = palette.data[4 * (index - firstIndex) + channel] ?? (channel === 3 ? 255 : 0);
      }
    }
  }
  return picture;
}

export function unpackPalette(bytes: Uint8Array, bitsPerPixel: number, masks: Masks): Rgba {
  const width = bytes.length / Math.ceil(bitsPerPixel / 8);
  return unpackMasked({ bytes, width, height: 1, bitsPerPixel, rowBytes: bytes.length }, masks);
}
