import { OP } from '../program';
import { findAnimation, move, moveNow, scale, scaleNow, spin, stopSpin, turn, turnNow } from './animation';
import { killThread, readOperand, pop, warn, type Context, type InstructionHandler } from './context';
import { innermostFrame, type AnimationKind, type Thread } from './state';

/** `where` is a slot if there is an axis, and otherwise a model piece. `top` was pushed last. */
type Action = (context: Context, where: number, top: number, below: number, thread: Thread) => void;

function onPiece(popCount: number, act: Action, hasAxis = false): InstructionHandler {
  return (context, thread) => {
    const scriptPiece = readOperand(context, thread);
    const axis = hasAxis ? readOperand(context, thread) : 0;
    const top = popCount > 0 ? pop(thread) : 0;
    const below = popCount > 1 ? pop(thread) : 0;
    const piece = context.rig.modelPieces[scriptPiece] ?? -1;
    if (axis < 0 || axis > 2) killThread(context, thread, `there is no axis ${axis}`);
    else if (piece < 0)
      warn(context, thread, `the model has no piece ${context.rig.program.pieceNames[scriptPiece] ?? scriptPiece}`);
    else act(context, hasAxis ? piece * 3 + axis : piece, top, below, thread);
  };
}

const onAxis = (popCount: number, act: Action): InstructionHandler => onPiece(popCount, act, true);

/** With no such animation, the thread does not pause at all. */
function waitFor(kind: AnimationKind): Action {
  return ({ machine }, slot, _top, _below, thread) => {
    const list = kind === 'turn' ? machine.turns : kind === 'move' ? machine.moves : machine.scalings;
    if (findAnimation(list, slot) < 0) return;
    thread.status = 'waiting';
    thread.awaited = { kind, slot };
  };
}

const waitForScale: Action = (context, piece, ...rest) => waitFor('scale')(context, 3 * piece, ...rest);

/** Directly inside a fire call-in, the engine draws a muzzle flash instead and leaves the piece hidden. */
const show: Action = ({ rig, machine, world }, piece, _top, _below, thread) => {
  const { name } = rig.program.functions[innermostFrame(thread).functionIndex]!;
  if (/^Fire(Weapon\d+|Primary|Secondary|Tertiary)$/.test(name)) world.emit({ kind: 'flare', piece });
  else machine.visible[piece] = true;
};

const hide: Action = ({ machine }, piece) => {
  machine.visible[piece] = false;
};

export const PIECE_HANDLERS: readonly (readonly [op: number, InstructionHandler])[] = [
  [OP.move, onAxis(2, move)],
  [OP.turn, onAxis(2, turn)],
  [OP.spin, onAxis(2, spin)],
  [OP.stopSpin, onAxis(1, stopSpin)],
  [OP.moveNow, onAxis(1, moveNow)],
  [OP.turnNow, onAxis(1, turnNow)],
  [OP.waitForTurn, onAxis(0, waitFor('turn'))],
  [OP.waitForMove, onAxis(0, waitFor('move'))],
  [OP.scale, onPiece(2, scale)],
  [OP.scaleNow, onPiece(1, scaleNow)],
  [OP.waitForScale, onPiece(0, waitForScale)],
  [OP.show, onPiece(0, show)],
  [OP.hide, onPiece(0, hide)],
  [OP.emitSfx, onPiece(1, ({ world }, piece, bits) => world.emit({ kind: 'sfx', piece, bits }))],
  [OP.explode, onPiece(1, ({ world }, piece, bits) => world.emit({ kind: 'explode', piece, bits }))],
  // The engine ignores these, and only steps over their operand.
  ...[OP.cache, OP.dontCache, OP.shade, OP.dontShade].map((op) => [op, readOperand] as const),
];
