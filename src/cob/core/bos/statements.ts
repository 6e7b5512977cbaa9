import { quoted } from '../../../common/errors';
import { OP } from '../program';
import type { Cursor } from './cursor';
import { constant, parseExpression, parseGet, type Code } from './expressions';
import { failAt, type Token } from './tokens';

/** What is known while a function is compiled. Names are kept in lower case. */
export interface Compilation {
  readonly cursor: Cursor;
  readonly code: number[];
  readonly pieces: string[];
  readonly statics: string[];
  locals: string[];
  /** Functions may be used before they are defined, so their numbers are filled in at the end. */
  readonly calls: { readonly name: Token; readonly at: number }[];
}

export function declare(names: string[], name: Token): void {
  if (names.includes(name.text.toLowerCase())) failAt(name, `${quoted(name.text)} is declared twice.`);
  names.push(name.text.toLowerCase());
}

function emit({ code }: Compilation, ...parts: (number | Code)[]): void {
  for (const word of parts.flat()) code.push(word);
}

function variable({ locals, statics }: Compilation, name: Token, localOp: number, staticOp: number): Code | undefined {
  const key = name.text.toLowerCase();
  if (locals.includes(key)) return [localOp, locals.indexOf(key)];
  return statics.includes(key) ? [staticOp, statics.indexOf(key)] : undefined;
}

function load(unit: Compilation, name: Token): Code {
  const piece = unit.pieces.indexOf(name.text.toLowerCase());
  const code = variable(unit, name, OP.pushLocal, OP.pushStatic) ?? (piece >= 0 ? constant(piece) : undefined);
  return code ?? failAt(name, `${quoted(name.text)} is not a variable, a piece or a macro.`);
}

function store(unit: Compilation, name: Token): Code {
  const code = variable(unit, name, OP.storeLocal, OP.storeStatic);
  return code ?? failAt(name, `${quoted(name.text)} is not a variable. Declare it with var or static-var.`);
}

function value(unit: Compilation, keywordBefore?: string): Code {
  if (keywordBefore) unit.cursor.expect(keywordBefore);
  return parseExpression(unit.cursor, (name) => load(unit, name));
}

function optionalValue(unit: Compilation, keyword: string): Code {
  return unit.cursor.is(keyword) ? value(unit, keyword) : constant(0);
}

function piece({ cursor, pieces }: Compilation): number {
  const name = cursor.name('a piece');
  const index = pieces.indexOf(name.text.toLowerCase());
  return index >= 0 ? index : failAt(name, `${quoted(name.text)} is not in the script's piece list.`);
}

function pieceAndAxis(unit: Compilation, preposition: string): Code {
  const index = piece(unit);
  unit.cursor.expect(preposition);
  const axis = ['x-axis', 'y-axis', 'z-axis'].findIndex((name) => unit.cursor.accept(name));
  return axis >= 0 ? [index, axis] : unit.cursor.expected('x-axis, y-axis or z-axis');
}

function goTo(unit: Compilation, timedOp: number, nowOp: number): (number | Code)[] {
  const [operands, target] = [pieceAndAxis(unit, 'to'), value(unit)];
  if (unit.cursor.accept('now')) return [target, nowOp, operands];
  if (!unit.cursor.is('speed')) unit.cursor.expected('"now" or "speed"');
  return [value(unit, 'speed'), target, timedOp, operands];
}

function call(unit: Compilation, op: number): (number | Code)[] {
  const name = unit.cursor.name('a function');
  const values = unit.cursor.parenthesised(() => value(unit));
  unit.calls.push({ name, at: unit.code.length + values.flat().length + 1 });
  return [...values, op, -1, values.length];
}

function step(unit: Compilation, op: number): (number | Code)[] {
  const name = unit.cursor.name('a variable');
  return [load(unit, name), constant(1), op, store(unit, name)];
}

/** Each parses what follows its keyword, up to the semicolon, and gives the code. */
const SIMPLE_STATEMENTS = new Map<string, (unit: Compilation) => (number | Code)[]>([
  ['move', (unit) => goTo(unit, OP.move, OP.moveNow)],
  ['turn', (unit) => goTo(unit, OP.turn, OP.turnNow)],
  [
    'spin',
    (unit) => {
      const [operands, speed] = [pieceAndAxis(unit, 'around'), value(unit, 'speed')];
      return [optionalValue(unit, 'accelerate'), speed, OP.spin, operands];
    },
  ],
  [
    'stop-spin',
    (unit) => {
      const operands = pieceAndAxis(unit, 'around');
      return [optionalValue(unit, 'decelerate'), OP.stopSpin, operands];
    },
  ],
  ['wait-for-move', (unit) => [OP.waitForMove, pieceAndAxis(unit, 'along')]],
  ['wait-for-turn', (unit) => [OP.waitForTurn, pieceAndAxis(unit, 'around')]],
  ['show', (unit) => [OP.show, piece(unit)]],
  ['hide', (unit) => [OP.hide, piece(unit)]],
  ['cache', (unit) => [OP.cache, piece(unit)]],
  ['dont-cache', (unit) => [OP.dontCache, piece(unit)]],
  ['dont-shade', (unit) => [OP.dontShade, piece(unit)]],
  ['dont-shadow', (unit) => [OP.dontShade, piece(unit)]],
  ['sleep', (unit) => [value(unit), OP.sleep]],
  ['signal', (unit) => [value(unit), OP.signal]],
  ['set-signal-mask', (unit) => [value(unit), OP.setSignalMask]],
  ['call-script', (unit) => call(unit, OP.callScript)],
  ['start-script', (unit) => call(unit, OP.startScript)],
  ['return', (unit) => [unit.cursor.is(';') ? OP.createLocal : value(unit), OP.return]],
  ['get', (unit) => [parseGet(unit.cursor, (name) => load(unit, name)), OP.discard]],
  ['set', (unit) => [value(unit), value(unit, 'to'), OP.set]],
  ['attach-unit', (unit) => [value(unit), value(unit, 'to'), constant(0), OP.attachUnit]],
  ['drop-unit', (unit) => [value(unit), OP.dropUnit]],
  [
    'explode',
    (unit) => {
      const index = piece(unit);
      return [value(unit, 'type'), OP.explode, index];
    },
  ],
  [
    'emit-sfx',
    (unit) => {
      const type = value(unit);
      unit.cursor.expect('from');
      return [type, OP.emitSfx, piece(unit)];
    },
  ],
  ['++', (unit) => step(unit, OP.add)],
  ['--', (unit) => step(unit, OP.subtract)],
  ['var', (unit) => unit.cursor.list(() => declareLocal(unit))],
]);

export function declareLocal(unit: Compilation): number {
  declare(unit.locals, unit.cursor.name('a name'));
  return OP.createLocal;
}

/** Emits a forward jump, and returns a function that lands it at the end of the code so far. */
function jumpAhead(unit: Compilation, op: number): () => void {
  const at = unit.code.push(op, -1) - 1;
  return () => (unit.code[at] = unit.code.length);
}

function skipUnlessCondition(unit: Compilation): () => void {
  emit(unit, value(unit, '('));
  unit.cursor.expect(')');
  return jumpAhead(unit, OP.jumpIfZero);
}

function compileIf(unit: Compilation): void {
  let land = skipUnlessCondition(unit);
  compileStatement(unit);
  if (unit.cursor.accept('else')) {
    const landAfterElse = jumpAhead(unit, OP.jump);
    land();
    compileStatement(unit);
    land = landAfterElse;
  }
  land();
}

function compileWhile(unit: Compilation): void {
  const top = unit.code.length;
  const land = skipUnlessCondition(unit);
  compileStatement(unit);
  emit(unit, OP.jump, top);
  land();
}

/** Returns whether the statement ends in a return that nothing jumps over. */
export function compileStatement(unit: Compilation): boolean {
  const { cursor } = unit;
  return cursor.nested(() => {
    let endsInReturn = cursor.is('return');
    if (cursor.accept('{')) {
      while (!cursor.accept('}')) endsInReturn = compileStatement(unit);
    } else if (cursor.accept('if')) compileIf(unit);
    else if (cursor.accept('while')) compileWhile(unit);
    else if (cursor.is('=', 1)) {
      const destination = store(unit, cursor.name('a variable'));
      emit(unit, value(unit, '='), destination);
      cursor.expect(';');
    } else if (!cursor.accept(';')) {
      const statement = SIMPLE_STATEMENTS.get(cursor.peek().text.toLowerCase()) ?? cursor.expected('a statement');
      cursor.next();
      emit(unit, ...statement(unit));
      cursor.expect(';');
    }
    return endsInReturn;
  });
}
