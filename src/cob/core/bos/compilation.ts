import { OP } from '../program';
import type { Cursor } from './cursor';
import { ParseAbort } from './diagnostics';
import { ENGINE_CONSTANTS } from './engine-constants';
import type { AngularConstant, ExpressionContext, LinearConstant } from './expressions';
import { didYouMean } from './hints';
import type { Macros } from './macros';
import { describe, outsideMacros, withText, type Token } from './tokens';

const MACRO_NAME = /^[A-Z][A-Z\d_]*$/;

/** A symbol table. Names are numbered in the order of their declaration, and looked up in any letter case. */
export class NameTable {
  readonly tokens: Token[] = [];
  readonly #indices = new Map<string, number>();

  indexOf(name: Token): number | undefined {
    return this.#indices.get(name.key);
  }

  add(name: Token): void {
    this.#indices.set(name.key, this.tokens.length);
    this.tokens.push(name);
  }

  spellings(): string[] {
    return this.tokens.map((token) => token.text);
  }
}

export interface CompiledFunction {
  readonly name: Token;
  readonly locals: NameTable;
  readonly start: number;
  end: number;
  parameterCount: number;
  /** Whether its last instruction is a return that the author wrote. */
  endsInExplicitReturn: boolean;
}

/** A loop's test runs from `start` to `testEnd`, and the rest of it up to `end`. All are word indices. */
export interface Loop {
  readonly keyword: Token;
  readonly start: number;
  readonly testEnd: number;
  readonly end: number;
}

/** The target words of a loop's `break` and `continue` jumps, which are filled in at its end. */
export interface LoopJumps {
  readonly breaks: number[];
  readonly continues: number[];
}

/** The state of one script while it is compiled, in a single pass. */
export class Compilation implements ExpressionContext {
  readonly cursor: Cursor;
  readonly linear: LinearConstant;
  readonly angular: AngularConstant;
  readonly code: number[] = [];
  /** The first token of each statement, and the word at which its code starts. In rising order. */
  readonly statements: { readonly token: Token; readonly start: number }[] = [];
  readonly pieces = new NameTable();
  readonly statics = new NameTable();
  readonly functionNames = new NameTable();
  readonly functions: CompiledFunction[] = [];
  /** Functions may be used before they are defined, so their numbers are filled in at the end. */
  readonly calls: { readonly name: Token; readonly at: number }[] = [];
  readonly loops: Loop[] = [];
  /** Those around the statement that is being compiled, the innermost last. */
  readonly openLoops: LoopJumps[] = [];
  readonly soundNames: string[] = [];
  locals = new NameTable();
  /** The word after the latest return instruction. */
  returnEnd = -1;
  readonly #macros: Macros;
  readonly #unknownNames = new Set<string>();
  readonly #assumedNames = new Set<string>();

  constructor(cursor: Cursor, macros: Macros, linear: LinearConstant, angular: AngularConstant) {
    this.cursor = cursor;
    this.#macros = macros;
    this.linear = linear;
    this.angular = angular;
  }

  /** The code that follows belongs to the statement that starts with this token. */
  startStatement(token: Token): void {
    this.statements.push({ token, start: this.code.length });
  }

  declare(table: NameTable, name: Token): void {
    const index = table.indexOf(name);
    // Both would name the same piece of the model, so there is nothing to guess.
    if (index !== undefined && table === this.pieces) {
      this.cursor.report.warn(name, `${describe(name)} is declared twice.`, 'Remove this one.');
      return;
    }
    if (index !== undefined) {
      const { file, line } = outsideMacros(table.tokens[index]!);
      const hint = `The first is at ${file}:${line}. Capitals make no difference.`;
      this.cursor.report.error(name, `${describe(name)} is declared twice.`, hint);
    }
    table.add(name);
  }

  /**
   * A piece's name may hold hyphens, as in aim-point. This joins a word that has just been read to the rest of such a
   * name, and reads that too. Unless the piece is being declared, it must be a known one.
   */
  withHyphens(first: Token, isDeclared = false): Token {
    const { cursor } = this;
    if (!cursor.is('-')) return first;
    const touches = (a: Token, b: Token): boolean => a.line === b.line && a.column + a.text.length === b.column;
    let name = first;
    let text = first.text;
    let tokenCount = 0;
    for (
      let ahead = 0;
      cursor.peek(ahead).key === '-' && touches(cursor.peek(ahead - 1), cursor.peek(ahead));
      ahead += 2
    ) {
      const part = cursor.peek(ahead + 1);
      if ((part.kind !== 'word' && part.kind !== 'number') || !touches(cursor.peek(ahead), part)) break;
      text += `-${part.text}`;
      const joined = withText(first, 'word', text);
      if (!isDeclared && this.pieces.indexOf(joined) === undefined) continue;
      name = joined;
      tokenCount = ahead + 2;
    }
    cursor.index += tokenCount;
    return name;
  }

  load(word: Token): void {
    const name = this.withHyphens(word);
    if (this.#emitVariableAccess(name, OP.pushLocal, OP.pushStatic)) return;
    const value = this.pieces.indexOf(name) ?? this.#engineConstant(name);
    this.code.push(OP.pushConstant, value ?? 0);
    if (value !== undefined) return;
    const isCall = this.cursor.is('(') && this.cursor.peek(-2).key !== 'get';
    const message = `${describe(name)} is not a variable, a piece or a macro.`;
    const advice = isCall
      ? 'A function gives no value. Run it with call-script, and pass the result in a static-var.'
      : 'Declare it above, with var, static-var, piece or #define.';
    this.reportUnknownName(name, message, [this.locals, this.statics, this.pieces], advice);
    if (isCall) throw new ParseAbort('statement');
  }

  store(name: Token): void {
    if (this.#emitVariableAccess(name, OP.storeLocal, OP.storeStatic)) return;
    const advice = 'Declare it above, with var or static-var.';
    this.reportUnknownName(name, `${describe(name)} is not a variable.`, [this.locals, this.statics], advice);
  }

  piece(word: Token): number {
    const name = this.withHyphens(word);
    const index = this.pieces.indexOf(name);
    if (index !== undefined) return index;
    const isVariable = (this.locals.indexOf(name) ?? this.statics.indexOf(name)) !== undefined;
    const [first] = this.pieces.tokens;
    // A header may leave a macro for its includer to define. Where that was forgotten, shipped files have piece 0.
    if (first && !isVariable && name.origin?.kind === 'include' && MACRO_NAME.test(name.text)) {
      const hint = `Write #define ${name.text} ${first.text} above the #include.`;
      this.#warnOnce(name, `${name.text} is not defined, so the first piece, ${first.text}, is used.`, hint);
      return 0;
    }
    const advice = isVariable
      ? 'A piece cannot be chosen at run time. Use if, with one statement for each piece.'
      : `Add it above, as in: piece ${name.text};`;
    this.reportUnknownName(
      name,
      `${describe(name)} is not in the script's piece list.`,
      isVariable ? [] : [this.pieces],
      advice,
    );
    return 0;
  }

  /** Reports a name at its first use only, with the best hint at hand. */
  reportUnknownName(name: Token, message: string, tables: readonly NameTable[], advice: string): void {
    if (this.#unknownNames.has(name.key)) return;
    this.#unknownNames.add(name.key);
    this.cursor.report.error(name, message, () => {
      if (this.#macros.has(name.text)) return `The macro ${name.text} is defined further down, or needs arguments.`;
      const known = [...tables.flatMap((table) => table.spellings()), ...this.#macros.names()];
      return didYouMean(name.text, known) ?? advice;
    });
  }

  /** A script was often compiled with headers that its game does not hold. */
  #engineConstant(name: Token): number | undefined {
    const value = ENGINE_CONSTANTS.get(name.text);
    if (value === undefined) return undefined;
    const hint = `Other compilers need a header for it, often exptype.h, or #define ${name.text} ${value}`;
    this.#warnOnce(name, `${name.text} is not defined, so the engine's ${value} is used.`, hint);
    return value;
  }

  #warnOnce(name: Token, message: string, hint: string): void {
    if (!this.#assumedNames.has(name.text)) this.cursor.report.warn(name, message, hint);
    this.#assumedNames.add(name.text);
  }

  /** Returns false, and emits nothing, if the name is neither a local nor a static variable. */
  #emitVariableAccess(name: Token, localOp: number, staticOp: number): boolean {
    const local = this.locals.indexOf(name);
    const index = local ?? this.statics.indexOf(name);
    if (index !== undefined) this.code.push(local === undefined ? staticOp : localOp, index);
    return index !== undefined;
  }
}
