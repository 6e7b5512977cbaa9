import { zlibSync } from 'fflate';
import { concatBytes, int32Bytes, viewOf } from '../bytes';
import { COMPRESSIONS, PIXEL_TYPE, writeExrHeader, ZIP_COMPRESSION } from './exr-header';

/** Not every program reads a lone Y or R. A file lists its channels by the alphabet. */
const USUAL_CHANNELS = ['B', 'G', 'R'];

/** ZIP puts the even bytes before the odd ones, and deflates their differences. A block that would grow is stored. */
function packedBlock(bytes: Uint8Array): Uint8Array {
  const half = bytes.length / 2;
  const differences = new Uint8Array(bytes.length);
  for (let at = 0; at < half; at++) {
    differences[at] = bytes[2 * at]!;
    differences[half + at] = bytes[2 * at + 1]!;
  }
  for (let at = bytes.length - 1; at > 0; at--) differences[at]! += 128 - differences[at - 1]!;
  const packed = zlibSync(differences, { level: 2 });
  return packed.length < bytes.length ? packed : bytes;
}

/** Grey 32-bit floats, from the top row. three's exporter is no use here, since it takes only a texture with alpha. */
export function writeGreyExr(
  { width, height, values }: { width: number; height: number; values: Float32Array },
  text: Readonly<Record<string, string>>,
  channelNames: readonly string[] = USUAL_CHANNELS,
  onProgress?: (share: number) => void,
): Uint8Array {
  const channels = channelNames.map((name) => ({ name, pixelType: PIXEL_TYPE.float, isLinear: false }));
  const header = writeExrHeader({ width, height, channels, compression: ZIP_COMPRESSION, text });
  const blockHeight = COMPRESSIONS[ZIP_COMPRESSION]!.rows;
  const blockCount = Math.ceil(height / blockHeight);
  const table: Uint8Array[] = [];
  const blocks: Uint8Array[] = [];
  let blockAt = header.length + 8 * blockCount;
  for (let firstRow = 0; firstRow < height; firstRow += blockHeight) {
    const lines: Uint8Array[] = [];
    for (let row = firstRow; row < Math.min(firstRow + blockHeight, height); row++) {
      const line = new Uint8Array(4 * width);
      const view = viewOf(line);
      for (let column = 0; column < width; column++) view.setFloat32(4 * column, values[row * width + column]!, true);
      lines.push(...channels.map(() => line));
    }
    const packed = packedBlock(concatBytes(lines));
    table.push(int32Bytes(blockAt, 0));
    blocks.push(int32Bytes(firstRow, packed.length), packed);
    blockAt += 8 + packed.length;
    onProgress?.(firstRow / height);
  }
  return concatBytes([header, ...table, ...blocks]);
}
