import { isBinary, OP, operate } from '../program';
import type { Cursor } from './cursor';
import { describe, type Token } from './tokens';

/** Script units in `[1]`. Games differ, and neither .bos nor .cob records the choice. */
export type LinearConstant = 65536 | 163840;
export const LINEAR_CONSTANTS: readonly LinearConstant[] = [65536, 163840];

/** Script units in `<1>`: the 182 of every known compiler, or the engine's own 65536 / 360. */
export type AngularConstant = 'usual' | 'exact';

export interface ExpressionContext {
  readonly cursor: Cursor;
  /** Where the bytecode goes. */
  readonly code: number[];
  readonly linear: LinearConstant;
  readonly angular: AngularConstant;
  /** Emits the code that pushes the value of a name. */
  load(name: Token): void;
}

/** Loosest first. */
const PRECEDENCE: readonly Readonly<Record<string, number>>[] = [
  { '^^': OP.xor, xor: OP.xor },
  { '||': OP.or, or: OP.or },
  { '&&': OP.and, and: OP.and },
  { '|': OP.bitOr },
  { '^': OP.bitXor },
  { '&': OP.bitAnd },
  { '==': OP.equal, '!=': OP.notEqual },
  { '<': OP.less, '<=': OP.lessOrEqual, '>': OP.greater, '>=': OP.greaterOrEqual },
  { '+': OP.add, '-': OP.subtract },
  { '*': OP.multiply, '/': OP.divide, '%': OP.remainder },
];

interface Operator {
  readonly op: number;
  readonly level: number;
}

const OPERATORS = new Map<string, Operator>(
  PRECEDENCE.flatMap((operators, level) => Object.entries(operators).map(([key, op]) => [key, { op, level }] as const)),
);

const GET_ARGUMENTS = 4;
const VALUE_FORM = 'a number, [elmos], <degrees>, a name, get, rand or (an expression)';

function readNumber(cursor: Cursor, form: string): number {
  const isNegative = cursor.accept('-');
  if (cursor.peek().kind !== 'number') cursor.expected('a number', form);
  const token = cursor.next();
  const value = Number(token.text);
  if (Number.isNaN(value)) cursor.fail(token, `${describe(token)} is not a number.`, 'A number has at most one point.');
  return isNegative ? -value : value;
}

/** Scriptor truncates, even a bare 1.5. Values up to 0xffffffff are taken, since masks are written that way. */
function compileNumber({ cursor, code }: ExpressionContext): void {
  const value = readNumber(cursor, VALUE_FORM);
  if (value <= -0x80000001 || value >= 0x100000000)
    cursor.report.error(cursor.peek(-1), 'this number does not fit in 32 bits.', 'Values reach 2147483647.');
  code.push(OP.pushConstant, value | 0);
}

/** Overflow is only a warning here, because whether a length fits depends on the linear constant. */
function pushScaled({ cursor, code }: ExpressionContext, units: number): void {
  if (Math.trunc(units) !== (units | 0))
    cursor.report.warn(
      cursor.peek(-1),
      `this passes 32 bits, and wraps to ${units | 0} units.`,
      'Use a smaller number.',
    );
  code.push(OP.pushConstant, units | 0);
}

function compileLength(context: ExpressionContext): void {
  const form = '[1.5], with one plain number; to scale it, write [1] * value';
  pushScaled(context, readNumber(context.cursor, form) * context.linear);
  context.cursor.expect(']', form);
}

function compileAngle(context: ExpressionContext): void {
  const form = '<22.5>, with one plain number; to scale it, write <1> * value';
  const degrees = readNumber(context.cursor, form);
  pushScaled(context, context.angular === 'exact' ? (degrees * 65536) / 360 : degrees * 182);
  context.cursor.expect('>', form);
}

/** Compiles `(a, b)` and returns how many values it held. */
export function compileArguments(context: ExpressionContext, form: string): number {
  const { cursor } = context;
  cursor.expect('(', form);
  if (cursor.accept(')')) return 0;
  let count = 0;
  do {
    compileExpression(context);
    count++;
  } while (cursor.accept(','));
  cursor.expect(')', form);
  return count;
}

/** How many terms such as `+ 2` come before arguments, as in `get SLOTS + 2(a)`. There the whole sum is the id. */
function termsBeforeArguments(cursor: Cursor): number {
  for (let count = 1; ['+', '-'].includes(cursor.peek(2 * count - 2).key); count++) {
    const { kind, key } = cursor.peek(2 * count - 1);
    if (kind !== 'number' && (kind !== 'word' || ['get', 'rand', 'not'].includes(key))) break;
    if (cursor.peek(2 * count).key === '(') return count;
  }
  return 0;
}

/** What follows the word `get`. */
export function compileGet(context: ExpressionContext): void {
  const { cursor, code } = context;
  const start = cursor.peek(-1);
  const form = 'get ID, or get ID(a, b, c, d)';
  compileTerm(context);
  for (let left = termsBeforeArguments(cursor); left > 0; left--) {
    const { op } = OPERATORS.get(cursor.next().key)!;
    compileTerm(context);
    code.push(op);
  }
  if (!cursor.is('(')) {
    code.push(OP.getShort);
    return;
  }
  const count = compileArguments(context, form);
  if (count > GET_ARGUMENTS) cursor.report.error(start, 'get takes at most four arguments.', `The form is: ${form}`);
  for (let index = count; index < GET_ARGUMENTS; index++) code.push(OP.pushConstant, 0);
  code.push(OP.get);
}

function compileRand(context: ExpressionContext, start: Token): void {
  if (compileArguments(context, 'rand(low, high)') !== 2)
    context.cursor.report.error(start, 'rand takes a low and a high value.', 'Both are included, as in rand(1, 6).');
  context.code.push(OP.rand);
}

function compileTerm(context: ExpressionContext): void {
  const { cursor, code } = context;
  const start = cursor.peek();
  if (start.key === '-' && cursor.peek(1).kind !== 'number' && cursor.peek(1).kind !== 'damaged')
    cursor.fail(
      start,
      'BOS has no minus before a name or a bracket.',
      'Write 0 - value, or put the sign inside, as in <-90>.',
    );
  cursor.enter();
  if (start.kind === 'number' || start.key === '-') compileNumber(context);
  else if (cursor.accept('<')) compileAngle(context);
  else if (cursor.accept('[')) compileLength(context);
  else if (cursor.accept('(')) {
    compileExpression(context);
    cursor.expect(')', '(expression), with a ")" for every "("');
  } else if (cursor.accept('!') || cursor.accept('not')) {
    compileTerm(context);
    code.push(OP.not);
  } else if (cursor.accept('get')) compileGet(context);
  else if (start.key === 'rand' && cursor.peek(1).key === '(') compileRand(context, cursor.next());
  else context.load(cursor.name('a value', VALUE_FORM));
  cursor.leave();
}

/**
 * Scriptor reduces one pending operator at a time, so `a < b OR c > d OR e` groups to the right.
 * That is copied for AND and OR, where it cannot change the value.
 */
function staysPending(pending: Operator, incoming: Operator): boolean {
  return pending.op === incoming.op && (incoming.op === OP.and || incoming.op === OP.or);
}

/** Emits code that leaves one value on the stack. Like Scriptor, it folds no constants. */
export function compileExpression(context: ExpressionContext): void {
  const { cursor, code } = context;
  const pending: Operator[] = [];
  compileTerm(context);
  for (;;) {
    const incoming = OPERATORS.get(cursor.peek().key);
    if (!incoming) break;
    for (let reduced = 0; pending.length > 0; reduced++) {
      const last = pending.at(-1)!;
      if (last.level < incoming.level || (reduced > 0 && staysPending(last, incoming))) break;
      code.push(pending.pop()!.op);
    }
    pending.push(incoming);
    cursor.next();
    compileTerm(context);
  }
  while (pending.length > 0) code.push(pending.pop()!.op);
}

/** The value of a stretch of code made of constants and operators alone; undefined for any other. */
export function evaluateConstant(code: readonly number[], start: number, end: number): number | undefined {
  const stack: number[] = [];
  for (let at = start; at < end; at++) {
    if (code[at] === OP.pushConstant) stack.push(code[++at]!);
    else if (code[at] === OP.not) stack.push(Number(stack.pop() === 0));
    else {
      if (!isBinary(code[at]!)) return undefined;
      const right = stack.pop()!;
      stack.push(operate(code[at]!, stack.pop()!, right));
    }
  }
  return stack[0];
}
