// The minimap is the whole texture squeezed into 1024 × 1024 pixels, in DXT1 with eight mipmaps.
import { concatBytes } from '../../../common/bytes';
import { clamp } from '../../../common/maths';
import { COARSEST_PICTURE_LEVEL, PICTURE_TILE_PIXELS, picturePixelsOf, type TiledPicture } from '../../../terrain/core';
import { BLOCK_BYTES, encodeDxt1, halved, type RgbPicture } from './dxt1';

const SIDE = 1024;

function squeezed(picture: TiledPicture): RgbPicture {
  const longest = PICTURE_TILE_PIXELS * Math.max(picture.columns, picture.rows);
  const level = clamp(Math.floor(Math.log2(longest / SIDE)), 0, COARSEST_PICTURE_LEVEL);
  const { width, height, data } = picturePixelsOf(picture, level);
  const squeezedData = new Uint8Array(3 * SIDE * SIDE);
  // Each pixel is the mean of four, from the quarters of the part that it covers.
  const quarterOf = (pixel: number, quarter: number, side: number): number =>
    Math.floor(((pixel + quarter) * side) / SIDE);
  for (let row = 0, to = 0; row < SIDE; row++) {
    const upper = 4 * width * quarterOf(row, 0.25, height);
    const lower = 4 * width * quarterOf(row, 0.75, height);
    for (let column = 0; column < SIDE; column++) {
      const left = 4 * quarterOf(column, 0.25, width);
      const right = 4 * quarterOf(column, 0.75, width);
      for (let channel = 0; channel < 3; channel++) {
        const above = data[upper + left + channel]! + data[upper + right + channel]!;
        const below = data[lower + left + channel]! + data[lower + right + channel]!;
        squeezedData[to++] = (above + below + 2) >> 2;
      }
    }
  }
  return { width: SIDE, height: SIDE, data: squeezedData };
}

export function minimapOf(picture: TiledPicture): Uint8Array {
  const mipmaps = [squeezed(picture)];
  while (mipmaps.at(-1)!.width > 4) mipmaps.push(halved(mipmaps.at(-1)!));
  return concatBytes(mipmaps.map(encodeDxt1));
}

/** A map's own minimap, which may be drawn by hand, with only the blocks over these tiles made anew. */
export function minimapWithTiles(old: Uint8Array, picture: TiledPicture, places: Iterable<number>): Uint8Array {
  const fresh = minimapOf(picture);
  const minimap = old.slice();
  for (const place of places) {
    const column = place % picture.columns;
    const row = (place - column) / picture.columns;
    for (let blocks = SIDE / 4, start = 0; blocks >= 1; start += BLOCK_BYTES * blocks * blocks, blocks /= 2) {
      const west = Math.floor((column * blocks) / picture.columns);
      const east = Math.ceil(((column + 1) * blocks) / picture.columns);
      for (let z = Math.floor((row * blocks) / picture.rows); z < ((row + 1) * blocks) / picture.rows; z++) {
        const rowStart = start + BLOCK_BYTES * z * blocks;
        minimap.set(
          fresh.subarray(rowStart + BLOCK_BYTES * west, rowStart + BLOCK_BYTES * east),
          rowStart + BLOCK_BYTES * west,
        );
      }
    }
  }
  return minimap;
}
