import { failAt, tokenise, type Token } from './tokens';

const MAX_TOKENS = 1_000_000;
const MAX_DEPTH = 100;

interface Macro {
  /** Absent where the macro takes no parentheses. */
  readonly parameters?: readonly string[];
  readonly body: readonly Token[];
}

/** Reads `(a, b)` at an index. Returns the tokens of each argument, and the index of the closing parenthesis. */
function readArguments(tokens: readonly Token[], open: number): { values: Token[][]; close: number } {
  const values: Token[][] = [[]];
  let depth = 0;
  for (let index = open + 1; index < tokens.length; index++) {
    const token = tokens[index]!;
    if (depth === 0 && token.text === ')') return { values: index === open + 1 ? [] : values, close: index };
    depth += Number(token.text === '(') - Number(token.text === ')');
    if (depth === 0 && token.text === ',') values.push([]);
    else values.at(-1)!.push(token);
  }
  failAt(tokens[open]!, 'this parenthesis is never closed.');
}

/** C's macros, with case-sensitive names. */
export class Macros {
  readonly #macros = new Map<string, Macro>();
  #tokensLeft = MAX_TOKENS;

  constructor() {
    for (const line of ['TRUE 1', 'FALSE 0', 'UNKNOWN_UNIT_VALUE']) {
      const [name, ...body] = tokenise('built-in', line).slice(0, -1);
      this.define(name!, body);
    }
  }

  has(name: string): boolean {
    return this.#macros.has(name);
  }

  forget(name: string): void {
    this.#macros.delete(name);
  }

  define(name: Token, rest: readonly Token[]): void {
    // Only a parenthesis that touches the name opens a parameter list.
    if (rest[0]?.text === '(' && rest[0].column === name.column + name.text.length) {
      const { values, close } = readArguments(rest, 0);
      this.#macros.set(name.text, {
        parameters: values.map(([word]) => word?.text ?? ''),
        body: rest.slice(close + 1),
      });
    } else this.#macros.set(name.text, { body: rest });
  }

  /** Expanded tokens take the place of the macro's use, which is where an error should point. */
  expand(tokens: readonly Token[], active: readonly string[] = []): Token[] {
    const output: Token[] = [];
    for (let index = 0; index < tokens.length; index++) {
      const use = tokens[index]!;
      if (--this.#tokensLeft < 0 || active.length > MAX_DEPTH)
        failAt(use, 'the script is too long, or a macro grows without end.');
      const macro = active.includes(use.text) ? undefined : this.#macros.get(use.text);
      if (!macro || (macro.parameters && tokens[index + 1]?.text !== '(')) {
        output.push(use);
        continue;
      }
      const { parameters = [], body } = macro;
      const { values, close } = macro.parameters ? readArguments(tokens, index + 1) : { values: [], close: index };
      if (values.length !== parameters.length)
        failAt(use, `${use.text} takes ${parameters.length} arguments, not ${values.length}.`);
      const expanded = values.map((value) => this.expand(value, [...active, '']));
      const { file, line, column } = use;
      const filled = body.flatMap(
        (token) => expanded[parameters.indexOf(token.text)] ?? [{ ...token, file, line, column }],
      );
      for (const token of this.expand(filled, [...active, use.text])) output.push(token);
      index = close;
    }
    return output;
  }
}
