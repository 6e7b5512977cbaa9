import type { NamedBytes } from '../../../common/bytes';
import { decodeText } from '../../../common/text';
import type { Token, TokenKind } from './tokens';

/** One directive, or all the code between two directives. */
export interface Chunk {
  /** The word after the #. */
  readonly directive: Token | undefined;
  readonly tokens: readonly Token[];
}

export interface ScannedFile {
  readonly chunks: readonly Chunk[];
  readonly end: Token;
  readonly unclosedComment: Token | undefined;
}

const codeOf = (character: string): number => character.charCodeAt(0);
const NEWLINE = codeOf('\n');
const SPACE = codeOf(' ');
const TAB = codeOf('\t');
const QUOTE = codeOf('"');
const HASH = codeOf('#');
const STAR = codeOf('*');
const HYPHEN = codeOf('-');
const POINT = codeOf('.');
const SLASH = codeOf('/');
const BACKSLASH = codeOf('\\');
const EQUALS = codeOf('=');

function asciiSet(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 128 }, (_, code) => Number(pattern.test(String.fromCharCode(code))));
}

const DIGITS = asciiSet(/\d/);
const LETTERS_AND_DIGITS = asciiSet(/\w/);
const DOUBLES = asciiSet(/[&|^#]/);
const COMPARISONS = asciiSet(/[<>=!]/);

const RARE_SPACE = /[\s\u200b]/;
const CONTINUATION = /\\[ \t]*\n/y;
const HEXADECIMAL = /0x[\da-f]+/iy;
const STRING = /"[^"\n]*"/y;
// C formatters put spaces around these hyphens. "x - axis" could be a subtraction, so the parser joins that one.
const HYPHENATED = new RegExp(
  String.raw`(?:[xyz]-axis|${[
    'static-var',
    '(?:call|start)-script',
    'stop-spin',
    'wait-for-(?:move|turn|scale)',
    'set-signal-mask',
    'emit-sfx',
    'play-sound',
    '(?:attach|drop)-unit',
    'dont-(?:cache|shade|shadow)',
  ]
    .join('|')
    .replaceAll('-', ' ?- ?')})\b`,
  'iy',
);

/** Where a match that starts at an index ends, or the index itself if there is none. */
function endOfMatch(pattern: RegExp, source: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(source) ? pattern.lastIndex : start;
}

function endOfRun(members: Uint8Array, source: string, start: number): number {
  let end = start;
  while (members[source.charCodeAt(end)] === 1) end++;
  return end;
}

/** Takes in every point, so that 1.2.3 is one bad number rather than two good ones. */
function endOfNumber(source: string, start: number): number {
  let end = endOfRun(DIGITS, source, start);
  if (end === start + 1 && LETTERS_AND_DIGITS[source.charCodeAt(end)] === 1)
    return Math.max(end, endOfMatch(HEXADECIMAL, source, start));
  while (source.charCodeAt(end) === POINT) end = endOfRun(DIGITS, source, end + 1);
  return end;
}

function endOfSymbol(source: string, start: number): number {
  const first = source.charCodeAt(start);
  const second = source.charCodeAt(start + 1);
  if (second === first && DOUBLES[first] === 1) return start + 2;
  // In <90>==x the bracket closes before the comparison starts.
  const isComparison = second === EQUALS && COMPARISONS[first] === 1 && source.charCodeAt(start + 2) !== EQUALS;
  return start + (isComparison ? 2 : 1);
}

class Scanner {
  readonly #file: string;
  readonly #source: string;
  readonly #length: number;
  readonly #chunks: Chunk[] = [];
  #line = 1;
  #lineStart = 0;
  #unclosedComment: Token | undefined;

  constructor(file: string, text: string) {
    this.#file = file;
    // The two extra newlines keep look-ahead inside the string, since reading past its end slows the loop.
    // `join` gives a flat string, where `+` would give a rope.
    this.#source = [text, '\n\n'].join('');
    this.#length = text.length;
  }

  scan(): ScannedFile {
    let code: Token[] = [];
    for (let at = 0; at < this.#length;) {
      at = this.#skipSpace(at);
      if (this.#source.charCodeAt(at) !== HASH) at = this.#readLine(at, code);
      else {
        const words: Token[] = [];
        at = this.#readLine(at + 1, words);
        if (code.length > 0) this.#chunks.push({ directive: undefined, tokens: code });
        if (words.length > 0) this.#chunks.push({ directive: words.shift(), tokens: words });
        code = [];
      }
      if (at < this.#length) {
        at++;
        this.#startLine(at);
      }
    }
    if (code.length > 0) this.#chunks.push({ directive: undefined, tokens: code });
    const end = this.#tokenAt(Math.max(this.#length, this.#lineStart), 'end', 'the end of the file');
    return { chunks: this.#chunks, end, unclosedComment: this.#unclosedComment };
  }

  /** Returns the index of the line's end. A backslash or a block comment carries a line on. */
  #readLine(start: number, tokens: Token[]): number {
    let at = this.#skipSpace(start);
    while (this.#source.charCodeAt(at) !== NEWLINE) {
      const token = this.#readToken(at);
      tokens.push(token);
      at = this.#skipSpace(at + token.text.length);
    }
    return at;
  }

  #startLine(at: number): void {
    this.#line++;
    this.#lineStart = at;
  }

  /** Skips spaces and comments, up to a token or the end of the line. */
  #skipSpace(start: number): number {
    const source = this.#source;
    for (let at = start; ;) {
      const code = source.charCodeAt(at);
      if (code === SPACE || code === TAB) at++;
      else if (code === NEWLINE) return at;
      else if (code === SLASH && source.charCodeAt(at + 1) === SLASH) return source.indexOf('\n', at);
      else if (code === SLASH && source.charCodeAt(at + 1) === STAR) at = this.#skipBlockComment(at);
      else if (code === BACKSLASH && endOfMatch(CONTINUATION, source, at) > at) {
        at = endOfMatch(CONTINUATION, source, at);
        this.#startLine(at);
      } else if ((code < SPACE || code > 127) && RARE_SPACE.test(source[at]!)) at++;
      else return at;
    }
  }

  #skipBlockComment(start: number): number {
    const source = this.#source;
    const close = source.indexOf('*/', start + 2);
    if (close < 0) this.#unclosedComment = this.#tokenAt(start, 'symbol', '/*');
    const end = close < 0 ? this.#length : close + 2;
    for (let at = start; at < end; at++) if (source.charCodeAt(at) === NEWLINE) this.#startLine(at + 1);
    return end;
  }

  #readToken(start: number): Token {
    const source = this.#source;
    const code = source.charCodeAt(start);
    if (DIGITS[code] === 1 || (code === POINT && DIGITS[source.charCodeAt(start + 1)] === 1))
      return this.#tokenAt(start, 'number', source.slice(start, endOfNumber(source, start)));
    if (LETTERS_AND_DIGITS[code] === 1) return this.#readWord(start);
    const stringEnd = code === QUOTE ? endOfMatch(STRING, source, start) : start;
    if (stringEnd > start) return this.#tokenAt(start, 'string', source.slice(start, stringEnd));
    return this.#tokenAt(start, 'symbol', source.slice(start, endOfSymbol(source, start)));
  }

  #readWord(start: number): Token {
    const source = this.#source;
    const end = endOfRun(LETTERS_AND_DIGITS, source, start);
    const mayBeHyphenated = source.charCodeAt(source.charCodeAt(end) === SPACE ? end + 1 : end) === HYPHEN;
    const keywordEnd = mayBeHyphenated ? endOfMatch(HYPHENATED, source, start) : start;
    const word = source.slice(start, Math.max(end, keywordEnd));
    const isSpaced = keywordEnd > end && word.includes(' ');
    return this.#tokenAt(start, 'word', word, (isSpaced ? word.replaceAll(' ', '') : word).toLowerCase());
  }

  #tokenAt(start: number, kind: TokenKind, text: string, key = text): Token {
    return {
      kind,
      text,
      key,
      file: this.#file,
      line: this.#line,
      column: start - this.#lineStart + 1,
      origin: undefined,
    };
  }
}

export function scanText(file: string, text: string): ScannedFile {
  return new Scanner(file, text).scan();
}

export function scanFile({ name, bytes }: NamedBytes): ScannedFile {
  return scanText(name, decodeText(bytes));
}
