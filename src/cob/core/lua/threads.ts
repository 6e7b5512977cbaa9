// The order in which a Lua script's threads run. As in the engine, of those that wake together the last to pause is first.
import { InputError } from '../../../common/errors';
import type { HostFunction, LuaHandle, LuaValue } from '../../../common/lua';
import { animationKey } from '../machine/animation';
import type { Context } from '../machine/context';
import type { AnimationKind } from '../machine/state';
import { frameOf } from '../machine/unit-values';
import { numberOf, slotOf } from './arguments';
import type { LuaMachine, LuaThread } from './state';

/** Masks that are numbers share bits, of which a float holds 24. */
const MASK_BITS = 0xffffff;

function isSignalled(mask: LuaValue, signal: LuaValue): boolean {
  if (typeof signal === 'number') return typeof mask === 'number' && (mask & signal & MASK_BITS) !== 0;
  return typeof mask === 'object' && typeof signal === 'object' ? mask.address === signal.address : mask === signal;
}

function leaveQueue(thread: LuaThread): void {
  if (!thread.pause) return;
  const { queues, key, queue } = thread.pause;
  queue.splice(queue.indexOf(thread), 1);
  if (queue.length === 0 && queues.get(key) === queue) queues.delete(key);
}

function joinQueue(thread: LuaThread, queues: Map<number, LuaThread[]>, key: number): void {
  // It stands in one already if it tried to pause inside pcall, which Lua refuses.
  leaveQueue(thread);
  const queue = queues.get(key) ?? [];
  queues.set(key, queue);
  queue.push(thread);
  thread.pause = { queues, key, queue };
}

/** Makes a queue the next to be woken. False if nobody stands in it. */
export function startWaking(lua: LuaMachine, queues: Map<number, LuaThread[]>, key: number): boolean {
  const queue = queues.get(key);
  queues.delete(key);
  if (!queue?.length) return false;
  lua.waking.push(queue);
  return true;
}

export function threadFunctions(current: () => Context): Record<string, HostFunction> {
  const luaOf = (): LuaMachine => current().machine.lua!;
  function threadOf(id: LuaValue): LuaThread {
    const thread = luaOf().threads.get(id as number);
    if (!thread) throw new InputError('its thread has ended');
    return thread;
  }

  return {
    started(coroutine, mask) {
      const id = ++current().machine.lastThreadId;
      luaOf().threads.set(id, { id, coroutine: coroutine as LuaHandle, mask, pause: null });
      return [id];
    },
    /** A thread that has yielded without saying what for will never be woken. */
    hasEnded(id, isSuspended) {
      const { threads } = luaOf();
      const thread = threads.get(id as number);
      if (!thread) return [true];
      const hasEnded = !isSuspended || !thread.pause;
      if (hasEnded) {
        leaveQueue(thread);
        threads.delete(thread.id);
      }
      return [hasEnded];
    },
    sleep(id, frames) {
      const thread = threadOf(id);
      const wakeFrame = frameOf(current()) + Math.max(numberOf(frames, 'the time'), 1);
      joinQueue(thread, luaOf().sleepers, wakeFrame);
      return undefined;
    },
    wait(id, kind, piece, axis) {
      const thread = threadOf(id);
      const animation = animationKey(kind as AnimationKind, slotOf(current(), piece, kind === 'scale' ? 1 : axis));
      luaOf().awaited.add(animation);
      joinQueue(thread, luaOf().waiters, animation);
      return undefined;
    },
    interruptTurn(piece, axis) {
      const lua = luaOf();
      const animation = animationKey('turn', slotOf(current(), piece, axis));
      return [lua.awaited.has(animation) && startWaking(lua, lua.waiters, animation)];
    },
    nextToWake() {
      const { waking } = luaOf();
      const thread = waking.at(-1)?.pop();
      if (thread) thread.pause = null;
      else waking.pop();
      return [thread?.id];
    },
    setMask(id, mask) {
      threadOf(id).mask = mask;
      return undefined;
    },
    /** Only paused threads end: not the one that signals, nor those that are in the middle of starting it. */
    signal(signal) {
      const { threads } = luaOf();
      const ended = [...threads.values()].filter(({ mask, pause }) => pause && isSignalled(mask, signal));
      for (const thread of ended) {
        leaveQueue(thread);
        threads.delete(thread.id);
      }
      return ended.length > 0 ? [ended.map(({ id }) => id)] : [];
    },
  };
}
