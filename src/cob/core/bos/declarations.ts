import { OP } from '../program';
import { NameTable, type Compilation, type CompiledFunction } from './compilation';
import { compileStatement } from './control-flow';
import { tryParse } from './diagnostics';
import { didYouMean, hintForUnexpected } from './hints';
import { STATEMENT_KEYWORDS } from './keywords';
import { expectSemicolon, skipHeader, skipToDeclaration } from './recovery';
import { ASSIGNMENT_FORM, compileAssignment, declareLocals, declareNames } from './statements';
import { describe } from './tokens';

const FUNCTION_FORM = 'Name(a, b) { … }';

function compileList(compilation: Compilation, table: NameTable): void {
  const { cursor } = compilation;
  const form = `${cursor.next().key} a, b;`;
  declareNames(compilation, table, form);
  if (cursor.is('=')) cursor.fail(cursor.peek(), 'a declaration cannot give a value.', 'Assign it in Create().');
  expectSemicolon(cursor, form);
}

function compileParameters(compilation: Compilation): void {
  const { cursor } = compilation;
  cursor.next();
  if (!cursor.is(')')) declareLocals(compilation, FUNCTION_FORM);
  cursor.expect(')', FUNCTION_FORM);
}

function compileFunction(compilation: Compilation): void {
  const { cursor, code, locals } = compilation;
  const name = cursor.next();
  const compiled: CompiledFunction = {
    name,
    locals,
    start: code.length,
    end: code.length,
    parameterCount: 0,
    endsInExplicitReturn: false,
  };
  compilation.declare(compilation.functionNames, name);
  compilation.functions.push(compiled);
  compilation.startStatement(name);
  const { index } = cursor;
  if (!tryParse('statement', () => compileParameters(compilation))) skipHeader(cursor, index, false);
  compiled.parameterCount = locals.tokens.length;
  if (cursor.is(';') && cursor.peek(1).key === '{')
    cursor.report.error(cursor.next(), `this ";" parts ${name.text} from its body.`, 'Remove it.');
  compileStatement(compilation);
  compiled.endsInExplicitReturn = code.length === compilation.returnEnd;
  // Like Scriptor, this looks only at the last instruction, and leaves an empty function empty.
  if (code.length > compiled.start && !compiled.endsInExplicitReturn) {
    compilation.startStatement(cursor.peek(-1));
    code.push(OP.pushConstant, 0, OP.return);
  }
  compiled.end = code.length;
}

/** Scriptor emits the code where it stands, between functions, and nothing ever calls it. */
function compileTopLevelAssignment(compilation: Compilation): void {
  const { cursor } = compilation;
  const name = cursor.peek();
  compilation.startStatement(name);
  compileAssignment(compilation);
  expectSemicolon(cursor, ASSIGNMENT_FORM);
  const hint = `${name.text} starts at 0 all the same. Assign it in Create().`;
  cursor.report.warn(name, 'an assignment outside a function never runs.', hint);
}

function rejectDeclaration({ cursor }: Compilation): never {
  const found = cursor.next();
  let hint = hintForUnexpected(cursor.peek(-2), found, cursor.peek()) ?? `A function is written ${FUNCTION_FORM}`;
  if (found.key === 'var') hint = 'Outside a function, write static-var.';
  else if (found.key === '}' || found.key === 'else' || STATEMENT_KEYWORDS.has(found.key))
    hint = 'This is outside any function. Look above for a "}" too many or a missing "{".';
  else if (found.key === 'static') hint = 'Did you mean static-var?';
  else hint = didYouMean(found.text, ['piece', 'static-var', '#define', '#include']) ?? hint;
  return cursor.fail(found, `expected piece, static-var or a function, but found ${describe(found)}.`, hint);
}

function compileDeclaration(compilation: Compilation): void {
  const { cursor } = compilation;
  const { kind, key } = cursor.peek();
  const second = kind === 'word' ? cursor.peek(1).key : '';
  const isControl = key === 'if' || key === 'while' || key === 'for' || key === 'return';
  compilation.locals = new NameTable();
  if (second === '(' && !isControl) compileFunction(compilation);
  else if (second === '=') compileTopLevelAssignment(compilation);
  else if (key === 'piece') compileList(compilation, compilation.pieces);
  else if (key === 'static-var') compileList(compilation, compilation.statics);
  else if (!cursor.accept(';')) rejectDeclaration(compilation);
}

function resolveCalls(compilation: Compilation): void {
  for (const { name, at } of compilation.calls) {
    const index = compilation.functionNames.indexOf(name);
    if (index !== undefined) compilation.code[at] = index;
    else {
      const advice = name.key.startsWith('lua_')
        ? `A call to Lua needs a stub: ${name.text}() { return 0; }`
        : 'Define it, or include the header that does.';
      compilation.reportUnknownName(
        name,
        `there is no function ${describe(name)}.`,
        [compilation.functionNames],
        advice,
      );
    }
  }
}

export function compileScript(compilation: Compilation): void {
  const { cursor } = compilation;
  while (cursor.peek().kind !== 'end') {
    if (tryParse('function', () => compileDeclaration(compilation))) continue;
    cursor.depth = 0;
    skipToDeclaration(cursor);
  }
  resolveCalls(compilation);
}
