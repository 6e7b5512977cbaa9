// A picture that lies over the whole ground in place of the automatic materials. It comes from a Spring map, and is kept
// as that keeps it: in DXT1 tiles, which are an eighth of the size and go back into the map unchanged.
import { viewOf } from '../../../common/bytes';
import { clamp, type Place } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { decodeDxt } from '../../../common/pictures/dxt';
import type { Rgba } from '../../../common/pictures/picture';
import { wholeRect, type GridSize, type Rect } from '../grid';
import type { Layer } from '../layer';

export const PICTURE_TILE_PIXELS = 32;
/** A tile holds its picture at 32, 16, 8 and 4 pixels a side, and each of these levels starts at one of these bytes. */
export const PICTURE_LEVEL_STARTS = [0, 512, 640, 672] as const;
export const PICTURE_TILE_BYTES = 680;
export const TILE_FILE_HEADER_BYTES = 32;
export const COARSEST_PICTURE_LEVEL = PICTURE_LEVEL_STARTS.length - 1;

/** A whole .smt, and how many of its tiles the map takes. */
export interface TileFile {
  readonly bytes: Uint8Array;
  readonly tileCount: number;
}

/** Its columns and rows are tiles, and row 0 is north. */
export interface TiledPicture extends GridSize {
  readonly tileFiles: readonly TileFile[];
  /** For each place, a little-endian 32-bit number that counts on through the files. */
  readonly tileNumbers: Uint8Array;
}

export interface GroundPicture extends TiledPicture {
  readonly northWest: Place;
  readonly southEast: Place;
  /** The heights that it was painted for. Where the ground differs from them, the picture is tinted to suit. */
  readonly groundMeters: Layer;
}

/** Undefined for a number that no file has. */
export function tileBytesOf({ tileFiles }: TiledPicture, tileNumber: number): Uint8Array | undefined {
  let inFile = tileNumber;
  for (const { bytes, tileCount } of tileFiles) {
    const start = TILE_FILE_HEADER_BYTES + inFile * PICTURE_TILE_BYTES;
    if (inFile >= 0 && inFile < tileCount) return bytes.subarray(start, start + PICTURE_TILE_BYTES);
    inFile -= tileCount;
  }
  return undefined;
}

/** Some of the tiles as one DXT1 picture. A tile that is missing is black. */
export function pictureBlocksOf(picture: TiledPicture, level: number, rect: Rect = wholeRect(picture)): Uint8Array {
  const blocksASide = (PICTURE_TILE_PIXELS / 4) >> level;
  const runBytes = 8 * blocksASide;
  const rowBytes = runBytes * rect.columns;
  const blocks = new Uint8Array(rowBytes * blocksASide * rect.rows);
  const numbers = viewOf(picture.tileNumbers);
  for (let row = 0; row < rect.rows; row++) {
    for (let column = 0; column < rect.columns; column++) {
      const place = (rect.firstRow + row) * picture.columns + rect.firstColumn + column;
      const tile = tileBytesOf(picture, numbers.getInt32(4 * place, true));
      if (!tile) continue;
      for (let run = 0, from = PICTURE_LEVEL_STARTS[level]!; run < blocksASide; run++) {
        const to = (row * blocksASide + run) * rowBytes + column * runBytes;
        for (let byte = 0; byte < runBytes; byte++) blocks[to + byte] = tile[from++]!;
      }
    }
  }
  return blocks;
}

export function picturePixelsOf(picture: TiledPicture, level: number, rect: Rect = wholeRect(picture)): Rgba {
  const side = PICTURE_TILE_PIXELS >> level;
  return decodeDxt('DXT1', pictureBlocksOf(picture, level, rect), side * rect.columns, side * rect.rows);
}

/** How far across the picture a place is, from 0 in the north-west to 1 in the south-east. */
export function shareAcross({ northWest, southEast }: GroundPicture, place: Place, axis: keyof Place): number {
  return (place[axis] - northWest[axis]) / (southEast[axis] - northWest[axis]);
}

const overviewOf = memoByIdentity((picture: GroundPicture) => picturePixelsOf(picture, COARSEST_PICTURE_LEVEL));

/** The displayed red, green and blue of the map's square under a place. */
export function overviewColourAt(picture: GroundPicture, place: Place): Uint8Array {
  const { width, height, data } = overviewOf(picture);
  const column = clamp(Math.floor(width * shareAcross(picture, place, 'x')), 0, width - 1);
  const row = clamp(Math.floor(height * shareAcross(picture, place, 'z')), 0, height - 1);
  const at = 4 * (row * width + column);
  return data.subarray(at, at + 3);
}
