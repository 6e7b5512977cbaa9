// A DXT1 encoder. A block of 4 × 4 pixels is two colours of 5, 6 and 5 bits, and for each pixel one of four steps between
// them. The line is the pixels' principal axis, and its ends are then fitted by least squares.
import { viewOf } from '../../../common/bytes';

/** Red, green and blue as displayed, row by row from the top. */
export interface RgbPicture {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

export const BLOCK_BYTES = 8;
/** The code of each step from the second colour to the first. */
const CODES = [1, 3, 2, 0];
/** Every pixel takes the step that is two thirds of the first colour. */
const ALL_TWO_THIRDS = 0xaaaaaaaa | 0;
/** A block whose pixels are this close, as a sum of squares, is better written as one colour that is met exactly. */
const FLAT_VARIANCE = 40;

const widened5 = (bits: number): number => (bits << 3) | (bits >> 2);
const widened6 = (bits: number): number => (bits << 2) | (bits >> 4);

/** For each byte, the two ends whose step of two thirds comes nearest to it. */
function endsByByte(maxBits: number, widened: (bits: number) => number): Uint8Array {
  const ends = new Uint8Array(512);
  for (let byte = 0; byte < 256; byte++) {
    const nearest = Math.round((byte * maxBits) / 255);
    let leastError = Infinity;
    for (let first = Math.max(nearest - 1, 0); first <= Math.min(nearest + 1, maxBits); first++) {
      for (let second = Math.max(nearest - 2, 0); second <= Math.min(nearest + 2, maxBits); second++) {
        const error = Math.abs((2 * widened(first) + widened(second)) / 3 - byte);
        if (error >= leastError) continue;
        leastError = error;
        ends.set([first, second], 2 * byte);
      }
    }
  }
  return ends;
}

const ENDS_5 = endsByByte(31, widened5);
const ENDS_6 = endsByByte(63, widened6);

function bitsOf(value: number, maxBits: number): number {
  return value <= 0 ? 0 : value >= 255 ? maxBits : ((value * maxBits) / 255 + 0.5) | 0;
}

function packed(red: number, green: number, blue: number): number {
  return (bitsOf(red, 31) << 11) | (bitsOf(green, 63) << 5) | bitsOf(blue, 31);
}

/** Decoders take a block whose first colour is not the greater to have a transparent step, so the order matters. */
function putBlock(out: DataView, at: number, first: number, second: number, codes: number): void {
  out.setUint16(at, Math.max(first, second), true);
  out.setUint16(at + 2, Math.min(first, second), true);
  out.setInt32(at + 4, first === second ? 0 : first > second ? codes : codes ^ 0x55555555, true);
}

function putFlatBlock(out: DataView, at: number, red: number, green: number, blue: number): void {
  const end = (which: number): number =>
    (ENDS_5[2 * red + which]! << 11) | (ENDS_6[2 * green + which]! << 5) | ENDS_5[2 * blue + which]!;
  putBlock(out, at, end(0), end(1), ALL_TWO_THIRDS);
}

/** Each pixel's nearest step on the line between two colours that differ. */
function codesFor(pixels: Int32Array, first: number, second: number): number {
  const red = widened5(second >> 11);
  const green = widened6((second >> 5) & 63);
  const blue = widened5(second & 31);
  const alongRed = widened5(first >> 11) - red;
  const alongGreen = widened6((first >> 5) & 63) - green;
  const alongBlue = widened5(first & 31) - blue;
  const toSteps = 3 / (alongRed * alongRed + alongGreen * alongGreen + alongBlue * alongBlue);
  const start = red * alongRed + green * alongGreen + blue * alongBlue;
  let codes = 0;
  for (let pixel = 0, at = 0; pixel < 16; pixel++, at += 3) {
    const steps =
      toSteps * (pixels[at]! * alongRed + pixels[at + 1]! * alongGreen + pixels[at + 2]! * alongBlue - start);
    codes |= CODES[steps < 0.5 ? 0 : steps > 2.5 ? 3 : (steps + 0.5) | 0]! << (2 * pixel);
  }
  return codes;
}

/** `pixels` has the 48 values of the block. `places` is room for 16 more. */
function encodeBlock(pixels: Int32Array, places: Float64Array, out: DataView, at: number): void {
  let red = 0;
  let green = 0;
  let blue = 0;
  let redRed = 0;
  let redGreen = 0;
  let redBlue = 0;
  let greenGreen = 0;
  let greenBlue = 0;
  let blueBlue = 0;
  for (let value = 0; value < 48; value += 3) {
    const r = pixels[value]!;
    const g = pixels[value + 1]!;
    const b = pixels[value + 2]!;
    red += r;
    green += g;
    blue += b;
    redRed += r * r;
    redGreen += r * g;
    redBlue += r * b;
    greenGreen += g * g;
    greenBlue += g * b;
    blueBlue += b * b;
  }
  // From here on these are the covariances, summed over the block.
  redRed -= (red * red) >> 4;
  redGreen -= (red * green) >> 4;
  redBlue -= (red * blue) >> 4;
  greenGreen -= (green * green) >> 4;
  greenBlue -= (green * blue) >> 4;
  blueBlue -= (blue * blue) >> 4;
  if (redRed + greenGreen + blueBlue < FLAT_VARIANCE) {
    putFlatBlock(out, at, (red + 8) >> 4, (green + 8) >> 4, (blue + 8) >> 4);
    return;
  }

  // Two rounds of power iteration, from the channel that varies most.
  const isRed = redRed >= greenGreen && redRed >= blueBlue;
  const isGreen = !isRed && greenGreen >= blueBlue;
  const x = isRed ? redRed : isGreen ? redGreen : redBlue;
  const y = isRed ? redGreen : isGreen ? greenGreen : greenBlue;
  const z = isRed ? redBlue : isGreen ? greenBlue : blueBlue;
  const axisRed = x * redRed + y * redGreen + z * redBlue;
  const axisGreen = x * redGreen + y * greenGreen + z * greenBlue;
  const axisBlue = x * redBlue + y * greenBlue + z * blueBlue;
  let least = Infinity;
  let most = -Infinity;
  for (let pixel = 0, value = 0; pixel < 16; pixel++, value += 3) {
    const place = pixels[value]! * axisRed + pixels[value + 1]! * axisGreen + pixels[value + 2]! * axisBlue;
    places[pixel] = place;
    if (place < least) least = place;
    if (place > most) most = place;
  }

  // Each channel is regressed on the pixels' steps, from 0 to 3.
  const toSteps = 3 / (most - least);
  let steps = 0;
  let stepSquares = 0;
  let stepRed = 0;
  let stepGreen = 0;
  let stepBlue = 0;
  for (let pixel = 0, value = 0; pixel < 16; pixel++, value += 3) {
    const step = ((places[pixel]! - least) * toSteps + 0.5) | 0;
    steps += step;
    stepSquares += step * step;
    stepRed += step * pixels[value]!;
    stepGreen += step * pixels[value + 1]!;
    stepBlue += step * pixels[value + 2]!;
  }
  const perSpread = 1 / (16 * stepSquares - steps * steps);
  const riseRed = (16 * stepRed - steps * red) * perSpread;
  const riseGreen = (16 * stepGreen - steps * green) * perSpread;
  const riseBlue = (16 * stepBlue - steps * blue) * perSpread;
  const startRed = (red - steps * riseRed) / 16;
  const startGreen = (green - steps * riseGreen) / 16;
  const startBlue = (blue - steps * riseBlue) / 16;
  const first = packed(startRed + 3 * riseRed, startGreen + 3 * riseGreen, startBlue + 3 * riseBlue);
  const second = packed(startRed, startGreen, startBlue);
  if (first === second) putFlatBlock(out, at, (red + 8) >> 4, (green + 8) >> 4, (blue + 8) >> 4);
  else putBlock(out, at, first, second, codesFor(pixels, first, second));
}

/** The sides must be multiples of 4. No pixel is transparent. */
export function encodeDxt1({ width, height, data }: RgbPicture): Uint8Array {
  const blocks = new Uint8Array((BLOCK_BYTES * width * height) / 16);
  const out = viewOf(blocks);
  const pixels = new Int32Array(48);
  const places = new Float64Array(16);
  for (let top = 0, at = 0; top < height; top += 4) {
    for (let left = 0; left < width; left += 4, at += BLOCK_BYTES) {
      for (let row = 0, from = 3 * (top * width + left); row < 4; row++, from += 3 * width)
        for (let value = 0; value < 12; value++) pixels[12 * row + value] = data[from + value]!;
      encodeBlock(pixels, places, out, at);
    }
  }
  return blocks;
}

/** The next mipmap. */
export function halved({ width, height, data }: RgbPicture): RgbPicture {
  const half = new Uint8Array(data.length / 4);
  const below = 3 * width;
  for (let top = 0, to = 0; top < height; top += 2) {
    for (let from = top * below; from < (top + 1) * below; from += 6)
      for (let at = from; at < from + 3; at++)
        half[to++] = (data[at]! + data[at + 3]! + data[at + below]! + data[at + below + 3]! + 2) >> 2;
  }
  return { width: width / 2, height: height / 2, data: half };
}
