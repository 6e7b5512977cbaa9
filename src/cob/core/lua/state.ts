// A running Lua script. Its variables and coroutines are in Lua's own memory, and the order of its threads is here.
import type { LuaFrame, LuaHandle, LuaState, LuaValue } from '../../../common/lua';
import type { Call, PlainEvent, Script } from '../machine/script';
import type { Machine } from '../machine/state';
import type { ThreadSummary, Variable } from '../bench/threads';

export interface LuaThread {
  readonly id: number;
  readonly coroutine: LuaHandle;
  mask: LuaValue;
  /** Where it stands among the `sleepers` or the `waiters`. Null while it runs. */
  pause: { readonly queues: Map<number, LuaThread[]>; readonly key: number; readonly queue: LuaThread[] } | null;
}

export interface LuaMachine {
  /** Null once the script has failed to load or has reached a limit. */
  state: LuaState | null;
  readonly threads: Map<number, LuaThread>;
  /** By the frame in which they wake. */
  readonly sleepers: Map<number, LuaThread[]>;
  /** By `animationKey`. */
  readonly waiters: Map<number, LuaThread[]>;
  /** The running animations that anything has waited for. Only their end wakes anyone. */
  readonly awaited: Set<number>;
  /** The queues that are being woken, one inside another. */
  readonly waking: LuaThread[][];
  /** The latest aim of each weapon. */
  readonly aims: Map<number, Call>;
  readonly death: Call;
  /** The call-in that setting a unit value has led to. Lua makes it, since the host cannot call back into Lua. */
  pendingEvent: PlainEvent | undefined;
  /** In a breakpoint's copy: the calls under way there. */
  readonly framesAtBreak?: { readonly threadId: number; readonly frames: readonly LuaFrame[] };
}

export interface LuaScript extends Script {
  threadsOf(machine: Machine): ThreadSummary[];
  variablesOf(machine: Machine): Variable[];
}

export function createLuaMachine(state: LuaState): LuaMachine {
  return {
    state,
    threads: new Map(),
    sleepers: new Map(),
    waiters: new Map(),
    awaited: new Set(),
    waking: [],
    aims: new Map(),
    death: { status: 'ready', result: -1 },
    pendingEvent: undefined,
  };
}
