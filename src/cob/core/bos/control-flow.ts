import { OP } from '../program';
import type { Compilation, LoopJumps } from './compilation';
import { tryParse } from './diagnostics';
import { compileExpression } from './expressions';
import { didYouMean, hintForStatement, hintForUnexpected } from './hints';
import { STATEMENT_KEYWORDS } from './keywords';
import { expectSemicolon, skipHeader, skipStatement, startsFunction } from './recovery';
import { append, ASSIGNMENT_FORM, compileAssignment, SIMPLE_STATEMENTS, startsAssignment } from './statements';
import { describe, type Token } from './tokens';

const STRAY_SYMBOLS = [')', '~'];

/** Emits a forward jump, and returns the index of its target word for `patchJump`. */
function emitForwardJump({ code }: Compilation, op: number): number {
  return code.push(op, -1) - 1;
}

/** Points a forward jump at the next instruction to be emitted. */
function patchJump({ code }: Compilation, jump: number): void {
  code[jump] = code.length;
}

/** Compiles the `(…)` after a keyword. After a fault in it, the body is still checked. */
function compileHeader({ cursor }: Compilation, keyword: Token, form: string, compileInside: () => void): void {
  const { index, depth } = cursor;
  const isValid = tryParse('statement', () => {
    cursor.expect('(', form);
    compileInside();
    cursor.expect(')', form);
  });
  if (isValid) return;
  cursor.depth = depth;
  skipHeader(cursor, index, keyword.key === 'for');
}

/** A chain of else-ifs is a loop here, so its length does not count as nesting. */
function compileIf(compilation: Compilation): void {
  const { cursor } = compilation;
  const exits: number[] = [];
  for (;;) {
    const keyword = cursor.next();
    compilation.startStatement(keyword);
    compileHeader(compilation, keyword, 'if (CONDITION) { … } else { … }', () => compileExpression(compilation));
    const skip = emitForwardJump(compilation, OP.jumpIfZero);
    compileStatement(compilation);
    const hasElse = cursor.is('else');
    if (hasElse) {
      compilation.startStatement(cursor.next());
      exits.push(emitForwardJump(compilation, OP.jump));
    }
    patchJump(compilation, skip);
    if (hasElse && cursor.is('if')) continue;
    if (hasElse) compileStatement(compilation);
    break;
  }
  for (const exit of exits) patchJump(compilation, exit);
}

/** The rest of a loop whose test has been emitted from `start` on. */
function compileLoopBody(compilation: Compilation, keyword: Token, start: number, step: readonly number[]): void {
  const { code } = compilation;
  const testEnd = code.length;
  const exit = emitForwardJump(compilation, OP.jumpIfZero);
  const jumps: LoopJumps = { breaks: [], continues: [] };
  compilation.openLoops.push(jumps);
  compileStatement(compilation);
  compilation.openLoops.pop();
  compilation.startStatement(keyword);
  for (const jump of jumps.continues) code[jump] = step.length > 0 ? code.length : start;
  append(code, step);
  code.push(OP.jump, start);
  for (const jump of [exit, ...jumps.breaks]) patchJump(compilation, jump);
  // One with a break can end, whatever its test says.
  if (jumps.breaks.length === 0) compilation.loops.push({ keyword, start, testEnd, end: code.length });
}

function compileBreakOrContinue(compilation: Compilation): void {
  const { cursor } = compilation;
  const keyword = cursor.next();
  const loop = compilation.openLoops.at(-1);
  if (!loop) return cursor.fail(keyword, `this ${keyword.key} is not in a loop.`, 'To leave a function, write return.');
  (keyword.key === 'break' ? loop.breaks : loop.continues).push(emitForwardJump(compilation, OP.jump));
  expectSemicolon(cursor, `${keyword.key};`);
}

function compileWhile(compilation: Compilation): void {
  const keyword = compilation.cursor.next();
  const start = compilation.code.length;
  compileHeader(compilation, keyword, 'while (CONDITION) { … }', () => compileExpression(compilation));
  compileLoopBody(compilation, keyword, start, []);
}

function compileFor(compilation: Compilation): void {
  const { cursor, code } = compilation;
  const form = 'for (i = 0; i < 4; ++i) { … }';
  const keyword = cursor.next();
  let start = code.length;
  let step: number[] = [];
  compileHeader(compilation, keyword, form, () => {
    if (!cursor.is(';')) compileAssignment(compilation);
    cursor.expect(';', form);
    start = code.length;
    compileExpression(compilation);
    cursor.expect(';', form);
    const testEnd = code.length;
    if (!cursor.is(')')) compileAssignment(compilation);
    cursor.accept(';');
    step = code.splice(testEnd);
  });
  compileLoopBody(compilation, keyword, start, step);
}

function compileBlock(compilation: Compilation): void {
  const { cursor } = compilation;
  cursor.next();
  while (!cursor.accept('}')) compileStatement(compilation);
}

function adviceOnStatement(compilation: Compilation): string {
  const { cursor } = compilation;
  const found = cursor.peek();
  const second = cursor.peek(1);
  const isWord = found.kind === 'word';
  return (
    hintForStatement(found, second, cursor.peek(2)) ??
    (isWord ? didYouMean(wordWithHyphens(compilation), STATEMENT_KEYWORDS) : undefined) ??
    (isWord && second.key === '(' ? `To run a function, write call-script ${found.text}(…);` : undefined) ??
    hintForUnexpected(cursor.peek(-1), found, second) ??
    'A statement starts with a keyword such as move, turn or sleep, or assigns to a variable.'
  );
}

function rejectStatement(compilation: Compilation): never {
  const { cursor } = compilation;
  const found = cursor.peek();
  // "whiel (a) {" looks like the start of a function too.
  if (found.kind === 'end' || (startsFunction(cursor) && !didYouMean(found.key, ['while']))) {
    const { name } = compilation.functions.at(-1)!;
    const next = found.kind === 'end' ? found.text : `${found.text}, on line ${found.line}`;
    cursor.report.abort('function', name, `${name.text} is never closed.`, `A "}" is missing before ${next}.`);
  }
  return cursor.fail(found, `expected a statement, but found ${describe(found)}.`, () =>
    adviceOnStatement(compilation),
  );
}

/** A misspelt hyphenated keyword falls apart into several tokens. This puts them together again. */
function wordWithHyphens({ cursor }: Compilation): string {
  let word = cursor.peek().text;
  for (let ahead = 1; ahead < 5 && cursor.peek(ahead).key === '-'; ahead += 2)
    word += `-${cursor.peek(ahead + 1).text}`;
  return word;
}

/** Scriptor passes over these where a statement is due, and real scripts have them. */
function skipStraySymbols({ cursor }: Compilation): boolean {
  const { index } = cursor;
  while (STRAY_SYMBOLS.includes(cursor.peek().key)) {
    const stray = cursor.next();
    cursor.report.warn(stray, `this ${describe(stray)} belongs to nothing, and is passed over.`, 'Remove it.');
  }
  return cursor.index > index;
}

function compileByKeyword(compilation: Compilation): void {
  const { cursor } = compilation;
  if (skipStraySymbols(compilation) && cursor.is('}')) return;
  const first = cursor.peek();
  const simple = SIMPLE_STATEMENTS.get(first.key);
  compilation.startStatement(first);
  if (startsAssignment(compilation)) {
    compileAssignment(compilation);
    expectSemicolon(cursor, ASSIGNMENT_FORM);
  } else if (simple) {
    cursor.next();
    simple.compile(compilation, simple.form);
    expectSemicolon(cursor, simple.form);
  } else if (first.key === '{') compileBlock(compilation);
  else if (first.key === 'if') compileIf(compilation);
  else if (first.key === 'while') compileWhile(compilation);
  else if (first.key === 'for') compileFor(compilation);
  else if (first.key === 'break' || first.key === 'continue') compileBreakOrContinue(compilation);
  else if (!cursor.accept(';')) rejectStatement(compilation);
}

/** Compiles one statement or block. After a fault it leaves the cursor at the next one. */
export function compileStatement(compilation: Compilation): void {
  const { cursor } = compilation;
  const { index, depth } = cursor;
  cursor.enter();
  if (!tryParse('statement', () => compileByKeyword(compilation))) {
    cursor.depth = depth + 1;
    skipStatement(cursor, index);
    // What was skipped may have been a misspelt if, whose block and else follow.
    const hasBlock = cursor.is('{');
    if (hasBlock) compileStatement(compilation);
    if (hasBlock && cursor.accept('else')) compileStatement(compilation);
  }
  cursor.leave();
}
