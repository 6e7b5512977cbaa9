// Compiles a Lua script, and runs its top level once to find its functions, its includes and its errors.
import type { NamedBytes } from '../../../common/bytes';
import { LuaError, type LuaData, type LuaState } from '../../../common/lua';
import type { Diagnostic } from '../bos/diagnostics';
import type { PieceModel } from '../formats/model';
import { flatWorld } from '../machine/flat-world';
import { bindRig, type Rig } from '../machine/rig';
import { createContext } from '../machine/run';
import { createMachine } from '../machine/state';
import type { Engine } from '../program';
import type { Host, Program, Session } from './host';
import { threadsOf, variablesOf } from './inspect';
import { createScript, MAX_STEPS } from './script';
import { codeOf, namedIncludesOf, textOfFile, type LuaFiles } from './sources';
import { createLuaMachine, type LuaScript } from './state';

/** For a unit that came without its definition. */
const DEFAULT_MAX_HEALTH = 1000;

export interface LuaSource {
  readonly script: NamedBytes;
  readonly files: LuaFiles;
  readonly hasModel: boolean;
  /** The game's key for the unit, and its definition as Lua that returns it. */
  readonly unitName: string;
  readonly definition?: string | undefined;
  readonly weaponCount: number;
  readonly engine: Engine | undefined;
}

export interface LuaBuild {
  /** Undefined if the script cannot be loaded. */
  readonly rig: Rig | undefined;
  readonly diagnostics: readonly Diagnostic[];
  readonly includes: readonly NamedBytes[];
  readonly missingIncludes: readonly string[];
  /** What it uses that a game's gadgets or a whole battle would supply, such as GG.Smoke. */
  readonly standIns: readonly string[];
}

export type BuildLua = (source: LuaSource, model: PieceModel) => LuaBuild;

/** Lua gives no column, but a syntax error quotes the word that it stopped at. */
function diagnosticOf(
  { reason, place }: LuaError,
  severity: Diagnostic['severity'],
  sources: readonly NamedBytes[],
): Diagnostic {
  const { file = sources[0]!.name, line = 1 } = place ?? {};
  const source = sources.find(({ name }) => name === file);
  const lines = source ? textOfFile(source.bytes).split('\n') : [];
  const text = lines[line - 1] ?? '';
  const piece = /no piece "(.+?)"/.exec(reason)?.[1];
  const quotedPiece = piece && [`"${piece}"`, `'${piece}'`].find((spelled) => text.includes(spelled));
  const word = quotedPiece ?? /near '(.+)'$/.exec(reason)?.[1] ?? '';
  const isFound = word !== '' && text.includes(word) && text.indexOf(word) === text.lastIndexOf(word);
  const start = isFound ? text.indexOf(word) : text.search(/\S|$/);
  const message = reason.replace(/^./, (first) => first.toUpperCase()).replace(/([^.?])$/, '$1.');
  const length = isFound ? word.length : text.length - start;
  return { severity, file, line, column: start + 1, length, message, hint: '', via: [] };
}

function matchesIn(sources: Iterable<NamedBytes>, pattern: RegExp): string[] {
  return [
    ...new Set([...sources].flatMap(({ bytes }) => [...codeOf(bytes).matchAll(pattern)].map(([, found]) => found!))),
  ];
}

function standInsOf(
  host: Host,
  source: LuaSource,
  sources: readonly NamedBytes[],
  setByScript: readonly string[],
): string[] {
  const ofGadgets = matchesIn(sources, /\bGG\.(\w+)/g).filter((name) => !setByScript.includes(name));
  const ofEngine = matchesIn(sources, /\bSpring\.(\w+)/g).filter((name) => !host.suppliedNames.has(name));
  const definitions = source.definition
    ? /\b(UnitDefNames|FeatureDef(?:s|Names))\b/g
    : /\b((?:Unit|Weapon|Feature)Def(?:s|Names)?)\b/g;
  return [
    ...ofGadgets.map((name) => `GG.${name}`).sort(),
    ...matchesIn(sources, /\b(Script\.Lua\w+)/g),
    ...ofEngine.map((name) => `Spring.${name}`).sort(),
    ...matchesIn(sources, definitions),
  ];
}

/** In the order of the source, with the names of their parameters. */
function functionsOf(
  lists: readonly LuaData[],
  sources: readonly NamedBytes[],
): { name: string; parameters: string[] }[] {
  const declared = new Map<string, string[]>();
  for (const { bytes } of sources) {
    for (const [, name, list] of codeOf(bytes).matchAll(/\bfunction\s+(?:script\.)?(\w+)\s*\(([^()]*)\)/g))
      if (!declared.has(name!)) declared.set(name!, list!.match(/\w+/g) ?? []);
  }
  const order = new Map([...declared.keys()].map((name, index) => [name, index]));
  const placeOf = (name: string): number => order.get(name) ?? order.size;
  const names = lists.flatMap((list) =>
    [...(list instanceof Map ? list.values() : [])]
      .filter((name) => typeof name === 'string')
      .sort((a, b) => placeOf(a) - placeOf(b) || Number(a > b) - Number(a < b)),
  );
  return [...new Set(names)].map((name) => ({ name, parameters: declared.get(name) ?? [] }));
}

function rigWith(model: PieceModel, engine: Engine | undefined, functions: ReturnType<typeof functionsOf>): Rig {
  const program = {
    functions: functions.map(({ name }) => ({ name, start: 0, length: 0 })),
    pieceNames: model.pieces.map(({ name }) => name),
    staticCount: 0,
    code: new Int32Array(),
  };
  const lines = { files: [], lineAt: [], localNames: functions.map(({ parameters }) => parameters) };
  return { ...bindRig(program, model, lines, engine), modelPieces: model.pieces.map((_, index) => index) };
}

/** Gives the lists of its call-ins and of its global functions. */
function tryOut(prepared: LuaState, { context: { machine } }: Session, weaponCount: number): LuaData[] {
  const state = prepared.copy({ maxSteps: MAX_STEPS, maxBytes: machine.maxScriptBytes });
  machine.lua = createLuaMachine(state);
  try {
    return state.call('loadScript', 1, weaponCount);
  } finally {
    state.close();
  }
}

export function buildLua(host: Host, source: LuaSource, model: PieceModel): LuaBuild {
  const { script, hasModel, unitName, definition, engine } = source;
  const used = new Set([script]);
  const files: LuaFiles = {
    get paths() {
      return source.files.paths;
    },
    find(path) {
      const file = source.files.find(path);
      if (file) used.add(file);
      return file;
    },
  };
  namedIncludesOf(script, files);
  const setByScript = [/\bGG\.(\w+)\s*=(?!=)/g, /\bfunction\s+GG\.(\w+)\s*\(/g].flatMap((how) => matchesIn(used, how));
  const prepared = host.blankState.copy();
  const errors: LuaError[] = [];
  const missing = new Map<string, LuaError>();
  const bareRig = rigWith(model, engine, []);
  const context = createContext(bareRig, createMachine(bareRig), flatWorld());
  let program: Program = { files, hasModel, maxHealth: 0, isSetByScript: (name) => setByScript.includes(name) };
  let lists: LuaData[] = [];
  try {
    const [health] = prepared.call('setDefinition', unitName, definition);
    program = { ...program, maxHealth: typeof health === 'number' && health > 0 ? health : DEFAULT_MAX_HEALTH };
    const session: Session = {
      program,
      context,
      onMissingFile: (name) =>
        missing.set(name, new LuaError(`${name} is not among its files`, context.machine.lua!.state!.frames()[0])),
      onLoadError: (error) => errors.push(error),
    };
    host.during(session, () => {
      prepared.call('prepare', textOfFile(script.bytes), script.name, engine === 'recoil');
      lists = tryOut(prepared, session, source.weaponCount);
    });
  } catch (error) {
    if (!(error instanceof LuaError)) throw error;
    errors.push(error);
  }
  for (const file of [...used]) namedIncludesOf(file, files);
  const sources = [...used];
  const lua: LuaScript = {
    ...createScript(host, { ...program, files: source.files }, prepared),
    threadsOf: (machine) => threadsOf(machine, model, sources),
    variablesOf: (machine) => variablesOf(machine, model),
  };
  return {
    rig: errors.length === 0 ? { ...rigWith(model, engine, functionsOf(lists, sources)), lua } : undefined,
    diagnostics: [
      // What fails after a missing include most likely follows from that.
      ...[...missing.values()].map((error) => diagnosticOf(error, errors.length > 0 ? 'error' : 'warning', sources)),
      ...errors.map((error) => diagnosticOf(error, 'error', sources)),
    ],
    includes: sources.slice(1),
    missingIncludes: [...missing.keys()],
    standIns: standInsOf(host, source, sources, setByScript),
  };
}
