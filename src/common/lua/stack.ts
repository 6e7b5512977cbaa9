// Moves values between JavaScript and a coroutine's stack.
import { decodeExactly } from '../encoding';
import { encodeText } from '../text';
import { TYPE } from './c-api';
import { LuaError } from './errors';
import type { Runtime } from './runtime';
import type { HostFunction, LuaData, LuaInput, LuaTable, LuaValue } from './values';

const MAX_DEPTH = 64;
/** Tables that hold each other many times over are small in Lua, and vast once copied. */
const MAX_COPIED_VALUES = 2_000_000;
const MAX_COPIED_TEXT_BYTES = 2 ** 27;
const DECODED_BYTES_PER_STEP = 8;
const SHORT_TEXT_BYTES = 64;
const HANDLE_TYPES = { [TYPE.table]: 'table', [TYPE.function]: 'function', [TYPE.thread]: 'thread' } as const;

function textOf(bytes: Uint8Array): string {
  const isShortAscii = bytes.length <= SHORT_TEXT_BYTES && bytes.every((byte) => byte < 128);
  return isShortAscii ? String.fromCharCode(...bytes) : decodeExactly(bytes).text;
}

export function textAt(runtime: Runtime, pointer: number): string {
  const bytes = runtime.bytes();
  return pointer === 0 ? '' : textOf(bytes.subarray(pointer, bytes.indexOf(0, pointer)));
}

/** Lends `use` a copy of the text in Lua's memory, with a zero after it. */
export function withText<Result>(
  runtime: Runtime,
  text: string | Uint8Array,
  use: (pointer: number, byteCount: number) => Result,
): Result {
  const bytes = typeof text === 'string' ? encodeText(text) : text;
  const pointer = runtime.api.malloc(bytes.length + 1);
  runtime.bytes().set(bytes, pointer);
  runtime.bytes()[pointer + bytes.length] = 0;
  const result = use(pointer, bytes.length);
  runtime.api.free(pointer);
  return result;
}

export function readValue(runtime: Runtime, thread: number, index: number): LuaValue {
  const { api } = runtime;
  const type = api.lua_type(thread, index);
  if (type <= TYPE.nil) return undefined;
  if (type === TYPE.number) return api.lua_tonumber(thread, index);
  if (type === TYPE.boolean) return api.lua_toboolean(thread, index) !== 0;
  if (type === TYPE.string) {
    const start = api.lua_tolstring(thread, index, 0);
    const byteCount = api.lua_objlen(thread, index);
    runtime.stepsLeft -= Math.floor(byteCount / DECODED_BYTES_PER_STEP);
    return textOf(runtime.bytes().subarray(start, start + byteCount));
  }
  const address = api.lua_topointer(thread, index);
  return { type: type in HANDLE_TYPES ? HANDLE_TYPES[type as keyof typeof HANDLE_TYPES] : 'userdata', address };
}

/** Copies the value at a positive index. Functions are left out, and so is a table inside itself. */
export function readData(runtime: Runtime, thread: number, rootIndex: number): LuaData {
  const { api } = runtime;
  const enclosing: number[] = [];
  let valueCount = 0;
  let textBytes = 0;
  function read(index: number): LuaData {
    const value = readValue(runtime, thread, index);
    if (typeof value === 'string') textBytes += value.length;
    if (++valueCount > MAX_COPIED_VALUES || textBytes > MAX_COPIED_TEXT_BYTES)
      throw new LuaError('its result is too large to be data.');
    if (typeof value !== 'object') return value;
    if (value.type !== 'table' || enclosing.includes(value.address)) return undefined;
    if (enclosing.length >= MAX_DEPTH) throw new LuaError(`its tables are nested more than ${MAX_DEPTH} deep.`);
    enclosing.push(value.address);
    api.lua_checkstack(thread, 2);
    const table: LuaTable = new Map();
    api.lua_pushnil(thread);
    while (api.lua_next(thread, index)) {
      const key = readValue(runtime, thread, -2);
      const isPlainKey = typeof key === 'string' || typeof key === 'number';
      if (typeof key === 'string') textBytes += key.length;
      const field = isPlainKey ? read(api.lua_gettop(thread)) : undefined;
      if (isPlainKey && field !== undefined) table.set(key, field);
      // The value goes, and the key stays for the next turn.
      api.lua_settop(thread, -2);
    }
    enclosing.pop();
    return table;
  }
  return read(rootIndex);
}

function entriesOf(table: object): [LuaInput, LuaInput][] {
  if (Array.isArray(table)) return table.map((value: LuaInput, index) => [index + 1, value]);
  return table instanceof Map ? [...(table as Map<LuaInput, LuaInput>)] : Object.entries(table);
}

/** A function is added to `hostFunctions`, and Lua knows it by its place there. */
export function push(runtime: Runtime, thread: number, value: LuaInput, hostFunctions: HostFunction[]): void {
  const { api } = runtime;
  if (!api.lua_checkstack(thread, 1)) throw new Error("Lua's stack has no room for so many values.");
  if (value === undefined) api.lua_pushnil(thread);
  else if (typeof value === 'number') api.lua_pushnumber(thread, value);
  else if (typeof value === 'boolean') api.lua_pushboolean(thread, Number(value));
  else if (typeof value === 'string' || value instanceof Uint8Array)
    withText(runtime, value, (pointer, byteCount) => api.lua_pushlstring(thread, pointer, byteCount));
  else if (typeof value === 'function') {
    api.lua_pushnumber(thread, hostFunctions.push(value) - 1);
    api.lua_pushcclosure(thread, runtime.hostPointer, 1);
  } else {
    api.lua_createtable(thread, Array.isArray(value) ? value.length : 0, 0);
    for (const [key, field] of entriesOf(value)) {
      push(runtime, thread, key, hostFunctions);
      push(runtime, thread, field, hostFunctions);
      api.lua_rawset(thread, -3);
    }
  }
}
