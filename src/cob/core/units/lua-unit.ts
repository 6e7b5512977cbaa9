// Builds a unit whose script is in Lua.
import { stemOf, type NamedBytes } from '../../../common/bytes';
import { haveSameItems } from '../../../common/memo';
import { checkShape, parseJson, v } from '../../../common/schema';
import { encodeText } from '../../../common/text';
import type { PieceModel } from '../formats/model';
import { standInModel } from '../formats/stand-in';
import type { BuildLua, LuaBuild } from '../lua/build';
import { filesAmong, isLuaScript, pieceNamesIn, textOfFile, type LuaFiles } from '../lua/sources';
import { bindRig, type Rig } from '../machine/rig';
import { NO_PROGRAM } from '../program';
import type { UnitBuild, UnitType } from './unit-type';

/** The name of a `lastGood` that holds a Lua script and then its includes. Level files hold it. */
export const LAST_GOOD_LUA = 'last-good.json';
const lastGoodSchema = v.pipe(v.array(v.object({ name: v.string(), text: v.string() })), v.minLength(1));

export function lastGoodLuaOf(sources: readonly NamedBytes[]): NamedBytes {
  const texts = sources.map(({ name, bytes }) => ({ name, text: textOfFile(bytes) }));
  return { name: LAST_GOOD_LUA, bytes: encodeText(JSON.stringify(texts)) };
}

function sourcesIn(lastGood: NamedBytes | null): NamedBytes[] {
  if (lastGood?.name !== LAST_GOOD_LUA) return [];
  const texts = checkShape(lastGood.name, lastGoodSchema, parseJson(lastGood));
  return texts.map(({ name, text }) => ({ name, bytes: encodeText(text) }));
}

export function buildLuaOf(build: BuildLua, type: UnitType, model: PieceModel, files: LuaFiles): LuaBuild {
  const { script, definition, weapons, engine } = type;
  const weaponCount = Math.max(0, ...(weapons ?? []).map(({ number }) => number));
  const unitName = stemOf(script.name).toLowerCase();
  return build({ script, files, hasModel: type.model !== null, unitName, definition, weaponCount, engine }, model);
}

/** Boxes for the pieces that the script names. Those from before an edit are reused if the pieces are the same. */
function standInFor({ script, extras }: UnitType, before: PieceModel | undefined): PieceModel {
  const model = standInModel(pieceNamesIn([script, ...extras.filter(isLuaScript)]));
  const namesOf = ({ pieces }: PieceModel): string[] => pieces.map(({ name }) => name);
  return before && haveSameItems(namesOf(before), namesOf(model)) ? before : model;
}

/**
 * Without `build`, since Lua has not been loaded, the unit has its model and stands still. `before` is from before an
 * edit, with the last good script that it then had or that it has now become.
 */
export function buildLuaUnit(
  build: BuildLua | undefined,
  type: UnitType,
  ownModel: PieceModel | undefined,
  before: { readonly type: UnitType; readonly build: UnitBuild } | undefined,
): Omit<UnitBuild, 'listing'> {
  const [lastScript, ...lastIncludes] = sourcesIn(type.lastGood);
  const lastType = lastScript && { ...type, script: lastScript, extras: lastIncludes };
  const rigBefore = before?.build.rig;
  const model = ownModel ?? standInFor(lastType ?? type, before?.type.model ? undefined : rigBefore?.model);
  const built = build && buildLuaOf(build, type, model, filesAmong([...type.extras, type.script]));

  function fallbackRig(): Rig {
    const runsLastGood = lastType && before && (!before.build.isStale || before.type.lastGood === type.lastGood);
    if (runsLastGood && rigBefore?.model === model && before.type.engine === type.engine) return rigBefore;
    const last = lastType && build && buildLuaOf(build, lastType, model, filesAmong(lastIncludes));
    return last?.rig ?? bindRig(NO_PROGRAM, model, undefined, type.engine);
  }

  const rig = built?.rig ?? fallbackRig();
  const { diagnostics = [], includes = [], missingIncludes = [], standIns = [] } = built ?? {};
  const isStale = built !== undefined && built.rig === undefined;
  const functions = rig.program.functions.map(({ name }) => name);
  const names = { pieces: pieceNamesIn([type.script, ...includes]), statics: [], functions, macros: [] };
  return {
    rig,
    isStale,
    names,
    diagnostics,
    includes,
    standIns,
    missing: missingIncludes,
    lacksInclude: missingIncludes.length > 0,
  };
}
