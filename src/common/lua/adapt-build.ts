// Spring compiles Lua with `float` for its numbers. The library's build has `double`, so its code is adapted as it
// loads. A sum, product or quotient of two floats that is worked out as a double and then rounded is the exact float.
import { crc32 } from '../checksum';
import { type Change, type Instruction, mapSections, rewriteCode, SECTION, unsigned } from './wasm-code';

/** The build has no names, so the numbers below hold for this one alone. `wasm2wat` shows them in another. */
const BUILD_CRC = 0xfd16eb88;
const IMPORT_COUNT = 27;
/** luaK_posfix, which folds constants, then luaV_execute and Arith. */
const DOES_ARITHMETIC = [198, 449, 450];
/** math.deg and math.rad, whose factor is a float too. */
const CONVERTS_ANGLES = [309, 321];
/** lua_pushnumber and luaO_str2d. */
const MAKES_NUMBERS = [57, 347];
const MATH_LIBRARY = { first: 300, last: 328 };
/** ltable.c, and the two functions of lapi.c that inline it. A number's bits decide the order of `pairs`. */
const HASHES_NUMBERS = [70, 90, 412, 414, 415, 419, 421];
const POW = 492;
const SPRINTF = 498;
/** Of the text "%.14g". */
const NUMBER_FORMAT_ADDRESS = 3715;
/** An import with the signature of sprintf, which only the unopened os library would call. */
export const WRITE_NUMBER_IMPORT = { index: 20, name: '_tzset_js' } as const;

/** How many more turns of any loop, in Lua or in C, may run. The build leaves its first kilobyte unused. */
export const STEPS_LEFT_ADDRESS = 16;
/** Between the static data and the heap lies C's stack, which holds nothing from one call to the next. */
export const STATIC_END = 30_272;
export const HEAP_START = 4_224_576;
export const PAGE_BYTES = 65_536;

const OP = {
  unreachable: 0x00,
  loop: 0x03,
  if: 0x04,
  end: 0x0b,
  call: 0x10,
  i32Load: 0x28,
  i32Store: 0x36,
  f64Store: 0x39,
  memorySize: 0x3f,
  i32Const: 0x41,
  f64Const: 0x44,
  i32LessThan: 0x48,
  i32Subtract: 0x6b,
  f64Add: 0xa0,
  f64Divide: 0xa3,
  i64FromI32: 0xad,
  f32FromF64: 0xb6,
  f64FromF32: 0xbb,
  bitsOfF32: 0xbc,
  bitsOfF64: 0xbd,
} as const;
const NO_RESULT = 0x40;
const ZERO = [OP.i32Const, 0];
const ROUND = [OP.f32FromF64, OP.f64FromF32];
const STEPS_LEFT = [...ZERO, OP.i32Load, 2, STEPS_LEFT_ADDRESS];
const COUNT_STEP = [
  ...[...ZERO, ...STEPS_LEFT, OP.i32Const, 1, OP.i32Subtract, OP.i32Store, 2, STEPS_LEFT_ADDRESS],
  ...[...STEPS_LEFT, ...ZERO, OP.i32LessThan, OP.if, NO_RESULT, OP.unreachable, OP.end],
];

function floatChange({ functionIndex, opcode, operand }: Instruction): Change | undefined {
  if (opcode === OP.f64Store) {
    const isInMath = functionIndex >= MATH_LIBRARY.first && functionIndex <= MATH_LIBRARY.last;
    return isInMath || MAKES_NUMBERS.includes(functionIndex) ? { before: ROUND } : undefined;
  }
  if ((opcode >= OP.f64Add && opcode <= OP.f64Divide) || (opcode === OP.call && operand === POW))
    return DOES_ARITHMETIC.includes(functionIndex) ? { after: ROUND } : undefined;
  if (opcode === OP.f64Const && CONVERTS_ANGLES.includes(functionIndex)) return { after: ROUND };
  if (opcode === OP.bitsOfF64 && HASHES_NUMBERS.includes(functionIndex))
    return { instead: [OP.f32FromF64, OP.bitsOfF32, OP.i64FromI32] };
  return undefined;
}

function adaptCode(section: Uint8Array): Uint8Array {
  let isFormatPassed = false;
  return rewriteCode(section, IMPORT_COUNT, (instruction) => {
    const { opcode, operand } = instruction;
    // Lua's own hook cannot stop a pattern that backtracks for ever, since that loop is in C.
    if (opcode === OP.loop) return { after: COUNT_STEP };
    // A heap that finds no room asks the host each time it grows, so the host can keep each state within its limit.
    if (opcode === OP.memorySize) return { instead: ZERO };
    if (opcode === OP.i32Const && operand === NUMBER_FORMAT_ADDRESS) isFormatPassed = true;
    if (opcode === OP.call && isFormatPassed) {
      isFormatPassed = false;
      if (operand === SPRINTF) return { instead: [OP.call, WRITE_NUMBER_IMPORT.index] };
    }
    return floatChange(instruction);
  });
}

export function adaptBuild(wasm: Uint8Array): Uint8Array {
  if (crc32(wasm) !== BUILD_CRC) throw new Error('This is not the build of Lua that adapt-build.ts describes.');
  const oneSmallMemory = Uint8Array.of(1, 0, ...unsigned(Math.ceil(HEAP_START / PAGE_BYTES)));
  return mapSections(wasm, (id, section) => {
    if (id === SECTION.memory) return oneSmallMemory;
    return id === SECTION.code ? adaptCode(section) : section;
  });
}
