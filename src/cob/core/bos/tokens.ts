import { quoted } from '../../../common/errors';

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
