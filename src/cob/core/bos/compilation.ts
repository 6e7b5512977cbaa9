import { OP } from '../program';
import type { Cursor } from './cursor';
import { ParseAbort } from './diagnostics';
import type { AngularConstant, ExpressionContext, LinearConstant } from './expressions';
import { didYouMean, hintForHeaderName } from './hints';
import type { Macros } from './macros';
import { describe, outsideMacros, type Token } from './tokens';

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
  readonly soundNames: string[] = [];
  locals = new NameTable();
  /** The word after the latest return instruction. */
  returnEnd = -1;
  readonly #macros: Macros;
  readonly #unknownNames = new Set<string>();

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
    if (index !== undefined) {
      const { file, line } = outsideMacros(table.tokens[index]!);
      const hint = `The first is at ${file}:${line}. Capitals make no difference.`;
      this.cursor.report.error(name, `${describe(name)} is declared twice.`, hint);
    }
    table.add(name);
  }

  load(name: Token): void {
    if (this.#emitVariableAccess(name, OP.pushLocal, OP.pushStatic)) return;
    const piece = this.pieces.indexOf(name);
    this.code.push(OP.pushConstant, piece ?? 0);
    if (piece !== undefined) return;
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

  piece(name: Token): number {
    const index = this.pieces.indexOf(name);
    if (index !== undefined) return index;
    const isVariable = (this.locals.indexOf(name) ?? this.statics.indexOf(name)) !== undefined;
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
      return hintForHeaderName(name.text) ?? didYouMean(name.text, known) ?? advice;
    });
  }

  /** Returns false, and emits nothing, if the name is neither a local nor a static variable. */
  #emitVariableAccess(name: Token, localOp: number, staticOp: number): boolean {
    const local = this.locals.indexOf(name);
    const index = local ?? this.statics.indexOf(name);
    if (index !== undefined) this.code.push(local === undefined ? staticOp : localOp, index);
    return index !== undefined;
  }
}
