import { InputError, quoted } from '../../../common/errors';

export interface Token {
  readonly kind: 'word' | 'number' | 'string' | 'symbol' | 'end';
  readonly text: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** First on its line. A line that ends in a backslash goes on. */
  readonly startsLine: boolean;
}

export function failAt({ file, line, column }: Token, problem: string): never {
  throw new InputError(`${file}:${line}:${column}: ${problem}`);
}

export function describe(token: Token): string {
  return token.kind === 'end' ? token.text : quoted(token.text);
}

const HYPHENATED = [
  '[xyz]-axis',
  'static-var',
  '(?:call|start)-script',
  'stop-spin',
  'wait-for-(?:move|turn)',
  'set-signal-mask',
  'emit-sfx',
  '(?:attach|drop)-unit',
  'dont-(?:cache|shade|shadow)',
];

const TOKEN = new RegExp(
  [
    String.raw`(?<gap>[^\S\n]+|\\[^\S\n]*\n|\/\/.*|\/\*[^]*?\*\/|\n)`,
    String.raw`(?<word>(?:${HYPHENATED.join('|')})\b|[a-z_]\w*)`,
    String.raw`(?<number>0x[\da-f]+|\d+\.?\d*|\.\d+)`,
    String.raw`(?<string>"[^"\n]*")`,
    String.raw`(?<symbol>\/\*|\+\+|--|&&|\|\||\^\^|[<>=!]=|[^])`,
  ].join('|'),
  'gi',
);

/** The last token marks the end of the file. */
export function tokenise(file: string, source: string): Token[] {
  const tokens: Token[] = [];
  let [line, lineStart, startsLine] = [1, 0, true];
  for (const { 0: text, index, groups } of source.matchAll(TOKEN)) {
    if (groups?.gap === undefined) {
      const kind = (['word', 'number', 'string'] as const).find((name) => groups?.[name] !== undefined) ?? 'symbol';
      const token = { kind, text, file, line, column: index - lineStart + 1, startsLine } as const;
      if (text === '/*') failAt(token, 'this comment is never closed with */.');
      tokens.push(token);
      startsLine = false;
    } else if (text.includes('\n')) {
      line += text.split('\n').length - 1;
      lineStart = index + text.lastIndexOf('\n') + 1;
      startsLine ||= text === '\n';
    }
  }
  const column = source.length - lineStart + 1;
  return [...tokens, { kind: 'end', text: 'the end of the file', file, line, column, startsLine: true }];
}
