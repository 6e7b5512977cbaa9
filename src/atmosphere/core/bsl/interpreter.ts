// Runs one task until it sleeps or ends.
import type { LookKey } from '../fog';
import { assignedFunctionError, calledVariableError, convertForLook, surplusWarning } from './arguments';
import { ScriptError, type Func, type Parameter, type Span, type Instruction, type Type, type Value } from './code';
import { BSL_COMMANDS, BSL_VARIABLES, PRINT_COMMANDS } from './commands';
import { changeLook, lookValueOf } from './effects';
import { addMessage, type CallFrame, type Context, type Task } from './state';
import { boolOf, convert, isTrue, NOTHING, applyOperator, valueInWords } from './values';

/** The game's limits. */
export const MAX_CALL_DEPTH = 6;
export const MAX_TASKS = 32;

/** An error that stops every task, since dropping one would only make room for the next. */
export class RunawayError extends ScriptError {}

/** One uninterrupted stretch of running: a console line, a call, or the tasks that wake in a frame. */
export interface TimeSlice extends Context {
  /** Once the machine has run more instructions than this in all, the scripts are taken to be looping endlessly. */
  readonly instructionLimit: number;
  /** How many tasks are running inside one another, each having forked the next. */
  runningTasks: number;
}

export function createCallFrame(func: Func, locals = new Map<string, Value>()): CallFrame {
  return { func, next: 0, locals, stack: [] };
}

/** A console line is compiled as a function without a name. */
function isConsoleLine({ func }: CallFrame): boolean {
  return func.name === '';
}

function skipUnmodelled({ machine: { skipped } }: TimeSlice, name: string): Value {
  skipped.set(name, (skipped.get(name) ?? 0) + 1);
  return { type: 'nothing', value: 0, name };
}

function scopeOf({ machine }: TimeSlice, { locals }: CallFrame, name: string): Map<string, Value> | undefined {
  return locals.has(name) ? locals : machine.globals.has(name) ? machine.globals : undefined;
}

function variableOf(slice: TimeSlice, call: CallFrame, name: string): Value | undefined {
  const key = BSL_VARIABLES.get(name)?.key;
  return key ? { type: 'float', value: lookValueOf(slice, key) } : scopeOf(slice, call, name)?.get(name);
}

function setLook(
  slice: TimeSlice,
  call: CallFrame,
  key: LookKey,
  [value, frames]: Value[],
  name: string,
  at: Span,
): void {
  const isSet = changeLook(slice, key, Number(value!.value), Number(frames?.value ?? 0), name, at);
  if (isSet && isConsoleLine(call)) slice.typedKeys?.add(key);
}

function assign(slice: TimeSlice, call: CallFrame, name: string, value: Value, at: Span): void {
  const key = BSL_VARIABLES.get(name)?.key;
  const scope = scopeOf(slice, call, name);
  if (key) setLook(slice, call, key, [convertForLook(value, 'float', at, name)], name, at);
  else if (scope) scope.set(name, convert(value, scope.get(name)!.type as Type, at, name));
  else if (BSL_COMMANDS.has(name)) throw assignedFunctionError(name, value, at);
  else skipUnmodelled(slice, name);
}

/** Missing arguments take their defaults, and extra ones are dropped. */
function bindArguments(name: string, parameters: readonly Parameter[], values: readonly Value[], at: Span): Value[] {
  return parameters.map(({ type }, index) => convert(values[index] ?? NOTHING, type, at, name));
}

function callCommand(slice: TimeSlice, call: CallFrame, name: string, values: readonly Value[], at: Span): Value {
  const command = BSL_COMMANDS.get(name);
  const variable = variableOf(slice, call, name);
  if (variable && values[0]) throw calledVariableError(name, values[0], at);
  if (variable) return variable;
  if (PRINT_COMMANDS.includes(name)) addMessage(slice.machine, 'print', values.map(valueInWords).join(' '));
  if (!command) return skipUnmodelled(slice, name);
  const warning = surplusWarning(name, command.parameters, values.length);
  if (warning) addMessage(slice.machine, 'warning', warning, at);
  const bound = command.parameters.map(({ type }, index) =>
    convertForLook(values[index] ?? ({ type, value: 0 } as Value), type, at, name),
  );
  setLook(slice, call, command.key, bound, name, at);
  return NOTHING;
}

function enterFunction(slice: TimeSlice, { calls }: Task, name: string, values: readonly Value[], at: Span): void {
  const func = slice.program.functions.get(name);
  const caller = calls.at(-1)!;
  if (!func) {
    caller.stack.push(callCommand(slice, caller, name, values, at));
    return;
  }
  // A task's first call only starts it, and does not count toward the depth.
  if (calls.length > MAX_CALL_DEPTH)
    throw new ScriptError(at, `calling ${name} goes over Oni's ${MAX_CALL_DEPTH} calls deep. Is it endless recursion?`);
  const locals = bindArguments(name, func.parameters, values, at);
  calls.push(
    createCallFrame(func, new Map(func.parameters.map((parameter, index) => [parameter.name, locals[index]!]))),
  );
}

function leaveFunction({ calls }: Task, value: Value, at: Span): void {
  const { name, type } = calls.pop()!.func;
  const caller = calls.at(-1);
  if (!caller) return;
  if (type === 'void') caller.stack.push(NOTHING);
  else caller.stack.push(type ? convert(value, type, at, `the result of ${name}`) : value);
}

function checkTaskLimit({ machine, runningTasks }: TimeSlice, name: string, at: Span): void {
  if (machine.waiting.length + runningTasks > MAX_TASKS)
    throw new RunawayError(
      at,
      `starting ${name} goes over Oni's ${MAX_TASKS} tasks, so all were stopped. Is it endless forking?`,
    );
}

/** Runs a function as a task of its own, at once and up to its first sleep. */
export function fork(slice: TimeSlice, name: string, values: readonly Value[], at: Span): void {
  checkTaskLimit(slice, name, at);
  const code: Instruction[] = values.map((value) => ({ op: 'push', value, at }));
  code.push({ op: 'call', name, count: values.length, at });
  runTask(slice, { dueFrame: 0, calls: [createCallFrame({ name: 'fork', at, type: 'void', parameters: [], code })] });
}

/** Returns whether the task now sleeps. */
function execute(slice: TimeSlice, task: Task, call: CallFrame, instruction: Instruction): boolean {
  const { machine } = slice;
  const { stack } = call;
  const { at } = instruction;
  const pop = (): Value => stack.pop()!;
  const popInt = (what: string): number => Number(convert(pop(), 'int', at, what).value);
  const popMany = (count: number): Value[] => stack.splice(stack.length - count);
  switch (instruction.op) {
    case 'push':
      stack.push(instruction.value);
      break;
    case 'read':
      stack.push(
        variableOf(slice, call, instruction.name) ??
          (instruction.isArgument
            ? { type: 'string', value: instruction.name }
            : skipUnmodelled(slice, instruction.name)),
      );
      break;
    case 'declare':
      (instruction.isGlobal ? machine.globals : call.locals).set(
        instruction.name,
        convert(pop(), instruction.type, at, instruction.name),
      );
      break;
    case 'assign':
      assign(slice, call, instruction.name, pop(), at);
      break;
    case 'not':
      stack.push(boolOf(!isTrue(pop(), at)));
      break;
    case 'operate':
      stack.push(applyOperator(instruction.operator, ...(popMany(2) as [Value, Value]), at));
      break;
    case 'jump':
    case 'jumpUnless':
      if (instruction.op === 'jump' || !isTrue(pop(), at)) call.next = instruction.to;
      break;
    case 'call':
      enterFunction(slice, task, instruction.name, popMany(instruction.count), at);
      break;
    case 'fork':
      fork(slice, instruction.name, popMany(instruction.count), at);
      break;
    case 'schedule': {
      checkTaskLimit(slice, instruction.name, at);
      const everyFrames = Math.max(popInt('schedule'), 1);
      const times = popInt('repeat');
      const dueFrame = machine.frame + everyFrames;
      const timesLeft = times > 0 ? times : Infinity;
      machine.waiting.push({
        dueFrame,
        at,
        name: instruction.name,
        values: popMany(instruction.count),
        everyFrames,
        timesLeft,
      });
      break;
    }
    case 'drop': {
      const result = pop();
      if (isConsoleLine(call) && result.type !== 'nothing') addMessage(machine, 'print', valueInWords(result));
      break;
    }
    case 'return':
      leaveFunction(task, pop(), at);
      break;
    case 'sleep':
      task.dueFrame = machine.frame + popInt('sleep');
      return task.dueFrame > machine.frame;
  }
  return false;
}

/** A task that fails is dropped, and the one that forked it goes on. */
export function runTask(slice: TimeSlice, task: Task): void {
  slice.runningTasks++;
  try {
    for (let call = task.calls.at(-1); call; call = task.calls.at(-1)) {
      const instruction = call.func.code[call.next++];
      if (!instruction) {
        leaveFunction(task, NOTHING, call.func.at);
        continue;
      }
      slice.machine.instructionsRun++;
      if (slice.machine.instructionsRun > slice.instructionLimit)
        throw new RunawayError(instruction.at, 'the scripts go on and on without sleeping, so all were stopped.');
      const isAsleep = execute(slice, task, call, instruction);
      if (isAsleep) {
        slice.machine.waiting.push(task);
        return;
      }
    }
  } catch (error) {
    if (!(error instanceof ScriptError) || error instanceof RunawayError) throw error;
    addMessage(slice.machine, 'error', error.message, error.at);
  } finally {
    slice.runningTasks--;
  }
}
