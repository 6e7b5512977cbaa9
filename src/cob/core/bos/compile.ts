import type { NamedBytes } from '../../../common/bytes';
import { InputError, quoted } from '../../../common/errors';
import { functionsOf, OP, type CobProgram } from '../program';
import { Cursor } from './cursor';
import { constant } from './expressions';
import { preprocess, type FindInclude } from './preprocessor';
import { compileStatement, declare, declareLocal, type Compilation } from './statements';
import { failAt } from './tokens';

/** Compiles BOS source to COB bytecode. Errors read `file:line:column: message`. */
export function compileBos(file: NamedBytes, findInclude: FindInclude = () => undefined): CobProgram {
  if (file.bytes.length === 0) throw new InputError(`${file.name}: the file is empty.`);
  const cursor = new Cursor(preprocess(file, findInclude));
  const unit: Compilation = { cursor, code: [], pieces: [], statics: [], locals: [], calls: [] };
  // The engine finds call-ins by exact case, so the spelling is kept beside the key.
  const [keys, spellings, starts]: [string[], string[], number[]] = [[], [], []];

  function compileDeclaration(names: string[]): void {
    for (const name of cursor.list(() => cursor.name('a name'))) declare(names, name);
    cursor.expect(';');
  }

  function compileFunction(): void {
    const name = cursor.name('piece, static-var or a function');
    declare(keys, name);
    spellings.push(name.text);
    starts.push(unit.code.length);
    unit.locals = [];
    unit.code.push(...cursor.parenthesised(() => declareLocal(unit)));
    if (!compileStatement(unit)) unit.code.push(...constant(0), OP.return);
  }

  while (cursor.peek().kind !== 'end') {
    if (cursor.accept('piece')) compileDeclaration(unit.pieces);
    else if (cursor.accept('static-var')) compileDeclaration(unit.statics);
    else if (!cursor.accept(';')) compileFunction();
  }
  for (const { name, at } of unit.calls) {
    const index = keys.indexOf(name.text.toLowerCase());
    unit.code[at] = index >= 0 ? index : failAt(name, `there is no function ${quoted(name.text)}.`);
  }
  return {
    functions: functionsOf(spellings, starts, unit.code.length),
    pieceNames: unit.pieces,
    staticCount: unit.statics.length,
    code: Int32Array.from(unit.code),
  };
}
