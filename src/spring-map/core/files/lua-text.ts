// Writes data as Lua. Whatever a name holds, it stays text.
import { asciiBytes, concatBytes, startsWithAscii } from '../../../common/bytes';
import { encodeText } from '../../../common/text';

/** An object's keys that are whole numbers become numbers in Lua. Fields that are undefined are left out. */
export type LuaLiteral = string | number | boolean | readonly LuaLiteral[] | LuaFields;
export interface LuaFields {
  readonly [key: string]: LuaLiteral | undefined;
}

const MAX_LINE_LENGTH = 80;

/** Letters beyond ASCII stay as they are, in UTF-8. */
function quoted(text: string): string {
  const escaped = text.replace(/[^ -~\u0080-\uffff]|["\\]/g, (character) =>
    character === '"' || character === '\\'
      ? `\\${character}`
      : `\\${String(character.charCodeAt(0)).padStart(3, '0')}`,
  );
  return `"${escaped}"`;
}

function keyText(key: string): string {
  if (/^\d+$/.test(key)) return `[${key}]`;
  return /^[a-z_]\w*$/i.test(key) ? key : `[${quoted(key)}]`;
}

export function luaText(value: LuaLiteral, indent = ''): string {
  if (typeof value === 'string') return quoted(value);
  if (typeof value !== 'object') return String(value);
  const inner = `${indent}  `;
  const fields = Array.isArray(value)
    ? (value as readonly LuaLiteral[]).map((item) => luaText(item, inner))
    : Object.entries(value as LuaFields).flatMap(([key, field]) =>
        field === undefined ? [] : `${keyText(key)} = ${luaText(field, inner)}`,
      );
  const line = `{ ${fields.join(', ')} }`;
  if (line.length <= MAX_LINE_LENGTH && !line.includes('\n')) return fields.length > 0 ? line : '{}';
  return `{\n${fields.map((field) => `${inner}${field},\n`).join('')}${indent}}`;
}

export function luaFile(value: LuaFields): Uint8Array {
  return encodeText(`-- Written by Sandtable.\nreturn ${luaText(value)}\n`);
}

/** A line of Lua that changes what a file returns. */
export type LuaChange = `${'set' | 'table.remove'}(${string})`;

/** The keys that lead to the field are in lower case. */
export function settingField(path: readonly string[], value: LuaLiteral): LuaChange {
  return `set(${luaText(path)}, ${luaText(value)})`;
}

/** Later rows move up. */
export function removingRow(listKey: string, row: number): LuaChange {
  return `table.remove(result[${luaText(listKey)}], ${row})`;
}

const BEFORE_ORIGINAL =
  'local function original(...) -- Sandtable keeps the file as it was, and changes its result below.\n';
const AFTER_ORIGINAL = `
end

local result = original(...)

-- The engine reads keys in any letter case, so a key that is there in another case must give way.
local function set(path, value)
  local owner = result
  for depth, key in ipairs(path) do
    local present
    for other, field in pairs(owner) do
      if type(other) == "string" and string.lower(other) == key then
        present = field
        owner[other] = nil
      end
    end
    if depth == #path then
      owner[key] = value
    else
      owner[key] = type(present) == "table" and present or {}
      owner = owner[key]
    end
  end
end

`;

/** A file that returns a table, with some of its fields changed. The file's own bytes, code and comments all stay. */
export function luaFileWith(original: Uint8Array, changes: readonly LuaChange[]): Uint8Array {
  if (changes.length === 0) return original;
  const code = startsWithAscii(original, '\xef\xbb\xbf') ? original.subarray(3) : original;
  return concatBytes([
    asciiBytes(BEFORE_ORIGINAL),
    code,
    encodeText(`${AFTER_ORIGINAL}${changes.join('\n')}\nreturn result\n`),
  ]);
}
