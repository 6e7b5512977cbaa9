// A running script, as plain data.
import type { Look, LookKey } from '../fog';
import type { Func, Span, Value } from './code';
import type { RampKey } from './commands';
import type { Program } from './program';

export interface CallFrame {
  readonly func: Func;
  /** The index of the next instruction. */
  next: number;
  readonly locals: Map<string, Value>;
  readonly stack: Value[];
}

export interface Task {
  dueFrame: number;
  readonly calls: CallFrame[];
}

export interface ScheduledCall {
  dueFrame: number;
  readonly at: Span;
  readonly name: string;
  readonly values: readonly Value[];
  readonly everyFrames: number;
  timesLeft: number;
}

export interface ConsoleMessage {
  readonly tone: 'typed' | 'print' | 'note' | 'warning' | 'error';
  readonly text: string;
  readonly at?: Span;
}

export interface Machine {
  frame: number;
  /** The values that scripts have set. The rest are the level's. */
  overrides: Partial<Look>;
  /** The statement that last set each value. */
  readonly setAt: Partial<Record<LookKey, Span>>;
  readonly ramps: Map<RampKey, { readonly target: number; readonly step: number; readonly at: Span }>;
  readonly globals: Map<string, Value>;
  /** In the order that they began to wait, which is the order that they wake in. */
  waiting: (Task | ScheduledCall)[];
  instructionsRun: number;
  /** Messages for the console. The code that shows them empties the list. */
  readonly messages: ConsoleMessage[];
  readonly skipped: Map<string, number>;
}

/** A machine, with the program that it runs and the level's look, which its overrides apply to. */
export interface Context {
  readonly machine: Machine;
  readonly program: Program;
  readonly look: Look;
  /** Collects the values that a console line sets itself, rather than through a function or a ramp. */
  readonly typedKeys?: Set<LookKey>;
}

const MAX_MESSAGES = { typed: 100, print: 100, note: 100, warning: 150, error: 200 };

export function createMachine(): Machine {
  return {
    frame: 0,
    overrides: {},
    setAt: {},
    ramps: new Map(),
    globals: new Map(),
    waiting: [],
    instructionsRun: 0,
    messages: [],
    skipped: new Map(),
  };
}

export function isBusy({ ramps, waiting }: Machine): boolean {
  return ramps.size > 0 || waiting.length > 0;
}

export function addMessage({ messages }: Machine, tone: ConsoleMessage['tone'], text: string, at?: Span): void {
  // Errors and warnings have higher limits, so that a flood of prints leaves room for them.
  if (messages.length < MAX_MESSAGES[tone]) messages.push({ tone, text, ...(at && { at }) });
}
