import * as v from 'valibot';
import type { NamedBytes } from './bytes';
import { InputError } from './errors';
import { visitJson } from './json';
import { decodeText, lineAt } from './text';

export { v };

export function numberIn({ min, max }: { readonly min: number; readonly max: number }): v.GenericSchema<number> {
  return v.pipe(v.number(), v.minValue(min), v.maxValue(max));
}

export function integerIn(range: { readonly min: number; readonly max: number }): v.GenericSchema<number> {
  return v.pipe(numberIn(range), v.integer());
}

export const metersSchema = numberIn({ min: -1e9, max: 1e9 });
export const placeSchema = v.object({ x: metersSchema, z: metersSchema });

/** The longest name that a level file holds. */
export const MAX_NAME_LENGTH = 255;
export const nameSchema = v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH));

/** Far deeper than any file that we read, and far from overflowing the stack. */
const MAX_SEARCHED_DEPTH = 500;

/** Throws the first syntax error with its line, which JSON.parse does not always report. */
function checkJsonSyntax(fileName: string, text: string): void {
  const syntaxError = (offset: number, cause: string): InputError =>
    new InputError(`${fileName}:${lineAt(text, offset)}: this is not valid JSON (${cause}).`);
  let depth = 0;
  function enter(offset: number): void {
    depth++;
    if (depth > MAX_SEARCHED_DEPTH) throw syntaxError(offset, `over ${MAX_SEARCHED_DEPTH} brackets are open here`);
  }
  function leave(): void {
    depth--;
  }
  visitJson(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave }, syntaxError);
}

export function parseJson(file: NamedBytes): unknown {
  const text = decodeText(file.bytes);
  if (text.trim() === '') throw new InputError(`${file.name}: the file is empty.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    checkJsonSyntax(file.name, text);
    throw error;
  }
}

/** Returns the value in its checked shape, or names the first field that is wrong. */
export function checkShape<Output>(fileName: string, schema: v.GenericSchema<unknown, Output>, value: unknown): Output {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue) ?? 'the content';
  if (issue.input === undefined) throw new InputError(`${fileName}: ${field} is missing.`);
  if (issue.expected === 'never') throw new InputError(`${fileName}: ${field} is not a known field.`);
  throw new InputError(`${fileName}: ${field} is wrong. ${issue.message.slice(0, 200)}.`);
}
