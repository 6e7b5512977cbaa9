import { quoted } from '../../../common/errors';
import { formatDecimal } from '../../../common/text';
import { ScriptError, type Operator, type Span, type Type, type Value } from './code';

export const NOTHING: Value = { type: 'nothing', value: 0 };
const NUMBER = /^(?:f(?=\d)|-)?(?:\d+\.?\d*|\.\d+)$/;

export const boolOf = (isTrue: boolean): Value => ({ type: 'bool', value: Number(isTrue) });

/** A number, true or false as a script spells it. */
export function literalOf(text: string): Value | undefined {
  if (text === 'true' || text === 'false') return boolOf(text === 'true');
  const value = NUMBER.test(text) ? Number(text.replace('f', '')) : NaN;
  return Number.isFinite(value) ? { type: text.includes('.') ? 'float' : 'int', value } : undefined;
}

export function valueInWords({ type, value }: Value): string {
  if (typeof value === 'string') return value;
  return type === 'bool' ? String(value !== 0) : formatDecimal(value, 8);
}

/** Numbers and bools convert to one another, but not to or from strings. `what` names the receiver in the error. */
export function convert(given: Value, type: Type, at: Span, what: string): Value {
  const { value } = (given.type === 'word' && type !== 'string' && literalOf(given.value)) || given;
  if (type === 'string' && (typeof value === 'string' || given.type === 'nothing'))
    return { type, value: String(value || '') };
  if (type !== 'string' && typeof value === 'number')
    return { type, value: type === 'float' ? value : type === 'int' ? value | 0 : Number(value !== 0) };
  const needed = type === 'int' ? 'an int' : `a ${type}`;
  throw new ScriptError(at, `${what} needs ${needed}, not ${quoted(valueInWords(given))}.${hintFor(given)}`);
}

function hintFor({ type, value }: Value): string {
  if (/^-?\d*,\d+$/.test(String(value))) return ' Decimals take a point.';
  const isName = type === 'word' && /^[a-z_]\w*$/i.test(value);
  return isName ? ' A call without parentheses passes its words as text, variables too.' : '';
}

export function isTrue(given: Value, at: Span): boolean {
  if (given.type !== 'float' && typeof given.value === 'number') return given.value !== 0;
  throw new ScriptError(
    at,
    `a condition must be an int or a bool, and ${quoted(valueInWords(given))} is a ${given.type}.`,
  );
}

/** The left operand decides the type. Both sides are always worked out, as in the game. */
export function applyOperator(operator: Operator, left: Value, right: Value, at: Span): Value {
  if (operator === 'and' || operator === 'or') {
    const truths = [isTrue(left, at), isTrue(right, at)];
    return boolOf(operator === 'and' ? !truths.includes(false) : truths.includes(true));
  }
  const leading = left.type === 'nothing' ? right.type : left.type;
  const type = leading === 'nothing' ? 'int' : leading === 'word' ? 'string' : leading;
  const a = convert(left, type, at, operator).value;
  const b = convert(right, type, at, operator).value;
  if (operator === 'eq' || operator === 'ne') return boolOf((a === b) === (operator === 'eq'));
  if (typeof a === 'string' || typeof b === 'string')
    throw new ScriptError(at, `${operator} does not work on strings.`);
  if (operator !== '+' && operator !== '-')
    return boolOf({ '<': a < b, '>': a > b, '<=': a <= b, '>=': a >= b }[operator]);
  const sum = operator === '+' ? a + b : a - b;
  if (!Number.isFinite(sum)) throw new ScriptError(at, 'the result is too large for a number.');
  return convert({ type: 'float', value: sum }, type, at, operator);
}
