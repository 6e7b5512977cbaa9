// Reads a map whole, from its .smf and the files that came with it.
import { baseNameOf, checkFileSize, extensionOf, stemOf, type NamedBytes } from '../../../common/bytes';
import { numberAt, tableAt, textAt } from '../../../common/data-table';
import { InputError } from '../../../common/errors';
import { counted } from '../../../common/text';
import { byteCountOf } from '../../../common/zip';
import { formatNamed, halfExtentOf, readTerrain } from '../../../terrain/core';
import type { GroundPicture, ImportOptions, Terrain, TerrainImport } from '../../../terrain/core';
import { findMapFile, readMapContents, readMapInfo, smdPathOf, type MapContents, type MapInfo } from './contents';
import { isEngineSize, wholeFrameOf } from './frame';
import type { MapFiles, OpenedMap } from './map-level';
import { MAP_INFO_PATH } from './new-map-info';
import { MAX_MAP_FILES } from './section';
import { checkSmfParts, readSmfPart, SQUARES_PER_TILE } from './smf';
import { readSmt } from './smt';

export interface MapSource {
  readonly smf: NamedBytes;
  readonly smfPath: string;
  /** Whether it came in its archive or folder, and not loose. */
  readonly isWholeMap: boolean;
  /** All but the .smf. */
  readonly files: MapFiles;
}

export interface WholeMap extends TerrainImport {
  /** Absent where only the heights could be read. */
  readonly rest?: { readonly name: string; readonly opened: OpenedMap; readonly contents: MapContents };
}

/** Where a file that came loose belongs in a map. */
function pathOfLoose({ name }: NamedBytes): string {
  const fileName = baseNameOf(name);
  if (fileName.toLowerCase() === MAP_INFO_PATH) return MAP_INFO_PATH;
  return extensionOf(name) === 'lua' ? `mapconfig/mapinfo/${fileName}` : `maps/${fileName}`;
}

export function mapSourceOf(smf: NamedBytes, { sidecars = [], pathInMap }: ImportOptions): MapSource {
  const files = new Map<string, Uint8Array>();
  for (const file of sidecars) {
    const path = pathInMap ? file.name : pathOfLoose(file);
    if (!files.has(path)) files.set(path, file.bytes);
  }
  if (files.size > MAX_MAP_FILES)
    throw new InputError(`${smf.name}: its map has ${counted(files.size, 'file')}, and the limit is ${MAX_MAP_FILES}.`);
  checkFileSize(`The map of ${smf.name}`, byteCountOf(files));
  return { smf, smfPath: pathInMap ?? `maps/${stemOf(smf.name)}.smf`, isWholeMap: pathInMap !== undefined, files };
}

/** Where the mapinfo.lua could not be run, terrain/core reads what it can of it, and says what is in doubt. */
function readHeights({ smf, smfPath, files }: MapSource, { settings, failure }: MapInfo): Promise<TerrainImport> {
  const configPaths = [...files.keys()].filter((path) => /^mapconfig\/mapinfo\/[^/]*\.lua$/i.test(path));
  const sidecars = [MAP_INFO_PATH, ...configPaths, smdPathOf(smfPath)].flatMap(
    (path) => findMapFile(files, path) ?? [],
  );
  const minElmos = numberAt(tableAt(settings, 'smf'), 'minheight');
  const maxElmos = numberAt(tableAt(settings, 'smf'), 'maxheight');
  const mapRange = { ...(minElmos !== undefined && { minElmos }), ...(maxElmos !== undefined && { maxElmos }) };
  return readTerrain(formatNamed('.smf')!, smf, { sidecars, ...(settings && !failure && { mapRange }) });
}

/** The settings may name other tile files than the .smf does. Each is looked for beside it, and then from the top. */
function tileFilesOf({ smf, smfPath, files }: MapSource, { settings }: MapInfo): (NamedBytes | string)[] {
  const listed = readSmfPart(smf, 'tiles').files;
  const overrides = listed.flatMap((_, index) => textAt(tableAt(settings, 'smf'), `smtfilename${index}`) ?? []);
  return listed.map(({ name }, index) => {
    const wanted = overrides.length === listed.length ? overrides[index]! : name;
    return findMapFile(files, smfPath.replace(/[^/]*$/, '') + wanted) ?? findMapFile(files, wanted) ?? wanted;
  });
}

function pictureOf(terrain: Terrain, smf: NamedBytes, tileFiles: readonly NamedBytes[]): GroundPicture {
  const { files, tileNumbers } = readSmfPart(smf, 'tiles');
  const { squaresEast, squaresSouth, northWest } = wholeFrameOf(terrain);
  return {
    columns: squaresEast / SQUARES_PER_TILE,
    rows: squaresSouth / SQUARES_PER_TILE,
    tileFiles: tileFiles.map((file, index) => readSmt(file, files[index]!.tileCount)),
    tileNumbers: tileNumbers.slice(),
    northWest,
    southEast: halfExtentOf(terrain),
    groundMeters: terrain.heightMeters,
  };
}

/** Only the heights must be sound. Whatever else cannot be read is named in a warning, and the rest opens. */
export async function openWholeMap(source: MapSource): Promise<WholeMap> {
  const { smf, smfPath, files } = source;
  const info = await readMapInfo(source);
  const ground = await readHeights(source, info);
  if (!isEngineSize(wholeFrameOf(ground.terrain))) return ground;
  const warnings = [...ground.warnings];
  function attempt<Result>(read: () => Result, outcome: string): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warnings.push(`${error.message} ${outcome}`);
      return undefined;
    }
  }

  const tileFiles = attempt(() => {
    checkSmfParts(smf);
    return tileFilesOf(source, info);
  }, 'Only its heights were opened.');
  if (!tileFiles) return { ...ground, warnings };
  const withOwnLook = "The ground has Sandtable's materials instead.";
  const found = tileFiles.filter((file) => typeof file !== 'string');
  const missing = tileFiles.filter((file) => typeof file === 'string');
  const isWhole = missing.length === 0 && found.length > 0;
  const picture = isWhole ? attempt(() => pictureOf(ground.terrain, smf, found), withOwnLook) : undefined;
  // Whoever opens an .smf for its heights does not miss its texture.
  if (missing.length > 0 && source.isWholeMap)
    warnings.push(`${smf.name}: its texture, ${missing.join(' and ')}, is not in the map. ${withOwnLook}`);
  if (info.failure && source.isWholeMap) warnings.push(`${info.failure}. Only what it spells out was read.`);

  const contents = await readMapContents(smf, files, info);
  const tileFilePaths = picture ? found.map(({ name }) => name) : [];
  const opened = {
    smfPath,
    tileFilePaths,
    files: new Map([...files].filter(([path]) => !tileFilePaths.includes(path))),
  };
  return {
    terrain: picture ? { ...ground.terrain, picture } : ground.terrain,
    warnings: [...warnings, ...contents.warnings],
    rest: { name: textAt(info.settings, 'name') ?? stemOf(smfPath), opened, contents },
  };
}
