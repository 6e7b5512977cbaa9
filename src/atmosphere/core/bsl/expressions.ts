import { ScriptError, type Operator, type Span, type Instruction, type Value } from './code';
import type { Scanner } from './scanner';
import { literalOf } from './values';

/** From the loosest to the tightest. The game's precedence is not documented, so this follows C. */
const PRECEDENCE = [['or'], ['and'], ['eq', 'ne', '<', '>', '<=', '>='], ['+', '-']];

function stringOf(text: string, at: Span): Value {
  if (text.length < 2 || !text.endsWith('"'))
    throw new ScriptError(at, 'this string has no closing quote on its line.');
  return { type: 'string', value: text.slice(1, -1) };
}

/** The arguments of a new-style call, `name(a, b)`. Returns how many there are. */
export function parseArguments(scanner: Scanner, code: Instruction[]): number {
  let count = 0;
  scanner.expect('(');
  for (scanner.skipLineEnds(); !scanner.take(')'); count++) {
    if (count > 0 && !scanner.take(',')) scanner.fail('"," or ")"');
    const first = code.length;
    parseExpression(scanner, code, true);
    const only = code.length === first + 1 ? code[first] : undefined;
    if (only?.op === 'read') code[first] = { ...only, isArgument: true };
  }
  return count;
}

/** The arguments of an old-style call, `name a b`: the words on the rest of the line. Returns how many there are. */
export function parseWords(scanner: Scanner, code: Instruction[]): number {
  if (scanner.token.kind === 'symbol' && !scanner.is(';', '}', ',')) scanner.fail('"=", "(" or an argument');
  const words = scanner.words().filter(({ text }) => text !== ',');
  for (const { text, at } of words) {
    const value: Value = text.startsWith('"') ? stringOf(text, at) : { type: 'word', value: text.replace(/,$/, '') };
    code.push({ op: 'push', value, at });
  }
  return words.length;
}

function parseOperand(scanner: Scanner, code: Instruction[], isInParentheses: boolean): void {
  if (isInParentheses) scanner.skipLineEnds();
  const { kind, text, at } = scanner.token;
  const value = kind === 'string' ? stringOf(text, at) : literalOf(text);
  if (value) {
    scanner.next();
    code.push({ op: 'push', value, at });
  } else if (scanner.take('!')) {
    scanner.nested(() => parseOperand(scanner, code, isInParentheses));
    code.push({ op: 'not', at });
  } else if (scanner.take('(')) {
    parseExpression(scanner, code, true);
    scanner.expect(')');
  } else {
    scanner.name('a value');
    if (scanner.is('(')) code.push({ op: 'call', name: text, count: parseArguments(scanner, code), at });
    else code.push({ op: 'read', name: text, isArgument: false, at });
  }
  while (scanner.token.kind === 'number' && scanner.token.text.startsWith('-')) {
    const ignored = scanner.next();
    scanner.warn(
      ignored.at,
      `Oni ignores this ${ignored.text}, as it reads it as a number. Put a space after the minus.`,
    );
  }
  if (isInParentheses) scanner.skipLineEnds();
}

function parseLevel(scanner: Scanner, code: Instruction[], isInParentheses: boolean, level: number): void {
  const operators = PRECEDENCE[level];
  if (operators) parseLevel(scanner, code, isInParentheses, level + 1);
  else parseOperand(scanner, code, isInParentheses);
  while (operators && scanner.is(...operators)) {
    const { text, at } = scanner.next();
    parseLevel(scanner, code, isInParentheses, level + 1);
    code.push({ op: 'operate', operator: text as Operator, at });
  }
}

/** An expression may span several lines only inside parentheses. */
export function parseExpression(scanner: Scanner, code: Instruction[], isInParentheses = false): void {
  scanner.nested(() => parseLevel(scanner, code, isInParentheses, 0));
}
