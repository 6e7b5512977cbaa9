// Gathers what a Lua script needs from its game: the files that it reads, and the unit's definition.
import type { NamedBytes } from '../../../common/bytes';
import type { DataTable, DataValue } from '../../../common/data-table';
import { gamePath } from '../../../common/lua';
import { memoByIdentity } from '../../../common/memo';
import type { LazyFile } from '../../../common/zip-directory';
import { findIn } from '../game/find-in';
import { loadLuaScripts } from '../lua/late';
import { isReadableByLua, keptNameOf } from '../lua/sources';
import { buildLuaOf } from './lua-unit';
import { rigOf, type UnitType } from './unit-type';

/** Each round reads the files that the last one asked for, so this bounds how deep includes by computed names go. */
const MAX_ROUNDS = 50;
const MAX_DEFINITION_DEPTH = 8;

/** The files under a game's own folder, by their paths within it. */
const filesUnder = memoByIdentity((files: readonly LazyFile[]) => {
  const byRoot = new Map<string, Map<string, LazyFile>>();
  return (root: string): Map<string, LazyFile> => {
    if (!byRoot.has(root)) {
      const inside = files.filter(({ path }) => path.startsWith(root) && isReadableByLua(path));
      byRoot.set(root, new Map(inside.map((file) => [gamePath(file.path.slice(root.length)), file])));
    }
    return byRoot.get(root)!;
  };
});

/** Runs the script's top level again and again, until it asks for no new file. */
export async function readLuaIncludes(
  type: UnitType,
  scriptPath: string,
  files: readonly LazyFile[],
): Promise<NamedBytes[]> {
  const build = await loadLuaScripts();
  const gameFolder = /^(.*\/|)scripts\//i.exec(scriptPath)?.[1];
  const root = gameFolder ?? scriptPath.replace(/[^/]*$/, '');
  const inGame = filesUnder(files)(root);
  const { model } = rigOf(type);
  const read = new Map<LazyFile, NamedBytes>();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const wanted = new Map<LazyFile, string>();
    function find(path: string): NamedBytes | undefined {
      const file =
        inGame.get(path) ?? (gameFolder === undefined ? findIn(files, keptNameOf(path), scriptPath) : undefined);
      if (file?.path === scriptPath) return type.script;
      if (file && !read.has(file) && isReadableByLua(file.path)) wanted.set(file, path);
      return file && read.get(file);
    }
    buildLuaOf(build, type, model, { find, paths: [...inGame.keys()] });
    if (wanted.size === 0) break;
    for (const [file, path] of wanted) {
      const spelled = file.path.slice(-path.length);
      const name = keptNameOf(spelled.toLowerCase() === path ? spelled : path);
      read.set(file, { name, bytes: await file.read() });
    }
  }
  return [...read.values()];
}

function asLua(value: DataValue, depth: number): string {
  if (typeof value === 'string')
    return `"${value.replace(/["\\\n\r\0]/g, (letter) => `\\${String(letter.charCodeAt(0)).padStart(3, '0')}`)}"`;
  if (typeof value === 'number') return Number.isFinite(value) ? String(value) : 'nil';
  if (typeof value !== 'object') return String(value ?? 'nil');
  const fields = depth < MAX_DEFINITION_DEPTH ? [...value] : [];
  return `{${fields.map(([key, field]) => `[${/^[1-9]\d*$/.test(key) ? key : asLua(key, 0)}]=${asLua(field, depth + 1)}`).join(',')}}`;
}

export function definitionAsLua(unitName: string, fields: DataTable): string {
  return `return ${asLua(new Map([...fields, ['unitname', unitName]]), 0)}`;
}
