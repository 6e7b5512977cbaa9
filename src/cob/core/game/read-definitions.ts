// Which of a game's files define units and weapons, and what they say.
import { extensionOf, stemOf } from '../../../common/bytes';
import { tableAt, type DataTable } from '../../../common/data-table';
import { InputError } from '../../../common/errors';
import { readLuaData } from '../../../common/lua-data';
import { readTdf } from '../../../common/tdf';
import { decodeText } from '../../../common/text';
import type { LazyFile } from '../../../common/zip-directory';
import { looksLikeUnitScript } from '../lua/sources';
import { definitionsIn, isUnit, type UnitDefinition } from './definitions';
import { FEW_FILES, mayHoldDefinitions, type GameLayout } from './layout';
import { runDefinitions, type RunDefinitions } from './run-definitions';

export interface GameData {
  readonly definitions: readonly UnitDefinition[];
  readonly sharedWeapons: DataTable;
  /** By path, why a file that should define a unit does not. */
  readonly failures: ReadonlyMap<string, string>;
  /** By path, why a file was only read as data, or why the game's processing of its units stopped. */
  readonly warnings: ReadonlyMap<string, string>;
}

const MAX_TEXT_BYTES = 8 * 1024 * 1024;
const READS_AT_ONCE = 32;
const IN_UNITS_FOLDER = /(^|\/)units\//;
const IN_WEAPONS_FOLDER = /(^|\/)weapons\//;
const PROCESSING = /^gamedata\/unitdefs_(pre|post)\.lua$/;

/** In a game the engine reads only `units` and `weapons`, so a backup elsewhere hides nothing. */
function roleOf(path: string, { root, byPath }: GameLayout): 'units' | 'weapons' | undefined {
  const extension = extensionOf(path);
  if (!['fbi', 'lua', 'tdf'].includes(extension)) return undefined;
  if (root !== undefined) {
    if (path.startsWith('units/') && extension !== 'tdf') return 'units';
    return path.startsWith('weapons/') && extension !== 'fbi' ? 'weapons' : undefined;
  }
  if (extension === 'fbi') return 'units';
  if (!mayHoldDefinitions(path)) return undefined;
  if (IN_WEAPONS_FOLDER.test(path)) return 'weapons';
  if (byPath.size > FEW_FILES) return extension === 'lua' && IN_UNITS_FOLDER.test(path) ? 'units' : undefined;
  return extension === 'lua' ? 'units' : 'weapons';
}

/** The bytes, or why there are none: one bad file must not hide a game's other units. */
async function tryReading(file: LazyFile): Promise<Uint8Array | InputError> {
  if (file.size > MAX_TEXT_BYTES)
    return new InputError(`${file.path}: it is over ${MAX_TEXT_BYTES >> 20} MiB of text.`);
  try {
    return await file.read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Empty for a file that cannot be read. */
export async function readText(file: LazyFile): Promise<string> {
  const bytes = await tryReading(file);
  return bytes instanceof InputError ? '' : decodeText(bytes);
}

/** The engine's order, in which a later definition replaces an earlier: a folder's files, and then its folders. */
function inEngineOrder(paths: readonly string[]): string[] {
  const keyOf = (path: string): string => path.replace(/[^/]*$/, '\0$&');
  return paths.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}

export async function readGameData(layout: GameLayout, onProgress: (share: number) => void): Promise<GameData> {
  const { byPath } = layout;
  const allPaths = [...byPath.keys()];
  const contents = new Map<string, Uint8Array | undefined>();
  const failures = new Map<string, string>();
  const warnings = new Map<string, string>();

  async function readAll(paths: readonly string[], report?: (share: number) => void): Promise<void> {
    for (let start = 0; start < paths.length; start += READS_AT_ONCE) {
      report?.(start / paths.length);
      const batch = paths.slice(start, start + READS_AT_ONCE);
      for (const [index, bytes] of (await Promise.all(batch.map((path) => tryReading(byPath.get(path)!)))).entries()) {
        contents.set(batch[index]!, bytes instanceof InputError ? undefined : bytes);
        if (bytes instanceof InputError && roleOf(batch[index]!, layout) === 'units')
          failures.set(batch[index]!, bytes.message);
      }
    }
  }

  /** Files that a definition includes mostly come by the folder, so its other Lua is read with each. */
  function readForLua(path: string): Uint8Array | undefined | Promise<Uint8Array | undefined> {
    if (contents.has(path) || !byPath.has(path)) return contents.get(path);
    const folder = path.replace(/[^/]*$/, '');
    const neighbours = allPaths.filter((other) => other.endsWith('.lua') && other.replace(/[^/]*$/, '') === folder);
    return readAll([path, ...neighbours].filter((other) => !contents.has(other))).then(() => contents.get(path));
  }

  const isProcessed = allPaths.some((path) => PROCESSING.test(path));
  const wanted = inEngineOrder(allPaths.filter((path) => roleOf(path, layout)));
  await readAll([...wanted, ...allPaths.filter((path) => /^gamedata\/[^/]*\.lua$/.test(path))], onProgress);
  const textOf = (path: string): string => decodeText(contents.get(path)!);
  const pathsOf = (role: string, extension: string): string[] =>
    wanted.filter((path) => contents.get(path) && roleOf(path, layout) === role && extensionOf(path) === extension);

  const fbiUnits: UnitDefinition[] = [];
  for (const path of pathsOf('units', 'fbi')) {
    const fields = tableAt(readTdf(textOf(path)), 'unitinfo');
    // The engine names such a unit after its file, whatever `UnitName` says.
    if (fields) fbiUnits.push({ name: stemOf(path), path, fields });
    else failures.set(path, `${path}: it has no [UNITINFO] section.`);
  }
  const unitPaths = pathsOf('units', 'lua').filter(
    (path) => IN_UNITS_FOLDER.test(path) || !looksLikeUnitScript(textOf(path)),
  );
  const weaponPaths = pathsOf('weapons', 'lua');
  let run: RunDefinitions = { units: fbiUnits, weapons: new Map(), failures: new Map() };
  if (isProcessed || unitPaths.length + weaponPaths.length > 0) {
    try {
      run = await runDefinitions({ fbiUnits, unitPaths, weaponPaths, allPaths, read: readForLua });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      run = { ...run, failures: new Map([...unitPaths, ...weaponPaths].map((path) => [path, error.message])) };
    }
  }

  const isMeant = ({ path, fields }: UnitDefinition): boolean =>
    path === '' || IN_UNITS_FOLDER.test(path) || isUnit(fields);
  const byName = new Map(run.units.filter(isMeant).map((unit) => [unit.name, unit]));
  const sharedWeapons: DataTable = new Map(pathsOf('weapons', 'tdf').flatMap((path) => [...readTdf(textOf(path))]));
  for (const [name, weapon] of run.weapons) sharedWeapons.set(name, weapon);
  for (const [path, message] of run.failures) if (!roleOf(path, layout)) warnings.set(path, message);

  // A file that fails may only lack something of another archive, so the tables that it spells out are still taken.
  const pathsWithUnits = new Set([...byName.values()].map(({ path }) => path));
  for (const path of unitPaths.filter(
    (other) => run.failures.has(other) || !(IN_UNITS_FOLDER.test(other) || pathsWithUnits.has(other)),
  )) {
    const units = definitionsIn(path, readLuaData(textOf(path)), IN_UNITS_FOLDER.test(path));
    for (const unit of units) if (!byName.has(unit.name)) byName.set(unit.name, unit);
    const message = run.failures.get(path);
    if (message !== undefined && IN_UNITS_FOLDER.test(path))
      (units.length > 0 ? warnings : failures).set(path, message);
  }
  for (const path of weaponPaths.filter((other) => run.failures.has(other)))
    for (const [name, weapon] of readLuaData(textOf(path))) sharedWeapons.set(name, weapon);
  return { definitions: [...byName.values()], sharedWeapons, failures, warnings };
}
