import { describe, failAt, type Token } from './tokens';

const MAX_NESTING = 200;

/** Walks tokens that finish with an end mark. Keywords match in any case and are not reserved. */
export class Cursor {
  readonly #tokens: readonly Token[];
  #index = 0;
  #depth = 0;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  peek(ahead = 0): Token {
    return this.#tokens[Math.min(this.#index + ahead, this.#tokens.length - 1)]!;
  }

  next(): Token {
    const token = this.peek();
    this.#index++;
    return token;
  }

  is(text: string, ahead = 0): boolean {
    return this.peek(ahead).text.toLowerCase() === text;
  }

  accept(text: string): boolean {
    if (!this.is(text)) return false;
    this.#index++;
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.expected(`"${text}"`);
  }

  expected(what: string): never {
    failAt(this.peek(), `expected ${what}, but found ${describe(this.peek())}.`);
  }

  name(what: string): Token {
    return this.peek().kind === 'word' ? this.next() : this.expected(what);
  }

  /** One or more, with commas between. */
  list<Item>(item: () => Item): Item[] {
    const items = [item()];
    while (this.accept(',')) items.push(item());
    return items;
  }

  /** None or more, in parentheses. */
  parenthesised<Item>(item: () => Item): Item[] {
    this.expect('(');
    const items = this.is(')') ? [] : this.list(item);
    this.expect(')');
    return items;
  }

  /** Guards a recursive rule, so that absurd nesting is an error with a place rather than a stack overflow. */
  nested<Result>(parse: () => Result): Result {
    if (++this.#depth > MAX_NESTING) failAt(this.peek(), `this is nested more than ${MAX_NESTING} deep.`);
    const result = parse();
    this.#depth--;
    return result;
  }
}
