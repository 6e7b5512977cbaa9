import type { NamedBytes } from '../../../common/bytes';
import { memoByIdentity } from '../../../common/memo';
import { decodeText } from '../../../common/text';
import { ScriptError, TYPES, type Func, type Parameter, type Problem, type Instruction } from './code';
import { Scanner } from './scanner';
import { endStatement, parseBlock, parseStatements, parseType, parseVariable, parseWithRecovery } from './statements';

const MAX_NAME_LENGTH = 32;

export interface ParsedFile {
  readonly functions: readonly Func[];
  /** Of its functions, including those that an error kept from being compiled. */
  readonly functionNames: readonly string[];
  /** The code that declares the file's global variables. */
  readonly globalsCode: readonly Instruction[];
  readonly problems: readonly Problem[];
}

function parseParameters(scanner: Scanner): Parameter[] {
  const parameters: Parameter[] = [];
  if (!scanner.take('(')) return parameters;
  scanner.skipLineEnds();
  if (scanner.take('void')) scanner.skipLineEnds();
  for (; !scanner.take(')'); scanner.skipLineEnds()) {
    if (parameters.length > 0 && !scanner.take(',')) scanner.fail('"," or ")"');
    scanner.skipLineEnds();
    parameters.push({ type: parseType(scanner), name: scanner.name("the parameter's name").text });
  }
  return parameters;
}

function parseFunction(scanner: Scanner, functionNames: string[]): Func {
  const onAnyLine = <Part>(parse: () => Part): Part => {
    scanner.skipLineEnds();
    return parse();
  };
  const type = onAnyLine(() => (scanner.is('void', ...TYPES) ? (scanner.next().text as Func['type']) : undefined));
  const { text: name, at } = onAnyLine(() => scanner.name("the function's name"));
  functionNames.push(name);
  const parameters = onAnyLine(() => parseParameters(scanner));
  const code: Instruction[] = [];
  const end = onAnyLine(() => parseBlock(scanner, code));
  if (name.length > MAX_NAME_LENGTH) scanner.warn(at, `Oni takes names of up to ${MAX_NAME_LENGTH} characters.`);
  return { name, at, type, parameters, code, end };
}

export const parseFile = memoByIdentity(({ name, bytes }: NamedBytes): ParsedFile => {
  const scanner = new Scanner(name, decodeText(bytes));
  const functions: Func[] = [];
  const functionNames: string[] = [];
  const globalsCode: Instruction[] = [];
  function parseDeclaration(): void {
    if (scanner.take(';')) return;
    if (scanner.take('func')) {
      functions.push(parseFunction(scanner, functionNames));
      return;
    }
    if (!scanner.take('var')) scanner.fail('func or var, as statements belong inside a function');
    parseVariable(scanner, globalsCode, true);
    endStatement(scanner);
  }
  for (scanner.skipLineEnds(); !scanner.is(''); scanner.skipLineEnds())
    parseWithRecovery(scanner, ['func'], parseDeclaration);
  return { functions, functionNames, globalsCode, problems: scanner.problems };
});

export const CONSOLE = 'console';

/** What is typed into the console, as a function without a name. */
export function parseLine(text: string): { func: Func; problems: readonly Problem[] } {
  const scanner = new Scanner(CONSOLE, text);
  const code: Instruction[] = [];
  const { at } = scanner.token;
  parseWithRecovery(scanner, [], () => {
    if (!scanner.is('var')) parseStatements(scanner, code);
    if (scanner.is('func', 'var'))
      throw new ScriptError(scanner.token.at, 'as in Oni, the console defines nothing. Do that under Scripts.');
    if (!scanner.is('')) scanner.fail('a statement');
  });
  return { func: { name: '', at, type: undefined, parameters: [], code }, problems: scanner.problems };
}
