// A running script is plain data, so that it can live in the store and be copied.
import type { Point } from '../../../common/maths';
import type { RandomState } from '../../../common/random';
import type { PieceModel } from '../formats/s3o';
import type { CobProgram } from '../program';

export type AnimationKind = 'turn' | 'spin' | 'move';

/** A slot is three times a model piece's number, plus an axis. */
export interface Animation {
  readonly slot: number;
  goal: number;
  speed: number;
  acceleration: number;
}

export interface CallFrame {
  readonly functionIndex: number;
  /** −1 for the function that the thread began with. */
  readonly returnTo: number;
  readonly firstLocal: number;
}

export interface Thread {
  status: 'ready' | 'sleeping' | 'waiting' | 'returned' | 'killed';
  at: number;
  readonly stack: number[];
  readonly frames: CallFrame[];
  unclaimedArguments: number;
  signalMask: number;
  wakeMs: number;
  awaited: { readonly kind: AnimationKind; readonly slot: number } | null;
  result: number;
}

export interface Machine {
  clockMs: number;
  /** The threads to run in this frame's tick, and in the next one's. */
  due: Thread[];
  next: Thread[];
  /** A heap on wake time. */
  readonly sleepers: Thread[];
  /** Only these hear signals. Others are `unregistered` until the end of the step that started them. */
  registered: Thread[];
  unregistered: Thread[];
  instructionsLeft: number;
  readonly statics: Int32Array;
  readonly unitValues: Record<number, number>;
  readonly random: RandomState;
  readonly animations: Record<AnimationKind, Animation[]>;
  /** By slot, in the engine's axes: elmos from the parent's origin, and radians. */
  readonly positions: Float32Array;
  readonly rotations: Float32Array;
  readonly visible: boolean[];
}

/** A program bound to a model. */
export interface Rig {
  readonly program: CobProgram;
  readonly model: PieceModel;
  /** For each of the script's pieces, the model's piece, or −1. */
  readonly modelPieces: readonly number[];
}

/** What a script can learn about its surroundings, and tell them. */
export interface World {
  readonly positionElmos: Point;
  /** 65536 to the circle; 0 faces +z. */
  readonly heading: number;
  readonly elmosPerFrame: number;
  readonly maxElmosPerFrame: number;
  groundElmosAt(x: number, z: number): number;
  print(values: number[]): void;
  warn(message: string): void;
}

export interface Context {
  readonly rig: Rig;
  readonly machine: Machine;
  readonly world: World;
}

/** The engine has no such limit, and hangs on a loop that never pauses. */
export const INSTRUCTIONS_PER_FRAME = 1_000_000;

export function bindRig(program: CobProgram, model: PieceModel): Rig {
  const names = model.pieces.map((piece) => piece.name);
  const lowered = names.map((name) => name.toLowerCase());
  const modelPieces = program.pieceNames.map((spelling) => {
    const name = spelling.toLowerCase();
    return names.includes(name) ? names.indexOf(name) : lowered.indexOf(name);
  });
  return { program, model, modelPieces };
}

export function createMachine({ program, model }: Rig): Machine {
  return {
    clockMs: 0,
    due: [],
    next: [],
    sleepers: [],
    registered: [],
    unregistered: [],
    instructionsLeft: INSTRUCTIONS_PER_FRAME,
    statics: new Int32Array(program.staticCount),
    unitValues: {},
    random: { seed: 1 },
    animations: { turn: [], spin: [], move: [] },
    positions: Float32Array.from(model.pieces.flatMap((piece) => [...piece.offset])),
    rotations: new Float32Array(model.pieces.length * 3),
    visible: model.pieces.map((piece) => piece.triangles.length > 0),
  };
}

export function createThread({ program }: Rig, functionIndex: number, stack: number[], signalMask: number): Thread {
  const frames = [{ functionIndex, returnTo: -1, firstLocal: 0 }];
  const at = program.functions[functionIndex]!.start;
  return { status: 'ready', at, stack, frames, unclaimedArguments: 0, signalMask, wakeMs: 0, awaited: null, result: 0 };
}

export function isAlive({ status }: Thread): boolean {
  return status !== 'returned' && status !== 'killed';
}
