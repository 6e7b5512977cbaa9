// A Lua state with the engine's interface in it, of which every unit gets a copy. So all share these functions, which
// act on whichever unit is running.
import { InputError, quoted } from '../../../common/errors';
import {
  gamePath,
  listFolder,
  type HostFunction,
  type Lua,
  type LuaError,
  type LuaHandle,
  type LuaState,
  type LuaValue,
} from '../../../common/lua';
import type { Context } from '../machine/context';
import { numberOf, textOf } from './arguments';
import { CMD, COB, SFX } from './constants';
import framework from './framework.lua?raw';
import game from './game.lua?raw';
import { pieceFunctions, scaleFunctions } from './pieces';
import { queryFunctions } from './queries';
import { keptNameOf, textOfFile, type LuaFiles } from './sources';
import { threadFunctions } from './threads';

/** Enough to compile the longest script. */
const LOADING_LIMITS = { maxSteps: 50_000_000, maxBytes: 32 * 2 ** 20 };

/** What the functions need to know of a script, whichever unit runs it. */
export interface Program {
  readonly files: LuaFiles;
  readonly maxHealth: number;
  /** Without a model the pieces are stand-ins, and any name will do. */
  readonly hasModel: boolean;
  isSetByScript(nameInGG: string): boolean;
}

export interface Session {
  readonly program: Program;
  readonly context: Context;
  onMissingFile(name: string): void;
  onLoadError(error: LuaError): void;
}

export interface Host {
  /** It has no script yet. */
  readonly blankState: LuaState;
  /** The functions of Spring that are answered truly. */
  readonly suppliedNames: ReadonlySet<string>;
  during<Result>(session: Session, work: () => Result): Result;
  /** Undefined between calls. */
  runningContext(): Context | undefined;
}

function pieceNamed({ program, context }: Session, name: LuaValue): number {
  const names = context.rig.model.pieces.map((piece) => piece.name);
  const index = names.lastIndexOf(name as string);
  if (index >= 0) return index + 1;
  const wanted = textOf(name, "a piece's name");
  const alike = names.findIndex((other) => other.toLowerCase() === wanted.toLowerCase());
  if (!program.hasModel) return Math.max(alike, 0) + 1;
  const hint = alike >= 0 ? `; it spells it ${quoted(names[alike]!)}` : '';
  throw new InputError(`the model has no piece ${quoted(wanted)}${hint}`);
}

function sessionFunctions(current: () => Session): Record<string, HostFunction> {
  const errorIn = (coroutine: LuaValue, message: LuaValue): LuaError =>
    current().context.machine.lua!.state!.errorOf(message, coroutine as LuaHandle);
  const action =
    (act: (session: Session, ...values: LuaValue[]) => void): HostFunction =>
    (...values) => {
      act(current(), ...values);
      return undefined;
    };
  return {
    read(path) {
      const file = current().program.files.find(gamePath(textOf(path, 'the path')));
      return file && [textOfFile(file.bytes), file.name];
    },
    list: (kind, folder, glob) => [
      listFolder(
        current().program.files.paths,
        textOf(folder, 'the folder'),
        textOf(glob, 'the pattern'),
        kind as 'files',
      ),
    ],
    pieceNamed: (name) => [pieceNamed(current(), name)],
    isSetByScript: (name) => [typeof name === 'string' && current().program.isSetByScript(name)],
    lacks: action((session, path) => session.onMissingFile(keptNameOf(textOf(path, 'the path')))),
    echo: action(({ context }, text) => context.world.echo(textOf(text, 'the text'))),
    failedToLoad: action((session, coroutine, message) => session.onLoadError(errorIn(coroutine, message))),
    failed: action(({ context }, coroutine, message, callIn) => {
      const { reason, place } = errorIn(coroutine, message);
      const outcome = typeof callIn === 'string' ? `${callIn} will not be called again` : 'the thread was stopped';
      context.world.warn(`${reason}, so ${outcome}`, place);
    }),
    aimed: action(({ context }, isReady, weapon) => {
      const aim = context.machine.lua!.aims.get(numberOf(weapon, 'the weapon'));
      if (aim) Object.assign(aim, { status: 'returned', result: Number(isReady !== false) });
    }),
    died: action(({ context }, wreck) => {
      const result = typeof wreck === 'number' ? wreck | 0 : -1;
      Object.assign(context.machine.lua!.death, { status: 'returned', result });
    }),
  };
}

export function createHost(lua: Lua): Host {
  let running: Session | undefined;
  const session = (): Session => running!;
  const context = (): Context => running!.context;
  const functions = {
    ...sessionFunctions(session),
    ...threadFunctions(context),
    ...queryFunctions(context, () => session().program.maxHealth),
    pieces: pieceFunctions(context),
    scaling: scaleFunctions(context),
    COB,
    SFX,
    CMD,
  };
  const blankState = lua.open(LOADING_LIMITS);

  blankState.run('host = ...', '=[engine]', functions);
  for (const source of [game, framework]) blankState.run(source, '=[engine]');
  const suppliedNames = blankState.run('host = nil return unpack(suppliedNames)', '=[engine]');
  return {
    blankState,
    suppliedNames: new Set(suppliedNames as string[]),
    during(next, work) {
      running = next;
      try {
        return work();
      } finally {
        running = undefined;
      }
    },
    runningContext: () => running?.context,
  };
}
