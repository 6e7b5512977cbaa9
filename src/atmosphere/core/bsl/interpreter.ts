// Runs one task until it sleeps or ends.
import type { LookKey } from '../fog';
import { ScriptFault, type Func, type Parameter, type Span, type Step, type Type, type Value } from './code';
import { BSL_COMMANDS, BSL_VARIABLES, PRINTERS, signatureOf } from './commands';
import { changeLook, valueOf } from './effects';
import { remark, type Call, type Setting, type Task } from './state';
import { boolOf, converted, isTrue, NOTHING, operated, valueInWords } from './values';

/** The game's limits. */
export const MAX_CALL_DEPTH = 6;
export const MAX_TASKS = 32;

/** A fault that stops every task, since dropping one would only make room for the next. */
export class Runaway extends ScriptFault {}

export interface Turn extends Setting {
  readonly lastStep: number;
  /** The tasks that are under way, each having forked the next. */
  running: number;
}

export function callOf(func: Func, locals = new Map<string, Value>()): Call {
  return { func, next: 0, locals, stack: [] };
}

function skip({ machine: { skipped } }: Turn, name: string): Value {
  skipped.set(name, (skipped.get(name) ?? 0) + 1);
  return NOTHING;
}

function holderOf({ machine }: Turn, { locals }: Call, name: string): Map<string, Value> | undefined {
  return locals.has(name) ? locals : machine.globals.has(name) ? machine.globals : undefined;
}

function variableOf(turn: Turn, call: Call, name: string): Value | undefined {
  const key = BSL_VARIABLES.get(name)?.key;
  return key ? { type: 'float', value: valueOf(turn, key) } : holderOf(turn, call, name)?.get(name);
}

function setLook(turn: Turn, call: Call, key: LookKey, [value, frames]: Value[], name: string, at: Span): void {
  const isSet = changeLook(turn, key, Number(value!.value), Number(frames?.value ?? 0), name, at);
  if (isSet && call.func.name === '') turn.typedKeys?.add(key);
}

function assign(turn: Turn, call: Call, name: string, value: Value, at: Span): void {
  const key = BSL_VARIABLES.get(name)?.key;
  const holder = holderOf(turn, call, name);
  if (key) setLook(turn, call, key, [converted(value, 'float', at, name)], name, at);
  else if (holder) holder.set(name, converted(value, holder.get(name)!.type as Type, at, name));
  else if (BSL_COMMANDS.has(name))
    throw new ScriptFault(at, `${name} is a function. Write ${name}(${valueInWords(value)}).`);
  else skip(turn, name);
}

/** Missing arguments take their defaults, and extra ones are dropped. */
function matched(name: string, parameters: readonly Parameter[], values: readonly Value[], at: Span): Value[] {
  return parameters.map(({ type }, index) => converted(values[index] ?? NOTHING, type, at, name));
}

function callCommand(turn: Turn, call: Call, name: string, values: readonly Value[], at: Span): Value {
  const command = BSL_COMMANDS.get(name);
  const variable = variableOf(turn, call, name);
  if (variable && values[0])
    throw new ScriptFault(at, `${name} is a variable. Write ${name} = ${valueInWords(values[0])}.`);
  if (variable) return variable;
  if (PRINTERS.includes(name)) remark(turn.machine, 'print', values.map(valueInWords).join(' '));
  if (!command) return skip(turn, name);
  if (values.length > command.parameters.length)
    remark(turn.machine, 'warning', `${signatureOf(name, command.parameters)} drops the arguments past those.`, at);
  setLook(turn, call, command.key, matched(name, command.parameters, values, at), name, at);
  return NOTHING;
}

function enter(turn: Turn, { calls }: Task, name: string, values: readonly Value[], at: Span): void {
  const func = turn.program.functions.get(name);
  const caller = calls.at(-1)!;
  if (!func) return void caller.stack.push(callCommand(turn, caller, name, values, at));
  // The first call of a task only starts it.
  if (calls.length > MAX_CALL_DEPTH)
    throw new ScriptFault(at, `calling ${name} goes over Oni's ${MAX_CALL_DEPTH} calls deep. Is it endless recursion?`);
  const locals = matched(name, func.parameters, values, at);
  calls.push(callOf(func, new Map(func.parameters.map((parameter, index) => [parameter.name, locals[index]!]))));
}

function leave({ calls }: Task, value: Value, at: Span): void {
  const { name, type } = calls.pop()!.func;
  calls
    .at(-1)
    ?.stack.push(type === 'void' ? NOTHING : type ? converted(value, type, at, `the result of ${name}`) : value);
}

function checkRoom({ machine, running }: Turn, name: string, at: Span): void {
  if (machine.waiting.length + running > MAX_TASKS)
    throw new Runaway(
      at,
      `starting ${name} goes over Oni's ${MAX_TASKS} tasks, so all were stopped. Is it endless forking?`,
    );
}

/** Runs a function as a task of its own, at once and up to its first sleep. */
export function fork(turn: Turn, name: string, values: readonly Value[], at: Span): void {
  checkRoom(turn, name, at);
  const steps: Step[] = values.map((value) => ({ op: 'push', value, at }));
  steps.push({ op: 'call', name, count: values.length, at });
  runTask(turn, { dueFrame: 0, calls: [callOf({ name: 'fork', at, type: 'void', parameters: [], steps })] });
}

/** Returns whether the task now sleeps. */
function perform(turn: Turn, task: Task, call: Call, step: Step): boolean {
  const { machine } = turn;
  const { stack } = call;
  const { at } = step;
  const pop = (): Value => stack.pop()!;
  const popInt = (what: string): number => Number(converted(pop(), 'int', at, what).value);
  const popMany = (count: number): Value[] => stack.splice(stack.length - count);
  switch (step.op) {
    case 'push':
      stack.push(step.value);
      break;
    case 'read':
      stack.push(
        variableOf(turn, call, step.name) ??
          (step.isArgument ? { type: 'string', value: step.name } : skip(turn, step.name)),
      );
      break;
    case 'declare':
      (step.isGlobal ? machine.globals : call.locals).set(step.name, converted(pop(), step.type, at, step.name));
      break;
    case 'assign':
      assign(turn, call, step.name, pop(), at);
      break;
    case 'not':
      stack.push(boolOf(!isTrue(pop(), at)));
      break;
    case 'operate':
      stack.push(operated(step.operator, ...(popMany(2) as [Value, Value]), at));
      break;
    case 'jump':
    case 'jumpUnless':
      if (step.op === 'jump' || !isTrue(pop(), at)) call.next = step.to;
      break;
    case 'call':
      enter(turn, task, step.name, popMany(step.count), at);
      break;
    case 'fork':
      fork(turn, step.name, popMany(step.count), at);
      break;
    case 'schedule': {
      checkRoom(turn, step.name, at);
      const everyFrames = Math.max(popInt('schedule'), 1);
      const times = popInt('repeat');
      const dueFrame = machine.frame + everyFrames;
      const timesLeft = times > 0 ? times : Infinity;
      machine.waiting.push({ dueFrame, at, name: step.name, values: popMany(step.count), everyFrames, timesLeft });
      break;
    }
    case 'drop': {
      const result = pop();
      if (call.func.name === '' && result.type !== 'nothing') remark(machine, 'print', valueInWords(result));
      break;
    }
    case 'return':
      leave(task, pop(), at);
      break;
    case 'sleep':
      task.dueFrame = machine.frame + popInt('sleep');
      return task.dueFrame > machine.frame;
  }
  return false;
}

/** A task that fails is dropped, and the one that forked it goes on. */
export function runTask(turn: Turn, task: Task): void {
  turn.running++;
  try {
    for (let call = task.calls.at(-1); call; call = task.calls.at(-1)) {
      const step = call.func.steps[call.next++];
      if (!step) leave(task, NOTHING, call.func.at);
      else if (++turn.machine.stepsDone > turn.lastStep)
        throw new Runaway(step.at, 'the scripts go on and on without sleeping, so all were stopped.');
      else if (perform(turn, task, call, step)) return void turn.machine.waiting.push(task);
    }
  } catch (error) {
    if (!(error instanceof ScriptFault) || error instanceof Runaway) throw error;
    remark(turn.machine, 'error', error.message, error.at);
  } finally {
    turn.running--;
  }
}
