import type { Cursor } from './cursor';
import { STATEMENT_KEYWORDS } from './keywords';
import { outsideMacros, withText, type Token } from './tokens';

function startsLine(cursor: Cursor): boolean {
  const previous = cursor.peek(-1);
  const next = cursor.peek();
  const isInSameText = previous.origin === next.origin;
  const [a, b] = isInSameText ? [previous, next] : [outsideMacros(previous), outsideMacros(next)];
  return a.line !== b.line || a.file !== b.file;
}

/** Whether `Name(a, b) {` comes next. */
export function startsFunction(cursor: Cursor): boolean {
  const { kind, key } = cursor.peek();
  if (kind !== 'word' || cursor.peek(1).key !== '(' || STATEMENT_KEYWORDS.has(key)) return false;
  let ahead = 2;
  while (cursor.peek(ahead).kind === 'word' || cursor.peek(ahead).key === ',') ahead++;
  return cursor.peek(ahead).key === ')' && cursor.peek(ahead + 1).key === '{';
}

/** A ";" placed just after the last token read, or after the macro that it came from, to report an error at. */
function tokenAfterPrevious(cursor: Cursor): Token {
  const next = cursor.peek();
  let previous = cursor.peek(-1);
  while (previous.origin?.kind === 'macro' && previous.origin !== next.origin) previous = previous.origin.token;
  return { ...withText(previous, 'symbol', ';'), column: previous.column + previous.text.length };
}

/** Where the statement is plainly complete without its semicolon, nothing needs to be skipped. */
export function expectSemicolon(cursor: Cursor, form: string): void {
  if (cursor.accept(';')) return;
  const { kind, key } = cursor.peek();
  if (key === '}') {
    const hint = 'Scriptor does without it before a "}", but other compilers do not.';
    cursor.report.warn(tokenAfterPrevious(cursor), 'a ";" is missing here.', hint);
    return;
  }
  const isComplete = kind === 'end' || key === 'else' || STATEMENT_KEYWORDS.has(key) || startsLine(cursor);
  if (!isComplete) cursor.expected('";"', form);
  cursor.report.error(tokenAfterPrevious(cursor), 'a ";" is missing here.', 'Every statement ends with a semicolon.');
}

function isAtBoundary(cursor: Cursor): boolean {
  const { kind, key } = cursor.peek();
  if (kind === 'end' || key === '{' || key === '}') return true;
  return key !== 'get' && STATEMENT_KEYWORDS.has(key) && startsLine(cursor);
}

/** Skips the rest of a faulty statement that began at an index. It stops before a brace. */
export function skipStatement(cursor: Cursor, start: number): void {
  if (cursor.index === start && !cursor.is('}')) cursor.next();
  while (!isAtBoundary(cursor) && !cursor.accept(';')) cursor.next();
}

/** Skips the faulty `(…)` of an if or a loop, from the index at which it should have opened. */
export function skipHeader(cursor: Cursor, start: number, holdsSemicolons: boolean): void {
  cursor.index = start;
  const isOpened = cursor.is('(');
  for (let depth = 0; !isAtBoundary(cursor) && (holdsSemicolons || !cursor.is(';'));) {
    const { key } = cursor.next();
    if (key === '(') depth++;
    else if (key === ')' && --depth === 0 && isOpened) return;
  }
}

export function skipToDeclaration(cursor: Cursor): void {
  const startsList = (): boolean => cursor.is('static-var') || (cursor.is('piece') && startsLine(cursor));
  while (cursor.peek().kind !== 'end' && !startsFunction(cursor) && !startsList()) cursor.next();
}
