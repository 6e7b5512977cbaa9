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

type Compile = (unit: Compilation, form: string) => void;

const AXIS_LETTERS = ['x', 'y', 'z'];

function readPiece(unit: Compilation, form: string): number {
  return unit.piece(unit.cursor.name('a piece', form));
}

function readAxis({ cursor }: Compilation, preposition: string, form: string): number {
  cursor.expect(preposition, form);
  const isSplit = cursor.peek(1).key === '-' && cursor.peek(2).key === 'axis';
  const axis = (isSplit ? AXIS_LETTERS : AXIS_NAMES).indexOf(cursor.peek().key);
  if (axis < 0) cursor.expected('x-axis, y-axis or z-axis', form);
  cursor.index += isSplit ? 3 : 1;
  return axis;
}

function valueAfter(unit: Compilation, keyword: string, form: string): void {
  unit.cursor.expect(keyword, form);
  compileExpression(unit);
}

function valueOrZero(unit: Compilation, keyword: string): void {
  if (unit.cursor.accept(keyword)) compileExpression(unit);
  else unit.code.push(OP.pushConstant, 0);
}

export function append(code: number[], words: readonly number[]): void {
  for (const word of words) code.push(word);
}

/** Compiles a value that is written before another, but pushed after it, and takes its code out again. */
function heldValue(unit: Compilation): number[] {
  const start = unit.code.length;
  compileExpression(unit);
  return unit.code.splice(start);
}

/** `placing` is the code of the same order with "now". Straight after that, the piece is there and speed 0 is harmless. */
function compileSpeed(unit: Compilation, placing: () => number[]): void {
  const { cursor, code } = unit;
  const keyword = cursor.next();
  const start = code.length;
  compileExpression(unit);
  if (evaluateConstant(code, start, code.length) !== 0) return;
  if (placing().every((word, index, { length }) => code[start - length + index] === word)) return;
  const hint = 'Unless the piece is there already, a wait for it never ends. Give a speed, or write "now".';
  cursor.report.warn(keyword, 'at a speed of 0 the piece stays where it is.', hint);
}

function goTo(timedOp: number, nowOp: number): Compile {
  return (unit, form) => {
    const { cursor, code } = unit;
    const piece = readPiece(unit, form);
    const axis = readAxis(unit, 'to', form);
    const target = heldValue(unit);
    const isTimed = cursor.is('speed');
    if (isTimed) compileSpeed(unit, () => [...target, nowOp, piece, axis]);
    else if (!cursor.accept('now')) cursor.expected('"now" or "speed"', form, ['now', 'speed']);
    append(code, target);
    code.push(isTimed ? timedOp : nowOp, piece, axis);
  };
}

function spin(unit: Compilation, form: string): void {
  const piece = readPiece(unit, form);
  const axis = readAxis(unit, 'around', form);
  unit.cursor.expect('speed', form);
  const speed = heldValue(unit);
  valueOrZero(unit, 'accelerate');
  append(unit.code, speed);
  unit.code.push(OP.spin, piece, axis);
}

function stopSpin(unit: Compilation, form: string): void {
  const piece = readPiece(unit, form);
  const axis = readAxis(unit, 'around', form);
  valueOrZero(unit, 'decelerate');
  unit.code.push(OP.stopSpin, piece, axis);
}

function waitFor(op: number, preposition: string): Compile {
  return (unit, form) => unit.code.push(op, readPiece(unit, form), readAxis(unit, preposition, form));
}

function onPiece(op: number): Compile {
  return (unit, form) => unit.code.push(op, readPiece(unit, form));
}

function onValue(op: number): Compile {
  return (unit) => {
    compileExpression(unit);
    unit.code.push(op);
  };
}

function onTwoValues(...ending: number[]): Compile {
  return (unit, form) => {
    compileExpression(unit);
    valueAfter(unit, 'to', form);
    append(unit.code, ending);
  };
}

function call(op: number): Compile {
  return (unit, form) => {
    const name = unit.cursor.name('a function', form);
    const count = compileArguments(unit, form);
    unit.calls.push({ name, at: unit.code.length + 1 });
    unit.code.push(op, -1, count);
  };
}

function compileReturn(unit: Compilation): void {
  // Scriptor gets the value of a bare return from create-local.
  if (unit.cursor.is(';') || unit.cursor.is('}')) unit.code.push(OP.createLocal);
  else compileExpression(unit);
  unit.returnEnd = unit.code.push(OP.return);
}

function get(unit: Compilation): void {
  compileGet(unit);
  unit.code.push(OP.discard);
}

function explode(unit: Compilation, form: string): void {
  const piece = readPiece(unit, form);
  valueAfter(unit, 'type', form);
  unit.code.push(OP.explode, piece);
}

function emitSfx(unit: Compilation, form: string): void {
  compileExpression(unit);
  unit.cursor.expect('from', form);
  unit.code.push(OP.emitSfx, readPiece(unit, form));
}

/** Reads `a, b, c`. It goes on past a missing or surplus comma, so that the later names are still known. */
export function declareNames(unit: Compilation, table: NameTable, form: string): void {
  const { cursor } = unit;
  for (;;) {
    const name = cursor.name('a name', form);
    unit.declare(table, name);
    const next = cursor.peek();
    const after = cursor.peek(1).key;
    const lacksComma =
      next.kind === 'word' && (after === ',' || after === ';' || after === ')') && next.key !== 'return';
    if (lacksComma) cursor.report.error(next, `expected "," before ${describe(next)}.`, `The form is: ${form}`);
    else if (!cursor.accept(',')) return;
    while (cursor.is(',')) cursor.report.error(cursor.next(), 'expected a name, but found ",".', 'Remove this comma.');
  }
}

export function declareLocals(unit: Compilation, form: string): void {
  const { tokens } = unit.locals;
  const first = tokens.length;
  declareNames(unit, unit.locals, form);
  for (let index = first; index < tokens.length; index++) unit.code.push(OP.createLocal);
}

function declareVariables(unit: Compilation, form: string): void {
  declareLocals(unit, form);
  if (unit.cursor.is('='))
    unit.cursor.fail(unit.cursor.peek(), 'var cannot give a value.', 'Write it in two steps: var a; a = 1;');
}

const TABLE: readonly (readonly [form: string, compile: Compile])[] = [
  ['move PIECE to x-axis [1] speed [2]; or … now;', goTo(OP.move, OP.moveNow)],
  ['turn PIECE to x-axis <90> speed <45>; or … now;', goTo(OP.turn, OP.turnNow)],
  ['spin PIECE around y-axis speed <90> accelerate <1>;', spin],
  ['stop-spin PIECE around y-axis decelerate <1>;', stopSpin],
  ['wait-for-move PIECE along x-axis;', waitFor(OP.waitForMove, 'along')],
  ['wait-for-turn PIECE around x-axis;', waitFor(OP.waitForTurn, 'around')],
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
export function compileAssignment(unit: Compilation): void {
  const { cursor, code } = unit;
  if (!startsAssignment(unit)) cursor.expected('an assignment', ASSIGNMENT_FORM);
  const first = cursor.next();
  cursor.next();
  const name = first.kind === 'word' ? first : cursor.name('a variable', ASSIGNMENT_FORM);
  if (name === first) compileExpression(unit);
  else {
    unit.load(name);
    code.push(OP.pushConstant, 1, first.key === '+' ? OP.add : OP.subtract);
  }
  unit.store(name);
}
