// Reads the tables that a Lua file spells out. Nothing is run: branches, loops and functions are passed over.
import type { DataTable, DataValue } from './data-table';

const TOKEN = new RegExp(
  [
    /(?:--)?\[(=*)\[[^]*?(?:\]\1\]|$)|--[^\n]*/,
    /"[^"\\\n]*(?:\\[^][^"\\\n]*){0,1000}"?|'[^'\\\n]*(?:\\[^][^'\\\n]*){0,1000}'?/,
    /0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|\w+|\.\.\.?|[=~<>]=|\S/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gi',
);
const NAME = /^[a-z_]/i;
const STRING = /^["']|^\[[=[]/;
const BLOCK_STARTS = ['function', 'if', 'do', 'repeat'];
const BLOCK_ENDS = ['end', 'until'];
const PRECEDENCE = new Map(
  [['or'], ['and'], ['<', '>', '<=', '>=', '~=', '=='], ['..'], ['+', '-'], ['*', '/', '%'], [], ['^']].flatMap(
    (operators, level) => operators.map((operator) => [operator, level + 1] as const),
  ),
);
const UNARY_PRECEDENCE = 7;
const MAX_DEPTH = 100;
const MAX_TEXT_LENGTH = 4096;

function textOf(token: string): string {
  if (token.startsWith('[')) return token.slice(token.indexOf('[', 1) + 1, -token.indexOf('[', 1) - 1);
  return token.slice(1, -1).replace(/\\(\d{1,3}|[^])/g, (_, escape: string) => {
    if (/\d/.test(escape)) return String.fromCharCode(Number(escape));
    return /[nrt\n]/.test(escape) ? ' ' : escape;
  });
}

function keyOf(value: DataValue): string {
  return typeof value === 'object' ? '' : String(value).toLowerCase();
}

/** Undefined stands for both nil and a value that only running the file would give. */
function combine(operator: string, a: DataValue, b: DataValue): DataValue {
  if (operator === 'or') return a === undefined || a === false ? b : a;
  if (operator === 'and') return a === undefined || a === false ? a : b;
  if (a === undefined || b === undefined || a instanceof Map || b instanceof Map) return undefined;
  if (operator === '..') return (String(a) + String(b)).slice(0, MAX_TEXT_LENGTH);
  const x = Number(a);
  const y = Number(b);
  return ({ '+': x + y, '-': x - y, '*': x * y, '/': x / y } as Record<string, number>)[operator];
}

/** The table that the file returns, or else its variables. */
export function readLuaData(text: string): DataTable {
  const tokens = (text.match(TOKEN) ?? []).filter((token) => !token.startsWith('--'));
  const variables: DataTable = new Map();
  let at = 0;
  let depth = 0;
  const peek = (ahead = 0): string => tokens[at + ahead] ?? '';
  const take = (): string => tokens[at++] ?? '';
  const accept = (token: string): boolean => peek() === token && take() === token;

  function skipBlock(): void {
    for (let open = 1; open > 0 && at < tokens.length;) {
      const token = take();
      open += Number(BLOCK_STARTS.includes(token)) - Number(BLOCK_ENDS.includes(token));
    }
  }

  function closedBy(end: string): DataValue {
    const value = expression();
    accept(end);
    return value;
  }

  /** The fields of a table or the arguments of a call. */
  function fieldsUntil(end: string): DataTable {
    const table: DataTable = new Map();
    for (let count = 0; at < tokens.length && !accept(end);) {
      if (accept(',') || accept(';')) continue;
      const key = accept('[') ? closedBy(']') : peek(1) === '=' ? take() : ++count;
      accept('=');
      if (peek() !== end) table.set(keyOf(key), expression());
    }
    return table;
  }

  /** A name with its fields and calls. A call stands for the table it is given, as with lowerkeys and Class:New. */
  function path(first: string): { value: DataValue; owner: DataValue; key: string } {
    let owner: DataValue = variables;
    let key = keyOf(first);
    let value = variables.get(key);
    for (;;) {
      if (['.', ':', '['].includes(peek())) {
        owner = value;
        key = keyOf(take() === '[' ? closedBy(']') : take());
        value = owner instanceof Map ? owner.get(key) : undefined;
      } else if (peek() === '(' || peek() === '{' || STRING.test(peek())) {
        const values = accept('(') ? [...fieldsUntil(')').values()] : [operand()];
        owner = undefined;
        value = values.find((argument) => argument instanceof Map);
      } else return { value, owner, key };
    }
  }

  function operand(): DataValue {
    const token = take();
    if (token === '{') return fieldsUntil('}');
    if (token === '(') return closedBy(')');
    if (token === '-' || token === 'not' || token === '#') {
      const value = expression(UNARY_PRECEDENCE);
      return token === '-' ? combine('-', 0, value) : undefined;
    }
    if (token === 'true' || token === 'false') return token === 'true';
    if (STRING.test(token)) return textOf(token);
    if (/^\.?\d/.test(token)) return Number(token);
    if (token !== 'function') return NAME.test(token) ? path(token).value : undefined;
    skipBlock();
    return undefined;
  }

  function expression(tighterThan = 0): DataValue {
    // No real data nests this deep, so the rest of the file is dropped.
    depth++;
    if (depth > MAX_DEPTH) at = tokens.length;
    let value = operand();
    while ((PRECEDENCE.get(peek()) ?? 0) > tighterThan) {
      const operator = take();
      value = combine(operator, value, expression(PRECEDENCE.get(operator)));
    }
    depth--;
    return value;
  }

  while (at < tokens.length) {
    const token = take();
    if (token === 'return') {
      const result = expression();
      return result instanceof Map ? result : variables;
    }
    if (BLOCK_STARTS.includes(token)) skipBlock();
    else if (NAME.test(token)) {
      const targets = [path(token)];
      while (accept(',')) targets.push(path(take()));
      if (!accept('=')) continue;
      const values = [expression()];
      while (accept(',')) values.push(expression());
      for (const [index, { owner, key }] of targets.entries()) if (owner instanceof Map) owner.set(key, values[index]);
    }
  }
  return variables;
}
