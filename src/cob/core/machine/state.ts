// A running script is plain data, so that it can live in the store and be copied.
import type { RandomState } from '../../../common/random';
import type { Rig } from './rig';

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
  readonly id: number;
  status: 'ready' | 'sleeping' | 'waiting' | 'returned' | 'killed';
  at: number;
  readonly stack: number[];
  readonly frames: CallFrame[];
  unclaimedArguments: number;
  signalMask: number;
  wakeMs: number;
  awaited: { readonly kind: AnimationKind; readonly slot: number } | null;
  /** LUA0 to LUA9, once any is set. */
  luaValues: number[] | null;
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
  readonly unregistered: Thread[];
  threadsMade: number;
  instructionsPerFrame: number;
  instructionsLeft: number;
  readonly statics: Int32Array;
  /** What `get` reads, for the ids that the script or the engine has set. */
  readonly unitValues: Record<number, number>;
  readonly random: RandomState;
  readonly animations: Record<AnimationKind, Animation[]>;
  /** By slot, in the engine's axes: elmos from the parent's origin, and radians. */
  readonly positions: Float32Array;
  readonly rotations: Float32Array;
  readonly visible: boolean[];
}

/** The engine has no such limit, and hangs on a loop that never pauses. */
const INSTRUCTIONS_PER_FRAME = 1_000_000;

export function createMachine({ program, model }: Rig, seed = 1): Machine {
  return {
    clockMs: 0,
    due: [],
    next: [],
    sleepers: [],
    registered: [],
    unregistered: [],
    threadsMade: 0,
    instructionsPerFrame: INSTRUCTIONS_PER_FRAME,
    instructionsLeft: INSTRUCTIONS_PER_FRAME,
    statics: new Int32Array(program.staticCount),
    unitValues: {},
    random: { seed },
    animations: { turn: [], spin: [], move: [] },
    positions: Float32Array.from(model.pieces.flatMap((piece) => [...piece.offset])),
    rotations: new Float32Array(model.pieces.length * 3),
    visible: model.pieces.map((piece) => piece.triangles.length > 0),
  };
}

export function createThread(
  { program }: Rig,
  machine: Machine,
  functionIndex: number,
  stack: number[],
  signalMask: number,
): Thread {
  return {
    id: ++machine.threadsMade,
    status: 'ready',
    at: program.functions[functionIndex]!.start,
    stack,
    frames: [{ functionIndex, returnTo: -1, firstLocal: 0 }],
    unclaimedArguments: 0,
    signalMask,
    wakeMs: 0,
    awaited: null,
    luaValues: null,
    result: 0,
  };
}

export function isAlive({ status }: Thread): boolean {
  return status !== 'returned' && status !== 'killed';
}

export function innermostFrame({ frames }: Thread): CallFrame {
  return frames[frames.length - 1]!;
}
