// The one door for files, in the page, its worker and the command line.
import { extensionOf, startsWithAscii, stemOf, type NamedBytes } from '../common/bytes';
import { InputError } from '../common/errors';
import { isZip } from '../common/zip';
import { TERRAIN_FORMATS, terrainFormatOf, type OnProgress, type Terrain, type TerrainExport } from '../terrain/core';
import { withTerrain, type Level } from './level';
import { LEVEL_EXTENSION, readLevelFile, writeLevelFile } from './level-file';

export const FILE_EXTENSIONS = [LEVEL_EXTENSION, ...TERRAIN_FORMATS.map((format) => format.extension)];
export const FILE_EXTENSIONS_IN_WORDS = FILE_EXTENSIONS.map((extension) => `.${extension}`).join(', ');

export type OpenedFile = { readonly name: string; readonly warnings: readonly string[] } & (
  { readonly kind: 'level'; readonly level: Level } | { readonly kind: 'terrain'; readonly terrain: Terrain }
);

export function readUserFile(file: NamedBytes, onProgress?: OnProgress): OpenedFile {
  const { name, bytes } = file;
  if (bytes.length === 0) throw new InputError(`${name}: the file is empty.`);
  if (isZip(bytes)) return { kind: 'level', name, level: readLevelFile(file), warnings: [] };
  if (['HM3W', 'MPQ\x1a'].some((magic) => startsWithAscii(bytes, magic))) {
    throw new InputError(`${name}: it is a whole map archive. Take war3map.w3e out of it, and open that.`);
  }
  const format = terrainFormatOf(file);
  if (format) return { kind: 'terrain', name, ...format.read(file, onProgress) };
  if (extensionOf(name) === LEVEL_EXTENSION)
    throw new InputError(`${name}: it is not a zip, so it is damaged or not a level.`);
  throw new InputError(`${name}: its kind is not known. Sandtable opens ${FILE_EXTENSIONS_IN_WORDS}.`);
}

export function terrainIn(opened: OpenedFile): Terrain {
  return opened.kind === 'level' ? opened.level.terrain : opened.terrain;
}

export function levelWithFile(level: Level, opened: OpenedFile): Level {
  return opened.kind === 'level' ? opened.level : withTerrain(level, stemOf(opened.name).slice(0, 255), opened.terrain);
}

/** The format follows the name's extension. */
export function writeUserFile(level: Level, name: string, onProgress?: OnProgress): TerrainExport {
  if (extensionOf(name) === LEVEL_EXTENSION) return { bytes: writeLevelFile(level), warnings: [] };
  const format = TERRAIN_FORMATS.find(({ extension }) => extension === extensionOf(name));
  if (!format) throw new InputError(`${name}: its kind is not known. Sandtable writes ${FILE_EXTENSIONS_IN_WORDS}.`);
  return format.write(level.terrain, name, onProgress);
}
