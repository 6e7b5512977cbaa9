import { ScriptFault, TYPES, type Span, type Step, type Type } from './code';
import { parseArguments, parseExpression, parseWords } from './expressions';
import type { Scanner } from './scanner';
import { NOTHING } from './values';

export function parseType(source: Scanner): Type {
  return source.is(...TYPES) ? (source.next().text as Type) : source.fail('int, float, bool or string');
}

export function endStatement(source: Scanner): void {
  if (!source.is('', '\n', '}', 'else') && !source.take(';')) source.fail('the end of the statement');
}

export function parseVariable(source: Scanner, steps: Step[], isGlobal: boolean): void {
  const type = parseType(source);
  const { text: name, at } = source.name("the variable's name");
  if (source.take('=')) parseExpression(source, steps);
  else steps.push({ op: 'push', value: NOTHING, at });
  steps.push({ op: 'declare', name, type, isGlobal, at });
}

function parseCall(source: Scanner, steps: Step[], op: 'call' | 'fork', name: string, at: Span): void {
  const count = source.is('(') ? parseArguments(source, steps) : parseWords(source, steps);
  steps.push({ op, name, count, at });
  if (op === 'call') steps.push({ op: 'drop', at });
}

function parseSchedule(source: Scanner, steps: Step[]): void {
  const { text: name, at } = source.name("a function's name");
  const count = source.is('(') ? parseArguments(source, steps) : 0;
  function clause(word: string): Step[] {
    const own: Step[] = [];
    if (!source.take(word)) source.fail('"at N" or "repeat N every N"');
    parseExpression(source, own);
    return own;
  }
  const once: Step[] = [{ op: 'push', value: { type: 'int', value: 1 }, at }];
  const clauses = source.is('every')
    ? [clause('every'), clause('repeat')].reverse()
    : source.is('repeat')
      ? [clause('repeat'), clause('every')]
      : [once, clause('at')];
  for (const step of clauses.flat()) steps.push(step);
  steps.push({ op: 'schedule', name, count, at });
}

function parseIf(source: Scanner, steps: Step[]): void {
  const exits: { to: number }[] = [];
  // A chain of else-ifs is a loop here, so that it does not count as nesting.
  for (let isChained = true; isChained;) {
    source.expect('(');
    const skip = { op: 'jumpUnless' as const, to: 0, at: source.token.at };
    parseExpression(source, steps, true);
    source.expect(')');
    steps.push(skip);
    parseBranch(source, steps);
    const exit = { op: 'jump' as const, to: 0, at: skip.at };
    exits.push(exit);
    skip.to = steps.push(exit);
    while (source.take('\n') || source.take(';'));
    if (!source.take('else')) break;
    isChained = source.take('if');
    if (!isChained) parseBranch(source, steps);
  }
  for (const exit of exits) exit.to = steps.length;
}

function parseBranch(source: Scanner, steps: Step[]): void {
  source.skipLineEnds();
  source.nested(() => parseStatement(source, steps));
}

/** The game's iterators run over things that only it has. */
function skipIterate(source: Scanner, at: Span): void {
  for (const word of ['over', 'using']) {
    source.expect(word);
    source.name('a name');
  }
  parseBranch(source, []);
  source.warn(at, "iterate runs over the game's own lists, so it is skipped here.");
}

function parseSimpleStatement(source: Scanner, steps: Step[], at: Span): void {
  if (source.take('var')) parseVariable(source, steps, false);
  else if (source.take('schedule')) parseSchedule(source, steps);
  else if (source.take('sleep')) {
    parseExpression(source, steps);
    steps.push({ op: 'sleep', at });
  } else if (source.take('return')) {
    if (source.is('', '\n', ';', '}')) steps.push({ op: 'push', value: NOTHING, at });
    else parseExpression(source, steps);
    steps.push({ op: 'return', at });
  } else {
    const isFork = source.take('fork');
    const name = source.name(isFork ? "a function's name" : 'a statement');
    if (!isFork && source.take('=')) {
      parseExpression(source, steps);
      steps.push({ op: 'assign', name: name.text, at });
    } else parseCall(source, steps, isFork ? 'fork' : 'call', name.text, name.at);
  }
  endStatement(source);
}

function parseStatement(source: Scanner, steps: Step[]): void {
  const { at } = source.token;
  if (source.is('{')) parseBlock(source, steps);
  else if (source.take('if')) parseIf(source, steps);
  else if (source.take('iterate')) skipIterate(source, at);
  else if (!source.take(';')) parseSimpleStatement(source, steps, at);
}

/** Notes a fault and passes over tokens up to one of `stops`, so that several faults are found at once. */
export function recovering(source: Scanner, stops: readonly string[], parse: () => void): void {
  const before = source.token;
  try {
    parse();
  } catch (error) {
    if (!(error instanceof ScriptFault)) throw error;
    source.noteFault(error);
    if (source.token === before) source.next();
    while (!source.is('') && (source.hasGivenUp() || !source.is(...stops))) source.next();
  }
}

/** Up to a closing brace, the next function or the end. */
export function parseStatements(source: Scanner, steps: Step[]): void {
  for (source.skipLineEnds(); !source.is('}', 'func', ''); source.skipLineEnds())
    recovering(source, ['\n', '{', '}'], () => source.nested(() => parseStatement(source, steps)));
}

export function parseBlock(source: Scanner, steps: Step[]): void {
  const { at } = source.token;
  source.expect('{');
  parseStatements(source, steps);
  if (!source.take('}')) throw new ScriptFault(at, 'this "{" is never closed.');
}
