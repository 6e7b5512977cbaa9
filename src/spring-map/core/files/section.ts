// An opened map's part of the level file. Its files are stored by number, since their paths may hold anything.
import { v } from '../../../common/schema';
import type { SectionSource } from '../../../common/section';
import type { OpenedMap } from './map-level';

/** A level file may hold 20,000 entries in all. */
export const MAX_MAP_FILES = 10_000;

export const openedMapSchema = v.object({
  smfPath: v.string(),
  tileFilePaths: v.array(v.string()),
  paths: v.pipe(v.array(v.string()), v.maxLength(MAX_MAP_FILES)),
});
type StoredMap = v.InferOutput<typeof openedMapSchema>;

export function storedMapOf({ smfPath, tileFilePaths, files }: OpenedMap): StoredMap {
  return { smfPath, tileFilePaths: [...tileFilePaths], paths: [...files.keys()] };
}

export function storedFilesOf({ files }: OpenedMap): Record<string, Uint8Array> {
  return Object.fromEntries([...files.values()].map((bytes, index) => [`map/${index}`, bytes]));
}

export function readStoredMap(source: SectionSource, { smfPath, tileFilePaths, paths }: StoredMap): OpenedMap {
  const files = new Map(paths.map((path, index) => [path, source.file(`map/${index}`).bytes]));
  return { smfPath, tileFilePaths, files };
}
