import { OP } from '../program';
import type { Compilation } from './compilation';
import { completes } from './diagnostics';
import { compileExpression } from './expressions';
import { didYouMean, hintForStatement, hintForStray } from './hints';
import { STATEMENT_KEYWORDS } from './keywords';
import { expectSemicolon, skipHeader, skipStatement, startsFunction } from './recovery';
import { append, ASSIGNMENT_FORM, compileAssignment, SIMPLE_STATEMENTS, startsAssignment } from './statements';
import { describe, type Token } from './tokens';

/** Emits a forward jump, and returns the index of its target word for `land`. */
function jumpAhead({ code }: Compilation, op: number): number {
  return code.push(op, -1) - 1;
}

function land({ code }: Compilation, jump: number): void {
  code[jump] = code.length;
}

/** Compiles the `(…)` after a keyword. After a fault in it, the body is still checked. */
function compileHeader({ cursor }: Compilation, keyword: Token, form: string, compileInside: () => void): void {
  const { index, depth } = cursor;
  const isSound = completes('statement', () => {
    cursor.expect('(', form);
    compileInside();
    cursor.expect(')', form);
  });
  if (isSound) return;
  cursor.depth = depth;
  skipHeader(cursor, index, keyword.key === 'for');
}

/** A chain of else-ifs is a loop here, so its length does not count as nesting. */
function compileIf(unit: Compilation): void {
  const { cursor } = unit;
  const exits: number[] = [];
  for (;;) {
    const keyword = cursor.next();
    unit.mark(keyword);
    compileHeader(unit, keyword, 'if (CONDITION) { … } else { … }', () => compileExpression(unit));
    const skip = jumpAhead(unit, OP.jumpIfZero);
    compileStatement(unit);
    const hasElse = cursor.is('else');
    if (hasElse) {
      unit.mark(cursor.next());
      exits.push(jumpAhead(unit, OP.jump));
    }
    land(unit, skip);
    if (hasElse && cursor.is('if')) continue;
    if (hasElse) compileStatement(unit);
    break;
  }
  for (const exit of exits) land(unit, exit);
}

/** The rest of a loop whose test has been emitted from `start` on. */
function compileLoopBody(unit: Compilation, keyword: Token, start: number, step: readonly number[]): void {
  const { code } = unit;
  const testEnd = code.length;
  const exit = jumpAhead(unit, OP.jumpIfZero);
  compileStatement(unit);
  unit.mark(keyword);
  append(code, step);
  code.push(OP.jump, start);
  land(unit, exit);
  unit.loops.push({ keyword, start, testEnd, end: code.length });
}

function compileWhile(unit: Compilation): void {
  const keyword = unit.cursor.next();
  const start = unit.code.length;
  compileHeader(unit, keyword, 'while (CONDITION) { … }', () => compileExpression(unit));
  compileLoopBody(unit, keyword, start, []);
}

function compileFor(unit: Compilation): void {
  const { cursor, code } = unit;
  const form = 'for (i = 0; i < 4; ++i) { … }';
  const keyword = cursor.next();
  let start = code.length;
  let step: number[] = [];
  compileHeader(unit, keyword, form, () => {
    if (!cursor.is(';')) compileAssignment(unit);
    cursor.expect(';', form);
    start = code.length;
    compileExpression(unit);
    cursor.expect(';', form);
    const testEnd = code.length;
    if (!cursor.is(')')) compileAssignment(unit);
    step = code.splice(testEnd);
  });
  compileLoopBody(unit, keyword, start, step);
}

function compileBlock(unit: Compilation): void {
  const { cursor } = unit;
  cursor.next();
  while (!cursor.accept('}')) compileStatement(unit);
}

function adviceOnStatement(unit: Compilation): string {
  const { cursor } = unit;
  const found = cursor.peek();
  const second = cursor.peek(1);
  const isWord = found.kind === 'word';
  return (
    hintForStatement(found, second, cursor.peek(2)) ??
    (isWord ? didYouMean(wordWithHyphens(unit), STATEMENT_KEYWORDS) : undefined) ??
    (isWord && second.key === '(' ? `To run a function, write call-script ${found.text}(…);` : undefined) ??
    hintForStray(cursor.peek(-1), found, second) ??
    'A statement starts with a keyword such as move, turn or sleep, or assigns to a variable.'
  );
}

function refuseStatement(unit: Compilation): never {
  const { cursor } = unit;
  const found = cursor.peek();
  // "whiel (a) {" looks like the start of a function too.
  if (found.kind === 'end' || (startsFunction(cursor) && !didYouMean(found.key, ['while']))) {
    const { name } = unit.functions.at(-1)!;
    const next = found.kind === 'end' ? found.text : `${found.text}, on line ${found.line}`;
    cursor.report.abandon('function', name, `${name.text} is never closed.`, `A "}" is missing before ${next}.`);
  }
  return cursor.fail(found, `expected a statement, but found ${describe(found)}.`, () => adviceOnStatement(unit));
}

/** A misspelt hyphenated keyword falls apart into several tokens. This puts them together again. */
function wordWithHyphens({ cursor }: Compilation): string {
  let word = cursor.peek().text;
  for (let ahead = 1; ahead < 5 && cursor.peek(ahead).key === '-'; ahead += 2)
    word += `-${cursor.peek(ahead + 1).text}`;
  return word;
}

function compileByKeyword(unit: Compilation): void {
  const { cursor } = unit;
  const first = cursor.peek();
  const simple = SIMPLE_STATEMENTS.get(first.key);
  unit.mark(first);
  if (startsAssignment(unit)) {
    compileAssignment(unit);
    expectSemicolon(cursor, ASSIGNMENT_FORM);
  } else if (simple) {
    cursor.next();
    simple.compile(unit, simple.form);
    expectSemicolon(cursor, simple.form);
  } else if (first.key === '{') compileBlock(unit);
  else if (first.key === 'if') compileIf(unit);
  else if (first.key === 'while') compileWhile(unit);
  else if (first.key === 'for') compileFor(unit);
  else if (!cursor.accept(';')) refuseStatement(unit);
}

/** Compiles one statement or block. After a fault it leaves the cursor at the next one. */
export function compileStatement(unit: Compilation): void {
  const { cursor } = unit;
  const { index, depth } = cursor;
  cursor.enter();
  if (!completes('statement', () => compileByKeyword(unit))) {
    cursor.depth = depth + 1;
    skipStatement(cursor, index);
    // What was skipped may have been a misspelt if, whose block and else follow.
    const hasBlock = cursor.is('{');
    if (hasBlock) compileStatement(unit);
    if (hasBlock && cursor.accept('else')) compileStatement(unit);
  }
  cursor.leave();
}
