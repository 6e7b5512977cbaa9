// Reads a file that holds ground, which is a level or a terrain, in the page's workers and on the command line.
import { extensionOf, stemOf, type NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { isZip, readZip } from '../../common/zip';
import {
  formatNamed,
  TERRAIN_FORMATS,
  terrainFormatOf,
  withoutNameSuffix,
  type ImportOptions,
  type Terrain,
  type TerrainImport,
} from '../../terrain/core';
import { levelOn, withNewGround } from '../level';
import type { Registry } from '../registry';
import type { Level } from '../state';
import { extensionsInWords } from './file-types';
import { isLevelArchive, LEVEL_EXTENSION, levelFromEntries, unknownSectionsInWords } from './level-file';

export const GROUND_EXTENSIONS = [
  LEVEL_EXTENSION,
  ...TERRAIN_FORMATS.flatMap(({ reader, extensions }) => (reader ? extensions : [])),
];

export type GroundFile = { readonly name: string; readonly warnings: readonly string[] } & (
  { readonly kind: 'level'; readonly level: Level } | ({ readonly kind: 'terrain' } & TerrainImport)
);

/** A level, or one terrain that was zipped for download, as SRTM tiles are. */
async function readArchive(registry: Registry, file: NamedBytes, options: ImportOptions): Promise<GroundFile> {
  const { name } = file;
  const entries = await readZip(file);
  const grounds = [...entries].filter(([path]) => formatNamed(path)?.reader && !/(^|\/)\./.test(path));
  const [path, bytes] = grounds[0] ?? [];
  const isLevel = extensionOf(name) === LEVEL_EXTENSION || isLevelArchive([...entries.keys()]);
  if (isLevel || !bytes || isZip(bytes)) {
    const level = levelFromEntries(registry, name, entries);
    return { kind: 'level', name, level, warnings: unknownSectionsInWords(name, level) };
  }
  if (grounds.length > 1)
    throw new InputError(`${name}: it holds both ${path!} and ${grounds[1]![0]}. Unpack it, and open one.`);
  return readGroundFile(registry, { name: `${name}/${path!}`, bytes }, options);
}

export async function readGroundFile(
  registry: Registry,
  file: NamedBytes,
  options: ImportOptions = {},
): Promise<GroundFile> {
  const { name, bytes } = file;
  if (bytes.length === 0) throw new InputError(`${name}: the file is empty.`);
  const format = terrainFormatOf(file);
  const isHeaderless = format?.reader !== undefined && !format.recognises;
  if (isZip(bytes) && !isHeaderless) return readArchive(registry, file, options);
  if (format?.reader) return { kind: 'terrain', name, ...(await (await format.reader())(file, options)) };
  if (extensionOf(name) === LEVEL_EXTENSION)
    throw new InputError(`${name}: it is not a zip, so it is damaged or not a level.`);
  if (extensionOf(name) === 'sd7')
    throw new InputError(
      `${name}: it is packed with 7-Zip. Unpack it, and open a game's folder or the .smf in a map's.`,
    );
  throw new InputError(`${name}: its kind is not known. Sandtable opens ${extensionsInWords(GROUND_EXTENSIONS)}.`);
}

export function terrainIn(file: GroundFile): Terrain {
  return file.kind === 'level' ? file.level.terrain : file.terrain;
}

/** Its guesses and warnings. */
export function remarksOn(file: GroundFile): string[] {
  const guesses = file.kind === 'terrain' && file.unstated?.guesses;
  return [...(guesses ? [guesses] : []), ...file.warnings];
}

/** A level stands for itself. A terrain goes into `level`, or else into one with the stock units. */
export function levelWithFile(registry: Registry, file: GroundFile, level?: Level): Level {
  if (file.kind === 'level') return file.level;
  const name = withoutNameSuffix(stemOf(file.name)).slice(0, 255);
  const change = { kind: 'replaced', trees: file.trees ?? [] } as const;
  return level
    ? withNewGround(registry, level, name, file.terrain, change)
    : levelOn(registry, name, file.terrain, change);
}
