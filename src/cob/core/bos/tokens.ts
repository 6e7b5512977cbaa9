import type { NamedBytes } from '../../../common/bytes';
import { quoted } from '../../../common/errors';
import { decodeText } from '../../../common/text';

/** A `damaged` token stands for text whose fault has been reported already. */
export type TokenKind = 'word' | 'number' | 'string' | 'symbol' | 'damaged' | 'end';

export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
  /** What the parser matches: in lower case, since only macros mind capitals. */
  readonly key: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** Undefined for what is written in the main file and outside macros. */
  readonly origin: Origin | undefined;
}

/** The use of a macro, or the quoted name in an #include, that brought a token into the script. */
export interface Origin {
  readonly kind: 'macro' | 'include';
  readonly token: Token;
}

/** One directive, or all the code between two directives. */
export interface Passage {
  /** The word after the #. */
  readonly directive: Token | undefined;
  readonly tokens: readonly Token[];
}

export interface ScannedFile {
  readonly passages: readonly Passage[];
  readonly end: Token;
  readonly unclosedComment: Token | undefined;
}

export function withOrigin({ kind, text, key, file, line, column }: Token, origin: Origin | undefined): Token {
  return { kind, text, key, file, line, column, origin };
}

export function withText({ file, line, column, origin }: Token, kind: TokenKind, text: string): Token {
  return { kind, text, key: text.toLowerCase(), file, line, column, origin };
}

/** The token itself, or the outermost use of the macro that it came from. */
export function outsideMacros(token: Token): Token {
  while (token.origin?.kind === 'macro') token = token.origin.token;
  return token;
}

export function describe({ kind, text }: Token): string {
  if (kind === 'end') return text;
  return quoted(kind === 'string' ? text.slice(1, -1) : text);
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

export function scanText(file: string, text: string): ScannedFile {
  // With this ending, looking ahead never leaves the string, which would slow the whole loop down.
  const source = `${text}\n\n`;
  const passages: Passage[] = [];
  let tokens: Token[] = [];
  let isDirective = false;
  let startsLine = true;
  let line = 1;
  let lineStart = 0;
  let unclosedComment: Token | undefined;

  function startPassage(startsDirective: boolean): void {
    if (tokens.length > 0) {
      passages.push({ directive: isDirective ? tokens.shift() : undefined, tokens });
      tokens = [];
    }
    isDirective = startsDirective;
  }

  function tokenAt(start: number, kind: TokenKind, spelling: string, key = spelling): Token {
    return { kind, text: spelling, key, file, line, column: start - lineStart + 1, origin: undefined };
  }

  function skipBlockComment(start: number): number {
    const close = source.indexOf('*/', start + 2);
    if (close < 0) unclosedComment = tokenAt(start, 'symbol', '/*');
    const end = close < 0 ? text.length : close + 2;
    for (let at = start; at < end; at++) {
      if (source.charCodeAt(at) !== NEWLINE) continue;
      line++;
      lineStart = at + 1;
    }
    return end;
  }

  function readWord(start: number): Token {
    const end = endOfRun(LETTERS_AND_DIGITS, source, start);
    const mayGoOn = source.charCodeAt(source.charCodeAt(end) === SPACE ? end + 1 : end) === HYPHEN;
    const keywordEnd = mayGoOn ? endOfMatch(HYPHENATED, source, start) : start;
    const word = source.slice(start, Math.max(end, keywordEnd));
    return tokenAt(start, 'word', word, (keywordEnd > end ? word.replaceAll(' ', '') : word).toLowerCase());
  }

  function readToken(start: number, code: number): Token {
    if (DIGITS[code] === 1 || (code === POINT && DIGITS[source.charCodeAt(start + 1)] === 1))
      return tokenAt(start, 'number', source.slice(start, endOfNumber(source, start)));
    if (LETTERS_AND_DIGITS[code] === 1) return readWord(start);
    const stringEnd = code === QUOTE ? endOfMatch(STRING, source, start) : start;
    if (stringEnd > start) return tokenAt(start, 'string', source.slice(start, stringEnd));
    return tokenAt(start, 'symbol', source.slice(start, endOfSymbol(source, start)));
  }

  for (let at = 0; at < text.length;) {
    const code = source.charCodeAt(at);
    if (code === SPACE || code === TAB) at++;
    else if (code === NEWLINE) {
      if (isDirective) startPassage(false);
      line++;
      lineStart = ++at;
      startsLine = true;
    } else if (code === SLASH && source.charCodeAt(at + 1) === SLASH) at = source.indexOf('\n', at);
    else if (code === SLASH && source.charCodeAt(at + 1) === STAR) at = skipBlockComment(at);
    else if (code === BACKSLASH && endOfMatch(CONTINUATION, source, at) > at) {
      line++;
      at = lineStart = CONTINUATION.lastIndex;
    } else if (code === HASH && startsLine) {
      startPassage(true);
      startsLine = false;
      at++;
    } else if ((code < SPACE || code > 127) && RARE_SPACE.test(source[at]!)) at++;
    else {
      const token = readToken(at, code);
      tokens.push(token);
      at += token.text.length;
      startsLine = false;
    }
  }
  startPassage(false);
  return { passages, end: tokenAt(Math.max(text.length, lineStart), 'end', 'the end of the file'), unclosedComment };
}

export function scanFile({ name, bytes }: NamedBytes): ScannedFile {
  return scanText(name, decodeText(bytes));
}
