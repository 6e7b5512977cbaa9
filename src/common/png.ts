import { encode } from 'fast-png';

/** Samples row by row from the top, with the channels of a pixel together. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly data: Uint8Array | Uint16Array;
  readonly text?: Readonly<Record<string, string>>;
}

export function writePng(image: Image): Uint8Array {
  return encode(
    { ...image, text: { ...image.text }, depth: image.data instanceof Uint16Array ? 16 : 8 },
    { zlib: { level: 2 } },
  );
}
