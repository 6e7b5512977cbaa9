import { ScriptError, TYPES, type Span, type Instruction, type Type } from './code';
import { parseArguments, parseExpression, parseWords } from './expressions';
import type { Scanner } from './scanner';
import { NOTHING } from './values';

export function parseType(scanner: Scanner): Type {
  return scanner.is(...TYPES) ? (scanner.next().text as Type) : scanner.fail('int, float, bool or string');
}

export function endStatement(scanner: Scanner): void {
  if (!scanner.is('', '\n', '}', 'else') && !scanner.take(';')) scanner.fail('the end of the statement');
}

export function parseVariable(scanner: Scanner, code: Instruction[], isGlobal: boolean): void {
  const type = parseType(scanner);
  const { text: name, at } = scanner.name("the variable's name");
  if (scanner.take('=')) parseExpression(scanner, code);
  else code.push({ op: 'push', value: NOTHING, at });
  code.push({ op: 'declare', name, type, isGlobal, at });
}

function parseCall(scanner: Scanner, code: Instruction[], op: 'call' | 'fork', name: string, at: Span): void {
  const count = scanner.is('(') ? parseArguments(scanner, code) : parseWords(scanner, code);
  code.push({ op, name, count, at });
  if (op === 'call') code.push({ op: 'drop', at });
}

function parseSchedule(scanner: Scanner, code: Instruction[]): void {
  const { text: name, at } = scanner.name("a function's name");
  const count = scanner.is('(') ? parseArguments(scanner, code) : 0;
  function clause(word: string): Instruction[] {
    const clauseCode: Instruction[] = [];
    if (!scanner.take(word)) scanner.fail('"at N" or "repeat N every N"');
    parseExpression(scanner, clauseCode);
    return clauseCode;
  }
  const once: Instruction[] = [{ op: 'push', value: { type: 'int', value: 1 }, at }];
  const clauses = scanner.is('every')
    ? [clause('every'), clause('repeat')].reverse()
    : scanner.is('repeat')
      ? [clause('repeat'), clause('every')]
      : [once, clause('at')];
  for (const instruction of clauses.flat()) code.push(instruction);
  code.push({ op: 'schedule', name, count, at });
}

function parseIf(scanner: Scanner, code: Instruction[]): void {
  const exits: { to: number }[] = [];
  // A chain of else-ifs is a loop here, so that it does not count as nesting.
  for (let isChained = true; isChained;) {
    scanner.expect('(');
    const skip = { op: 'jumpUnless' as const, to: 0, at: scanner.token.at };
    parseExpression(scanner, code, true);
    scanner.expect(')');
    code.push(skip);
    parseBranch(scanner, code);
    const exit = { op: 'jump' as const, to: 0, at: skip.at };
    exits.push(exit);
    skip.to = code.push(exit);
    while (scanner.take('\n') || scanner.take(';'));
    if (!scanner.take('else')) break;
    isChained = scanner.take('if');
    if (!isChained) parseBranch(scanner, code);
  }
  for (const exit of exits) exit.to = code.length;
}

function parseBranch(scanner: Scanner, code: Instruction[]): void {
  scanner.skipLineEnds();
  scanner.nested(() => parseStatement(scanner, code));
}

/** `iterate` loops over lists that exist only in the game, so its body is parsed and dropped. */
function skipIterate(scanner: Scanner, at: Span): void {
  for (const word of ['over', 'using']) {
    scanner.expect(word);
    scanner.name('a name');
  }
  parseBranch(scanner, []);
  scanner.warn(at, "iterate runs over the game's own lists, so it is skipped here.");
}

function parseSimpleStatement(scanner: Scanner, code: Instruction[], at: Span): void {
  if (scanner.take('var')) parseVariable(scanner, code, false);
  else if (scanner.take('schedule')) parseSchedule(scanner, code);
  else if (scanner.take('sleep')) {
    parseExpression(scanner, code);
    code.push({ op: 'sleep', at });
  } else if (scanner.take('return')) {
    if (scanner.is('', '\n', ';', '}')) code.push({ op: 'push', value: NOTHING, at });
    else parseExpression(scanner, code);
    code.push({ op: 'return', at });
  } else {
    const isFork = scanner.take('fork');
    const name = scanner.name(isFork ? "a function's name" : 'a statement');
    if (!isFork && scanner.take('=')) {
      parseExpression(scanner, code);
      code.push({ op: 'assign', name: name.text, at });
    } else parseCall(scanner, code, isFork ? 'fork' : 'call', name.text, name.at);
  }
  endStatement(scanner);
}

function parseStatement(scanner: Scanner, code: Instruction[]): void {
  const { at } = scanner.token;
  if (scanner.is('{')) parseBlock(scanner, code);
  else if (scanner.take('if')) parseIf(scanner, code);
  else if (scanner.take('iterate')) skipIterate(scanner, at);
  else if (!scanner.take(';')) parseSimpleStatement(scanner, code, at);
}

/** If `parse` fails, reports the error and skips to one of `stops`, so that one pass finds several errors. */
export function parseWithRecovery(scanner: Scanner, stops: readonly string[], parse: () => void): void {
  const before = scanner.token;
  try {
    parse();
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    scanner.reportError(error);
    if (scanner.token === before) scanner.next();
    while (!scanner.is('') && (scanner.hasGivenUp() || !scanner.is(...stops))) scanner.next();
  }
}

/** Up to a closing brace, the next function or the end. */
export function parseStatements(scanner: Scanner, code: Instruction[]): void {
  for (scanner.skipLineEnds(); !scanner.is('}', 'func', ''); scanner.skipLineEnds())
    parseWithRecovery(scanner, ['\n', '{', '}'], () => scanner.nested(() => parseStatement(scanner, code)));
}

/** Returns the place of its closing brace. */
export function parseBlock(scanner: Scanner, code: Instruction[]): Span {
  const { at } = scanner.token;
  scanner.expect('{');
  parseStatements(scanner, code);
  if (!scanner.is('}')) throw new ScriptError(at, 'this "{" is never closed.');
  return scanner.next().at;
}
