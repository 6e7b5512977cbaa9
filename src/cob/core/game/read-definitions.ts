import { InputError } from '../../../common/errors';
import { decodeText } from '../../../common/text';
import type { LazyFile } from '../../../common/zip-directory';
import type { DataTable } from '../../../common/data-table';
import { parseDefinitionFile, definitionsIn, overridesIn, type UnitDefinition } from './definitions';

export interface GameData {
  readonly definitions: readonly UnitDefinition[];
  readonly sharedWeapons: DataTable;
  /** By path, why a definition could not be read. */
  readonly failures: ReadonlyMap<string, string>;
}

const MAX_TEXT_BYTES = 8 * 1024 * 1024;
const READS_AT_ONCE = 16;
/** Up to this many files count as loose ones, among which a definition may be in any folder. */
const FEW_FILES = 64;
const IN_UNITS_FOLDER = /(^|\/)units\//i;
/** These may have `units` and `weapons` subfolders, which hold no definitions. */
const IN_OTHER_FOLDER = /(^|\/)(scripts|objects3d|luarules|luaui|features|effects)\//i;

function roleOf(path: string, isOneOfFew: boolean): 'units' | 'weapons' | 'overrides' | undefined {
  if (/\.fbi$/i.test(path)) return 'units';
  if (!/\.(lua|tdf)$/i.test(path) || IN_OTHER_FOLDER.test(path)) return undefined;
  if (/\.tdf$/i.test(path)) return isOneOfFew || /(^|\/)weapons\//i.test(path) ? 'weapons' : undefined;
  if (/(^|\/)gamedata\//i.test(path)) return /unitdefs[^/]*$/i.test(path) ? 'overrides' : undefined;
  if (IN_UNITS_FOLDER.test(path)) return 'units';
  if (/(^|\/)weapons\//i.test(path)) return 'weapons';
  return isOneOfFew ? 'units' : undefined;
}

/** The text, or why there is none: one bad file must not hide a game's other units. */
export async function readText(file: LazyFile): Promise<string | InputError> {
  if (file.size > MAX_TEXT_BYTES)
    return new InputError(`${file.path}: it is over ${MAX_TEXT_BYTES >> 20} MiB of text.`);
  try {
    return decodeText(await file.read());
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

export async function readGameData(files: readonly LazyFile[], onProgress: (share: number) => void): Promise<GameData> {
  const wanted = files.flatMap((file) => {
    const role = roleOf(file.path, files.length <= FEW_FILES);
    return role ? { file, role } : [];
  });
  const byName = new Map<string, UnitDefinition>();
  const overrides = new Map<string, DataTable>();
  const sharedWeapons: DataTable = new Map();
  const failures = new Map<string, string>();
  function addUnits(path: string, data: DataTable): void {
    const isInUnitsFolder = IN_UNITS_FOLDER.test(path);
    const units = definitionsIn(path, data, isInUnitsFolder);
    if (isInUnitsFolder && units.length === 0) failures.set(path, `${path}: no unit definition could be read from it.`);
    for (const unit of units) byName.set(unit.name, unit);
  }
  for (let start = 0; start < wanted.length; start += READS_AT_ONCE) {
    onProgress(start / wanted.length);
    const batch = wanted.slice(start, start + READS_AT_ONCE);
    for (const [index, text] of (await Promise.all(batch.map(({ file }) => readText(file)))).entries()) {
      const { file, role } = batch[index]!;
      if (typeof text !== 'string') {
        failures.set(file.path, text.message);
        continue;
      }
      const data = parseDefinitionFile(file.path, text);
      if (role === 'weapons') data.forEach((weapon, name) => sharedWeapons.set(name, weapon));
      else if (role === 'overrides') overridesIn(data).forEach((fields, name) => overrides.set(name, fields));
      else addUnits(file.path, data);
    }
  }
  const definitions = [...byName.values()].map((unit) => ({
    ...unit,
    fields: new Map([...unit.fields, ...(overrides.get(unit.name) ?? [])]),
  }));
  return { definitions, sharedWeapons, failures };
}
