// A run records the orders that the scripts were given, by frame. Scrubbing and editing replay them from the start.
import type { NamedBytes } from '../../../common/bytes';
import type { Look, LookKey } from '../fog';
import type { Func } from './code';
import { BSL_COMMANDS, BSL_VARIABLES, PRINT_COMMANDS } from './commands';
import { callFunction, declareGlobals, runLine, tickMachine } from './machine';
import { errorsIn, programOf, type Program } from './program';
import { createMachine, isBusy, type Machine, type Context } from './state';

export type Order =
  | { readonly kind: 'call'; readonly name: string }
  /** A console line. If it is a transition, `endsOn` is the look that it ends on. */
  | { readonly kind: 'line'; readonly line: Func; readonly endsOn?: Look }
  /** The user has set this value on the level, so the scripts' override of it is removed. */
  | { readonly kind: 'release'; readonly key: LookKey };

interface GivenOrder {
  readonly frame: number;
  readonly order: Order;
  /** The values that a console line set directly. */
  readonly typedKeys: ReadonlySet<LookKey>;
}

export interface Run {
  readonly scripts: readonly NamedBytes[];
  /** Compiled from the last version of the scripts that could run and added no error. */
  readonly program: Program;
  orders: readonly GivenOrder[];
  ordersDone: number;
  /** Where the latest stretch of activity began. Frames do not count while nothing is going on. */
  firstFrame: number;
  /** The frame that edits are replayed up to, until the clock moves. A half-typed number may end the run before it. */
  heldFrame?: number | undefined;
  machine: Machine;
}

const NO_PROGRAM = programOf([]);
/** A replay gives up here, so that the heaviest script cannot freeze the page. */
const MAX_REPLAYED_INSTRUCTIONS = 5_000_000;

export function isRunning({ machine, orders, ordersDone }: Run): boolean {
  return isBusy(machine) || ordersDone < orders.length;
}

function applyOrder(context: Context, order: Order): void {
  const { machine } = context;
  if (order.kind === 'call') callFunction(context, order.name);
  else if (order.kind === 'line') runLine(context, order.line);
  else machine.overrides = Object.fromEntries(Object.entries(machine.overrides).filter(([key]) => key !== order.key));
}

function applyDueOrders(run: Run, look: Look): void {
  const { machine, program, orders } = run;
  while (orders[run.ordersDone]?.frame === machine.frame)
    applyOrder({ machine, program, look }, orders[run.ordersDone++]!.order);
}

export function tickRun(run: Run, look: Look): void {
  run.heldFrame = undefined;
  if (!isRunning(run)) return;
  tickMachine({ machine: run.machine, program: run.program, look });
  applyDueOrders(run, look);
}

/** The same run, played up to a frame or to its end. `visit` sees every frame on the way. */
export function replayRun(from: Run, look: Look, frame: number, visit?: (machine: Machine) => void): Run {
  const run = { ...from, ordersDone: 0, machine: createMachine() };
  const { machine, program } = run;
  declareGlobals({ machine, program, look });
  applyDueOrders(run, look);
  visit?.(machine);
  while (machine.frame < frame && isRunning(run) && machine.instructionsRun < MAX_REPLAYED_INSTRUCTIONS) {
    tickRun(run, look);
    visit?.(machine);
  }
  return run;
}

/** Gives an order now, and drops any recorded for later frames. Returns the keys that a console line set directly. */
export function orderRun(run: Run, look: Look, order: Order): Set<LookKey> {
  const { machine, program } = run;
  const typedKeys = new Set<LookKey>();
  const wasBusy = isBusy(machine);
  run.orders = [...run.orders.slice(0, run.ordersDone), { frame: machine.frame, order, typedKeys }];
  run.heldFrame = undefined;
  run.ordersDone++;
  applyOrder({ machine, program, look, typedKeys }, order);
  if (!wasBusy && isBusy(machine)) run.firstFrame = machine.frame;
  return typedKeys;
}

/** With the global variables declared, and nothing called. */
export function stoppedRun({ scripts, program }: Pick<Run, 'scripts' | 'program'>, look: Look): Run {
  return replayRun({ scripts, program, orders: [], ordersDone: 0, firstFrame: 0, machine: createMachine() }, look, 0);
}

/** As when Oni loads a level: `main` runs by itself. */
export function startedRun(scripts: readonly NamedBytes[], look: Look, name = 'main'): Run {
  const program = programOf(scripts).canRun ? programOf(scripts) : NO_PROGRAM;
  const run = stoppedRun({ scripts, program }, look);
  if (program.functions.has(name)) orderRun(run, look, { kind: 'call', name });
  return run;
}

/** Whether it runs a function or takes time, rather than only setting or printing values. */
function startsSomething({ code }: Func): boolean {
  return code.some((instruction) => {
    if (instruction.op !== 'call') return ['fork', 'schedule', 'sleep'].includes(instruction.op);
    const { name, count } = instruction;
    return BSL_COMMANDS.has(name) ? count > 1 : !BSL_VARIABLES.has(name) && !PRINT_COMMANDS.includes(name);
  });
}

/** Leaves out the values that were set by hand, since they would hide what an edit does. */
function ordersForEdit(orders: readonly GivenOrder[]): GivenOrder[] {
  return orders.flatMap((given) => {
    const { frame, order, typedKeys } = given;
    if (order.kind === 'release' || (order.kind === 'line' && !startsSomething(order.line))) return [];
    // What such a line set besides has gone into the level.
    const releases = [...typedKeys].map((key): GivenOrder => ({ frame, order: { kind: 'release', key }, typedKeys }));
    return [given, ...releases];
  });
}

/**
 * Brings a run in line with the level's scripts. An edited script is replayed with the same calls up to the same
 * frame. If the edit adds an error, the last good program keeps running.
 */
export function fitRun(run: Run | undefined, scripts: readonly NamedBytes[], look: Look): Run {
  if (run?.scripts === scripts) return run;
  const isEdit =
    run?.scripts.length === scripts.length && scripts.every(({ name }, at) => name === run.scripts[at]!.name);
  if (!isEdit || (run.program === NO_PROGRAM && scripts.length > 0)) return startedRun(scripts, look);
  const program = programOf(scripts);
  if (!program.canRun || errorsIn(program).length > errorsIn(run.program).length) return { ...run, scripts };
  const orders = ordersForEdit(run.orders);
  const heldFrame = run.heldFrame ?? (isRunning(run) ? run.machine.frame : undefined);
  const edited = { ...run, scripts, program, orders, firstFrame: orders.at(-1)?.frame ?? 0 };
  const played = replayRun(edited, look, heldFrame ?? run.machine.frame + MAX_AHEAD_FRAMES);
  played.machine.messages.length = 0;
  return { ...played, heldFrame, firstFrame: Math.min(played.firstFrame, run.firstFrame, played.machine.frame) };
}

/** Five minutes: longer than any of the game's cutscenes. */
export const MAX_AHEAD_FRAMES = 18_000;
