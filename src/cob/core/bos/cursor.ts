import type { Report } from './diagnostics';
import { didYouMean, hintForUnexpected } from './hints';
import { describe, type Token } from './tokens';

const MAX_NESTING = 200;

/** A position in a list of tokens, whose last is an `end`. Keywords match in any case and are not reserved. */
export class Cursor {
  readonly report: Report;
  readonly #tokens: readonly Token[];
  index = 0;
  /** How many recursive rules are open. Code that recovers from an error must restore it. */
  depth = 0;

  constructor(tokens: readonly Token[], report: Report) {
    this.#tokens = tokens;
    this.report = report;
  }

  peek(ahead = 0): Token {
    if (ahead === 0) return this.#tokens[this.index]!;
    return this.#tokens[Math.max(0, Math.min(this.index + ahead, this.#tokens.length - 1))]!;
  }

  next(): Token {
    const token = this.#tokens[this.index]!;
    if (token.kind !== 'end') this.index++;
    return token;
  }

  is(key: string): boolean {
    return this.#tokens[this.index]!.key === key;
  }

  accept(key: string): boolean {
    if (this.#tokens[this.index]!.key !== key) return false;
    this.index++;
    return true;
  }

  /** `form` shows how the whole construct is written. */
  expect(key: string, form: string): void {
    if (!this.accept(key)) this.expected(`"${key}"`, form, [key]);
  }

  name(what: string, form: string): Token {
    return this.peek().kind === 'word' ? this.next() : this.expected(what, form);
  }

  expected(what: string, form: string, keywords: readonly string[] = []): never {
    const found = this.peek();
    this.fail(found, `expected ${what}, but found ${describe(found)}.`, () => {
      const guess = found.kind === 'word' ? didYouMean(found.text, keywords) : undefined;
      return guess ?? hintForUnexpected(this.peek(-1), found, this.peek(1)) ?? `The form is: ${form}`;
    });
  }

  fail(token: Token, message: string, hint: string | (() => string)): never {
    this.report.abort('statement', token, message, hint);
  }

  /** Guards a recursive rule, so that absurd nesting is an error with a place rather than a stack overflow. */
  enter(): void {
    this.depth++;
    if (this.depth <= MAX_NESTING) return;
    const hint = 'Split it up with variables or functions.';
    this.report.abort('script', this.peek(), `this is nested more than ${MAX_NESTING} deep.`, hint);
  }

  leave(): void {
    this.depth--;
  }
}
