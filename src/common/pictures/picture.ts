// What the readers of PNG, BMP, TGA and JPEG give: a picture that is unpacked a row at a time, so that a large one need
// never be held whole.

/** Pixels of one row, counted from the top. An interlaced picture gives a row in several runs. */
export interface PixelRun {
  readonly row: number;
  readonly firstColumn: number;
  readonly columnStep: number;
  /** Red, green, blue and alpha for each pixel. The next run may overwrite them. */
  readonly samples: Uint8Array | Uint16Array;
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** The value of a sample that is white, or opaque. */
  readonly maxSample: number;
  /** How many values a channel can have in the file. A small palette has fewer than `maxSample` suggests. */
  readonly levels: number;
  readonly isLossy?: boolean;
  /** Whether the file can hold nothing but grey. */
  readonly isGrey?: boolean;
  readonly text?: Readonly<Record<string, string>>;
  /** Every pixel once, in the file's order. It can be called again. */
  runs(): Iterable<PixelRun>;
}

/** It may throw, and is called before any pixel is unpacked. */
export type CheckSize = (width: number, height: number) => void;

/** Four bytes a pixel. A reader gives the top row first; in a skin, row 0 is v = 0. */
export interface Rgba {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

export function blankPicture(width: number, height: number): Rgba {
  return { width, height, data: new Uint8Array(4 * width * height) };
}

export function wholeRow(row: number, samples: PixelRun['samples']): PixelRun {
  return { row, firstColumn: 0, columnStep: 1, samples };
}

export function rgbaOf(picture: Picture): Rgba {
  const { width, height, maxSample } = picture;
  const rgba = blankPicture(width, height);
  // 16-bit samples keep their high byte, and those under 8 bits are stretched.
  const scale = maxSample > 255 ? 1 / 256 : 255 / maxSample;
  for (const { row, firstColumn, columnStep, samples } of picture.runs()) {
    const start = 4 * (row * width + firstColumn);
    for (let at = 0; at < samples.length; at++)
      rgba.data[start + (at & ~3) * columnStep + (at & 3)] = samples[at]! * scale;
  }
  return rgba;
}

function halved({ width, height, data }: Rgba): Rgba {
  const half = blankPicture(Math.max(1, width >> 1), Math.max(1, height >> 1));
  const right = width > 1 ? 4 : 0;
  const below = height > 1 ? 4 * width : 0;
  for (let row = 0, to = 0; row < half.height; row++) {
    for (let byte = 0; byte < 4 * half.width; byte++) {
      const at = 8 * (row * width + (byte >> 2)) + (byte & 3);
      half.data[to++] = (data[at]! + data[at + right]! + data[at + below]! + data[at + below + right]! + 2) >> 2;
    }
  }
  return half;
}

export function shrunkToFit(picture: Rgba, side: number): Rgba {
  return Math.max(picture.width, picture.height) <= side ? picture : shrunkToFit(halved(picture), side);
}
