import { parseDecimal } from './text';

/** A Lua table or a TDF section. Keys are in lower case, as the engine makes them, and a list's are '1', '2'… */
export type DataTable = Map<string, DataValue>;
export type DataValue = string | number | boolean | DataTable | undefined;

export function tableAt(table: DataTable | undefined, key: string): DataTable | undefined {
  const value = table?.get(key);
  return value instanceof Map ? value : undefined;
}

/** Blank text counts as none. */
export function textAt(table: DataTable | undefined, key: string): string | undefined {
  const value = table?.get(key);
  return (typeof value === 'string' && value.trim()) || undefined;
}

export function numberAt(table: DataTable | undefined, key: string): number | undefined {
  const value = table?.get(key);
  const number = typeof value === 'string' ? parseDecimal(value) : value;
  return typeof number === 'number' && Number.isFinite(number) ? number : undefined;
}
