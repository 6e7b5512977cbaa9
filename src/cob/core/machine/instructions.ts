// A handler for each opcode. Those that act on pieces are in piece-instructions.ts, and the commonest in fast-path.ts.
import { nextRandom } from '../../../common/random';
import { OP, RECOIL_OPS, type Engine } from '../program';
import { killThread, readOperand, pop, push, warn, type Context, type InstructionHandler } from './context';
import { PIECE_HANDLERS } from './piece-instructions';
import { addSleeper } from './sleepers';
import { createThread, innermostFrame, isAlive, type Thread } from './state';
import { getUnitValue, setUnitValue } from './unit-values';

const MAX_CALL_DEPTH = 64;
const MAX_THREADS = 4096;
const LUA0 = 110;
const LUA_VALUES = 10;
/** What the engine turns call-script into, once it has looked at the callee's name. */
const PATCHED_CALL = OP.callScript + 1;
const PATCHED_LUA_CALL = OP.callScript + 2;

const popMany = (thread: Thread, count: number): number[] => Array.from({ length: count }, () => pop(thread));

const isLuaValue = (id: number): boolean => id >= LUA0 && id < LUA0 + LUA_VALUES;

function luaValuesOf(thread: Thread): number[] {
  thread.luaValues ??= new Array<number>(LUA_VALUES).fill(0);
  return thread.luaValues;
}

/** There is no Lua to answer, so the call fails as one to a missing function does in the engine. */
function callLua(thread: Thread, count: number): void {
  const luaValues = luaValuesOf(thread);
  const args = popMany(thread, count).reverse().slice(0, LUA_VALUES);
  for (const [index, value] of args.entries()) luaValues[index] = value;
  luaValues[0] = 0;
}

function callScript(context: Context, thread: Thread, functionIndex: number, count: number): void {
  if (thread.frames.length >= MAX_CALL_DEPTH)
    killThread(context, thread, `calls nest more than ${MAX_CALL_DEPTH} deep`);
  else {
    thread.frames.push({ functionIndex, returnTo: thread.at, firstLocal: thread.depth - count });
    thread.unclaimedArguments = count;
    thread.at = context.rig.program.functions[functionIndex]!.start;
  }
}

function startScript(context: Context, thread: Thread, functionIndex: number, count: number): void {
  const { rig, machine } = context;
  if (machine.registered.length + machine.unregistered.length >= MAX_THREADS) {
    killThread(context, thread, `more than ${MAX_THREADS} threads are running`);
    return;
  }
  // Popping one stack onto the other reverses the arguments. The engine does the same.
  const child = createThread(rig, machine, functionIndex, popMany(thread, count), thread.signalMask);
  machine.unregistered.push(child);
  machine.next.push(child);
}

function callHandler(op: number): InstructionHandler {
  return (context, thread) => {
    const functionIndex = readOperand(context, thread);
    const count = readOperand(context, thread);
    const callee = context.rig.program.functions[functionIndex];
    if (!callee || count < 0 || count > thread.depth) killThread(context, thread, 'a call is malformed');
    else if (op === OP.batchLua) popMany(thread, count);
    else if (op === PATCHED_LUA_CALL || (op === OP.callScript && callee.name.startsWith('lua_')))
      callLua(thread, count);
    else if (callee.length !== 0)
      (op === OP.startScript ? startScript : callScript)(context, thread, functionIndex, count);
  };
}

function returnFrom(_: Context, thread: Thread): void {
  thread.result = pop(thread);
  const { returnTo, firstLocal } = innermostFrame(thread);
  // The last frame keeps its locals: the engine reads a call-in's output parameters from them.
  if (returnTo < 0) thread.status = 'returned';
  else {
    thread.frames.pop();
    thread.depth = Math.min(thread.depth, firstLocal);
    thread.at = returnTo;
  }
}

function get(context: Context, thread: Thread, a: number, b: number, c: number, d: number): void {
  const id = pop(thread);
  const value = isLuaValue(id) ? luaValuesOf(thread)[id - LUA0] : getUnitValue(context, id, a, b, c, d);
  if (value === undefined) warn(context, thread, `get ${id} is not known, and gives 0`);
  push(thread, value ?? 0);
}

function getWithArguments(context: Context, thread: Thread): void {
  const d = pop(thread);
  const c = pop(thread);
  const b = pop(thread);
  get(context, thread, pop(thread), b, c, d);
}

function set(context: Context, thread: Thread): void {
  const value = pop(thread);
  const id = pop(thread);
  if (isLuaValue(id)) luaValuesOf(thread)[id - LUA0] = value;
  else if (!setUnitValue(context, id, value)) warn(context, thread, `set ${id} is not known, and does nothing`);
}

function rand({ machine }: Context, thread: Thread): void {
  const high = pop(thread);
  const low = pop(thread);
  push(thread, (low + Math.floor(nextRandom(machine.random) * (high - low + 1))) | 0);
}

function sleep({ machine }: Context, thread: Thread): void {
  thread.status = 'sleeping';
  thread.wakeMs = machine.clockMs + pop(thread);
  addSleeper(machine, thread);
}

function signal({ machine }: Context, thread: Thread): void {
  const bits = pop(thread);
  for (const other of machine.registered) if (isAlive(other) && other.signalMask & bits) other.status = 'killed';
}

function setSignalMask(_: Context, thread: Thread): void {
  thread.signalMask = pop(thread);
}

const RECOIL_HANDLERS: ReadonlyMap<number, InstructionHandler> = new Map<number, InstructionHandler>([
  ...PIECE_HANDLERS,
  ...[OP.callScript, OP.startScript, PATCHED_CALL, PATCHED_LUA_CALL, OP.batchLua].map(
    (op) => [op, callHandler(op)] as const,
  ),
  [OP.discard, (_, thread) => pop(thread)],
  [OP.bitNot, (_, thread) => push(thread, ~pop(thread))],
  [OP.not, (_, thread) => push(thread, Number(pop(thread) === 0))],
  [OP.rand, rand],
  [OP.getShort, (context, thread) => get(context, thread, 0, 0, 0, 0)],
  [OP.get, getWithArguments],
  [OP.set, set],
  [OP.return, returnFrom],
  [OP.sleep, sleep],
  [OP.signal, signal],
  [OP.setSignalMask, setSignalMask],
  // There is no sound and no cargo, so these only take their operands.
  [OP.playSound, (context, thread) => [readOperand(context, thread), pop(thread)]],
  [OP.attachUnit, (_, thread) => popMany(thread, 3)],
  [OP.dropUnit, (_, thread) => pop(thread)],
]);

const stopAtRecoilOpcode: InstructionHandler = (context, thread) =>
  killThread(context, thread, 'only the Recoil engine knows this instruction');

export const HANDLERS: Readonly<Record<Engine, ReadonlyMap<number, InstructionHandler>>> = {
  spring: new Map([...RECOIL_HANDLERS, ...RECOIL_OPS.map((op) => [op, stopAtRecoilOpcode] as const)]),
  recoil: RECOIL_HANDLERS,
};
