// Gathers a unit's model, script, textures and includes from a game's files, or from a few loose ones.
import type { NamedBytes } from '../../../common/bytes';
import { encodeText } from '../../../common/text';
import type { LazyFile } from '../../../common/zip-directory';
import { buildBos } from '../bos/compile';
import { hasExactAngles } from '../bos/linear-constant';
import type { FindInclude } from '../bos/preprocessor';
import { readCob } from '../formats/cob-file';
import { findIn } from '../game/find-in';
import type { GameUnit } from '../game/list-units';
import { readModelFiles, readNamed } from '../game/model-files';
import { isLuaScript } from '../lua/sources';
import { definitionAsLua, readLuaIncludes } from './load-lua';
import { withEngineOfModel, withEngineOfScript } from './engine';
import { findExtra, isCompiled, rigOf, withLinearOf, DEFAULT_TYPE_SETTINGS, type UnitType } from './unit-type';

/**
 * Reads every file that a script includes, and names each by its path relative to the script. The compiler cannot
 * wait for a read and an include may name further ones, so this compiles repeatedly until no new file is asked for.
 */
export async function readIncludes(
  script: NamedBytes,
  scriptPath: string,
  files: readonly LazyFile[],
  standIns: readonly LazyFile[] = [],
): Promise<NamedBytes[]> {
  const folder = scriptPath.replace(/[^/]*$/, '');
  const paths = new Map([[script.name, scriptPath]]);
  const read = new Map<LazyFile, NamedBytes>();
  for (;;) {
    const wanted = new Set<LazyFile>();
    buildBos(script, {
      findInclude(path, from) {
        const file = findIn(files, path, paths.get(from)) ?? findIn(standIns, path);
        if (file && !read.has(file)) wanted.add(file);
        return file && read.get(file);
      },
    });
    if (wanted.size === 0) return [...read.values()];
    for (const file of wanted) {
      const name = file.path.startsWith(folder) ? file.path.slice(folder.length) : file.path;
      read.set(file, { name, bytes: await file.read() });
      paths.set(name, file.path);
    }
  }
}

function starterScript(name: string, pieceNames: readonly string[]): NamedBytes {
  const usable = new Set(pieceNames.filter((piece) => /^[a-z_]\w*$/i.test(piece)).map((piece) => piece.toLowerCase()));
  const declaration = usable.size > 0 ? `piece ${[...usable].join(', ')};\n\n` : '';
  return { name: `${name}.bos`, bytes: encodeText(`${declaration}Create()\n{\n\treturn (0);\n}\n`) };
}

/** The .cob beside a source is optional (it gives the linear constant and a fallback), so a damaged one is ignored. */
function isReadableCob(compiled: NamedBytes): boolean {
  try {
    readCob(compiled);
    return true;
  } catch {
    return false;
  }
}

/** Takes the length of `[1]` and the size of `<1>` that the shipped file was compiled with. */
function withConstantsOf(type: UnitType, compiled: NamedBytes): UnitType {
  const findInclude: FindInclude = (path, from) => findExtra(type, path, from);
  const angular = hasExactAngles(type.script, readCob(compiled), { findInclude }) ? 'exact' : type.angular;
  return withLinearOf({ ...type, angular, lastGood: compiled }, compiled);
}

/** Throws for a damaged model or .cob. A model without a script gets a starter script. */
export async function loadUnitType(unit: GameUnit, files: readonly LazyFile[]): Promise<UnitType> {
  const body = unit.model ? await readModelFiles(unit.model, files) : { model: null, extras: [] };
  const name = unit.title || unit.name;
  const withoutScript = withEngineOfModel({
    ...DEFAULT_TYPE_SETTINGS,
    ...body,
    name,
    script: starterScript(unit.name, []),
    weapons: unit.weapons.length > 0 ? unit.weapons : null,
  });
  if (!unit.script) {
    const pieceNames = rigOf(withoutScript).model.pieces.map((piece) => piece.name);
    return { ...withoutScript, script: starterScript(unit.name, pieceNames) };
  }

  const script = await readNamed(unit.script);
  const compiled = unit.compiled ? await readNamed(unit.compiled) : null;
  if (isLuaScript(script)) {
    const definition = unit.definition && { definition: definitionAsLua(unit.name, unit.definition) };
    const bare = withEngineOfScript({ ...withoutScript, script, ...definition });
    return { ...bare, extras: [...body.extras, ...(await readLuaIncludes(bare, unit.script.path, files))] };
  }
  if (isCompiled(script)) return withEngineOfScript({ ...withoutScript, script });
  // With loose files a header may still be on its way, but a game that lacks one never held it.
  const standIns = unit.root === undefined ? [] : (await import('../game/stock-headers')).STOCK_HEADERS;
  const extras = [...body.extras, ...(await readIncludes(script, unit.script.path, files, standIns))];
  const type = { ...withoutScript, script, extras };
  return withEngineOfScript(compiled && isReadableCob(compiled) ? withConstantsOf(type, compiled) : type);
}
