// The rules for what the game's commands and variables are given. The interpreter and the checker both apply them.
import { clamp } from '../../../common/maths';
import { formatDecimal } from '../../../common/text';
import { LOOK_RANGES, type LookKey } from '../fog';
import { ScriptError, type Parameter, type Span, type Type, type Value } from './code';
import { signatureOf } from './commands';
import { convert, valueInWords } from './values';

/** Like `convert`, but an unknown name does not pass for 0, which would change the fog for a typo. */
export function convertForLook(given: Value, type: Type, at: Span, what: string): Value {
  if (given.type !== 'nothing') return convert(given, type, at, what);
  const cause = given.name ? `no script defines ${given.name}` : 'the function returns none';
  throw new ScriptError(at, `${what} needs a number, but ${cause}.`);
}

/** Undefined if it is ignored: an FOV or a far plane that was clamped to its limit would show nothing. */
export function valueInRange(key: LookKey, wanted: number): number | undefined {
  const { min, max } = LOOK_RANGES[key];
  const clamped = clamp(wanted, min, max);
  return clamped !== wanted && (key === 'fovDegrees' || key === 'farUnits') ? undefined : clamped;
}

export function rangeWarning(name: string, key: LookKey, wanted: number): string | undefined {
  const { min, max } = LOOK_RANGES[key];
  const taken = valueInRange(key, wanted);
  if (taken === wanted) return undefined;
  const outcome = taken === undefined ? 'is ignored' : `counts as ${taken}`;
  return `${name} takes ${min} to ${max}, so ${formatDecimal(wanted, 6)} ${outcome}.`;
}

export function surplusWarning(name: string, parameters: readonly Parameter[], count: number): string | undefined {
  return count > parameters.length ? `${signatureOf(name, parameters)} drops the arguments past those.` : undefined;
}

export function assignedFunctionError(name: string, value: Value, at: Span): ScriptError {
  return new ScriptError(at, `${name} is a function. Write ${name}(${valueInWords(value)}).`);
}

export function calledVariableError(name: string, value: Value, at: Span): ScriptError {
  return new ScriptError(at, `${name} is a variable. Write ${name} = ${valueInWords(value)}.`);
}
