import { nextRandom } from '../../../common/random';
import { BINARY_OPERATIONS, OP } from '../program';
import { PIECE_INSTRUCTIONS } from './piece-instructions';
import { addSleeper } from './sleepers';
import { createThread, INSTRUCTIONS_PER_FRAME, isAlive, type Context, type Thread } from './state';
import { ACTIVATION, getUnitValue, setUnitValue } from './unit-values';

const MAX_STACK_WORDS = 1024;
const MAX_CALL_DEPTH = 64;
const MAX_THREADS = 4096;

const pop = ({ stack }: Thread): number => stack.pop() ?? 0;
const popMany = (thread: Thread, count: number): number[] => Array.from({ length: count }, () => pop(thread));
const operand = ({ rig }: Context, thread: Thread): number => rig.program.code[thread.at++] ?? 0;
const localIndex = (context: Context, thread: Thread): number =>
  thread.frames.at(-1)!.firstLocal + operand(context, thread);

function warn({ rig, world }: Context, thread: Thread, problem: string): void {
  world.warn(`${problem} (in ${rig.program.functions[thread.frames.at(-1)!.functionIndex]!.name})`);
}

function kill(context: Context, thread: Thread, problem: string): void {
  warn(context, thread, `${problem}, so the thread was stopped`);
  thread.status = 'killed';
}

function callOrStart(context: Context, thread: Thread, op: number): void {
  const { rig, machine } = context;
  const [functionIndex, count] = [operand(context, thread), operand(context, thread)];
  const callee = rig.program.functions[functionIndex];
  if (!callee || count < 0 || count > thread.stack.length) kill(context, thread, 'a call is malformed');
  else if (callee.length === 0) return;
  else if (op === OP.callScript) {
    if (callee.name.startsWith('lua_')) thread.stack.length -= count;
    else if (thread.frames.length >= MAX_CALL_DEPTH)
      kill(context, thread, `calls nest more than ${MAX_CALL_DEPTH} deep`);
    else {
      thread.frames.push({ functionIndex, returnTo: thread.at, firstLocal: thread.stack.length - count });
      thread.unclaimedArguments = count;
      thread.at = callee.start;
    }
  } else if (machine.registered.length + machine.unregistered.length >= MAX_THREADS) {
    kill(context, thread, `more than ${MAX_THREADS} threads are running`);
  } else {
    // Popping one stack onto the other reverses the arguments. The engine does the same.
    const child = createThread(rig, functionIndex, popMany(thread, count), thread.signalMask);
    machine.unregistered.push(child);
    machine.next.push(child);
  }
}

function returnFrom(thread: Thread): void {
  thread.result = pop(thread);
  const { returnTo, firstLocal } = thread.frames.at(-1)!;
  // The last frame keeps its locals: the engine reads a call-in's answers from them.
  if (returnTo < 0) thread.status = 'returned';
  else {
    thread.frames.pop();
    thread.stack.length = Math.min(thread.stack.length, firstLocal);
    thread.at = returnTo;
  }
}

function get(context: Context, thread: Thread, values: number[]): void {
  const id = pop(thread);
  const value = getUnitValue(context, id, values);
  if (value === undefined) warn(context, thread, `get ${id} is not known, and gives 0`);
  thread.stack.push(value ?? 0);
}

function runOnPieceOrValues(context: Context, thread: Thread, op: number): void {
  const operation = BINARY_OPERATIONS.get(op);
  if (operation) {
    const [b, a] = [pop(thread), pop(thread)];
    if (b === 0 && (op === OP.divide || op === OP.remainder)) warn(context, thread, 'division by zero');
    thread.stack.push(operation(a, b));
    return;
  }
  const instruction = PIECE_INSTRUCTIONS.get(op);
  if (!instruction) {
    kill(context, thread, `opcode 0x${(op >>> 0).toString(16)} is not known`);
    return;
  }
  const scriptPiece = operand(context, thread);
  const axis = instruction.hasAxis ? operand(context, thread) : 0;
  const [top = 0, below = 0] = popMany(thread, instruction.pops);
  const piece = context.rig.modelPieces[scriptPiece] ?? -1;
  if (axis < 0 || axis > 2) kill(context, thread, `there is no axis ${axis}`);
  else if (piece < 0)
    warn(context, thread, `the model has no piece ${context.rig.program.pieceNames[scriptPiece] ?? scriptPiece}`);
  else instruction.run(context, instruction.hasAxis ? piece * 3 + axis : piece, top, below, thread);
}

type Instruction = (context: Context, thread: Thread, depth: number) => unknown;

function storeLocal(context: Context, thread: Thread): void {
  const [index, value] = [localIndex(context, thread), pop(thread)];
  if (index >= 0 && index < thread.stack.length) thread.stack[index] = value;
}

function rand({ machine }: Context, thread: Thread): void {
  const [high, low] = [pop(thread), pop(thread)];
  thread.stack.push((low + Math.floor(nextRandom(machine.random) * (high - low + 1))) | 0);
}

function set(context: Context, thread: Thread, depth: number): void {
  const [value, id] = [pop(thread), pop(thread)];
  if (setUnitValue(context, id, value) && id === ACTIVATION && depth < MAX_CALL_DEPTH) {
    callIn(context, value === 0 ? 'Deactivate' : 'Activate', [], depth + 1);
  }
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

const INSTRUCTIONS = new Map<number, Instruction>([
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
  [OP.getShort, (context, thread) => get(context, thread, [0, 0, 0, 0])],
  [OP.get, (context, thread) => get(context, thread, popMany(thread, 4).reverse())],
  [OP.set, set],
  [OP.jump, (context, thread) => (thread.at = operand(context, thread))],
  [OP.jumpIfZero, jumpIfZero],
  [OP.callScript, (context, thread) => callOrStart(context, thread, OP.callScript)],
  [OP.startScript, (context, thread) => callOrStart(context, thread, OP.startScript)],
  [OP.return, (_, thread) => returnFrom(thread)],
  [OP.sleep, sleep],
  [OP.signal, signal],
  [OP.setSignalMask, (_, thread) => (thread.signalMask = pop(thread))],
  // There is no sound and no cargo, so these only take their operands.
  [OP.playSound, (context, thread) => [operand(context, thread), pop(thread)]],
  [OP.attachUnit, (_, thread) => popMany(thread, 3)],
  [OP.dropUnit, (_, thread) => pop(thread)],
]);

/** Runs a thread until it sleeps, waits, returns or is killed. */
export function runThread(context: Context, thread: Thread, depth = 0): void {
  while (thread.status === 'ready') {
    if (--context.machine.instructionsLeft < 0) {
      kill(context, thread, 'a loop never pauses');
      // The threads that run after the culprit are not to blame.
      if (depth === 0) context.machine.instructionsLeft = INSTRUCTIONS_PER_FRAME;
    } else if (thread.stack.length > MAX_STACK_WORDS) kill(context, thread, 'the stack is full');
    else {
      const op = operand(context, thread);
      const instruction = INSTRUCTIONS.get(op);
      if (instruction) instruction(context, thread, depth);
      else runOnPieceOrValues(context, thread, op);
    }
  }
}

export function registerStarted({ machine }: Context): void {
  machine.registered = [...machine.registered, ...machine.unregistered].filter(isAlive);
  machine.unregistered = [];
}

/** Calls a function as the engine does: by exact name, at once, up to its first pause. Undefined if there is none. */
export function callIn(context: Context, name: string, values: readonly number[], depth = 0): Thread | undefined {
  const functionIndex = context.rig.program.functions.findIndex((candidate) => candidate.name === name);
  if (functionIndex < 0) return undefined;
  const thread = createThread(context.rig, functionIndex, [...values], 0);
  thread.unclaimedArguments = values.length;
  runThread(context, thread, depth);
  context.machine.registered.push(thread);
  registerStarted(context);
  return thread;
}
