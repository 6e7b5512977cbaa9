import { OP } from '../program';
import type { Compilation, Loop } from './compilation';
import { evaluateConstant } from './expressions';
import { nextInstruction } from './instructions';

/** The search is quadratic for a script with thousands of loops and calls, so it gives up after this many steps. */
const MAX_STEPS = 2_000_000;

const PAUSES = new Set<number>([OP.sleep, OP.waitForMove, OP.waitForTurn]);

/** What a loop's test reads, and so what would have to change for the loop to end. */
interface Inputs {
  readonly locals: Set<number>;
  readonly statics: Set<number>;
  readsUnit: boolean;
  isRandom: boolean;
}

function inputsOf(code: readonly number[], { start, testEnd }: Loop): Inputs {
  const inputs: Inputs = { locals: new Set(), statics: new Set(), readsUnit: false, isRandom: false };
  for (let at = start; at < testEnd; at = nextInstruction(code, at)) {
    const op = code[at];
    if (op === OP.pushLocal) inputs.locals.add(code[at + 1]!);
    else if (op === OP.pushStatic) inputs.statics.add(code[at + 1]!);
    else if (op === OP.get || op === OP.getShort) inputs.readsUnit = true;
    else if (op === OP.rand) inputs.isRandom = true;
  }
  return inputs;
}

/** Whether an instruction can change what a test reads from the unit. Some ids of `get` write. */
function touchesUnit(op: number): boolean {
  return (
    op === OP.set ||
    op === OP.get ||
    op === OP.moveNow ||
    op === OP.turnNow ||
    op === OP.attachUnit ||
    op === OP.dropUnit
  );
}

/** Loops with no pause, no return and nothing that changes their test, in them or in what they call. */
export function endlessLoops({ code, functions, loops }: Compilation): Loop[] {
  let stepsLeft = MAX_STEPS;

  function mayEndOrPause(loop: Loop): boolean {
    const { locals, statics, readsUnit, isRandom } = inputsOf(code, loop);
    if (isRandom || evaluateConstant(code, loop.start, loop.testEnd) === 0) return true;
    const body = { start: loop.testEnd, end: loop.end };
    // Iterating over a set also visits what is added meanwhile, so each callee is searched once.
    const ranges = new Set([body]);
    for (const range of ranges) {
      for (let at = range.start; at < range.end; at = nextInstruction(code, at)) {
        const op = code[at]!;
        if (--stepsLeft < 0 || PAUSES.has(op) || (readsUnit && touchesUnit(op))) return true;
        if (op === OP.storeStatic && statics.has(code[at + 1]!)) return true;
        if (range === body && (op === OP.return || (op === OP.storeLocal && locals.has(code[at + 1]!)))) return true;
        if (op !== OP.callScript) continue;
        const callee = functions[code[at + 1]!]!;
        if (!callee.name.text.startsWith('lua_')) ranges.add(callee);
        else if (readsUnit) return true;
      }
    }
    return false;
  }

  return loops.filter((loop) => !mayEndOrPause(loop));
}
