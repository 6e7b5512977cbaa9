// The values that pass between JavaScript and Lua. Nil is undefined.
import type { DataTable, DataValue } from '../data-table';
import { shortestFloat32 } from '../text';

type Scalar = undefined | boolean | number | string;

/** A table, function or coroutine that stays in Lua. Two are the same one if their addresses are equal. */
export interface LuaHandle {
  readonly type: 'table' | 'function' | 'thread' | 'userdata';
  readonly address: number;
}

/** What a host function receives. */
export type LuaValue = Scalar | LuaHandle;

/** A copy of a table, without its functions and metatable. A list's keys are 1, 2… */
export type LuaTable = Map<string | number, LuaData>;
export type LuaData = Scalar | LuaTable;

/** It returns its results as a list. To raise an error in Lua, it throws an InputError. */
export type HostFunction = (...values: LuaValue[]) => readonly LuaInput[] | undefined;

/** Bytes become a string, and lists, maps and objects become tables. */
export type LuaInput =
  | Scalar
  | Uint8Array
  | HostFunction
  | readonly LuaInput[]
  | ReadonlyMap<string | number, LuaInput>
  | { readonly [key: string]: LuaInput };

function asDataValue(data: LuaData): DataValue {
  if (data instanceof Map) return asDataTable(data);
  return typeof data === 'number' ? shortestFloat32(data) : data;
}

/** With keys in lower case, as the engine reads them, and numbers as they were typed: 0.1, not 0.100000001. */
export function asDataTable(table: LuaTable): DataTable {
  return new Map([...table].map(([key, value]) => [String(key).toLowerCase(), asDataValue(value)]));
}

/** As Spring's `tostring` writes a number: in at most ten characters. */
export function numberText(value: number): string {
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value > 0 ? 'inf' : '-inf';
  if (value === (value | 0)) return String(value);
  const room = value < 0 ? 9 : 10;
  const exponent = Number(value.toExponential().split('e')[1]);
  const trimmed = (digits: string): string => digits.replace(/(\.\d+?)0+$/, '$1');
  if ((exponent >= 0 ? exponent + 1 : 2 - exponent) > room) {
    const [digits = '', power = ''] = value.toExponential(room - 6).split('e');
    return `${trimmed(digits)}e${power}`;
  }
  return trimmed(value.toFixed(Math.max(0, room - Math.max(exponent, 0) - 2)));
}
