import { InputError } from '../../../common/errors';
import { visitJson } from '../../../common/json';
import { lineAt } from '../../../common/text';
import { pastLimit, TABLE_LIMITS } from './limits';
import type { Span } from './sheet';

/** A JSON value with what JSON.parse drops: its place in the text, the spelling of numbers, and repeated keys. */
export interface JsonNode extends Span {
  readonly kind: 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null';
  /** A string's value, or the spelling of a number, a boolean or null. */
  readonly text: string;
  readonly children: readonly JsonNode[];
  /** Only the members of an object have one. */
  readonly key: JsonNode | undefined;
}

/** An object or array whose closing bracket is still to come. */
interface OpenNode extends JsonNode {
  end: number;
  readonly children: JsonNode[];
}

const NO_CHILDREN: readonly JsonNode[] = [];

function literalKindOf(value: unknown): JsonNode['kind'] {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'number') return 'number';
  return value === null ? 'null' : 'boolean';
}

/** Built from the parser's events, because its own `parseTree` cannot stop at a limit. */
export function parseJsonTree(name: string, source: string): JsonNode {
  const topLevel: JsonNode[] = [];
  const openNodes: OpenNode[] = [];
  let pendingKey: JsonNode | undefined;
  let valueCount = 0;
  const placeOf = (offset: number): string => `${name}: line ${lineAt(source, offset)}`;

  function add(node: JsonNode): void {
    valueCount++;
    if (valueCount > TABLE_LIMITS.cells) throw pastLimit(placeOf(node.start), TABLE_LIMITS.cells, 'JSON values');
    const siblings = openNodes.at(-1)?.children ?? topLevel;
    siblings.push(node);
    pendingKey = undefined;
  }

  function open(kind: 'object' | 'array', start: number): void {
    const node: OpenNode = { kind, start, end: start, text: '', children: [], key: pendingKey };
    add(node);
    openNodes.push(node);
    if (openNodes.length > TABLE_LIMITS.nesting)
      throw pastLimit(placeOf(start), TABLE_LIMITS.nesting, 'levels of nesting');
  }

  function close(offset: number, length: number): void {
    openNodes.pop()!.end = offset + length;
  }

  function literalNode(value: unknown, start: number, length: number): JsonNode {
    const end = start + length;
    const text = typeof value === 'string' ? value : source.slice(start, end);
    return { kind: literalKindOf(value), start, end, text, children: NO_CHILDREN, key: pendingKey };
  }

  visitJson(
    source,
    {
      onObjectBegin: (offset) => open('object', offset),
      onArrayBegin: (offset) => open('array', offset),
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty: (key, offset, length) => {
        pendingKey = literalNode(key, offset, length);
      },
      onLiteralValue: (value, offset, length) => add(literalNode(value, offset, length)),
    },
    (offset, cause) => new InputError(`${placeOf(offset)}: ${cause}.`),
  );
  return topLevel[0]!;
}
