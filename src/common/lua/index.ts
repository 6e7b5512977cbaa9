// A sandboxed Lua 5.1 with Spring's 32-bit numbers. Only types and this loader belong to the first load.
import type { Lua } from './lua';

export type { DefinitionFiles, DefinitionOptions } from './definitions';
export { LuaError, LuaLimitError, type LuaPlace } from './errors';
export type { Lua } from './lua';
export { gamePath, listFolder } from './paths';
export type { LuaFrame, LuaLimits, LuaState } from './state';
export {
  asDataTable,
  type HostFunction,
  type LuaData,
  type LuaHandle,
  type LuaInput,
  type LuaTable,
  type LuaValue,
} from './values';

/** Every call gives the same Lua. All that it does is synchronous, but for reading a definition's files. */
export async function loadLua(): Promise<Lua> {
  return (await import('./lua')).sharedLua();
}
