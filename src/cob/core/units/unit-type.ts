import { extensionOf, stemOf, type NamedBytes } from '../../../common/bytes';
import { haveSameItems, memoByIdentity } from '../../../common/memo';
import { buildBos, type BuildResult } from '../bos/compile';
import type { Diagnostic } from '../bos/diagnostics';
import type { AngularConstant, LinearConstant } from '../bos/expressions';
import { detectLinearConstant } from '../bos/linear-constant';
import { disassemble } from '../disassemble';
import { readCob, writeCob } from '../formats/cob-file';
import type { PieceModel } from '../formats/model';
import { readModelOnce } from '../formats/model-cache';
import { PICTURE_EXTENSIONS } from '../formats/pictures/read-picture';
import { pictureNamesOf } from '../formats/skin';
import { standInModel } from '../formats/stand-in';
import type { WeaponDefinition } from '../game/definitions';
import { findIn } from '../game/find-in';
import type { UnitKeys } from '../keys/clip';
import { luaBuilderIfLoaded } from '../lua/late';
import { isLuaScript } from '../lua/sources';
import { bindRig, type Rig } from '../machine/rig';
import { NO_PROGRAM, type CobProgram, type Engine } from '../program';
import { buildLuaUnit, LAST_GOOD_LUA, lastGoodLuaOf } from './lua-unit';

/** A unit's files, as a game would hold them. */
export interface UnitType {
  readonly name: string;
  /** Null if the script came without a model. Its pieces are then drawn as stand-in boxes. */
  readonly model: NamedBytes | null;
  readonly script: NamedBytes;
  /** Textures and includes. */
  readonly extras: readonly NamedBytes[];
  /**
   * What runs while the script has errors: a .cob, or for Lua its earlier source. Until a .bos first compiles, it is
   * the .cob that came with it.
   */
  readonly lastGood: NamedBytes | null;
  readonly linear: LinearConstant;
  /** Set once the user has chosen `linear`, which is then never worked out from a .cob. */
  readonly isLinearChosen?: true;
  readonly angular: AngularConstant;
  /** Spring 106, unless it is given. */
  readonly engine?: Engine;
  /** From the game's definition of the unit. If null, the weapons are inferred from the script's Aim functions. */
  readonly weapons: readonly WeaponDefinition[] | null;
  /** For a Lua script: the game's definition of the unit, as Lua that returns it. */
  readonly definition?: string;
  /** Its animations by keys, from which a part of the script is written. */
  readonly keys?: UnitKeys | undefined;
}

/** The result of reading a unit's model and compiling its script. */
export interface UnitBuild extends Pick<BuildResult, 'diagnostics' | 'includes' | 'names'> {
  readonly rig: Rig;
  /** The script has errors, so the rig runs the last good program, or none. */
  readonly isStale: boolean;
  /** The disassembly of a script that came without its source. */
  readonly listing: string | undefined;
  /** The names of the includes and textures that were not found. */
  readonly missing: readonly string[];
  readonly lacksInclude: boolean;
  /** What a Lua script uses that only a running game could supply. */
  readonly standIns?: readonly string[];
}

export const DEFAULT_TYPE_SETTINGS = { lastGood: null, linear: 65536, angular: 'usual', weapons: null } as const;
/** The name of a `lastGood` that was compiled here. Level files hold it. */
const COMPILED_HERE = 'last-good.cob';

export function isCompiled({ name, bytes }: NamedBytes): boolean {
  return extensionOf(name) === 'cob' || (!['bos', 'lua'].includes(extensionOf(name)) && bytes[3] === 0);
}

const pathsOf = memoByIdentity((files: readonly NamedBytes[]) => files.map((file) => ({ path: file.name, file })));

export function findExtra({ extras }: Pick<UnitType, 'extras'>, name: string, from?: string): NamedBytes | undefined {
  return findIn(pathsOf(extras), name, from)?.file;
}

// A new rig restarts the running unit, so an edit reuses the old one where it would come out the same.
const buildsByType = new WeakMap<UnitType, UnitBuild>();
/** Those of Lua scripts where Lua is not loaded, as in a worker that only needs the model. */
const idleBuildsByType = new WeakMap<UnitType, UnitBuild>();

/** The stand-in boxes for a program's pieces. Those from before an edit are reused if the pieces are the same. */
function standInFor({ pieceNames }: CobProgram, beforeEdit: UnitType | undefined): PieceModel {
  const rig = beforeEdit && !beforeEdit.model ? rigOf(beforeEdit) : undefined;
  return rig && haveSameItems(rig.program.pieceNames, pieceNames) ? rig.model : standInModel(pieceNames);
}

/** The rig that runs while the script has errors: the last good program, or else an empty one. */
function fallbackRig(
  { lastGood, engine }: UnitType,
  model: PieceModel | undefined,
  pieceNames: readonly string[],
  beforeEdit: UnitType | undefined,
): Rig {
  if (lastGood && lastGood === beforeEdit?.lastGood && buildOf(beforeEdit).isStale) {
    const rig = rigOf(beforeEdit);
    const hasSameModel = model ? model === rig.model : !beforeEdit.model;
    if (hasSameModel && engine === beforeEdit.engine) return rig;
  }
  const program = lastGood ? readCob(lastGood) : { ...NO_PROGRAM, pieceNames: model ? [] : pieceNames };
  return bindRig(program, model ?? standInFor(program, beforeEdit), undefined, engine);
}

function buildUnit(type: UnitType, beforeEdit: UnitType | undefined): UnitBuild {
  const { script, linear, angular, engine } = type;
  const model = type.model ? readModelOnce(type.model, (name) => findExtra(type, name), engine) : undefined;
  const missing = model ? pictureNamesOf(model).filter((name) => !findExtra(type, name)) : [];
  if (isLuaScript(script)) {
    const before = beforeEdit && { type: beforeEdit, build: buildOf(beforeEdit) };
    const build = buildLuaUnit(luaBuilderIfLoaded(), type, model, before);
    return { ...build, listing: undefined, missing: [...build.missing, ...missing] };
  }
  if (isCompiled(script)) {
    const program = readCob(script);
    const { text, lineAt } = disassemble(program);
    const names = {
      pieces: program.pieceNames,
      statics: [],
      functions: program.functions.map(({ name }) => name),
      macros: [],
    };
    const rig = bindRig(program, model ?? standInFor(program, beforeEdit), { files: [script.name], lineAt }, engine);
    return { rig, isStale: false, listing: text, missing, lacksInclude: false, names, diagnostics: [], includes: [] };
  }
  const { program, sourceMap, missingIncludes, diagnostics, includes, names } = buildBos(script, {
    findInclude: (path, from) => findExtra(type, path, from),
    linear,
    angular,
    ...(model && { modelPieces: model.pieces.map(({ name }) => name) }),
  });
  const rig = program
    ? bindRig(program, model ?? standInFor(program, beforeEdit), sourceMap, engine)
    : fallbackRig(type, model, names.pieces, beforeEdit);
  return {
    rig,
    isStale: !program,
    listing: undefined,
    missing: [...missingIncludes, ...missing],
    lacksInclude: missingIncludes.length > 0,
    names,
    diagnostics,
    includes,
  };
}

function cachedBuild(type: UnitType, beforeEdit?: UnitType): UnitBuild {
  const builds =
    buildsByType.has(type) || !isLuaScript(type.script) || luaBuilderIfLoaded() ? buildsByType : idleBuildsByType;
  const build = builds.get(type) ?? buildUnit(type, beforeEdit);
  builds.set(type, build);
  return build;
}

/** Throws only for a damaged model or .cob. Errors in a source are among its diagnostics. */
export function buildOf(type: UnitType): UnitBuild {
  return cachedBuild(type);
}

export function rigOf(type: UnitType): Rig {
  return buildOf(type).rig;
}

export function scriptErrorsOf(type: UnitType): Diagnostic[] {
  return buildOf(type).diagnostics.filter(({ severity }) => severity === 'error');
}

/** The script, the model, and the textures and includes. */
export function filesOfType({ model, script, extras }: UnitType): NamedBytes[] {
  return [script, ...(model ? [model] : []), ...extras];
}

/** The .cob that came with a unit, if no source has been compared with it yet. */
function uncomparedCobOf(type: UnitType): NamedBytes | undefined {
  const { script, lastGood } = type;
  if (isCompiled(script)) return script;
  return lastGood && ![COMPILED_HERE, LAST_GOOD_LUA].includes(lastGood.name) && buildOf(type).isStale
    ? lastGood
    : undefined;
}

/** Takes the linear constant that a .cob of the script was compiled with, unless the user has chosen one. */
export function withLinearOf(type: UnitType, compiled: NamedBytes): UnitType {
  if (type.isLinearChosen || isCompiled(type.script) || isLuaScript(type.script)) return type;
  const linear = detectLinearConstant(type.script, readCob(compiled), (path, from) => findExtra(type, path, from));
  return linear === undefined || linear === type.linear ? type : { ...type, linear };
}

function lastGoodOf(type: UnitType): NamedBytes | null {
  const { rig, isStale, includes } = buildOf(type);
  if (isStale) return type.lastGood;
  return rig.lua ? lastGoodLuaOf([type.script, ...includes]) : { name: COMPILED_HERE, bytes: writeCob(rig.program) };
}

/**
 * Changes a unit's files or settings. If that breaks the script, the last good program is kept and goes on running.
 * `shipped` is a .cob that came with the script. It gives the linear constant as soon as the script compiles.
 */
export function changedType(before: UnitType, changes: Partial<UnitType>, shipped = uncomparedCobOf(before)): UnitType {
  const edited = { ...before, ...changes, lastGood: null };
  const changed = shipped && !cachedBuild(edited, before).isStale ? withLinearOf(edited, shipped) : edited;
  if (!cachedBuild(changed, before).isStale) return changed;
  const isSameLanguage = isLuaScript(changed.script) === isLuaScript(before.script);
  const cob = isLuaScript(changed.script) ? undefined : shipped;
  const broken = { ...changed, lastGood: cob ?? (isSameLanguage ? lastGoodOf(before) : null) };
  // Built now, while the type from before the edit is at hand to lend its rig.
  cachedBuild(broken, before);
  return broken;
}

/** Leaves out each picture that has come anew under another extension, since the model would go on finding the old. */
export function withoutOlderPictures(held: readonly NamedBytes[], newer: readonly NamedBytes[]): NamedBytes[] {
  const isPicture = ({ name }: NamedBytes): boolean => PICTURE_EXTENSIONS.includes(extensionOf(name));
  const heldNames = held.map(({ name }) => name.toLowerCase());
  const newStems = newer
    .filter((file) => isPicture(file) && !heldNames.includes(file.name.toLowerCase()))
    .map(({ name }) => stemOf(name).toLowerCase());
  return held.filter((file) => !isPicture(file) || !newStems.includes(stemOf(file.name).toLowerCase()));
}

/** Each file replaces the script or the extra that has its name. Any other file is added to the extras. */
export function withFiles(type: UnitType, files: readonly NamedBytes[]): UnitType {
  const isNamed = (name: string) => (file: NamedBytes) => file.name.toLowerCase() === name.toLowerCase();
  const script = files.find(isNamed(type.script.name)) ?? type.script;
  const kept = withoutOlderPictures(type.extras, files).filter(({ name }) => !files.some(isNamed(name)));
  return changedType(type, { script, extras: [...kept, ...files.filter((file) => file !== script)] });
}
