import { OP, RECOIL_OPS, type CobProgram } from '../program';

export const AXIS_NAMES: readonly string[] = ['x-axis', 'y-axis', 'z-axis'];

export type Operand = 'piece' | 'axis' | 'constant' | 'local' | 'static' | 'function' | 'count' | 'target' | 'sound';

export interface Instruction {
  readonly name: string;
  /** What the words after the opcode stand for. */
  readonly operands: readonly Operand[];
}

const OPERANDS: readonly (readonly [readonly Operand[], readonly number[]])[] = [
  [
    ['piece', 'axis'],
    [OP.move, OP.turn, OP.spin, OP.stopSpin, OP.moveNow, OP.turnNow, OP.waitForTurn, OP.waitForMove],
  ],
  [['piece'], [OP.show, OP.hide, OP.cache, OP.dontCache, OP.shade, OP.dontShade, OP.emitSfx, OP.explode]],
  [['piece'], [OP.scale, OP.scaleNow, OP.waitForScale]],
  [['constant'], [OP.pushConstant]],
  [['local'], [OP.pushLocal, OP.storeLocal]],
  [['static'], [OP.pushStatic, OP.storeStatic]],
  [
    ['function', 'count'],
    [OP.startScript, OP.callScript, OP.batchLua],
  ],
  [['target'], [OP.jump, OP.jumpIfZero]],
  [['sound'], [OP.playSound]],
];

/** By opcode. */
export const INSTRUCTIONS: ReadonlyMap<number, Instruction> = new Map(
  Object.entries(OP).map(([key, op]) => [
    op,
    {
      name: key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`),
      operands: OPERANDS.find(([, ops]) => ops.includes(op))?.[0] ?? [],
    },
  ]),
);

/** Where the instruction after this one starts. A word that is no opcode is stepped over alone. */
export function nextInstruction(code: ArrayLike<number>, at: number): number {
  return at + 1 + (INSTRUCTIONS.get(code[at]!)?.operands.length ?? 0);
}

/** Whether a program has an instruction that only Recoil knows. */
export function needsRecoil({ code }: CobProgram): boolean {
  for (let at = 0; at < code.length; at = nextInstruction(code, at)) if (RECOIL_OPS.includes(code[at]!)) return true;
  return false;
}

/** Whether a program's functions, if it has any, do no more than return. */
export function doesNothing({ code }: CobProgram): boolean {
  const idleOpcodes: readonly number[] = [OP.createLocal, OP.pushConstant, OP.return];
  for (let at = 0; at < code.length; at = nextInstruction(code, at)) if (!idleOpcodes.includes(code[at]!)) return false;
  return true;
}
