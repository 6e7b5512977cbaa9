import { OP } from '../program';
import type { Compilation, NameTable } from './compilation';
import { compileArguments, compileExpression, compileGet, evaluateConstant } from './expressions';
import { AXIS_NAMES } from './instructions';
import { describe } from './tokens';

/** A statement that starts with a keyword and ends at a semicolon. */
interface SimpleStatement {
  /** How it is written, for hints. */
  readonly form: string;
  /** Compiles what lies between the keyword and the semicolon. */
  readonly compile: Compile;
}

type Compile = (compilation: Compilation, form: string) => void;

const AXIS_LETTERS = ['x', 'y', 'z'];

function readPiece(compilation: Compilation, form: string): number {
  return compilation.piece(compilation.cursor.name('a piece', form));
}

function readAxis({ cursor }: Compilation, preposition: string, form: string): number {
  cursor.expect(preposition, form);
  const isSplit = cursor.peek(1).key === '-' && cursor.peek(2).key === 'axis';
  const axis = (isSplit ? AXIS_LETTERS : AXIS_NAMES).indexOf(cursor.peek().key);
  if (axis < 0) cursor.expected('x-axis, y-axis or z-axis', form);
  cursor.index += isSplit ? 3 : 1;
  return axis;
}

function valueAfter(compilation: Compilation, keyword: string, form: string): void {
  compilation.cursor.expect(keyword, form);
  compileExpression(compilation);
}

function valueOrZero(compilation: Compilation, keyword: string): void {
  if (compilation.cursor.accept(keyword)) compileExpression(compilation);
  else compilation.code.push(OP.pushConstant, 0);
}

export function append(code: number[], words: readonly number[]): void {
  for (const word of words) code.push(word);
}

/** Compiles a value and returns its code instead of emitting it, for one that is written early but pushed late. */
function deferredValue(compilation: Compilation): number[] {
  const start = compilation.code.length;
  compileExpression(compilation);
  return compilation.code.splice(start);
}

/**
 * Warns of a speed of 0, unless the statement directly follows the same one with "now", whose code `instantCode`
 * gives. The piece is then at its target already.
 */
function compileSpeed(compilation: Compilation, instantCode: () => number[]): void {
  const { cursor, code } = compilation;
  const keyword = cursor.next();
  const start = code.length;
  compileExpression(compilation);
  if (evaluateConstant(code, start, code.length) !== 0) return;
  if (instantCode().every((word, index, { length }) => code[start - length + index] === word)) return;
  const hint = 'Unless the piece is there already, a wait for it never ends. Give a speed, or write "now".';
  cursor.report.warn(keyword, 'at a speed of 0 the piece stays where it is.', hint);
}

function moveOrTurn(timedOp: number, nowOp: number): Compile {
  return (compilation, form) => {
    const { cursor, code } = compilation;
    const piece = readPiece(compilation, form);
    const axis = readAxis(compilation, 'to', form);
    const target = deferredValue(compilation);
    const isTimed = cursor.is('speed');
    if (isTimed) compileSpeed(compilation, () => [...target, nowOp, piece, axis]);
    else if (!cursor.accept('now')) cursor.expected('"now" or "speed"', form, ['now', 'speed']);
    append(code, target);
    code.push(isTimed ? timedOp : nowOp, piece, axis);
  };
}

/** Recoil scales a piece evenly. BARScriptCompiler asks for an axis all the same, and leaves it out of the code. */
function skipAxis({ cursor }: Compilation): void {
  if (AXIS_NAMES.includes(cursor.peek().key)) cursor.next();
  else if (cursor.peek(1).key === '-' && cursor.peek(2).key === 'axis') cursor.index += 3;
}

function scale(compilation: Compilation, form: string): void {
  const { cursor, code } = compilation;
  const piece = readPiece(compilation, form);
  cursor.expect('to', form);
  skipAxis(compilation);
  const target = deferredValue(compilation);
  const isTimed = cursor.is('speed');
  if (isTimed) compileSpeed(compilation, () => [...target, OP.scaleNow, piece]);
  else if (!cursor.accept('now')) cursor.expected('"now" or "speed"', form, ['now', 'speed']);
  append(code, target);
  code.push(isTimed ? OP.scale : OP.scaleNow, piece);
}

function waitForScale(compilation: Compilation, form: string): void {
  compilation.code.push(OP.waitForScale, readPiece(compilation, form));
  if (compilation.cursor.accept('along')) skipAxis(compilation);
}

function playSound(compilation: Compilation, form: string): void {
  const { cursor, code, soundNames } = compilation;
  cursor.expect('(', form);
  if (cursor.peek().kind !== 'string') cursor.expected('the name of a sound, in quotes', form);
  const name = cursor.next().text.slice(1, -1);
  valueAfter(compilation, ',', form);
  cursor.expect(')', form);
  if (!soundNames.includes(name)) soundNames.push(name);
  code.push(OP.playSound, soundNames.indexOf(name));
}

function spin(compilation: Compilation, form: string): void {
  const piece = readPiece(compilation, form);
  const axis = readAxis(compilation, 'around', form);
  compilation.cursor.expect('speed', form);
  const speed = deferredValue(compilation);
  valueOrZero(compilation, 'accelerate');
  append(compilation.code, speed);
  compilation.code.push(OP.spin, piece, axis);
}

function stopSpin(compilation: Compilation, form: string): void {
  const piece = readPiece(compilation, form);
  const axis = readAxis(compilation, 'around', form);
  valueOrZero(compilation, 'decelerate');
  compilation.code.push(OP.stopSpin, piece, axis);
}

function waitFor(op: number, preposition: string): Compile {
  return (compilation, form) =>
    compilation.code.push(op, readPiece(compilation, form), readAxis(compilation, preposition, form));
}

function onPiece(op: number): Compile {
  return (compilation, form) => compilation.code.push(op, readPiece(compilation, form));
}

function onValue(op: number): Compile {
  return (compilation) => {
    compileExpression(compilation);
    compilation.code.push(op);
  };
}

function onTwoValues(...ending: number[]): Compile {
  return (compilation, form) => {
    compileExpression(compilation);
    valueAfter(compilation, 'to', form);
    append(compilation.code, ending);
  };
}

function call(op: number): Compile {
  return (compilation, form) => {
    const name = compilation.cursor.name('a function', form);
    const count = compileArguments(compilation, form);
    compilation.calls.push({ name, at: compilation.code.length + 1 });
    compilation.code.push(op, -1, count);
  };
}

function compileReturn(compilation: Compilation): void {
  // Scriptor gets the value of a bare return from create-local.
  if (compilation.cursor.is(';') || compilation.cursor.is('}')) compilation.code.push(OP.createLocal);
  else compileExpression(compilation);
  compilation.returnEnd = compilation.code.push(OP.return);
}

function get(compilation: Compilation): void {
  compileGet(compilation);
  compilation.code.push(OP.discard);
}

function explode(compilation: Compilation, form: string): void {
  const piece = readPiece(compilation, form);
  valueAfter(compilation, 'type', form);
  compilation.code.push(OP.explode, piece);
}

function emitSfx(compilation: Compilation, form: string): void {
  compileExpression(compilation);
  compilation.cursor.expect('from', form);
  compilation.code.push(OP.emitSfx, readPiece(compilation, form));
}

/** Reads `a, b, c`. It goes on past a missing or surplus comma, so that the later names are still known. */
export function declareNames(compilation: Compilation, table: NameTable, form: string): void {
  const { cursor } = compilation;
  for (;;) {
    const word = cursor.name('a name', form);
    const name = table === compilation.pieces ? compilation.withHyphens(word, true) : word;
    compilation.declare(table, name);
    const next = cursor.peek();
    const after = cursor.peek(1).key;
    const lacksComma =
      next.kind === 'word' && (after === ',' || after === ';' || after === ')') && next.key !== 'return';
    if (lacksComma) cursor.report.error(next, `expected "," before ${describe(next)}.`, `The form is: ${form}`);
    else if (!cursor.accept(',')) return;
    while (cursor.is(',')) cursor.report.error(cursor.next(), 'expected a name, but found ",".', 'Remove this comma.');
  }
}

export function declareLocals(compilation: Compilation, form: string): void {
  const { tokens } = compilation.locals;
  const first = tokens.length;
  declareNames(compilation, compilation.locals, form);
  for (let index = first; index < tokens.length; index++) compilation.code.push(OP.createLocal);
}

function declareVariables(compilation: Compilation, form: string): void {
  declareLocals(compilation, form);
  if (compilation.cursor.is('='))
    compilation.cursor.fail(
      compilation.cursor.peek(),
      'var cannot give a value.',
      'Write it in two steps: var a; a = 1;',
    );
}

const TABLE: readonly (readonly [form: string, compile: Compile])[] = [
  ['move PIECE to x-axis [1] speed [2]; or … now;', moveOrTurn(OP.move, OP.moveNow)],
  ['turn PIECE to x-axis <90> speed <45>; or … now;', moveOrTurn(OP.turn, OP.turnNow)],
  ['spin PIECE around y-axis speed <90> accelerate <1>;', spin],
  ['stop-spin PIECE around y-axis decelerate <1>;', stopSpin],
  ['wait-for-move PIECE along x-axis;', waitFor(OP.waitForMove, 'along')],
  ['wait-for-turn PIECE around x-axis;', waitFor(OP.waitForTurn, 'around')],
  ['scale PIECE to [2] speed [1]; or … now;', scale],
  ['wait-for-scale PIECE;', waitForScale],
  ['show PIECE;', onPiece(OP.show)],
  ['hide PIECE;', onPiece(OP.hide)],
  ['cache PIECE;', onPiece(OP.cache)],
  ['dont-cache PIECE;', onPiece(OP.dontCache)],
  ['dont-shade PIECE;', onPiece(OP.dontShade)],
  ['dont-shadow PIECE;', onPiece(OP.dontShade)],
  ['sleep MILLISECONDS;', onValue(OP.sleep)],
  ['signal BITS;', onValue(OP.signal)],
  ['set-signal-mask BITS;', onValue(OP.setSignalMask)],
  ['call-script Name(a, b);', call(OP.callScript)],
  ['start-script Name(a);', call(OP.startScript)],
  ['return VALUE;', compileReturn],
  ['get ID(a, b, c, d);', get],
  ['set ID to VALUE;', onTwoValues(OP.set)],
  ['attach-unit UNIT to PIECE;', onTwoValues(OP.pushConstant, 0, OP.attachUnit)],
  ['drop-unit UNIT;', onValue(OP.dropUnit)],
  ['explode PIECE type FLAGS;', explode],
  ['emit-sfx TYPE from PIECE;', emitSfx],
  ['play-sound ("NAME", VOLUME);', playSound],
  ['var a, b;', declareVariables],
];

/** By keyword, which is the first word of the form. */
export const SIMPLE_STATEMENTS: ReadonlyMap<string, SimpleStatement> = new Map(
  TABLE.map(([form, compile]) => [form.slice(0, form.indexOf(' ')), { form, compile }]),
);

export const ASSIGNMENT_FORM = 'name = VALUE; or ++name; or --name;';

export function startsAssignment({ cursor }: Compilation): boolean {
  const { kind, key } = cursor.peek();
  return kind === 'word' ? cursor.peek(1).key === '=' : (key === '+' || key === '-') && cursor.peek(1).key === key;
}

/** Compiles `a = b`, `++a` or `--a`. */
export function compileAssignment(compilation: Compilation): void {
  const { cursor, code } = compilation;
  if (!startsAssignment(compilation)) cursor.expected('an assignment', ASSIGNMENT_FORM);
  const first = cursor.next();
  cursor.next();
  const name = first.kind === 'word' ? first : cursor.name('a variable', ASSIGNMENT_FORM);
  if (name === first) compileExpression(compilation);
  else {
    compilation.load(name);
    code.push(OP.pushConstant, 1, first.key === '+' ? OP.add : OP.subtract);
  }
  compilation.store(name);
}
