import { extensionOf, type NamedBytes } from '../../../common/bytes';
import { memoByIdentity } from '../../../common/memo';
import { buildBos, type BuildResult } from '../bos/compile';
import type { AngularConstant, LinearConstant } from '../bos/expressions';
import { disassemble } from '../disassemble';
import { readCob, writeCob } from '../formats/cob-file';
import type { PieceModel } from '../formats/model';
import { readModel } from '../formats/read-model';
import { pictureNamesOf } from '../formats/skin';
import { standInModel } from '../formats/stand-in';
import type { WeaponFacts } from '../game/definitions';
import { findIn } from '../game/find-in';
import { bindRig, type Lines, type Rig } from '../machine/rig';
import type { CobProgram } from '../program';

/** A unit's files, as a game would hold them. */
export interface UnitType {
  readonly name: string;
  /** Without one, the script's pieces are stand-in boxes. */
  readonly model: NamedBytes | null;
  readonly script: NamedBytes;
  /** Textures and includes. */
  readonly extras: readonly NamedBytes[];
  /** A .cob that runs while the script has errors. */
  readonly lastGood: NamedBytes | null;
  readonly linear: LinearConstant;
  readonly angular: AngularConstant;
  /** From the game's definition of the unit. Without one, the script tells which weapons there are. */
  readonly weapons: readonly WeaponFacts[] | null;
}

/** What a unit's files come to. */
export interface UnitBuild extends Pick<BuildResult, 'diagnostics' | 'includes' | 'names'> {
  readonly rig: Rig;
  /** The script has errors, so the rig is not the script's. */
  readonly isStale: boolean;
  /** The disassembly of a script that came without its source. */
  readonly listing: string | undefined;
  /** Includes and textures. */
  readonly missing: readonly string[];
  readonly lacksInclude: boolean;
}

export const USUAL_SETTINGS = { lastGood: null, linear: 65536, angular: 'usual', weapons: null } as const;
const NO_PROGRAM: CobProgram = { functions: [], pieceNames: [], staticCount: 0, code: new Int32Array() };

export function isCompiled({ name, bytes }: NamedBytes): boolean {
  return extensionOf(name) === 'cob' || (extensionOf(name) !== 'bos' && bytes[3] === 0);
}

const pathsOf = memoByIdentity((files: readonly NamedBytes[]) => files.map((file) => ({ path: file.name, file })));

export function findExtra({ extras }: Pick<UnitType, 'extras'>, name: string, from?: string): NamedBytes | undefined {
  return findIn(pathsOf(extras), name, from)?.file;
}

// Views and the running unit go by the identity of a model and a rig, so an edit must not renew them needlessly.
const models = new WeakMap<NamedBytes, PieceModel>();
const staleRigs = new WeakMap<NamedBytes, Rig>();
let lastStandIn: { names: string; model: PieceModel } | undefined;

function readModelOf(type: UnitType, file: NamedBytes): PieceModel {
  if (!models.has(file))
    models.set(
      file,
      readModel(file, (name) => findExtra(type, name)),
    );
  return models.get(file)!;
}

function bind(model: PieceModel | undefined, program: CobProgram, lines?: Lines): Rig {
  if (model) return bindRig(program, model, lines);
  const names = program.pieceNames.join();
  if (lastStandIn?.names !== names) lastStandIn = { names, model: standInModel(program.pieceNames) };
  return bindRig(program, lastStandIn.model, lines);
}

function staleRig(model: PieceModel | undefined, lastGood: NamedBytes | null, pieceNames: readonly string[]): Rig {
  if (!lastGood) return bind(model, { ...NO_PROGRAM, pieceNames: model ? [] : pieceNames });
  const known = staleRigs.get(lastGood);
  if (!known || (model && known.model !== model)) staleRigs.set(lastGood, bind(model, readCob(lastGood)));
  return staleRigs.get(lastGood)!;
}

/** Throws only for a damaged model or .cob. Errors in a source are among its diagnostics. */
export const buildOf = memoByIdentity((type: UnitType): UnitBuild => {
  const { script, linear, angular } = type;
  const model = type.model ? readModelOf(type, type.model) : undefined;
  const missing = model ? pictureNamesOf(model).filter((name) => !findExtra(type, name)) : [];
  if (isCompiled(script)) {
    const program = readCob(script);
    const { text, lineAt } = disassemble(program);
    const names = {
      pieces: program.pieceNames,
      statics: [],
      functions: program.functions.map(({ name }) => name),
      macros: [],
    };
    const rig = bind(model, program, { files: [script.name], lineAt });
    return { rig, isStale: false, listing: text, missing, lacksInclude: false, names, diagnostics: [], includes: [] };
  }
  const { program, sourceMap, missingIncludes, diagnostics, includes, names } = buildBos(script, {
    findInclude: (path, from) => findExtra(type, path, from),
    linear,
    angular,
    ...(model && { modelPieces: model.pieces.map(({ name }) => name) }),
  });
  const rig = program ? bind(model, program, sourceMap) : staleRig(model, type.lastGood, names.pieces);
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
});

export function rigOf(type: UnitType): Rig {
  return buildOf(type).rig;
}

/** Changes a unit's files or settings. If that breaks the script, the one that last worked is kept to run on. */
export function changedType(before: UnitType, changes: Partial<UnitType>): UnitType {
  const changed = { ...before, ...changes, lastGood: null };
  if (!buildOf(changed).isStale) return changed;
  const { rig, isStale } = buildOf(before);
  return { ...changed, lastGood: isStale ? before.lastGood : { name: 'last-good.cob', bytes: writeCob(rig.program) } };
}

/** Each replaces the script or the extra of its name, or else becomes an extra. */
export function withFiles(type: UnitType, files: readonly NamedBytes[]): UnitType {
  const isNamed = (name: string) => (file: NamedBytes) => file.name.toLowerCase() === name.toLowerCase();
  const script = files.find(isNamed(type.script.name)) ?? type.script;
  const kept = type.extras.filter(({ name }) => !files.some(isNamed(name)));
  return changedType(type, { script, extras: [...kept, ...files.filter((file) => file !== script)] });
}
