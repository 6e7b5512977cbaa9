import { InputError } from '../../../common/errors';
import { parseFlag } from './cells';
import { parseJsonTree, type JsonNode } from './json-tree';
import { isNumber, numberOf, formatNumber } from './number-style';
import type { Splice } from './sheet';

const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const STRUCT_TOKEN = /"(?:[^"\\]|\\.)*"|[(),=]|[^\s(),="]+|"/g;
const STRUCT_WORDS = new Map([
  ['true', 'true'],
  ['false', 'false'],
  ['none', 'null'],
]);

function isNested(node: JsonNode): boolean {
  return node.kind === 'object' || node.kind === 'array';
}

function structText(node: JsonNode): string {
  if (node.kind === 'string') return JSON.stringify(node.text);
  if (node.kind === 'number') return node.text;
  if (!isNested(node)) return node.kind === 'null' ? 'None' : node.text === 'true' ? 'True' : 'False';
  const label = (key: string): string => (/^\w+$/.test(key) ? key : JSON.stringify(key));
  const members = node.children.map((child) => (child.key ? `${label(child.key.text)}=` : '') + structText(child));
  return `(${members.join(',')})`;
}

/** A value as a cell. Structs and arrays take Unreal's CSV notation, so the table exports without its file too. */
export function cellTextOf(node: JsonNode): string {
  return node.kind === 'null' ? '' : node.kind === 'string' ? node.text : structText(node);
}

function jsonNumber(number: string): string {
  const formatted = formatNumber(number, '.', 0);
  return JSON_NUMBER.test(formatted) ? formatted : String(numberOf(number));
}

/** Turns (X=1,Tags=("a")) into JSON, token by token. Undefined if the text is not in that notation. */
function structAsJson(text: string): string | undefined {
  const tokens = text.match(STRUCT_TOKEN) ?? [];
  if (tokens[0] !== '(') return undefined;
  const closers: string[] = [];
  const parts = tokens.map((token, index) => {
    if (token === '(') {
      const isStruct = tokens[index + 2] === '=' && !['(', ')'].includes(tokens[index + 1]!);
      closers.push(isStruct ? '}' : ']');
      return isStruct ? '{' : '[';
    }
    if (token === ')') return closers.pop() ?? token;
    if (token === '=') return ': ';
    if (token === ',') return ', ';
    if (token.startsWith('"')) return token;
    if (tokens[index + 1] === '=') return JSON.stringify(token);
    return STRUCT_WORDS.get(token.toLowerCase()) ?? (isNumber(token) ? jsonNumber(token) : JSON.stringify(token));
  });
  const json = parts.join('');
  try {
    parseJsonTree('', json);
    return json;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** A cell as JSON of the same type as `template`, or as a string if it cannot be one. */
export function jsonOfCell(text: string, template: JsonNode | undefined): string {
  const kind = template?.kind ?? 'null';
  if ((kind === 'number' || kind === 'null') && isNumber(text)) return jsonNumber(text);
  const flag = kind === 'boolean' || (kind === 'null' && /^(true|false)$/i.test(text)) ? parseFlag(text) : undefined;
  if (flag !== undefined) return String(flag);
  const nested = template && isNested(template) ? structAsJson(text.trim() || '()') : undefined;
  return nested === '[]' && kind === 'object' ? '{}' : (nested ?? JSON.stringify(text));
}

/** Replaces only the members that differ, so that the rest of a struct keeps its layout. */
function differences(before: JsonNode, after: JsonNode, json: string): Splice[] {
  if (structText(before) === structText(after)) return [];
  const hasSameMembers =
    isNested(before) &&
    before.kind === after.kind &&
    before.children.length === after.children.length &&
    before.children.every((child, index) => child.key?.text === after.children[index]!.key?.text);
  if (hasSameMembers)
    return before.children.flatMap((child, index) => differences(child, after.children[index]!, json));
  return [{ start: before.start, end: before.end, text: json.slice(after.start, after.end) }];
}

export function valueSplices(before: JsonNode, json: string): Splice[] {
  return differences(before, parseJsonTree('', json), json);
}
