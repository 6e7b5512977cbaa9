// The one door for files coming in, in the page, its worker and the command line.
import { extensionOf, stemOf, type NamedBytes } from '../common/bytes';
import { InputError } from '../common/errors';
import { isZip, readZip } from '../common/zip';
import { MAX_PROPS } from '../placement/core';
import {
  formatNamed,
  TERRAIN_FORMATS,
  terrainFormatOf,
  withoutNameSuffix,
  type ImportOptions,
  type Terrain,
  type TerrainImport,
} from '../terrain/core';
import { stockLevel } from './example/example-level';
import { withTerrain, type Level } from './level';
import { isLevelArchive, LEVEL_EXTENSION, levelFromEntries } from './level-file';

export const OPEN_EXTENSIONS = [
  LEVEL_EXTENSION,
  ...TERRAIN_FORMATS.flatMap(({ reader, extensions }) => (reader ? extensions : [])),
];

export function extensionsInWords(extensions: readonly string[]): string {
  return extensions.map((extension) => `.${extension}`).join(', ');
}

export type OpenedFile = { readonly name: string; readonly warnings: readonly string[] } & (
  { readonly kind: 'level'; readonly level: Level } | ({ readonly kind: 'terrain' } & TerrainImport)
);

/** A level, or one terrain that was zipped for download, as SRTM tiles are. */
async function readArchive(file: NamedBytes, options: ImportOptions): Promise<OpenedFile> {
  const entries = await readZip(file);
  const grounds = [...entries].filter(([path]) => formatNamed(path)?.reader && !/(^|\/)\./.test(path));
  const [path, bytes] = grounds[0] ?? [];
  const isLevel = extensionOf(file.name) === LEVEL_EXTENSION || isLevelArchive([...entries.keys()]);
  if (isLevel || !bytes || isZip(bytes))
    return { kind: 'level', name: file.name, level: levelFromEntries(file.name, entries), warnings: [] };
  if (grounds.length > 1)
    throw new InputError(`${file.name}: it holds both ${path!} and ${grounds[1]![0]}. Unpack it, and open one.`);
  return readUserFile({ name: `${file.name}/${path!}`, bytes }, options);
}

export async function readUserFile(file: NamedBytes, options: ImportOptions = {}): Promise<OpenedFile> {
  const { name, bytes } = file;
  if (bytes.length === 0) throw new InputError(`${name}: the file is empty.`);
  const format = terrainFormatOf(file);
  const isHeaderless = format?.reader !== undefined && !format.recognises;
  if (isZip(bytes) && !isHeaderless) return readArchive(file, options);
  if (format?.reader) return { kind: 'terrain', name, ...(await (await format.reader())(file, options)) };
  if (extensionOf(name) === LEVEL_EXTENSION)
    throw new InputError(`${name}: it is not a zip, so it is damaged or not a level.`);
  if (extensionOf(name) === 'sd7')
    throw new InputError(
      `${name}: it is packed with 7-Zip. Unpack it, and open a game's folder or the .smf in a map's.`,
    );
  throw new InputError(`${name}: its kind is not known. Sandtable opens ${extensionsInWords(OPEN_EXTENSIONS)}.`);
}

export function terrainIn(opened: OpenedFile): Terrain {
  return opened.kind === 'level' ? opened.level.terrain : opened.terrain;
}

/** Its guesses and warnings. */
export function remarksOn(opened: OpenedFile): string[] {
  const guesses = opened.kind === 'terrain' && opened.unsaid?.guesses;
  return [...(guesses ? [guesses] : []), ...opened.warnings];
}

/** A terrain goes into the level, or else into one with the stock units. */
export function levelWithFile(level: Level | undefined, opened: OpenedFile): Level {
  if (opened.kind === 'level') return opened.level;
  const name = withoutNameSuffix(stemOf(opened.name)).slice(0, 255);
  const placed = withTerrain(level ?? stockLevel(opened.terrain), name, opened.terrain);
  return { ...placed, placement: { props: opened.trees?.slice(0, MAX_PROPS) ?? [], boxes: [] } };
}
