// A running COB script is plain data, so that it can live in the store and be copied.
import type { RandomState } from '../../../common/random';
import type { LuaMachine } from '../lua/state';
import type { Engine } from '../program';
import type { Rig } from './rig';

export type AnimationKind = 'turn' | 'spin' | 'move' | 'scale';

/**
 * Running animations of one kind, packed: a slot, a goal, a rate and an acceleration for each. A slot is three times
 * a model piece's number, plus an axis.
 */
export interface Animations {
  readonly records: Float32Array;
  /** How many numbers of `records` are in use. */
  end: number;
}

export const RECORD_LENGTH = 4;

export interface CallFrame {
  readonly functionIndex: number;
  /** −1 for the function that the thread began with. */
  readonly returnTo: number;
  readonly firstLocal: number;
}

export interface Thread {
  readonly id: number;
  status: 'ready' | 'sleeping' | 'waiting' | 'returned' | 'killed';
  /** The program counter: the index of the next word of code. */
  at: number;
  /** It grows as needed. `depth` words of it are in use. */
  stack: Int32Array;
  depth: number;
  readonly frames: CallFrame[];
  /** Arguments on the stack that no create-local instruction has taken as its variable yet. */
  unclaimedArguments: number;
  signalMask: number;
  wakeMs: number;
  awaited: { readonly kind: AnimationKind; readonly slot: number } | null;
  /** LUA0 to LUA9, once any is set. */
  luaValues: number[] | null;
  result: number;
}

export interface Machine {
  readonly engine: Engine;
  clockMs: number;
  /** The threads to run in this frame's tick, and in the next one's. */
  due: Thread[];
  next: Thread[];
  /** A heap on wake time. */
  readonly sleepers: Thread[];
  /** Signals reach only registered threads. A new thread is `unregistered` until the step that started it ends. */
  registered: Thread[];
  readonly unregistered: Thread[];
  lastThreadId: number;
  instructionsPerFrame: number;
  instructionsLeft: number;
  readonly statics: Int32Array;
  /** What `get` reads, by id, where the script or the engine can set it. */
  readonly unitValues: Int32Array;
  readonly random: RandomState;
  readonly turns: Animations;
  readonly spins: Animations;
  readonly moves: Animations;
  /** Only Recoil scales. A piece's slot is that of its x. */
  readonly scalings: Animations;
  /** By piece. Undefined in Spring. */
  readonly scales: Float32Array | undefined;
  /** By slot, in the engine's axes: elmos from the parent's origin, and radians. */
  readonly positions: Float32Array;
  readonly rotations: Float32Array;
  /** A view over both `positions` and `rotations`, so that they can be copied together. */
  readonly pose: Float32Array;
  readonly visible: boolean[];
  /** These four are for a Lua script, which has threads of its own in place of those above. */
  lua: LuaMachine | null;
  /** The animations that have ended in this frame, by `animationKey`. */
  readonly endedAnimations: number[];
  maxScriptBytes: number;
  /** Breakpoints may be set on it, which makes Lua slower. */
  isWatched: boolean;
}

/** The ids of the unit values that the simulation reads or writes, as well as the script. */
export const VALUE = {
  ACTIVATION: 1,
  HEALTH: 4,
  INBUILDSTANCE: 5,
  BUILD_PERCENT_LEFT: 17,
  MAX_SPEED: 75,
  UPRIGHT: 79,
} as const;
export const UNSET_SPEED = -1;

/** The engine has no such limit, and hangs on a loop that never pauses. */
const INSTRUCTIONS_PER_FRAME = 1_000_000;

export const MAX_SCRIPT_BYTES = 16 * 2 ** 20;

/** JavaScript engines store a typed array of this size inline, which makes a thread quick to start. */
const INITIAL_STACK_WORDS = 16;

export function createMachine({ program, model, engine }: Rig, seed = 1): Machine {
  const slots = 3 * model.pieces.length;
  const unitValues = new Int32Array(128);
  // One block of memory, since with a thousand units most of the time goes on cache misses.
  const block = new Float32Array(slots * (2 + 3 * RECORD_LENGTH));
  const animations = (index: number): Animations => ({
    records: block.subarray(slots * (2 + index * RECORD_LENGTH), slots * (2 + (index + 1) * RECORD_LENGTH)),
    end: 0,
  });
  for (const [piece, { offset }] of model.pieces.entries()) block.set(offset, 3 * piece);
  unitValues[VALUE.HEALTH] = 100;
  unitValues[VALUE.MAX_SPEED] = UNSET_SPEED;
  const canScale = engine === 'recoil';
  return {
    engine,
    clockMs: 0,
    due: [],
    next: [],
    sleepers: [],
    registered: [],
    unregistered: [],
    lastThreadId: 0,
    instructionsPerFrame: INSTRUCTIONS_PER_FRAME,
    instructionsLeft: INSTRUCTIONS_PER_FRAME,
    statics: new Int32Array(program.staticCount),
    unitValues,
    random: { seed },
    turns: animations(0),
    spins: animations(1),
    moves: animations(2),
    scalings: { records: new Float32Array(canScale ? model.pieces.length * RECORD_LENGTH : 0), end: 0 },
    scales: canScale ? Float32Array.from(model.pieces, ({ rest }) => rest?.scale ?? 1) : undefined,
    positions: block.subarray(0, slots),
    rotations: block.subarray(slots, 2 * slots),
    pose: block.subarray(0, 2 * slots),
    visible: model.pieces.map((piece) => piece.triangles.length > 0),
    lua: null,
    endedAnimations: [],
    maxScriptBytes: MAX_SCRIPT_BYTES,
    isWatched: false,
  };
}

export function createThread(
  { program }: Rig,
  machine: Machine,
  functionIndex: number,
  values: readonly number[],
  signalMask: number,
): Thread {
  const stack = new Int32Array(Math.max(values.length, INITIAL_STACK_WORDS));
  stack.set(values);
  machine.lastThreadId++;
  return {
    id: machine.lastThreadId,
    status: 'ready',
    at: program.functions[functionIndex]!.start,
    stack,
    depth: values.length,
    frames: [{ functionIndex, returnTo: -1, firstLocal: 0 }],
    unclaimedArguments: 0,
    signalMask,
    wakeMs: 0,
    awaited: null,
    luaValues: null,
    result: 0,
  };
}

export function growStack(thread: Thread): Int32Array {
  const larger = new Int32Array(2 * thread.stack.length);
  larger.set(thread.stack);
  thread.stack = larger;
  return larger;
}

export function stackOf({ stack, depth }: Thread): number[] {
  return Array.from(stack.subarray(0, depth));
}

export function isAlive({ status }: Thread): boolean {
  return status !== 'returned' && status !== 'killed';
}

export function innermostFrame({ frames }: Thread): CallFrame {
  return frames[frames.length - 1]!;
}
