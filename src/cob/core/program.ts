/** Spring 106, which was measured, or its successor Recoil, which is followed from its source. */
export const ENGINES = ['spring', 'recoil'] as const;
export type Engine = (typeof ENGINES)[number];

const BASE = 0x10000000;

export const OP = {
  move: BASE + 0x01000,
  turn: BASE + 0x02000,
  spin: BASE + 0x03000,
  stopSpin: BASE + 0x04000,
  show: BASE + 0x05000,
  hide: BASE + 0x06000,
  cache: BASE + 0x07000,
  dontCache: BASE + 0x08000,
  moveNow: BASE + 0x0b000,
  turnNow: BASE + 0x0c000,
  shade: BASE + 0x0d000,
  dontShade: BASE + 0x0e000,
  emitSfx: BASE + 0x0f000,
  waitForTurn: BASE + 0x11000,
  waitForMove: BASE + 0x12000,
  sleep: BASE + 0x13000,
  pushConstant: BASE + 0x21001,
  pushLocal: BASE + 0x21002,
  pushStatic: BASE + 0x21004,
  createLocal: BASE + 0x22000,
  storeLocal: BASE + 0x23002,
  storeStatic: BASE + 0x23004,
  discard: BASE + 0x24000,
  add: BASE + 0x31000,
  subtract: BASE + 0x32000,
  multiply: BASE + 0x33000,
  divide: BASE + 0x34000,
  remainder: BASE + 0x34001,
  bitAnd: BASE + 0x35000,
  bitOr: BASE + 0x36000,
  bitXor: BASE + 0x37000,
  bitNot: BASE + 0x38000,
  rand: BASE + 0x41000,
  getShort: BASE + 0x42000,
  get: BASE + 0x43000,
  less: BASE + 0x51000,
  lessOrEqual: BASE + 0x52000,
  greater: BASE + 0x53000,
  greaterOrEqual: BASE + 0x54000,
  equal: BASE + 0x55000,
  notEqual: BASE + 0x56000,
  and: BASE + 0x57000,
  or: BASE + 0x58000,
  xor: BASE + 0x59000,
  not: BASE + 0x5a000,
  startScript: BASE + 0x61000,
  callScript: BASE + 0x62000,
  jump: BASE + 0x64000,
  return: BASE + 0x65000,
  jumpIfZero: BASE + 0x66000,
  signal: BASE + 0x67000,
  setSignalMask: BASE + 0x68000,
  explode: BASE + 0x71000,
  playSound: BASE + 0x72000,
  set: BASE + 0x82000,
  attachUnit: BASE + 0x83000,
  dropUnit: BASE + 0x84000,
  // Only Recoil has these.
  scale: BASE + 0xa0000,
  scaleNow: BASE + 0xa1000,
  waitForScale: BASE + 0xa2000,
  batchLua: BASE + 0x62004,
} as const;

export const RECOIL_OPS: readonly number[] = [OP.scale, OP.scaleNow, OP.waitForScale, OP.batchLua];

// prettier-ignore
const BINARY_OPS = [
  OP.add, OP.subtract, OP.multiply, OP.divide, OP.bitAnd, OP.bitOr, OP.bitXor, OP.less, OP.lessOrEqual, OP.greater,
  OP.greaterOrEqual, OP.equal, OP.notEqual, OP.and, OP.or, OP.xor,
];
const BINARY_BY_KIND = Int32Array.from(
  { length: 256 },
  (_, kind) => BINARY_OPS.find((op) => op === BASE + (kind << 12)) ?? 0,
);

export function isBinary(op: number): boolean {
  return op === OP.remainder || (op > BASE && BINARY_BY_KIND[(op >> 12) & 0xff] === op);
}

/** Wrapping 32-bit arithmetic. Dividing by zero gives the engine's 1000. */
// prettier-ignore
export function operate(op: number, a: number, b: number): number {
  switch (op) {
    case OP.add: return (a + b) | 0;
    case OP.subtract: return (a - b) | 0;
    case OP.multiply: return Math.imul(a, b);
    case OP.divide: return b === 0 ? 1000 : (a / b) | 0;
    case OP.remainder: return (a % b) | 0;
    case OP.bitAnd: return a & b;
    case OP.bitOr: return a | b;
    case OP.bitXor: return a ^ b;
    case OP.less: return Number(a < b);
    case OP.lessOrEqual: return Number(a <= b);
    case OP.greater: return Number(a > b);
    case OP.greaterOrEqual: return Number(a >= b);
    case OP.equal: return Number(a === b);
    case OP.notEqual: return Number(a !== b);
    case OP.and: return Number(a !== 0 && b !== 0);
    case OP.or: return Number(a !== 0 || b !== 0);
    default: return Number((a !== 0) !== (b !== 0));
  }
}

/** Script units in an elmo, and in a full circle. */
export const FIXED_ONE = 65536;
export const FRAMES_PER_SECOND = 30;
export const MAX_WEAPONS = 32;
/** Older names for weapons 1 to 3, as in AimPrimary. */
export const OLD_WEAPON_NAMES = ['Primary', 'Secondary', 'Tertiary'];
/** Animations step by 1/30 s, but the engine's sleep clock gains a whole 33 ms. */
export const FRAME_MS = 33;

/** A speed as `get CURRENT_SPEED` gives it: in script units a frame. */
export function scriptSpeedOf(elmosPerSecond: number): number {
  return Math.round((elmosPerSecond / FRAMES_PER_SECOND) * FIXED_ONE);
}

export interface CobFunction {
  readonly name: string;
  /** In words from the start of the code. */
  readonly start: number;
  readonly length: number;
}

/** What a .cob file holds. */
export interface CobProgram {
  readonly functions: readonly CobFunction[];
  readonly pieceNames: readonly string[];
  readonly staticCount: number;
  readonly code: Int32Array;
  /** What play-sound names. Only a file of version 6 has any. */
  readonly soundNames?: readonly string[];
}

/** A function's length is the gap to the next one's start. */
export function functionsOf(names: readonly string[], starts: ArrayLike<number>, codeLength: number): CobFunction[] {
  return names.map((name, index) => ({
    name,
    start: starts[index]!,
    length: (starts[index + 1] ?? codeLength) - starts[index]!,
  }));
}

export const NO_PROGRAM: CobProgram = { functions: [], pieceNames: [], staticCount: 0, code: new Int32Array() };
