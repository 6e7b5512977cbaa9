// A picture's part of the terrain's section. The heights that it was painted for are stored with the other layers.
import { InputError } from '../../../common/errors';
import { integerIn, placeSchema, v } from '../../../common/schema';
import type { SectionSource } from '../../../common/section';
import type { Layer } from '../layer';
import { PICTURE_TILE_BYTES, TILE_FILE_HEADER_BYTES, type GroundPicture } from './picture';

export const MAX_TILE_FILES = 256;
const NUMBERS_FILE = 'picture/tiles.i32';
const tileFilePath = (index: number): string => `picture/${index}.smt`;

const side = integerIn({ min: 1, max: 2048 });
export const pictureSchema = v.pipe(
  v.object({
    columns: side,
    rows: side,
    northWest: placeSchema,
    southEast: placeSchema,
    tileCounts: v.pipe(v.array(integerIn({ min: 0, max: 2 ** 31 })), v.maxLength(MAX_TILE_FILES)),
  }),
  v.check(({ northWest, southEast }) => northWest.x < southEast.x && northWest.z < southEast.z, 'It has no area.'),
);
type StoredPicture = v.InferOutput<typeof pictureSchema>;

export function writePicture(picture: GroundPicture, files: Record<string, Uint8Array>): StoredPicture {
  const { columns, rows, northWest, southEast, tileFiles } = picture;
  files[NUMBERS_FILE] = picture.tileNumbers;
  for (const [index, { bytes }] of tileFiles.entries()) files[tileFilePath(index)] = bytes;
  return { columns, rows, northWest, southEast, tileCounts: tileFiles.map(({ tileCount }) => tileCount) };
}

export function readPicture(source: SectionSource, stored: StoredPicture, groundMeters: Layer): GroundPicture {
  const { tileCounts, ...frame } = stored;
  function fileOfAtLeast(path: string, byteCount: number): Uint8Array {
    const { name, bytes } = source.file(path);
    if (bytes.length < byteCount)
      throw new InputError(`${name}: it has ${bytes.length} bytes, and needs ${byteCount}.`);
    return bytes;
  }
  const tileFiles = tileCounts.map((tileCount, index) => ({
    bytes: fileOfAtLeast(tileFilePath(index), TILE_FILE_HEADER_BYTES + tileCount * PICTURE_TILE_BYTES),
    tileCount,
  }));
  return {
    ...frame,
    tileFiles,
    tileNumbers: fileOfAtLeast(NUMBERS_FILE, 4 * frame.columns * frame.rows),
    groundMeters,
  };
}
