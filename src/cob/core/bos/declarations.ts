import { OP } from '../program';
import { NameTable, type Compilation, type CompiledFunction } from './compilation';
import { compileStatement } from './control-flow';
import { completes } from './diagnostics';
import { didYouMean, hintForStray } from './hints';
import { STATEMENT_KEYWORDS } from './keywords';
import { expectSemicolon, skipHeader, skipToDeclaration } from './recovery';
import { ASSIGNMENT_FORM, compileAssignment, declareLocals, declareNames } from './statements';
import { describe } from './tokens';

const FUNCTION_FORM = 'Name(a, b) { … }';

function compileList(unit: Compilation, table: NameTable): void {
  const { cursor } = unit;
  const form = `${cursor.next().key} a, b;`;
  declareNames(unit, table, form);
  if (cursor.is('=')) cursor.fail(cursor.peek(), 'a declaration cannot give a value.', 'Assign it in Create().');
  expectSemicolon(cursor, form);
}

function compileParameters(unit: Compilation): void {
  const { cursor } = unit;
  cursor.next();
  if (!cursor.is(')')) declareLocals(unit, FUNCTION_FORM);
  cursor.expect(')', FUNCTION_FORM);
}

function compileFunction(unit: Compilation): void {
  const { cursor, code, locals } = unit;
  const name = cursor.next();
  const compiled: CompiledFunction = {
    name,
    locals,
    start: code.length,
    end: code.length,
    parameterCount: 0,
    endsInOwnReturn: false,
  };
  unit.declare(unit.functionNames, name);
  unit.functions.push(compiled);
  unit.mark(name);
  const { index } = cursor;
  if (!completes('statement', () => compileParameters(unit))) skipHeader(cursor, index, false);
  compiled.parameterCount = locals.tokens.length;
  if (cursor.is(';') && cursor.peek(1).key === '{')
    cursor.report.error(cursor.next(), `this ";" parts ${name.text} from its body.`, 'Remove it.');
  compileStatement(unit);
  compiled.endsInOwnReturn = code.length === unit.returnEnd;
  // Like Scriptor, this looks only at the last instruction, and leaves an empty function empty.
  if (code.length > compiled.start && !compiled.endsInOwnReturn) {
    unit.mark(cursor.peek(-1));
    code.push(OP.pushConstant, 0, OP.return);
  }
  compiled.end = code.length;
}

/** Scriptor emits the code where it stands, between functions, and nothing ever calls it. */
function compileLooseAssignment(unit: Compilation): void {
  const { cursor } = unit;
  const name = cursor.peek();
  unit.mark(name);
  compileAssignment(unit);
  expectSemicolon(cursor, ASSIGNMENT_FORM);
  const hint = `${name.text} starts at 0 all the same. Assign it in Create().`;
  cursor.report.warn(name, 'an assignment outside a function never runs.', hint);
}

function refuseDeclaration({ cursor }: Compilation): never {
  const found = cursor.next();
  let hint = hintForStray(cursor.peek(-2), found, cursor.peek()) ?? `A function is written ${FUNCTION_FORM}`;
  if (found.key === 'var') hint = 'Outside a function, write static-var.';
  else if (found.key === '}' || found.key === 'else' || STATEMENT_KEYWORDS.has(found.key))
    hint = 'This is outside any function. Look above for a "}" too many or a missing "{".';
  else if (found.key === 'static') hint = 'Did you mean static-var?';
  else hint = didYouMean(found.text, ['piece', 'static-var', '#define', '#include']) ?? hint;
  return cursor.fail(found, `expected piece, static-var or a function, but found ${describe(found)}.`, hint);
}

function compileDeclaration(unit: Compilation): void {
  const { cursor } = unit;
  const { kind, key } = cursor.peek();
  const second = kind === 'word' ? cursor.peek(1).key : '';
  const isControl = key === 'if' || key === 'while' || key === 'for' || key === 'return';
  unit.locals = new NameTable();
  if (second === '(' && !isControl) compileFunction(unit);
  else if (second === '=') compileLooseAssignment(unit);
  else if (key === 'piece') compileList(unit, unit.pieces);
  else if (key === 'static-var') compileList(unit, unit.statics);
  else if (!cursor.accept(';')) refuseDeclaration(unit);
}

function resolveCalls(unit: Compilation): void {
  for (const { name, at } of unit.calls) {
    const index = unit.functionNames.indexOf(name);
    if (index !== undefined) unit.code[at] = index;
    else {
      const advice = name.key.startsWith('lua_')
        ? `A call to Lua needs a stub: ${name.text}() { return 0; }`
        : 'Define it, or include the header that does.';
      unit.unknown(name, `there is no function ${describe(name)}.`, [unit.functionNames], advice);
    }
  }
}

export function compileScript(unit: Compilation): void {
  const { cursor } = unit;
  while (cursor.peek().kind !== 'end') {
    if (completes('function', () => compileDeclaration(unit))) continue;
    cursor.depth = 0;
    skipToDeclaration(cursor);
  }
  resolveCalls(unit);
}
