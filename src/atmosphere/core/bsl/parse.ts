import type { NamedBytes } from '../../../common/bytes';
import { memoByIdentity } from '../../../common/memo';
import { decodeText } from '../../../common/text';
import { ScriptFault, TYPES, type Func, type Parameter, type Problem, type Step } from './code';
import { Scanner } from './scanner';
import { endStatement, parseBlock, parseStatements, parseType, parseVariable, recovering } from './statements';

const MAX_NAME_LENGTH = 32;

export interface ParsedFile {
  readonly functions: readonly Func[];
  /** What declares its global variables. */
  readonly setUp: readonly Step[];
  readonly problems: readonly Problem[];
}

function parseParameters(source: Scanner): Parameter[] {
  const parameters: Parameter[] = [];
  if (!source.take('(')) return parameters;
  source.skipLineEnds();
  if (source.take('void')) source.skipLineEnds();
  for (; !source.take(')'); source.skipLineEnds()) {
    if (parameters.length > 0 && !source.take(',')) source.fail('"," or ")"');
    source.skipLineEnds();
    parameters.push({ type: parseType(source), name: source.name("the parameter's name").text });
  }
  return parameters;
}

function parseFunction(source: Scanner): Func {
  const onAnyLine = <Part>(parse: () => Part): Part => {
    source.skipLineEnds();
    return parse();
  };
  const type = onAnyLine(() => (source.is('void', ...TYPES) ? (source.next().text as Func['type']) : undefined));
  const { text: name, at } = onAnyLine(() => source.name("the function's name"));
  const parameters = onAnyLine(() => parseParameters(source));
  const steps: Step[] = [];
  onAnyLine(() => parseBlock(source, steps));
  if (name.length > MAX_NAME_LENGTH) source.warn(at, `Oni takes names of up to ${MAX_NAME_LENGTH} characters.`);
  return { name, at, type, parameters, steps };
}

export const parseFile = memoByIdentity(({ name, bytes }: NamedBytes): ParsedFile => {
  const source = new Scanner(name, decodeText(bytes));
  const functions: Func[] = [];
  const setUp: Step[] = [];
  function parseDeclaration(): void {
    if (source.take(';')) return;
    if (source.take('func')) return void functions.push(parseFunction(source));
    if (!source.take('var')) source.fail('func or var, as statements belong inside a function');
    parseVariable(source, setUp, true);
    endStatement(source);
  }
  for (source.skipLineEnds(); !source.is(''); source.skipLineEnds()) recovering(source, ['func'], parseDeclaration);
  return { functions, setUp, problems: source.problems };
});

export const CONSOLE = 'console';

/** What is typed into the console, as a function without a name. */
export function parseLine(text: string): { func: Func; problems: readonly Problem[] } {
  const source = new Scanner(CONSOLE, text);
  const steps: Step[] = [];
  const { at } = source.token;
  recovering(source, [], () => {
    if (!source.is('var')) parseStatements(source, steps);
    if (source.is('func', 'var'))
      throw new ScriptFault(source.token.at, 'as in Oni, the console defines nothing. Do that under Scripts.');
    if (!source.is('')) source.fail('a statement');
  });
  return { func: { name: '', at, type: undefined, parameters: [], steps }, problems: source.problems };
}
