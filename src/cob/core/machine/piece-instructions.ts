import { OP } from '../program';
import { findAnimation, move, moveNow, spin, stopSpin, turn, turnNow } from './animation';
import type { AnimationKind, Context, Thread } from './state';

/** An instruction whose first operand is a piece. */
interface PieceInstruction {
  readonly hasAxis: boolean;
  readonly pops: number;
  /** `where` is a slot if there is an axis, and otherwise a model piece. `top` was pushed last. */
  readonly run: (context: Context, where: number, top: number, below: number, thread: Thread) => void;
}

/** With no such animation, the thread does not pause at all. */
function waitFor(kind: AnimationKind): PieceInstruction['run'] {
  return ({ machine }, slot, _top, _below, thread) => {
    if (!findAnimation(machine, kind, slot)) return;
    thread.status = 'waiting';
    thread.awaited = { kind, slot };
  };
}

function show({ rig, machine }: Context, piece: number, _top: number, _below: number, thread: Thread): void {
  // Directly inside a fire call-in, the engine draws a muzzle flash instead and leaves the piece hidden.
  const { name } = rig.program.functions[thread.frames.at(-1)!.functionIndex]!;
  if (!/^Fire(Weapon\d+|Primary|Secondary|Tertiary)$/.test(name)) machine.visible[piece] = true;
}

const withoutEffect = (pops: number): PieceInstruction => ({ hasAxis: false, pops, run: () => undefined });

export const PIECE_INSTRUCTIONS = new Map<number, PieceInstruction>([
  [OP.move, { hasAxis: true, pops: 2, run: move }],
  [OP.turn, { hasAxis: true, pops: 2, run: turn }],
  [OP.spin, { hasAxis: true, pops: 2, run: spin }],
  [OP.stopSpin, { hasAxis: true, pops: 1, run: stopSpin }],
  [OP.moveNow, { hasAxis: true, pops: 1, run: moveNow }],
  [OP.turnNow, { hasAxis: true, pops: 1, run: turnNow }],
  [OP.waitForTurn, { hasAxis: true, pops: 0, run: waitFor('turn') }],
  [OP.waitForMove, { hasAxis: true, pops: 0, run: waitFor('move') }],
  [OP.show, { hasAxis: false, pops: 0, run: show }],
  [OP.hide, { hasAxis: false, pops: 0, run: ({ machine }, piece) => (machine.visible[piece] = false) }],
  ...[OP.cache, OP.dontCache, OP.shade, OP.dontShade].map((op) => [op, withoutEffect(0)] as const),
  // These two make particles and debris, and move no piece.
  ...[OP.emitSfx, OP.explode].map((op) => [op, withoutEffect(1)] as const),
]);
