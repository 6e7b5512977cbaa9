// A level's files, in one namespace.
import type { NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { memoByIdentity } from '../../../common/memo';
import { counted } from '../../../common/text';
import { argumentProblemsIn, variablesDeclaredIn, type Definitions } from './check-arguments';
import { problemInWords, type Func, type Problem, type Instruction } from './code';
import { BSL_COMMANDS, BSL_VARIABLES } from './commands';
import { parseFile } from './parse';

const SCRIPT_LIMITS = { files: 500, mebibytes: 8 };
const SHOWN_ERRORS = 5;

export interface Program extends Definitions {
  readonly globalsCode: readonly Instruction[];
  readonly instructionCount: number;
  readonly problems: readonly Problem[];
  /** False if it has a syntax error or a duplicate. As in Oni, a wrong argument ends only the task that reaches it. */
  readonly canRun: boolean;
}

const isModelled = (name: string): boolean => BSL_COMMANDS.has(name) || BSL_VARIABLES.has(name);

/** The names that a function uses and no script defines, at each use. */
function gameNamesIn({ functions, globals }: Program, { code, parameters }: Func): (Instruction & { name: string })[] {
  const locals = new Set(
    [...parameters, ...code.filter((instruction) => instruction.op === 'declare')].map(({ name }) => name),
  );
  return code
    .filter((instruction) => 'name' in instruction)
    .filter(({ name }) => !locals.has(name) && !globals.has(name) && !functions.has(name))
    .filter((instruction) => instruction.op !== 'read' || !instruction.isArgument);
}

/** Warns of likely typos in the fog and frustum names, which would otherwise be skipped as unmodelled game commands. */
function typoWarningsIn(program: Program, func: Func): Problem[] {
  return gameNamesIn(program, func)
    .filter(({ name }) => /^(gl_fog|gs_fov|gs_far)/i.test(name) && !isModelled(name))
    .map(({ name, at }) => {
      const hint = isModelled(name.toLowerCase())
        ? `Names are case-sensitive: write ${name.toLowerCase()}.`
        : 'Is it misspelled?';
      return { severity: 'warning', at, message: `${name} is not known, and is skipped. ${hint}` };
    });
}

/** What is wrong with a function, or a console line, whose syntax is right. */
export function problemsInFunction(program: Program, func: Func): Problem[] {
  return [...typoWarningsIn(program, func), ...argumentProblemsIn(program, func)];
}

export const programOf = memoByIdentity((scripts: readonly NamedBytes[]): Program => {
  const files = scripts.map(parseFile);
  const functions = new Map<string, Func>();
  const problems = files.flatMap((file) => file.problems);
  const globalsCode = files.flatMap((file) => file.globalsCode);
  let instructionCount = globalsCode.length;
  for (const func of files.flatMap((file) => file.functions)) {
    const first = functions.get(func.name)?.at;
    const owner = first ? `at ${first.file}:${first.line}` : isModelled(func.name) && 'by the game';
    if (owner) problems.push({ severity: 'error', at: func.at, message: `${func.name} is defined already, ${owner}.` });
    else functions.set(func.name, func);
    instructionCount += func.code.length;
  }
  const globals = new Map(variablesDeclaredIn(globalsCode));
  const canRun = errorsIn({ problems }).length === 0;
  const program = { functions, globals, globalsCode, instructionCount, problems, canRun };
  // A syntax error may hide a definition, and then every use of it would be reported.
  if (!canRun) return program;
  const inGlobals = argumentProblemsIn(program, { code: globalsCode, parameters: [] });
  const inFunctions = [...functions.values()].flatMap((func) => problemsInFunction(program, func));
  return { ...program, problems: problems.concat(inGlobals, inFunctions) };
});

export function errorsIn({ problems }: Pick<Program, 'problems'>): Problem[] {
  return problems.filter(({ severity }) => severity === 'error');
}

export function checkScriptSizes(files: readonly { readonly name: string; readonly size: number }[]): void {
  const { files: maxFiles, mebibytes } = SCRIPT_LIMITS;
  let byteCount = 0;
  for (const [index, { name, size }] of files.entries()) {
    byteCount += size;
    if (index >= maxFiles || byteCount > mebibytes * 2 ** 20)
      throw new InputError(`${name}: a level may have ${maxFiles} scripts, and ${mebibytes} MiB of them.`);
  }
}

/** The scripts' program. If it cannot run, this throws an error that lists the first few causes, a line each. */
export function checkedProgram(scripts: readonly NamedBytes[]): Program {
  const program = programOf(scripts);
  if (program.canRun) return program;
  const errors = errorsIn(program);
  const more = errors.length > SHOWN_ERRORS ? [`And ${counted(errors.length - SHOWN_ERRORS, 'more error')}.`] : [];
  throw new InputError([...errors.slice(0, SHOWN_ERRORS).map(problemInWords), ...more].join('\n'));
}

/** The functions that set fog or frustum, themselves or through others. */
export const functionsThatSetLook = memoByIdentity(({ functions }: Program): ReadonlySet<string> => {
  const touching = new Set<string>();
  const callers = new Map<string, string[]>();
  for (const { name, code } of functions.values()) {
    for (const instruction of code) {
      if (!('name' in instruction) || instruction.op === 'read' || instruction.op === 'declare') continue;
      if (isModelled(instruction.name)) touching.add(name);
      else if (instruction.op !== 'assign') {
        if (!callers.has(instruction.name)) callers.set(instruction.name, []);
        callers.get(instruction.name)!.push(name);
      }
    }
  }
  // A set's iterator also visits what is added on the way.
  for (const name of touching) for (const caller of callers.get(name) ?? []) touching.add(caller);
  return touching;
});

/** How often the scripts use each of the game's commands and variables that are not modelled. */
export function unmodelledIn(program: Program): Map<string, number> {
  const counts = new Map<string, number>();
  for (const func of program.functions.values())
    for (const { name } of gameNamesIn(program, func))
      if (!isModelled(name)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

export function describeSkipped(counts: ReadonlyMap<string, number>, mostNamed = 4): string {
  if (counts.size === 0) return '';
  const sorted = [...counts].sort(([, a], [, b]) => b - a);
  const named = sorted.slice(0, mostNamed).map(([name, count]) => (count > 1 ? `${name} ×${count}` : name));
  const rest = sorted.length > mostNamed ? ` and ${sorted.length - mostNamed} more` : '';
  return `Skipped, as only the game has them: ${named.join(', ')}${rest}. They give 0 or false.`;
}
