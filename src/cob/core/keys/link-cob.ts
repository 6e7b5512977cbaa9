// A compiled script has no source to write into, so the clips are compiled apart and added to the end of its code.
import { INSTRUCTIONS, nextInstruction } from '../bos/instructions';
import { functionsOf, type CobProgram } from '../program';
import { SET_ASIDE } from './write-bos';

/** An empty function marks where the added code starts. Its name holds the counts of statics and pieces before it. */
const MARKER = /^WrittenFromKeys_(\d+)_(\d+)$/;

function withFunctions(program: CobProgram, list: readonly { name: string; start: number }[]): CobProgram {
  const names = list.map(({ name }) => name);
  const starts = list.map(({ start }) => start);
  return { ...program, functions: functionsOf(names, starts, program.code.length) };
}

/** The program as it was before `linkCob`. */
export function unlinkCob(program: CobProgram): CobProgram {
  const index = program.functions.findLastIndex(({ name }) => MARKER.test(name));
  if (index < 0) return program;
  const { name: marker, start: end } = program.functions[index]!;
  const [, staticCount, pieceCount] = MARKER.exec(marker)!.map(Number);
  const added = program.functions.slice(index).map(({ name }) => name + SET_ASIDE);
  const own = program.functions
    .slice(0, index)
    .map(({ name, start }) => ({ start, name: added.includes(name) ? name.slice(0, -SET_ASIDE.length) : name }));
  const pieceNames = program.pieceNames.slice(0, pieceCount);
  return withFunctions({ ...program, code: program.code.slice(0, end), pieceNames, staticCount: staticCount! }, own);
}

/**
 * Adds `added` to `base`. A function of `base` whose name is taken is set aside, and a function of `added` with the
 * name that it then has is only a stand-in for it.
 */
export function linkCob(base: CobProgram, added: CobProgram): CobProgram {
  const addedNames = added.functions.map(({ name }) => name);
  const functions = [
    ...base.functions.map(({ name, start }) => ({ start, name: addedNames.includes(name) ? name + SET_ASIDE : name })),
    { name: `WrittenFromKeys_${base.staticCount}_${base.pieceNames.length}`, start: base.code.length },
    ...added.functions
      .filter(({ name }) => !name.endsWith(SET_ASIDE))
      .map(({ name, start }) => ({ name, start: start + base.code.length })),
  ];
  const indexAmong = (names: readonly string[], name: string): number =>
    names.findIndex((other) => other.toLowerCase() === name.toLowerCase());
  const pieceNames = [...base.pieceNames, ...added.pieceNames.filter((name) => indexAmong(base.pieceNames, name) < 0)];
  const code = added.code.slice();
  for (let at = 0; at < code.length; at = nextInstruction(code, at)) {
    const [operand] = INSTRUCTIONS.get(code[at]!)?.operands ?? [];
    const value = code[at + 1]!;
    if (operand === 'target') code[at + 1] = value + base.code.length;
    if (operand === 'static') code[at + 1] = value + base.staticCount;
    if (operand === 'piece') code[at + 1] = indexAmong(pieceNames, added.pieceNames[value]!);
    if (operand === 'function') code[at + 1] = functions.findIndex(({ name }) => name === addedNames[value]);
  }
  const staticCount = base.staticCount + added.staticCount;
  return withFunctions({ ...base, pieceNames, staticCount, code: Int32Array.from([...base.code, ...code]) }, functions);
}
