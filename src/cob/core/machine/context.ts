import type { Matrix } from './matrices';
import { lineOfWord, type Rig, type SourceLine } from './rig';
import type { Script } from './script';
import { innermostFrame, growStack, type Machine, type Thread } from './state';

/** What a script does that the engine would draw or play. `piece` is the model's. */
export type Emission =
  | { readonly kind: 'sfx' | 'explode'; readonly piece: number; readonly bits: number }
  | { readonly kind: 'flare' | 'shot' | 'nano'; readonly piece: number };

/** What a script can learn about its surroundings, and tell them. Lengths are in elmos. */
export interface World {
  /** From model space to the map's, whose origin is its north-west corner. */
  bodyMatrix(): Matrix;
  /** 65536 to the circle; 0 faces +z. */
  heading(): number;
  elmosPerFrame(): number;
  maxElmosPerFrame(): number;
  groundAt(x: number, z: number): number;
  /** The higher of ground and water. */
  surfaceAt(x: number, z: number): number;
  /** Undefined for a weapon that the unit lacks. */
  weapon(
    number: number,
  ): { readonly reloadFrames: number; readonly readyFrame: number; readonly hasTarget: boolean } | undefined;
  emit(emission: Emission): void;
  print(values: number[]): void;
  echo(text: string): void;
  warn(problem: string, place?: SourceLine): void;
  /** The engine is about to make this call-in. */
  onCall(name: string, values: readonly number[]): void;
}

export type InstructionHandler = (context: Context, thread: Thread) => void;

/** Breakpoints. */
export interface Traps {
  /** For COB: `onReach` is called just before any of these words of code runs. */
  readonly words: ReadonlySet<number>;
  onReach(context: Context, thread: Thread): void;
  /** For Lua, which tells of a hit itself. */
  readonly lines: readonly SourceLine[];
  onHit(place: SourceLine, threadId: number, copyMachine: () => Machine): void;
}

export interface Context {
  readonly rig: Rig;
  readonly script: Script;
  readonly machine: Machine;
  readonly world: World;
  readonly instructions: ReadonlyMap<number, InstructionHandler>;
  readonly traps: Traps | undefined;
  /** How many call-ins are running inside one another. */
  callInDepth: number;
}

export function warn({ rig, world }: Context, thread: Thread, problem: string): void {
  const { name } = rig.program.functions[innermostFrame(thread).functionIndex]!;
  world.warn(`${problem} (in ${name})`, lineOfWord(rig, thread.at - 1));
}

export function killThread(context: Context, thread: Thread, problem: string): void {
  warn(context, thread, `${problem}, so the thread was stopped`);
  thread.status = 'killed';
}

export function pop(thread: Thread): number {
  return thread.depth > 0 ? thread.stack[--thread.depth]! : 0;
}

export function push(thread: Thread, value: number): void {
  if (thread.depth >= thread.stack.length) growStack(thread);
  thread.stack[thread.depth++] = value;
}

export function readOperand({ rig }: Context, thread: Thread): number {
  return rig.program.code[thread.at++] ?? 0;
}
