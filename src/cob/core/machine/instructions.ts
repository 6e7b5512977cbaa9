// What each opcode does, but for those on pieces.
import { memoByIdentity } from '../../../common/memo';
import { nextRandom } from '../../../common/random';
import { BINARY_OPERATIONS, OP, type CobProgram } from '../program';
import { kill, operand, pop, warn, type Context, type Instruction } from './context';
import { PIECE_INSTRUCTIONS } from './piece-instructions';
import { addSleeper } from './sleepers';
import { createThread, innermostFrame, isAlive, type Thread } from './state';
import { getUnitValue, setUnitValue } from './unit-values';

const MAX_CALL_DEPTH = 64;
const MAX_THREADS = 4096;
const [LUA0, LUA_VALUES] = [110, 10];
/** What the engine turns call-script into, once it has looked at the callee's name. */
const [PATCHED_CALL, PATCHED_LUA_CALL] = [OP.callScript + 1, OP.callScript + 2];

const popMany = (thread: Thread, count: number): number[] => Array.from({ length: count }, () => pop(thread));
const localIndex = (context: Context, thread: Thread): number =>
  innermostFrame(thread).firstLocal + operand(context, thread);
const isLuaValue = (id: number): boolean => id >= LUA0 && id < LUA0 + LUA_VALUES;
const luaValuesOf = (thread: Thread): number[] => (thread.luaValues ??= new Array<number>(LUA_VALUES).fill(0));

/** There is no Lua to answer, so the call fails as one to a missing function does in the engine. */
function callLua(thread: Thread, count: number): void {
  Object.assign(luaValuesOf(thread), popMany(thread, count).reverse().slice(0, LUA_VALUES), [0]);
}

function callScript(context: Context, thread: Thread, functionIndex: number, count: number): void {
  if (thread.frames.length >= MAX_CALL_DEPTH) kill(context, thread, `calls nest more than ${MAX_CALL_DEPTH} deep`);
  else {
    thread.frames.push({ functionIndex, returnTo: thread.at, firstLocal: thread.stack.length - count });
    thread.unclaimedArguments = count;
    thread.at = context.rig.program.functions[functionIndex]!.start;
  }
}

function startScript(context: Context, thread: Thread, functionIndex: number, count: number): void {
  const { rig, machine } = context;
  if (machine.registered.length + machine.unregistered.length >= MAX_THREADS) {
    kill(context, thread, `more than ${MAX_THREADS} threads are running`);
    return;
  }
  // Popping one stack onto the other reverses the arguments. The engine does the same.
  const child = createThread(rig, machine, functionIndex, popMany(thread, count), thread.signalMask);
  machine.unregistered.push(child);
  machine.next.push(child);
}

function calling(op: number): Instruction {
  return (context, thread) => {
    const functionIndex = operand(context, thread);
    const count = operand(context, thread);
    const callee = context.rig.program.functions[functionIndex];
    if (!callee || count < 0 || count > thread.stack.length) kill(context, thread, 'a call is malformed');
    else if (op === PATCHED_LUA_CALL || (op === OP.callScript && callee.name.startsWith('lua_')))
      callLua(thread, count);
    else if (callee.length !== 0)
      (op === OP.startScript ? startScript : callScript)(context, thread, functionIndex, count);
  };
}

function returnFrom(_: Context, thread: Thread): void {
  thread.result = pop(thread);
  const { returnTo, firstLocal } = innermostFrame(thread);
  // The last frame keeps its locals: the engine reads a call-in's answers from them.
  if (returnTo < 0) thread.status = 'returned';
  else {
    thread.frames.pop();
    while (thread.stack.length > firstLocal) thread.stack.pop();
    thread.at = returnTo;
  }
}

function get(context: Context, thread: Thread, a: number, b: number, c: number, d: number): void {
  const id = pop(thread);
  const value = isLuaValue(id) ? luaValuesOf(thread)[id - LUA0] : getUnitValue(context, id, a, b, c, d);
  if (value === undefined) warn(context, thread, `get ${id} is not known, and gives 0`);
  thread.stack.push(value ?? 0);
}

function getWithArguments(context: Context, thread: Thread): void {
  const d = pop(thread);
  const c = pop(thread);
  const b = pop(thread);
  get(context, thread, pop(thread), b, c, d);
}

function set(context: Context, thread: Thread): void {
  const [value, id] = [pop(thread), pop(thread)];
  if (isLuaValue(id)) luaValuesOf(thread)[id - LUA0] = value;
  else if (!setUnitValue(context, id, value)) warn(context, thread, `set ${id} is not known, and does nothing`);
}

function storeLocal(context: Context, thread: Thread): void {
  const index = localIndex(context, thread);
  const value = pop(thread);
  if (index >= 0 && index < thread.stack.length) thread.stack[index] = value;
}

function rand({ machine }: Context, thread: Thread): void {
  const [high, low] = [pop(thread), pop(thread)];
  thread.stack.push((low + Math.floor(nextRandom(machine.random) * (high - low + 1))) | 0);
}

function jumpIfZero(context: Context, thread: Thread): void {
  const target = operand(context, thread);
  if (pop(thread) === 0) thread.at = target;
}

function sleep({ machine }: Context, thread: Thread): void {
  thread.status = 'sleeping';
  thread.wakeMs = machine.clockMs + pop(thread);
  addSleeper(machine.sleepers, thread);
}

function signal({ machine }: Context, thread: Thread): void {
  const bits = pop(thread);
  for (const other of machine.registered) if (isAlive(other) && other.signalMask & bits) other.status = 'killed';
}

function binary(op: number, operation: (a: number, b: number) => number): Instruction {
  const divides = op === OP.divide || op === OP.remainder;
  return (context, thread) => {
    const b = pop(thread);
    if (divides && b === 0) warn(context, thread, 'division by zero');
    thread.stack.push(operation(pop(thread), b));
  };
}

function unknown(context: Context, thread: Thread): void {
  kill(context, thread, `opcode 0x${(context.rig.program.code[thread.at - 1]! >>> 0).toString(16)} is not known`);
}

const INSTRUCTIONS = new Map<number, Instruction>([
  ...PIECE_INSTRUCTIONS,
  ...Array.from(BINARY_OPERATIONS, ([op, operation]) => [op, binary(op, operation)] as const),
  ...[OP.callScript, OP.startScript, PATCHED_CALL, PATCHED_LUA_CALL].map((op) => [op, calling(op)] as const),
  [OP.pushConstant, (context, thread) => thread.stack.push(operand(context, thread))],
  [OP.pushLocal, (context, thread) => thread.stack.push(thread.stack[localIndex(context, thread)] ?? 0)],
  [OP.pushStatic, (context, thread) => thread.stack.push(context.machine.statics[operand(context, thread)] ?? 0)],
  [OP.createLocal, (_, thread) => (thread.unclaimedArguments > 0 ? thread.unclaimedArguments-- : thread.stack.push(0))],
  [OP.storeLocal, storeLocal],
  [OP.storeStatic, (context, thread) => (context.machine.statics[operand(context, thread)] = pop(thread))],
  [OP.discard, (_, thread) => pop(thread)],
  [OP.bitNot, (_, thread) => thread.stack.push(~pop(thread))],
  [OP.not, (_, thread) => thread.stack.push(Number(pop(thread) === 0))],
  [OP.rand, rand],
  [OP.getShort, (context, thread) => get(context, thread, 0, 0, 0, 0)],
  [OP.get, getWithArguments],
  [OP.set, set],
  [OP.jump, (context, thread) => (thread.at = operand(context, thread))],
  [OP.jumpIfZero, jumpIfZero],
  [OP.return, returnFrom],
  [OP.sleep, sleep],
  [OP.signal, signal],
  [OP.setSignalMask, (_, thread) => (thread.signalMask = pop(thread))],
  // There is no sound and no cargo, so these only take their operands.
  [OP.playSound, (context, thread) => [operand(context, thread), pop(thread)]],
  [OP.attachUnit, (_, thread) => popMany(thread, 3)],
  [OP.dropUnit, (_, thread) => pop(thread)],
]);

/** Operands get one too, since nothing stops a jump from landing on them. */
export const instructionsOf = memoByIdentity(({ code }: CobProgram): readonly Instruction[] =>
  Array.from(code, (word) => INSTRUCTIONS.get(word) ?? unknown),
);
