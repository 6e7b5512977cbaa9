// The interpreter's fast path. Nine in ten instructions are stack operations, arithmetic or jumps, so these run in one
// loop that keeps the thread's state in local variables.
import { isBinary, OP, operate } from '../program';
import { warn, type Context } from './context';
import { innermostFrame, growStack, type Thread } from './state';

export const MAX_STACK_WORDS = 1024;

const { pushConstant, pushLocal, pushStatic, createLocal, storeLocal, storeStatic, jump, jumpIfZero } = OP;

/** Runs up to the first instruction of another kind, a full stack or the end of the budget. */
export function runFastPath(context: Context, thread: Thread): void {
  const { machine, traps } = context;
  const { code } = context.rig.program;
  const { statics } = machine;
  const { firstLocal } = innermostFrame(thread);
  let { at, stack, depth } = thread;
  let instructionsLeft = machine.instructionsLeft;

  for (; instructionsLeft > 0 && at >= 0 && at < code.length && depth <= MAX_STACK_WORDS; instructionsLeft--) {
    if (depth === stack.length) stack = growStack(thread);
    if (traps?.words.has(at)) traps.onReach(context, Object.assign(thread, { at, depth }));
    const op = code[at]!;
    const operand = at + 1 < code.length ? code[at + 1]! : 0;
    // Step over the opcode and its operand. Instructions that have no operand step back by one.
    at += 2;
    if (op === pushConstant) stack[depth++] = operand;
    else if (op === pushLocal) {
      stack[depth] = firstLocal + operand < depth ? (stack[firstLocal + operand] ?? 0) : 0;
      depth++;
    } else if (op === pushStatic) stack[depth++] = statics[operand] ?? 0;
    else if (isBinary(op)) {
      const right = depth > 0 ? stack[--depth]! : 0;
      const result = operate(op, depth > 0 ? stack[--depth]! : 0, right);
      stack[depth++] = result;
      at--;
      if (right === 0 && (op === OP.divide || op === OP.remainder))
        warn(context, Object.assign(thread, { at }), 'division by zero');
    } else if (op === createLocal) {
      if (thread.unclaimedArguments > 0) thread.unclaimedArguments--;
      else stack[depth++] = 0;
      at--;
    } else if (op === storeStatic || op === storeLocal || op === jumpIfZero) {
      const value = depth > 0 ? stack[--depth]! : 0;
      if (op === storeStatic) statics[operand] = value;
      else if (op === storeLocal) stack[firstLocal + operand] = value;
      else if (value === 0) at = operand;
    } else if (op === jump) at = operand;
    else {
      at -= 2;
      break;
    }
  }
  thread.at = at;
  thread.depth = depth;
  machine.instructionsLeft = instructionsLeft;
}
