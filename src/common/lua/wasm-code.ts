// Just enough of WebAssembly's binary format to replace instructions. It knows those of version 1.0.
import { concatBytes } from '../bytes';

const HEADER_BYTES = 8;
export const SECTION = { memory: 5, code: 10 } as const;

export interface Instruction {
  /** Of the function that holds it. Imports come first in this numbering. */
  readonly functionIndex: number;
  readonly opcode: number;
  /** The first one, read as unsigned, or 0. */
  readonly operand: number;
}

/** Code to put before and after an instruction, or in its place. */
export interface Change {
  readonly before?: readonly number[];
  readonly instead?: readonly number[];
  readonly after?: readonly number[];
}

/** LEB128: seven bits a byte, lowest first. */
export function unsigned(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)];
}

interface Cursor {
  readonly bytes: Uint8Array;
  at: number;
}

function readUnsigned(cursor: Cursor): number {
  let value = 0;
  for (let shift = 0; ; shift += 7) {
    const byte = cursor.bytes[cursor.at++]!;
    value |= (byte & 127) << shift;
    if (byte < 128) return value;
  }
}

function readSized(cursor: Cursor): Uint8Array {
  const size = readUnsigned(cursor);
  cursor.at += size;
  return cursor.bytes.subarray(cursor.at - size, cursor.at);
}

const sized = (bytes: Uint8Array): Uint8Array[] => [Uint8Array.from(unsigned(bytes.length)), bytes];

/** Moves past an instruction's operands, and gives the first. */
function readOperands(cursor: Cursor, opcode: number): number {
  const isFloatConstant = opcode === 0x43 || opcode === 0x44;
  if (isFloatConstant) cursor.at += opcode === 0x43 ? 4 : 8;
  const isBlock = opcode >= 0x02 && opcode <= 0x04;
  const isBranchOrCall = opcode >= 0x0c && opcode <= 0x11 && opcode !== 0x0f;
  if (!isBlock && !isBranchOrCall && (opcode < 0x20 || opcode > 0x42)) return 0;
  const first = readUnsigned(cursor);
  const isBranchTable = opcode === 0x0e;
  const hasSecond = opcode === 0x11 || (opcode >= 0x28 && opcode <= 0x3e);
  for (let left = isBranchTable ? first + 1 : Number(hasSecond); left > 0; left--) readUnsigned(cursor);
  return first;
}

type Rewrite = (instruction: Instruction) => Change | undefined;

function rewriteFunction(bytes: Uint8Array, functionIndex: number, rewrite: Rewrite): Uint8Array {
  const cursor = { bytes, at: 0 };
  // Each run of locals is a count and a type.
  for (let left = 2 * readUnsigned(cursor); left > 0; left--) readUnsigned(cursor);
  const parts: Uint8Array[] = [];
  let copiedTo = 0;
  while (cursor.at < bytes.length) {
    const start = cursor.at;
    const opcode = bytes[cursor.at++]!;
    const change = rewrite({ functionIndex, opcode, operand: readOperands(cursor, opcode) });
    if (!change) continue;
    const { before = [], instead = bytes.subarray(start, cursor.at), after = [] } = change;
    parts.push(bytes.subarray(copiedTo, start), Uint8Array.from([...before, ...instead, ...after]));
    copiedTo = cursor.at;
  }
  return concatBytes([...parts, bytes.subarray(copiedTo)]);
}

/** Offers each instruction of a code section to `rewrite`, in order. */
export function rewriteCode(section: Uint8Array, importCount: number, rewrite: Rewrite): Uint8Array {
  const cursor = { bytes: section, at: 0 };
  const count = readUnsigned(cursor);
  const parts: Uint8Array[] = [section.subarray(0, cursor.at)];
  for (let index = 0; index < count; index++)
    parts.push(...sized(rewriteFunction(readSized(cursor), importCount + index, rewrite)));
  return concatBytes(parts);
}

export function mapSections(wasm: Uint8Array, map: (id: number, section: Uint8Array) => Uint8Array): Uint8Array {
  const cursor = { bytes: wasm, at: HEADER_BYTES };
  const parts = [wasm.subarray(0, HEADER_BYTES)];
  while (cursor.at < wasm.length) {
    const id = wasm[cursor.at++]!;
    parts.push(Uint8Array.of(id), ...sized(map(id, readSized(cursor))));
  }
  return concatBytes(parts);
}

/** A module that exports the two functions it imports. Only such a function can be called through a pointer. */
export function callbackModule(): Uint8Array {
  const I32 = 0x7f;
  const name = (text: string): number[] => [text.length, ...Array.from(text, (letter) => letter.charCodeAt(0))];
  const section = (id: number, ...entries: number[][]): number[] => {
    const content = [entries.length, ...entries.flat()];
    return [id, content.length, ...content];
  };
  return Uint8Array.from([
    ...[0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...section(1, [0x60, 1, I32, 1, I32], [0x60, 2, I32, I32, 0]),
    ...section(2, [...name('env'), ...name('host'), 0, 0], [...name('env'), ...name('hook'), 0, 1]),
    ...section(7, [...name('host'), 0, 0], [...name('hook'), 0, 1]),
  ]);
}
