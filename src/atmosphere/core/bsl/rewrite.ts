// What `main` leaves the look at, and changing the scripts so that it leaves another.
import type { NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { memoByIdentity } from '../../../common/memo';
import { decodeText, encodeLike } from '../../../common/text';
import { LOOK_KEYS, type Look, type LookKey } from '../fog';
import { DAYLIGHT, ONI_LOOK } from '../looks';
import { problemInWords, type Instruction, type Span } from './code';
import { programOf } from './program';
import { MAX_AHEAD_FRAMES, replayRun, startedRun } from './run';
import type { Machine } from './state';
import { lineFor, numberOf } from './write';

type Scripts = readonly NamedBytes[];

/** The machine when `main` first sleeps, and when all that it started has ended. */
const outcomeOfMain = memoByIdentity((scripts: Scripts): { first: Machine; last: Machine } => {
  const run = startedRun(scripts, ONI_LOOK);
  return { first: run.machine, last: replayRun(run, ONI_LOOK, MAX_AHEAD_FRAMES).machine };
});

function isWrittenAlike(key: LookKey, a: number | undefined, b: number | undefined): boolean {
  return a === undefined || b === undefined ? a === b : numberOf(key, a) === numberOf(key, b);
}

/** The values that `main` leaves in effect. */
function valuesSetByMain(scripts: Scripts): Partial<Look> {
  return outcomeOfMain(scripts).last.overrides;
}

/** The values that someone chose for the level, and that `main` replaces with others. Nobody chose a default. */
export function keysOverriddenByMain(scripts: Scripts, look: Look): LookKey[] {
  return LOOK_KEYS.filter((key) => {
    if (look[key] === ONI_LOOK[key] || look[key] === DAYLIGHT[key]) return false;
    const { first, last } = outcomeOfMain(scripts);
    const isSetByMain = (machine: Machine): boolean => isWrittenAlike(key, machine.overrides[key], look[key]);
    return key in last.overrides && !isSetByMain(first) && !isSetByMain(last);
  });
}

function withLineChanged(scripts: Scripts, at: Span, change: (line: string) => string): Scripts {
  return scripts.map((file) => {
    if (file.name !== at.file) return file;
    const lines = decodeText(file.bytes).split('\n');
    const text = lines.with(at.line - 1, change(lines[at.line - 1]!)).join('\n');
    return { ...file, bytes: encodeLike(file.bytes, text) };
  });
}

/** What pushes the first value that the instruction at `index` takes, unless that value is worked out. */
function firstOperandOf(code: readonly Instruction[], index: number): Instruction | undefined {
  const instruction = code[index];
  const operands = code.slice(index - (instruction && 'count' in instruction ? instruction.count : 1), index);
  return operands.every(({ op }) => op === 'push' || op === 'read') ? operands[0] : undefined;
}

/** The number that a statement sets: in the statement itself, or in the declaration of the variable that it names. */
function numberBehind(scripts: Scripts, statement: Span): Span | undefined {
  const { functions, globalsCode } = programOf(scripts);
  const isStatement = ({ at }: Instruction): boolean => at === statement;
  const code = [...functions.values()].find((func) => func.code.some(isStatement))?.code;
  const operand = code && firstOperandOf(code, code.findIndex(isStatement));
  if (operand?.op !== 'read') return operand?.at;
  const visible = code!.concat(globalsCode);
  const declared = visible.findIndex(
    (instruction) => instruction.op === 'declare' && instruction.name === operand.name,
  );
  const initial = declared < 0 ? undefined : firstOperandOf(visible, declared);
  return initial?.op === 'push' && initial.value.type !== 'nothing' ? initial.at : undefined;
}

function withNumberAt(scripts: Scripts, at: Span | undefined, number: string): Scripts {
  if (!at) return scripts;
  return withLineChanged(scripts, at, (line) => {
    const start = at.column - 1;
    // A word of an old-style call may end in the comma after it.
    const length = line[start + at.length - 1] === ',' ? at.length - 1 : at.length;
    return line.slice(0, start) + number + line.slice(start + length);
  });
}

/** Where a script starts with a value and comes back to it in the end, both places get the new one. */
function withNumbersChanged(scripts: Scripts, key: LookKey, value: number): Scripts {
  const { first, last } = outcomeOfMain(scripts);
  const number = numberOf(key, value);
  const changed = withNumberAt(scripts, numberBehind(scripts, last.setAt[key]!), number);
  if (first.overrides[key] !== last.overrides[key]) return changed;
  const opening = outcomeOfMain(changed).first.setAt[key];
  return withNumberAt(changed, opening && numberBehind(changed, opening), number);
}

function withLastLineInMain(scripts: Scripts, statement: string): Scripts {
  const end = programOf(scripts).functions.get('main')!.end!;
  return withLineChanged(scripts, end, (line) => {
    const before = line.slice(0, end.column - 1);
    return before.trim() === ''
      ? `${before}\t${statement}\n${line}`
      : `${before}\n\t${statement}\n${line.slice(before.length)}`;
  });
}

/**
 * The scripts, changed so that `main` leaves `key` at `value` and all else as it did. That takes a new number in the
 * statement that has the last word, or else a line at the end of `main`. Throws if neither does it.
 */
export function withValueInMain(scripts: Scripts, key: LookKey, value: number): { scripts: Scripts; at: Span } {
  const { overrides, setAt } = outcomeOfMain(scripts).last;
  const wanted = { ...overrides, [key]: value };
  const changed = [withNumbersChanged(scripts, key, value), withLastLineInMain(scripts, lineFor(key, value))].find(
    (tried) => LOOK_KEYS.every((other) => isWrittenAlike(other, valuesSetByMain(tried)[other], wanted[other])),
  );
  if (changed) {
    const at = outcomeOfMain(changed).last.setAt[key]!;
    return { scripts: changed, at: numberBehind(changed, at) ?? at };
  }
  const message = `this works its value out after main has ended. Make it give ${numberOf(key, value)}.`;
  throw new InputError(problemInWords({ at: setAt[key]!, message }));
}
