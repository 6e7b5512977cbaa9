import { messageOf } from '../../common/errors';
import type { Level } from '../../store';
import { isLuaScript, loadLuaScripts } from '../core';

/** Loads Lua before a stored level that needs it is shown. */
export async function loadLuaFor(level: Level): Promise<{ level: Level; warning?: string }> {
  try {
    if (level.cob.units.some(({ type }) => isLuaScript(type.script))) await loadLuaScripts();
    return { level };
  } catch (error) {
    return { level, warning: `Lua did not load, so units with Lua scripts stand still. ${messageOf(error)}` };
  }
}
