// A Spring tile file: a header, and then tiles of 32 × 32 pixels in DXT1, each with three mipmaps.
import { asciiBytes, byteReader, startsWithAscii, viewOf, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import {
  PICTURE_LEVEL_STARTS,
  PICTURE_TILE_BYTES,
  PICTURE_TILE_PIXELS,
  TILE_FILE_HEADER_BYTES,
  type TiledPicture,
  type TileFile,
} from '../../../terrain/core';
import { BLOCK_BYTES, encodeDxt1, halved, type RgbPicture } from './dxt1';

const MAGIC = 'spring tilefile\0';
const DXT1_COMPRESSION = 1;

/** Tiles that are new, and their places in the map, counted row by row from the north-west. */
export interface NewTiles {
  readonly places: Int32Array;
  readonly bytes: Uint8Array;
}

/** The engine takes as many tiles as the .smf says, whatever the file's own header does. */
export function readSmt(file: NamedBytes, tileCount: number): TileFile {
  const reader = byteReader(file);
  const [version, , tilePixels, compression] = reader.int32s('the header', MAGIC.length, 4);
  if (!startsWithAscii(file.bytes, MAGIC)) throw new InputError(`${file.name}: it is not a Spring tile file.`);
  if (version !== 1 || tilePixels !== PICTURE_TILE_PIXELS || compression !== DXT1_COMPRESSION)
    throw new InputError(`${file.name}: only version 1, with tiles of 32 pixels in DXT1, can be read.`);
  reader.slice(`its ${tileCount} tiles`, TILE_FILE_HEADER_BYTES, tileCount * PICTURE_TILE_BYTES);
  return { bytes: file.bytes, tileCount };
}

function blankTileFile(tileCount: number): TileFile {
  const bytes = new Uint8Array(TILE_FILE_HEADER_BYTES + tileCount * PICTURE_TILE_BYTES);
  bytes.set(asciiBytes(MAGIC));
  for (const [index, value] of [1, tileCount, PICTURE_TILE_PIXELS, DXT1_COMPRESSION].entries())
    viewOf(bytes).setInt32(MAGIC.length + 4 * index, value, true);
  return { bytes, tileCount };
}

/** The tiles of a picture whose sides are multiples of 32, row by row. */
export function encodeTiles(picture: RgbPicture): Uint8Array {
  const columns = picture.width / PICTURE_TILE_PIXELS;
  const tileCount = (columns * picture.height) / PICTURE_TILE_PIXELS;
  const tiles = new Uint8Array(tileCount * PICTURE_TILE_BYTES);
  let mipmap = picture;
  for (const [level, start] of PICTURE_LEVEL_STARTS.entries()) {
    if (level > 0) mipmap = halved(mipmap);
    const blocks = encodeDxt1(mipmap);
    const runCount = (PICTURE_TILE_PIXELS / 4) >> level;
    const runBytes = BLOCK_BYTES * runCount;
    for (let tile = 0; tile < tileCount; tile++) {
      for (let run = 0; run < runCount; run++) {
        const from = ((Math.floor(tile / columns) * runCount + run) * columns + (tile % columns)) * runBytes;
        const to = tile * PICTURE_TILE_BYTES + start + run * runBytes;
        for (let byte = 0; byte < runBytes; byte++) tiles[to + byte] = blocks[from + byte]!;
      }
    }
  }
  return tiles;
}

function forEachTile(batches: readonly NewTiles[], visit: (place: number, tile: Uint8Array) => void): void {
  for (const { places, bytes } of batches)
    for (const [index, place] of places.entries())
      visit(place, bytes.subarray(index * PICTURE_TILE_BYTES, (index + 1) * PICTURE_TILE_BYTES));
}

/** From a tile for every place. */
export function pictureOfTiles(columns: number, rows: number, batches: readonly NewTiles[]): TiledPicture {
  const file = blankTileFile(columns * rows);
  const tileNumbers = new Uint8Array(4 * file.tileCount);
  const numbers = viewOf(tileNumbers);
  forEachTile(batches, (place, tile) => {
    file.bytes.set(tile, TILE_FILE_HEADER_BYTES + place * PICTURE_TILE_BYTES);
    numbers.setInt32(4 * place, place, true);
  });
  return { columns, rows, tileFiles: [file], tileNumbers };
}

/**
 * Only the last file changes. A new tile takes the old one's room there if no other place shows that, and else goes at
 * the end. So a map does not grow each time that the same ground is edited.
 */
export function pictureWithTiles(picture: TiledPicture, batches: readonly NewTiles[]): TiledPicture {
  if (batches.every(({ places }) => places.length === 0)) return picture;
  const earlierFiles = picture.tileFiles.slice(0, -1);
  const last = picture.tileFiles.at(-1)!;
  const firstNumber = earlierFiles.reduce((sum, { tileCount }) => sum + tileCount, 0);
  const tileNumbers = picture.tileNumbers.slice();
  const numbers = viewOf(tileNumbers);
  const slotAt = (place: number): number => numbers.getInt32(4 * place, true) - firstNumber;
  const isInLast = (slot: number): boolean => slot >= 0 && slot < last.tileCount;
  const useCounts = new Int32Array(last.tileCount);
  for (let place = 0; place < picture.columns * picture.rows; place++)
    if (isInLast(slotAt(place))) useCounts[slotAt(place)]!++;

  let tileCount = last.tileCount;
  forEachTile(batches, (place) => {
    const slot = slotAt(place);
    if (isInLast(slot) && --useCounts[slot]! === 0) return;
    numbers.setInt32(4 * place, firstNumber + tileCount++, true);
  });
  const file = blankTileFile(tileCount);
  const oldTiles = last.bytes.subarray(TILE_FILE_HEADER_BYTES).subarray(0, last.tileCount * PICTURE_TILE_BYTES);
  file.bytes.set(oldTiles, TILE_FILE_HEADER_BYTES);
  forEachTile(batches, (place, tile) =>
    file.bytes.set(tile, TILE_FILE_HEADER_BYTES + slotAt(place) * PICTURE_TILE_BYTES),
  );
  return { columns: picture.columns, rows: picture.rows, tileFiles: [...earlierFiles, file], tileNumbers };
}
