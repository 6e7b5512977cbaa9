// Tokens are read on demand, because an old-style call takes the rest of its line as plain words.
import { quoted } from '../../../common/errors';
import { ScriptError, type Problem, type Span } from './code';

export const BSL_KEYWORDS: ReadonlySet<string> = new Set(
  `at and bool else eq every false float for fork func if int iterate ne or over repeat return schedule sleep string
  true using var void`.split(/\s+/),
);

const MAX_NESTING = 100;
/** After this many errors, the rest of a file is skipped. */
const MAX_ERRORS = 50;
const MAX_WARNINGS = 500;

export interface Token {
  readonly kind: 'name' | 'keyword' | 'number' | 'string' | 'symbol' | 'line' | 'end';
  readonly text: string;
  readonly at: Span;
  readonly offset: number;
}

const SPACE_AND_COMMENT = /[^\S\n]*(?:#.*)?/y;
/** In the order of KINDS. An f before a digit is dropped, so f60 is a number. */
const TOKEN = /(\n)|((?:f(?=\d)|-)?(?:\d+\.?\d*|\.\d+)(?![\w.]))|([\w.]+)|("[^"\n]*"?)|(<=|>=|==|!=|&&|\|\||[^])/uy;
const KINDS = ['line', 'number', 'name', 'string', 'symbol'] as const;
const WORD = /"[^"\n]*"?|[^\s;#{}"]+/y;

const HINTS: Readonly<Record<string, string>> = {
  '==': 'BSL writes it as eq.',
  '!=': 'BSL writes it as ne.',
  '&&': 'BSL writes it as and.',
  '||': 'BSL writes it as or.',
  '*': 'BSL can only add and subtract.',
  '%': 'BSL can only add and subtract.',
  '/': 'BSL cannot divide, and its comments begin with #.',
  ',': 'Decimals take a point.',
  for: 'BSL has no loops. Use schedule … repeat … every ….',
};

export class Scanner {
  readonly problems: Problem[] = [];
  token!: Token;
  readonly #file: string;
  readonly #text: string;
  #line = 1;
  #lineStart = 0;
  #depth = 0;
  #errorCount = 0;
  #lastErrorLine = 0;

  constructor(file: string, text: string) {
    this.#file = file;
    this.#text = text;
    this.#scan(0);
  }

  #spanAt(offset: number, length: number): Span {
    return { file: this.#file, line: this.#line, column: offset - this.#lineStart + 1, length };
  }

  #skipSpace(offset: number): number {
    SPACE_AND_COMMENT.lastIndex = offset;
    SPACE_AND_COMMENT.test(this.#text);
    return SPACE_AND_COMMENT.lastIndex;
  }

  #scan(from: number): void {
    const offset = this.#skipSpace(from);
    TOKEN.lastIndex = offset;
    const match = TOKEN.exec(this.#text);
    const text = match?.[0] ?? '';
    const kind = match ? KINDS.find((_, index) => match[index + 1] !== undefined)! : 'end';
    this.token = {
      kind: BSL_KEYWORDS.has(text) ? 'keyword' : kind,
      text,
      offset,
      at: this.#spanAt(offset, text.length),
    };
  }

  next(): Token {
    const { token } = this;
    if (token.kind === 'line') {
      this.#line++;
      this.#lineStart = token.offset + 1;
    }
    this.#scan(token.offset + token.text.length);
    return token;
  }

  is(...texts: readonly string[]): boolean {
    return texts.includes(this.token.text);
  }

  take(text: string): boolean {
    if (this.token.text !== text) return false;
    this.next();
    return true;
  }

  /** Returns the first token after the line ends. */
  skipLineEnds(): Token {
    while (this.take('\n'));
    return this.token;
  }

  /** The rest of the statement, from the present token on. */
  words(): { text: string; at: Span }[] {
    const words = [];
    let offset = this.token.offset;
    for (; ; offset = this.#skipSpace(WORD.lastIndex)) {
      WORD.lastIndex = offset;
      const text = WORD.exec(this.#text)?.[0];
      if (text === undefined) break;
      words.push({ text, at: this.#spanAt(offset, text.length) });
    }
    this.#scan(offset);
    return words;
  }

  fail(expected: string): never {
    const { kind, text, at } = this.token;
    const found = kind === 'end' ? 'the end of the text' : kind === 'line' ? 'the end of the line' : quoted(text);
    const hint = Object.hasOwn(HINTS, text) ? ` ${HINTS[text]!}` : '';
    throw new ScriptError(at, `expected ${expected}, but found ${found}.${hint}`);
  }

  expect(text: string): void {
    if (!this.take(text)) this.fail(`"${text}"`);
  }

  name(what: string): Token {
    if (this.token.kind !== 'name' || this.token.text.includes('.')) this.fail(what);
    return this.next();
  }

  warn(at: Span, message: string): void {
    if (this.problems.length < MAX_WARNINGS) this.problems.push({ severity: 'warning', at, message });
  }

  /** Later errors on a line follow from its first, so they are counted but not reported. */
  reportError({ at, message }: ScriptError): void {
    if (!this.hasGivenUp() && at.line !== this.#lastErrorLine) this.problems.push({ severity: 'error', at, message });
    this.#lastErrorLine = at.line;
    this.#errorCount++;
  }

  hasGivenUp(): boolean {
    return this.#errorCount >= MAX_ERRORS;
  }

  nested(parse: () => void): void {
    if (this.#depth >= MAX_NESTING) throw new ScriptError(this.token.at, `this is nested over ${MAX_NESTING} deep.`);
    this.#depth++;
    try {
      parse();
    } finally {
      this.#depth--;
    }
  }
}
