import { counted } from '../../../common/text';
import type { Report } from './diagnostics';
import { scanText } from './scanner';
import { withOrigin, withText, type Origin, type Token } from './tokens';

const MAX_EXPANDED_TOKENS = 1_000_000;
const MAX_DEPTH = 100;

interface Macro {
  /** Each name's position. Undefined where the macro takes no parentheses. */
  readonly parameters: ReadonlyMap<string, number> | undefined;
  readonly body: readonly Token[];
}

const tokensOf = (text: string): readonly Token[] => scanText('built-in', text).chunks[0]?.tokens ?? [];

const PREDEFINED = Object.entries({ TRUE: '1', FALSE: '0', UNKNOWN_UNIT_VALUE: '' }).map(
  ([name, text]): [string, Macro] => [name, { parameters: undefined, body: tokensOf(text) }],
);

/** The tokens still to be read. What a macro expands to is put back in front, to be read again. */
class Input {
  readonly #tokens: readonly Token[];
  readonly #putBack: Token[] = [];
  #index = 0;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  peek(): Token | undefined {
    return this.#putBack.at(-1) ?? this.#tokens.at(this.#index);
  }

  next(): Token | undefined {
    if (this.#putBack.length > 0) return this.#putBack.pop();
    return this.#index < this.#tokens.length ? this.#tokens[this.#index++] : undefined;
  }

  putBack(tokens: readonly Token[]): void {
    for (let index = tokens.length - 1; index >= 0; index--) this.#putBack.push(tokens[index]!);
  }

  /** Reads `(a, b)` and gives the tokens of each argument, or undefined if it is never closed. */
  readArguments(): Token[][] | undefined {
    const values: Token[][] = [[]];
    let depth = 0;
    this.next();
    for (let token = this.next(); token; token = this.next()) {
      if (token.key === '(') depth++;
      else if (token.key === ')' && depth-- === 0) return values;
      if (depth === 0 && token.key === ',') values.push([]);
      else values.at(-1)!.push(token);
    }
    return undefined;
  }
}

/** How many macros a token lies within, or -1 if it names one of them. As in C, a macro does not expand in itself. */
function depthOf(use: Token): number {
  let depth = 0;
  for (let origin = use.origin; origin?.kind === 'macro'; origin = origin.token.origin) {
    if (origin.token.text === use.text) return -1;
    depth++;
  }
  return depth;
}

/** C's macros, with case-sensitive names. */
export class Macros {
  readonly #macros = new Map(PREDEFINED);
  readonly #report: Report;
  #tokensLeft = MAX_EXPANDED_TOKENS;

  constructor(report: Report) {
    this.#report = report;
  }

  has(name: string): boolean {
    return this.#macros.has(name);
  }

  names(): string[] {
    return [...this.#macros.keys()];
  }

  undefine(name: string): void {
    this.#macros.delete(name);
  }

  define(name: Token, rest: readonly Token[]): void {
    // Only a parenthesis that touches the name opens a parameter list.
    if (rest[0]?.key !== '(' || rest[0].line !== name.line || rest[0].column !== name.column + name.text.length) {
      this.#macros.set(name.text, { parameters: undefined, body: rest });
      return;
    }
    const close = rest.findIndex((token) => token.key === ')');
    const list = rest.slice(1, close);
    const names = list.filter((token) => token.kind === 'word');
    const isList = list.every((token, index) => (index % 2 === 0 ? token.kind === 'word' : token.key === ','));
    const parameters = new Map(names.map((token, index) => [token.text, index]));
    if (close < 0 || !isList || parameters.size < names.length) {
      const hint = `List different names, as in ${name.text}(a, b). If the parenthesis starts the value, put a space before it.`;
      this.#report.abort('statement', name, `the parameters of ${name.text} cannot be read.`, hint);
    }
    this.#macros.set(name.text, { parameters, body: rest.slice(close + 1) });
  }

  /** Appends the tokens to `output`, with every macro among them expanded. */
  expand(tokens: readonly Token[], output: Token[] = [], argumentDepth = 0): Token[] {
    const input = new Input(tokens);
    for (let token = input.next(); token; token = input.next()) {
      const macro = token.kind === 'word' ? this.#macros.get(token.text) : undefined;
      const depth = macro && (!macro.parameters || input.peek()?.key === '(') ? depthOf(token) : -1;
      if (!macro || depth < 0) output.push(token);
      else if (depth + argumentDepth >= MAX_DEPTH) this.#abort(token, `macros are nested more than ${MAX_DEPTH} deep.`);
      else {
        const values = macro.parameters ? this.#readArguments(token, macro.parameters.size, input) : [];
        if (values) input.putBack(this.#substitute(token, macro, values, argumentDepth));
        else output.push(withText(token, 'damaged', '?'));
      }
    }
    return output;
  }

  #readArguments(use: Token, count: number, input: Input): Token[][] | undefined {
    const values = input.readArguments();
    if (!values) this.#report.abort('script', use, `the "(" after ${use.text} is never closed.`, 'Add the ")".');
    for (const value of values) this.#chargeBudget(use, value.length);
    const given = count === 0 && values.length === 1 && values[0]!.length === 0 ? 0 : values.length;
    if (given === count) return values;
    const message = `${use.text} takes ${counted(count, 'argument')}, not ${given}.`;
    this.#report.error(use, message, `Compare this use with #define ${use.text}.`);
    return undefined;
  }

  /** The macro's body, with its arguments in place. */
  #substitute(use: Token, { parameters, body }: Macro, values: readonly Token[][], argumentDepth: number): Token[] {
    const origin: Origin = { kind: 'macro', token: use };
    const filled: Token[] = [];
    let operandStart = 0;
    this.#chargeBudget(use, body.length + 1);
    for (let index = 0; index < body.length; index++) {
      const token = body[index]!;
      if (token.key === '##') continue;
      const isPasted = index > 0 && body[index - 1]!.key === '##';
      const start = filled.length;
      const position = parameters?.get(token.text);
      if (position === undefined) filled.push(withOrigin(token, origin));
      else {
        const value = values[position]!;
        this.#chargeBudget(use, value.length);
        if (isPasted || body[index + 1]?.key === '##') for (const part of value) filled.push(part);
        else this.expand(value, filled, argumentDepth + 1);
      }
      if (!isPasted) operandStart = start;
      else if (operandStart < start && start < filled.length) this.#paste(use, filled, start);
    }
    return filled;
  }

  /** Joins the token at an index to the one before it, if the two read as one. */
  #paste(use: Token, tokens: Token[], index: number): void {
    const left = tokens[index - 1]!;
    const text = left.text + tokens[index]!.text;
    this.#chargeBudget(use, text.length);
    const [joined] = tokensOf(text);
    if (joined?.text === text) tokens.splice(index - 1, 2, withText(left, joined.kind, text));
  }

  #chargeBudget(use: Token, tokenCount: number): void {
    this.#tokensLeft -= tokenCount;
    if (this.#tokensLeft < 0)
      this.#abort(use, `a macro grows without end: it passed ${counted(MAX_EXPANDED_TOKENS, 'token')}.`);
  }

  #abort(use: Token, message: string): never {
    this.#report.abort('script', use, message, 'Look for macros that use each other over and over.');
  }
}
