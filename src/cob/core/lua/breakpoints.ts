import type { LuaState } from '../../../common/lua';
import type { Machine } from '../machine/state';
import type { Host } from './host';
import { createLuaMachine, type LuaMachine } from './state';

/** A copy to look at. It cannot go on, since it was taken in the middle of a call. */
function copyAtBreak(
  machine: Machine,
  state: LuaState,
  framesAtBreak: NonNullable<LuaMachine['framesAtBreak']>,
): Machine {
  const { threads, sleepers, waiters } = machine.lua!;
  const lua = { ...createLuaMachine(state.copy()), ...structuredClone({ threads, sleepers, waiters }), framesAtBreak };
  return { ...structuredClone({ ...machine, lua: null }), lua };
}

/** A coroutine keeps the hooks that it was made with, so this comes before the script runs. */
export function watchBreakpoints(state: LuaState, host: Host): void {
  state.watchLines((line, coroutine) => {
    const context = host.runningContext();
    if (!context?.traps?.lines.some((place) => place.line === line)) return;
    const { machine, traps } = context;
    const frames = state.frames();
    const place = traps.lines.find((one) => one.line === line && one.file === frames[0]?.file);
    if (!place) return;
    const threads = [...machine.lua!.threads.values()];
    const threadId = threads.find((thread) => thread.coroutine.address === coroutine.address)?.id ?? 0;
    traps.onHit(place, threadId, () => copyAtBreak(machine, state, { threadId, frames }));
  });
}
