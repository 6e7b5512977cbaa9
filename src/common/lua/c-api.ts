// The part of Lua's C interface that is used, as the reference manual of 5.1 gives it. A pointer is a number.

export const GLOBALS_INDEX = -10_002;
export const FIRST_UPVALUE_INDEX = -10_003;
export const ALL_RESULTS = -1;
export const TYPE = { nil: 0, boolean: 1, number: 3, string: 4, table: 5, function: 6, thread: 8 } as const;
export const HOOK = { lineEvent: 2, lineMask: 4, countMask: 8 } as const;
/** Where lua_Debug keeps its fields. */
export const DEBUG_RECORD = { event: 0, name: 4, source: 16, currentLine: 20, lineDefined: 28, bytes: 100 } as const;

export interface LuaApi {
  readonly memory: WebAssembly.Memory;
  readonly __indirect_function_table: WebAssembly.Table;
  __wasm_call_ctors(): void;
  stackSave(): number;
  stackRestore(pointer: number): void;
  stackAlloc(byteCount: number): number;
  setThrew(threw: number, value: number): void;
  malloc(byteCount: number): number;
  free(pointer: number): void;

  luaL_newstate(): number;
  readonly luaopen_base: unknown;
  readonly luaopen_math: unknown;
  readonly luaopen_string: unknown;
  readonly luaopen_table: unknown;
  readonly luaopen_debug: unknown;
  luaL_loadbuffer(thread: number, source: number, byteCount: number, name: number): number;
  lua_pcall(thread: number, argumentCount: number, resultCount: number, handler: number): number;
  lua_error(thread: number): number;

  lua_checkstack(thread: number, count: number): number;
  lua_gettop(thread: number): number;
  lua_settop(thread: number, index: number): void;
  lua_type(thread: number, index: number): number;
  lua_toboolean(thread: number, index: number): number;
  lua_tonumber(thread: number, index: number): number;
  lua_tolstring(thread: number, index: number, lengthPointer: number): number;
  lua_topointer(thread: number, index: number): number;
  lua_objlen(thread: number, index: number): number;
  lua_pushnil(thread: number): void;
  lua_pushboolean(thread: number, value: number): void;
  lua_pushnumber(thread: number, value: number): void;
  lua_pushlstring(thread: number, text: number, byteCount: number): void;
  lua_pushcclosure(thread: number, pointer: number, upvalueCount: number): void;
  lua_createtable(thread: number, listCount: number, fieldCount: number): void;
  lua_rawget(thread: number, index: number): void;
  lua_rawset(thread: number, index: number): void;
  lua_next(thread: number, index: number): number;

  lua_sethook(thread: number, pointer: number, mask: number, count: number): number;
  lua_getstack(thread: number, level: number, record: number): number;
  lua_getinfo(thread: number, what: number, record: number): number;
  lua_getlocal(thread: number, record: number, index: number): number;
}
