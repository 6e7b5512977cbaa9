import { ScriptFault, type Operator, type Span, type Step, type Value } from './code';
import type { Scanner } from './scanner';
import { literalOf } from './values';

/** From the loosest to the tightest. No source gives the game's, so this is C's. */
const PRECEDENCE = [['or'], ['and'], ['eq', 'ne', '<', '>', '<=', '>='], ['+', '-']];

function stringOf(text: string, at: Span): Value {
  if (text.length < 2 || !text.endsWith('"'))
    throw new ScriptFault(at, 'this string has no closing quote on its line.');
  return { type: 'string', value: text.slice(1, -1) };
}

/** New style: values in parentheses. Returns how many. */
export function parseArguments(source: Scanner, steps: Step[]): number {
  let count = 0;
  source.expect('(');
  for (source.skipLineEnds(); !source.take(')'); count++) {
    if (count > 0 && !source.take(',')) source.fail('"," or ")"');
    const first = steps.length;
    parseExpression(source, steps, true);
    const only = steps.length === first + 1 ? steps[first] : undefined;
    if (only?.op === 'read') steps[first] = { ...only, isArgument: true };
  }
  return count;
}

/** Old style: words up to the end of the line. Returns how many. */
export function parseWords(source: Scanner, steps: Step[]): number {
  if (source.token.kind === 'symbol' && !source.is(';', '}', ',')) source.fail('"=", "(" or an argument');
  const words = source.words().filter(({ text }) => text !== ',');
  for (const { text, at } of words) {
    const value: Value = text.startsWith('"') ? stringOf(text, at) : { type: 'word', value: text.replace(/,$/, '') };
    steps.push({ op: 'push', value, at });
  }
  return words.length;
}

function parseOperand(source: Scanner, steps: Step[], isEnclosed: boolean): void {
  if (isEnclosed) source.skipLineEnds();
  const { kind, text, at } = source.token;
  const value = kind === 'string' ? stringOf(text, at) : literalOf(text);
  if (value) {
    source.next();
    steps.push({ op: 'push', value, at });
  } else if (source.take('!')) {
    source.nested(() => parseOperand(source, steps, isEnclosed));
    steps.push({ op: 'not', at });
  } else if (source.take('(')) {
    parseExpression(source, steps, true);
    source.expect(')');
  } else {
    source.name('a value');
    if (source.is('(')) steps.push({ op: 'call', name: text, count: parseArguments(source, steps), at });
    else steps.push({ op: 'read', name: text, isArgument: false, at });
  }
  while (source.token.kind === 'number' && source.token.text.startsWith('-')) {
    const lost = source.next();
    source.warn(lost.at, `Oni ignores this ${lost.text}, as it reads it as a number. Put a space after the minus.`);
  }
  if (isEnclosed) source.skipLineEnds();
}

function parseLevel(source: Scanner, steps: Step[], isEnclosed: boolean, level: number): void {
  const operators = PRECEDENCE[level];
  if (operators) parseLevel(source, steps, isEnclosed, level + 1);
  else parseOperand(source, steps, isEnclosed);
  while (operators && source.is(...operators)) {
    const { text, at } = source.next();
    parseLevel(source, steps, isEnclosed, level + 1);
    steps.push({ op: 'operate', operator: text as Operator, at });
  }
}

/** Only within parentheses may it go on over several lines. */
export function parseExpression(source: Scanner, steps: Step[], isEnclosed = false): void {
  source.nested(() => parseLevel(source, steps, isEnclosed, 0));
}
