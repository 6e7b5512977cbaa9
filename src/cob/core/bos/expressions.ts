import { BINARY_OPERATIONS, FIXED_ONE, OP } from '../program';
import type { Cursor } from './cursor';
import { failAt, type Token } from './tokens';

/** Bytecode that leaves one value on the stack. */
export type Code = number[];

/** Gives the code that pushes the value of a name. */
export type Lookup = (name: Token) => Code;

/** Compilers use 182, not 65536 / 360, and shipped scripts depend on it. */
const UNITS_PER_DEGREE = 182;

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

const OPERATORS = new Map(
  PRECEDENCE.flatMap((operators, level) =>
    Object.entries(operators).map(([text, op]) => [text, { op, level }] as const),
  ),
);

export function constant(value: number): Code {
  return [OP.pushConstant, value];
}

function literal(cursor: Cursor, scale: number, closer?: string): Code {
  const sign = cursor.accept('-') ? -1 : 1;
  const token = cursor.peek().kind === 'number' ? cursor.next() : cursor.expected('a number');
  const value = Math.trunc(sign * Number(token.text) * scale);
  if (value < -0x80000000 || value > 0xffffffff) failAt(token, 'this number does not fit in 32 bits.');
  if (closer) cursor.expect(closer);
  return constant(value | 0);
}

/** After the word `get`. */
export function parseGet(cursor: Cursor, lookup: Lookup): Code {
  const start = cursor.peek();
  const id = parseTerm(cursor, lookup);
  if (!cursor.is('(')) return [...id, OP.getShort];
  const values = cursor.parenthesised(() => parseExpression(cursor, lookup));
  if (values.length > 4) failAt(start, 'get takes at most four arguments.');
  return [...id, ...[0, 1, 2, 3].flatMap((index) => values[index] ?? constant(0)), OP.get];
}

function parseTerm(cursor: Cursor, lookup: Lookup): Code {
  return cursor.nested(() => {
    const start = cursor.peek();
    if (cursor.accept('[')) return literal(cursor, FIXED_ONE, ']');
    if (cursor.accept('<')) return literal(cursor, UNITS_PER_DEGREE, '>');
    if (cursor.is('-') && cursor.peek(1).kind !== 'number')
      failAt(start, 'BOS has no minus before a name or a bracket. Write 0 - value.');
    if (start.kind === 'number' || cursor.is('-')) return literal(cursor, 1);
    if (cursor.accept('!') || cursor.accept('not')) return [...parseTerm(cursor, lookup), OP.not];
    if (cursor.accept('get')) return parseGet(cursor, lookup);
    if (cursor.is('(', 1) && cursor.accept('rand')) {
      const bounds = cursor.parenthesised(() => parseExpression(cursor, lookup));
      if (bounds.length !== 2) failAt(start, 'rand takes a low and a high value.');
      return [...bounds.flat(), OP.rand];
    }
    if (!cursor.accept('(')) return lookup(cursor.name('a value'));
    const inner = parseExpression(cursor, lookup);
    cursor.expect(')');
    return inner;
  });
}

export function parseExpression(cursor: Cursor, lookup: Lookup, loosestLevel = 0): Code {
  const code = parseTerm(cursor, lookup);
  for (;;) {
    const operator = OPERATORS.get(cursor.peek().text.toLowerCase());
    if (!operator || operator.level < loosestLevel) return code;
    cursor.next();
    for (const word of parseExpression(cursor, lookup, operator.level + 1)) code.push(word);
    code.push(operator.op);
  }
}

/** The value of code made of constants and operators alone; undefined for any other. */
export function evaluateConstant(code: Code): number | undefined {
  const stack: number[] = [];
  for (let at = 0; at < code.length; at++) {
    const operation = BINARY_OPERATIONS.get(code[at]!);
    if (code[at] === OP.pushConstant) stack.push(code[++at]!);
    else if (code[at] === OP.not) stack.push(Number(stack.pop() === 0));
    else if (operation) stack.push(operation(...(stack.splice(-2) as [number, number])));
    else return undefined;
  }
  return stack[0];
}
