// Reads a file that holds ground, which is a level or a terrain, in the page's workers and on the command line.
import { baseNameOf, extensionOf, stemOf, type NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { MAX_NAME_LENGTH } from '../../common/schema';
import { isZip, readZip } from '../../common/zip';
import { isSevenZip, readSevenZip } from '../../common/zip-directory';
import {
  isInMapFolder,
  PRESET_LEVEL_FILE,
  readTerrain,
  sidecarPathsOf,
  TERRAIN_FORMATS,
  terrainFormatOf,
  withoutNameSuffix,
  type ImportOptions,
  type ImportSettings,
  type Terrain,
  type TerrainImport,
} from '../../terrain/core';
import { levelOn, withNewGround } from '../level';
import type { Registry } from '../registry';
import type { Level } from '../state';
import { extensionsInWords, filesToOpenIn } from './file-types';
import { isLevelArchive, LEVEL_EXTENSION, levelFromEntries, unknownSectionsInWords } from './level-file';
import { sidecarFinder, springMapRootAmong, wholeMapOptions } from './sidecars';
import { isWebPage, levelFileIn } from './web-page-file';

export const GROUND_EXTENSIONS = [
  LEVEL_EXTENSION,
  ...TERRAIN_FORMATS.flatMap(({ reader, extensions }) => (reader ? extensions : [])),
];

export const SIDECAR_EXTENSIONS = [
  ...new Set(GROUND_EXTENSIONS.flatMap((extension) => sidecarPathsOf(`name.${extension}`)).map(extensionOf)),
];

export type GroundFile = { readonly name: string; readonly warnings: readonly string[] } & (
  | { readonly kind: 'level'; readonly level: Level }
  | ({ readonly kind: 'terrain'; readonly map?: FurnishedMap } & TerrainImport)
);

/** What a `MapReader` found besides the ground, as plain data. */
export interface FurnishedMap {
  readonly extension: string;
  readonly levelName: string;
  readonly furnishing: unknown;
}

/** How a mechanic reads all of a game's map, where the terrain's format alone would give only its ground. */
export interface MapReader<Furnishing = unknown> {
  /** The usual one of that format. */
  readonly extension: string;
  read(registry: Registry, file: NamedBytes, options: ImportOptions): Promise<GroundFile>;
  /** For a level that has just been given the map's ground. */
  furnish(level: Level, furnishing: Furnishing): Level;
}

function mapReaderFor({ mechanics }: Registry, extension: string | undefined): MapReader | undefined {
  return mechanics.map(({ mapReader }) => mapReader).find((reader) => reader && reader.extension === extension);
}

/** The one level or terrain that a folder or zip stands for, if it has any. Paths are those inside it. */
export function groundPathIn(registry: Registry, folder: string, paths: readonly string[]): string | undefined {
  const grounds = paths
    .filter((path) => GROUND_EXTENSIONS.includes(extensionOf(path)) && !/(^|\/)(\.|__MACOSX\/)/.test(path))
    .map((path) => ({ path }));
  if (grounds.length === 0) return undefined;
  const [first, second] = filesToOpenIn(registry, folder, grounds);
  if (second) throw new InputError(`${folder}: it holds both ${first!.path} and ${second.path}. Open one by itself.`);
  return first!.path;
}

function levelAsGround(name: string, level: Level): GroundFile {
  return { kind: 'level', name, level, warnings: unknownSectionsInWords(name, level) };
}

async function readLevelOfPreset(registry: Registry, name: string, bytes: Uint8Array): Promise<GroundFile> {
  const inside = `${name}/${PRESET_LEVEL_FILE}`;
  return levelAsGround(name, levelFromEntries(registry, inside, await readZip({ name: inside, bytes })));
}

/** A level, an engine preset, or one terrain that was zipped for download, as SRTM tiles are. */
async function readArchive(registry: Registry, file: NamedBytes, options: ImportOptions): Promise<GroundFile> {
  const { name } = file;
  const entries = await (isSevenZip(file) ? readSevenZip(file) : readZip(file));
  const isLevel = extensionOf(name) === LEVEL_EXTENSION || isLevelArchive([...entries.keys()]);
  const path = isLevel ? undefined : groundPathIn(registry, name, [...entries.keys()]);
  if (path && baseNameOf(path) === PRESET_LEVEL_FILE) return readLevelOfPreset(registry, name, entries.get(path)!);
  if (path === undefined || isZip(entries.get(path)!))
    return levelAsGround(name, levelFromEntries(registry, name, entries));
  // Paths start with the archive's own name, as in the page.
  const pathOf = (inside: string): string => `${baseNameOf(name)}/${inside}`;
  const members = [...entries].map(([inside, bytes]) => ({ path: pathOf(inside), name: `${name}/${inside}`, bytes }));
  const ground = members.find((member) => member.path === pathOf(path))!;
  const sidecars = sidecarFinder(members)(ground.path);
  const root = springMapRootAmong(members, ground.path);
  const byPath = sidecars.map((member) => ({ name: member.path, bytes: member.bytes }));
  const withIt = root === undefined ? { sidecars } : wholeMapOptions(root, ground.path, byPath);
  return readGroundFile(registry, ground, { ...options, ...withIt });
}

export async function readGroundFile(
  registry: Registry,
  file: NamedBytes,
  options: ImportOptions = {},
): Promise<GroundFile> {
  const { name, bytes } = file;
  if (bytes.length === 0) throw new InputError(`${name}: the file is empty.`);
  if (isWebPage(bytes)) return readArchive(registry, { name, bytes: levelFileIn(file) }, options);
  const format = terrainFormatOf(file);
  const isHeaderless = format?.reader !== undefined && !format.recognises;
  if ((isZip(bytes) || isSevenZip(file)) && !isHeaderless) return readArchive(registry, file, options);
  const mapReader = mapReaderFor(registry, format?.extensions[0]);
  if (mapReader) return mapReader.read(registry, file, options);
  if (format?.reader) return { kind: 'terrain', name, ...(await readTerrain(format, file, options)) };
  if (extensionOf(name) === LEVEL_EXTENSION)
    throw new InputError(`${name}: it is not a zip, so it is damaged or not a level.`);
  if (SIDECAR_EXTENSIONS.includes(extensionOf(name)))
    throw new InputError(
      `${name}: it holds no heights. If it belongs to a terrain of the same name, open the two together.`,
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

/** Why a file would have no use for each setting. */
const WHY_UNUSED: Readonly<Record<keyof ImportSettings, string>> = {
  range: 'its heights are in metres',
  cellMeters: 'its format fixes its cell size',
  size: 'its size is known',
  byteOrder: 'it is no RAW of 16 or 32 bits',
  firstRow: 'its format fixes its first row',
  encoding: 'it is no picture in colour',
  bitDepth: 'it is no RAW',
  heightUnit: 'its format or a range fixes its heights',
  cellUnit: 'its cell size does not come from a map',
};

/** A warning for each of the given settings that the file had no use for. `nameOf` spells one as the user did. */
export function unusedSettingWarnings(
  file: GroundFile,
  given: ImportSettings,
  nameOf: (setting: keyof ImportSettings) => string = String,
): string[] {
  const used = (file.kind === 'terrain' && file.usedSettings) || [];
  return (Object.keys(WHY_UNUSED) as (keyof ImportSettings)[])
    .filter((setting) => given[setting] !== undefined && !used.includes(setting))
    .map((setting) => `${file.name}: ${WHY_UNUSED[setting]}, so ${nameOf(setting)} was not used.`);
}

/** A map that is saved as a folder is called after the folder. */
function levelNameFor(path: string): string {
  const folder = path.split(/[/\\]/).at(-2) ?? '';
  const stem = (isInMapFolder(path) && stemOf(folder).replace(/^\.$/, '')) || stemOf(path);
  return withoutNameSuffix(stem).slice(0, MAX_NAME_LENGTH);
}

/** A level stands for itself. A terrain goes into `level`, or else into one with the stock units. */
export function levelWithFile(registry: Registry, file: GroundFile, level?: Level): Level {
  if (file.kind === 'level') return file.level;
  const name = file.map?.levelName.slice(0, MAX_NAME_LENGTH) ?? levelNameFor(file.name);
  const change = { kind: 'replaced', trees: file.trees ?? [], contents: file.contents } as const;
  const bare = level
    ? withNewGround(registry, level, name, file.terrain, change)
    : levelOn(registry, name, file.terrain, change);
  return mapReaderFor(registry, file.map?.extension)?.furnish(bare, file.map!.furnishing) ?? bare;
}
