import { runFastPath, MAX_STACK_WORDS } from './fast-path';
import { killThread, type Context } from './context';
import { createThread, isAlive, stackOf, type Machine, type Thread } from './state';

/** A script that has looped endlessly once is likely to do it again, so its budget is cut to keep the scene fast. */
const INSTRUCTIONS_AFTER_A_RUNAWAY = 20_000;

function stopRunaway(context: Context, thread: Thread): void {
  const { machine } = context;
  killThread(context, thread, 'a loop never pauses');
  machine.instructionsPerFrame = INSTRUCTIONS_AFTER_A_RUNAWAY;
  // Refill the budget, or the threads that run later in this frame would be stopped too.
  if (context.callInDepth <= 1) machine.instructionsLeft = machine.instructionsPerFrame;
}

function stopAtUnknownOpcode(context: Context, thread: Thread): void {
  killThread(context, thread, `opcode 0x${(context.rig.program.code[thread.at - 1]! >>> 0).toString(16)} is not known`);
}

/** Runs a thread until it sleeps, waits, returns or is killed. */
export function runThread(context: Context, thread: Thread): void {
  const { machine, instructions, rig } = context;
  while (thread.status === 'ready') {
    runFastPath(context, thread);
    const op = rig.program.code[thread.at++];
    if (op === undefined) killThread(context, thread, 'it ran out of the code');
    else if (--machine.instructionsLeft < 0) stopRunaway(context, thread);
    else if (thread.depth > MAX_STACK_WORDS) killThread(context, thread, 'the stack is full');
    else (instructions.get(op) ?? stopAtUnknownOpcode)(context, thread);
  }
}

export function registerStarted(machine: Machine): void {
  const { registered, unregistered } = machine;
  if (unregistered.length === 0 && registered.every((thread) => isAlive(thread))) return;
  machine.registered = registered.concat(unregistered).filter(isAlive);
  unregistered.length = 0;
}

/** Calls a function as the engine does: by exact name, at once, up to its first pause. Undefined if there is none. */
export function callIn(context: Context, name: string, values: readonly number[] = []): Thread | undefined {
  const { rig, machine, world } = context;
  const functionIndex = rig.functionIndexes.get(name);
  if (functionIndex === undefined) return undefined;
  world.onCall(name, values);
  const thread = createThread(rig, machine, functionIndex, values, 0);
  thread.unclaimedArguments = values.length;
  context.callInDepth++;
  runThread(context, thread);
  context.callInDepth--;
  if (isAlive(thread)) machine.registered.push(thread);
  registerStarted(machine);
  return thread;
}

/** The final value of a parameter. The engine reads it only from a call-in that ends without pausing. */
export function outputParameter(thread: Thread | undefined, parameter: number, fallback: number): number {
  return thread && !isAlive(thread) ? (stackOf(thread)[parameter] ?? 0) : fallback;
}
