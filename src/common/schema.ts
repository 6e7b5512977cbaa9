import * as v from 'valibot';
import type { NamedBytes } from './bytes';
import { InputError, messageOf } from './errors';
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
export const nameSchema = v.pipe(v.string(), v.maxLength(255));

/** Strings, words and numbers, or else what people slip in: a comma before a bracket, a comment, NaN. */
const JSON_PART = /"[^"\\]*(?:\\.[^"\\]*)*"|true|false|null|-?\d[\d.eE+-]*|(,\s*[\]}]|[^\s{}[\]:,])/g;

/** For these, the built-in parser gives no position. */
function firstStrayIn(text: string): number | undefined {
  for (const part of text.matchAll(JSON_PART)) if (part[1] !== undefined) return part.index;
  return undefined;
}

export function parseJson(file: NamedBytes): unknown {
  const text = decodeText(file.bytes);
  if (text.trim() === '') throw new InputError(`${file.name}: the file is empty.`);
  try {
    return JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(messageOf(error))?.[1] ?? firstStrayIn(text);
    const place = position === undefined ? '' : `:${lineAt(text, Number(position))}`;
    throw new InputError(`${file.name}${place}: this is not valid JSON (${messageOf(error).replace(/\s+/g, ' ')}).`);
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
