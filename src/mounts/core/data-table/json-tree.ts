import { InputError, quoted } from '../../../common/errors';
import { lineAt } from '../../../common/text';
import { pastLimit, TABLE_LIMITS } from './limits';
import type { Span } from './sheet';

/** A JSON value that remembers its place, the spelling of its numbers and any repeated keys, as JSON.parse cannot. */
export interface JsonNode extends Span {
  readonly kind: 'object' | 'array' | 'string' | 'number' | 'flag' | 'null';
  /** A string's value, or how another plain value is spelled. */
  readonly text: string;
  readonly children: readonly JsonNode[];
  /** Only the members of an object have one. */
  readonly key: JsonNode | undefined;
}

const NO_CHILDREN: readonly JsonNode[] = [];
const PLAIN_VALUE = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const WORD_KINDS: Partial<Record<string, JsonNode['kind']>> = { t: 'flag', f: 'flag', n: 'null' };

export function parseJsonTree(name: string, source: string): JsonNode {
  let at = 0;
  let values = 0;
  const place = (): string => `${name}: line ${lineAt(source, at)}`;

  function unexpected(wanted: string): InputError {
    const found = at < source.length ? `has ${quoted(source.slice(at, at + 20).split(/[\r\n]/)[0]!)}` : 'ends';
    return new InputError(`${place()}: the JSON ${found} where ${wanted} belongs.`);
  }

  function peek(): string | undefined {
    while (source[at] === ' ' || source[at] === '\t' || source[at] === '\n' || source[at] === '\r') at++;
    return source[at];
  }

  function take(letter: string): boolean {
    if (peek() !== letter) return false;
    at++;
    return true;
  }

  function readString(key?: JsonNode): JsonNode {
    const start = at;
    let last = start + 1;
    while (last < source.length && source[last] !== '"') last += source[last] === '\\' ? 2 : 1;
    try {
      const text = JSON.parse(source.slice(start, last + 1)) as string;
      at = last + 1;
      return { kind: 'string', start, end: at, text, children: NO_CHILDREN, key };
    } catch {
      throw new InputError(`${place()}: a JSON string is not closed on its line, or has a bad escape.`);
    }
  }

  function readKey(): JsonNode {
    if (peek() !== '"') throw unexpected('a quoted key');
    const key = readString();
    if (!take(':')) throw unexpected('a colon');
    return key;
  }

  function readChildren(closer: string, depth: number): JsonNode[] {
    if (depth > TABLE_LIMITS.nesting) throw pastLimit(place(), TABLE_LIMITS.nesting, 'levels of nesting');
    const children: JsonNode[] = [];
    if (take(closer)) return children;
    do children.push(readValue(depth, closer === '}' ? readKey() : undefined));
    while (take(','));
    if (!take(closer)) throw unexpected(`a comma or ${closer}`);
    return children;
  }

  function readValue(depth: number, key?: JsonNode): JsonNode {
    if (++values > TABLE_LIMITS.cells) throw pastLimit(place(), TABLE_LIMITS.cells, 'JSON values');
    const first = peek() ?? '';
    const start = at;
    if (first === '"') return readString(key);
    if (take('{') || take('[')) {
      const children = readChildren(first === '{' ? '}' : ']', depth + 1);
      return { kind: first === '{' ? 'object' : 'array', start, end: at, text: '', children, key };
    }
    PLAIN_VALUE.lastIndex = start;
    if (!PLAIN_VALUE.test(source)) throw unexpected('a value');
    at = PLAIN_VALUE.lastIndex;
    return {
      kind: WORD_KINDS[first] ?? 'number',
      start,
      end: at,
      text: source.slice(start, at),
      children: NO_CHILDREN,
      key,
    };
  }

  const root = readValue(0);
  if (peek() !== undefined) throw unexpected('the end of the file');
  return root;
}
