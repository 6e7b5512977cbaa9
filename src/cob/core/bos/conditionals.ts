import { OP } from '../program';
import { Cursor } from './cursor';
import type { Report } from './diagnostics';
import { compileExpression, evaluateConstant } from './expressions';
import type { Macros } from './macros';
import { withText, type Token } from './tokens';

const OPENING_DIRECTIVES = new Set(['if', 'ifdef', 'ifndef']);
const CONTINUING_DIRECTIVES = new Set(['elif', 'else', 'endif']);

interface Block {
  readonly opener: Token;
  isLive: boolean;
  /** Whether an earlier branch ran, or the whole block is skipped. */
  isSettled: boolean;
  hasElse: boolean;
}

export function macroNameAfter(directive: Token, name: Token | undefined, report: Report): Token {
  if (name?.kind === 'word') return name;
  const hint = 'A name has letters, digits and "_", and does not start with a digit.';
  return report.abort('statement', directive, `#${directive.text} needs a name.`, hint);
}

/** Tracks the conditional directives (#if, #ifdef, #ifndef, #elif, #else and #endif) through one file. */
export class Conditionals {
  readonly #blocks: Block[] = [];
  readonly #macros: Macros;
  readonly #report: Report;

  constructor(macros: Macros, report: Report) {
    this.#macros = macros;
    this.#report = report;
  }

  get isLive(): boolean {
    return this.#blocks.at(-1)?.isLive ?? true;
  }

  /** Returns false for a directive that is not a conditional. */
  handle(directive: Token, words: readonly Token[]): boolean {
    const { key } = directive;
    if (OPENING_DIRECTIVES.has(key))
      this.#blocks.push({ opener: directive, isLive: false, isSettled: !this.isLive, hasElse: false });
    else if (!CONTINUING_DIRECTIVES.has(key)) return false;
    const block = this.#blocks.at(-1);
    if (!block)
      this.#report.abort('statement', directive, `#${key} has no #if before it.`, 'Remove it, or add the #if.');
    if (key === 'endif') {
      this.#blocks.pop();
      return true;
    }
    if (block.hasElse)
      this.#report.abort('statement', directive, `#${key} comes after #else.`, 'Is an #endif missing?');
    block.hasElse = key === 'else';
    block.isLive = !block.isSettled && (block.hasElse || this.#evaluate(directive, words));
    block.isSettled ||= block.isLive;
    return true;
  }

  /** Returns whether every block was closed. */
  close(): boolean {
    const hint = 'Add #endif where it should end, in the same file.';
    for (const { opener } of this.#blocks) this.#report.error(opener, `this #${opener.key} has no #endif.`, hint);
    return this.#blocks.length === 0;
  }

  #evaluate(directive: Token, words: readonly Token[]): boolean {
    if (directive.key === 'ifdef' || directive.key === 'ifndef')
      return this.#macros.has(macroNameAfter(directive, words[0], this.#report).text) === (directive.key === 'ifdef');
    const tokens = this.#macros.expand(this.#replaceDefined(words));
    tokens.push(withText(directive, 'end', 'the end of the line'));
    const cursor = new Cursor(tokens, this.#report);
    const code: number[] = [];
    // As in C, a name that is no macro counts as 0.
    compileExpression({ cursor, code, linear: 65536, angular: 'usual', load: () => code.push(OP.pushConstant, 0) });
    const value = cursor.peek().kind === 'end' ? evaluateConstant(code, 0, code.length) : undefined;
    if (value !== undefined) return value !== 0;
    const hint = 'Use only numbers, macros, operators and defined(NAME).';
    return this.#report.abort('statement', directive, 'this condition is not a constant.', hint);
  }

  #replaceDefined(words: readonly Token[]): Token[] {
    const replaced: Token[] = [];
    for (let index = 0; index < words.length; index++) {
      const word = words[index]!;
      if (word.text !== 'defined') replaced.push(word);
      else {
        const hasParentheses = words[index + 1]?.key === '(' && words[index + 3]?.key === ')';
        const name = words[index + (hasParentheses ? 2 : 1)];
        if (name?.kind !== 'word')
          this.#report.abort('statement', word, 'defined needs a name.', 'Write defined(NAME).');
        replaced.push(withText(word, 'number', this.#macros.has(name.text) ? '1' : '0'));
        index += hasParentheses ? 3 : 1;
      }
    }
    return replaced;
  }
}
