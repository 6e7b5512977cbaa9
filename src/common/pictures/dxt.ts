import { viewOf } from '../bytes';
import { blankPicture, type Rgba } from './picture';

export type DxtKind = 'DXT1' | 'DXT3' | 'DXT5';

/** A block holds 4 × 4 pixels. */
export function dxtByteCount(kind: DxtKind, width: number, height: number): number {
  return Math.ceil(width / 4) * Math.ceil(height / 4) * (kind === 'DXT1' ? 8 : 16);
}

function putColour565(colours: Uint8Array, at: number, colour: number): void {
  colours[at] = ((colour >> 8) & 0xf8) | (colour >> 13);
  colours[at + 1] = ((colour >> 3) & 0xfc) | ((colour >> 9) & 3);
  colours[at + 2] = ((colour << 3) & 0xf8) | ((colour >> 2) & 7);
  colours[at + 3] = 255;
}

/** Only DXT1 has the mode with three colours and a transparent black. */
function fillColours(colours: Uint8Array, first: number, second: number, kind: DxtKind): void {
  putColour565(colours, 0, first);
  putColour565(colours, 4, second);
  const hasFour = first > second || kind !== 'DXT1';
  for (let channel = 0; channel < 4; channel++) {
    const a = colours[channel]!;
    const b = colours[channel + 4]!;
    colours[channel + 8] = hasFour ? (2 * a + b) / 3 : (a + b) / 2;
    colours[channel + 12] = hasFour ? (a + 2 * b) / 3 : 0;
  }
}

function dxt5Alpha(view: DataView, block: number, pixel: number): number {
  const first = view.getUint8(block);
  const second = view.getUint8(block + 1);
  const code = (view.getUint16(block + 2 + ((3 * pixel) >> 3), true) >> ((3 * pixel) & 7)) & 7;
  if (code < 2) return code === 0 ? first : second;
  if (first > second) return ((8 - code) * first + (code - 1) * second) / 7;
  return code < 6 ? ((6 - code) * first + (code - 1) * second) / 5 : 255 * (code - 6);
}

export function decodeDxt(kind: DxtKind, bytes: Uint8Array, width: number, height: number): Rgba {
  const picture = blankPicture(width, height);
  const view = viewOf(bytes);
  const colours = new Uint8Array(16);
  const { data } = picture;
  const pixelWords = new Uint32Array(data.buffer);
  const colourWords = new Uint32Array(colours.buffer);
  const alphaBytes = kind === 'DXT1' ? 0 : 8;
  for (let top = 0, block = 0; top < height; top += 4) {
    for (let left = 0; left < width; left += 4, block += alphaBytes + 8) {
      const at = block + alphaBytes;
      fillColours(colours, view.getUint16(at, true), view.getUint16(at + 2, true), kind);
      const codes = view.getInt32(at + 4, true);
      for (let pixel = 0; pixel < 16; pixel++) {
        if (left + (pixel & 3) >= width || top + (pixel >> 2) >= height) continue;
        const to = (top + (pixel >> 2)) * width + left + (pixel & 3);
        pixelWords[to] = colourWords[(codes >> (2 * pixel)) & 3]!;
        if (kind === 'DXT3') data[4 * to + 3] = 17 * ((bytes[block + (pixel >> 1)]! >> (4 * (pixel & 1))) & 15);
        else if (kind === 'DXT5') data[4 * to + 3] = dxt5Alpha(view, block, pixel);
      }
    }
  }
  return picture;
}
