// What can be told from a Lua script's text, without Lua. This file is part of the first load.
import { baseNameOf, extensionOf, type NamedBytes } from '../../../common/bytes';
import { gamePath } from '../../../common/lua';
import { memoByIdentity } from '../../../common/memo';
import { decodeText } from '../../../common/text';

const STRING_OR_COMMENT = /"[^"\n]*"|'[^'\n]*'|--\[(=*)\[[^]*?(?:\]\1\]|$)|--[^\n]*/g;
const INCLUDE = /\b(VFS\.Include|VFS\.LoadFile|include)\s*\(?\s*["']([^"'\n]+)["'](?!\s*\.\.)/g;

/** The files that a script can reach. Paths are as `gamePath` writes them, so includes start with scripts/. */
export interface LuaFiles {
  find(path: string): NamedBytes | undefined;
  readonly paths: readonly string[];
}

export function isLuaScript({ name }: Pick<NamedBytes, 'name'>): boolean {
  return extensionOf(name) === 'lua';
}

export const textOfFile = memoByIdentity(decodeText);

/** Lines keep their numbers. */
export const codeOf = memoByIdentity((bytes: Uint8Array) =>
  textOfFile(bytes).replace(STRING_OR_COMMENT, (found) => (found.startsWith('--') ? found.replace(/.+/g, '') : found)),
);

/** Tells it from a definition or a gadget. */
export function looksLikeUnitScript(text: string): boolean {
  return /\bfunction\s+script\.\w|\bscript\.\w+\s*=\s*\w|=\s*piece\s*[("']/.test(text);
}

/** The pieces that are asked for by a name in quotes. */
export function pieceNamesIn(files: readonly NamedBytes[]): string[] {
  const lists = files.flatMap(({ bytes }) => [...codeOf(bytes).matchAll(/\bpiece\s*(\([^()]*\)|"\w+"|'\w+')/g)]);
  return [
    ...new Set(lists.flatMap(([, list]) => [...list!.matchAll(/["'](\w+)["'](?!\s*\.\.)/g)].map(([, name]) => name!))),
  ];
}

/** A unit keeps an include under its path from scripts/, and any other file under its path in the game. */
export function keptNameOf(path: string): string {
  return path.replace(/^scripts\//i, '');
}

/** A file that was dropped by itself has lost its folder, and is found by its name. */
export function filesAmong(kept: readonly NamedBytes[]): LuaFiles {
  const byName = new Map(kept.map((file) => [gamePath(file.name), file]));
  return {
    find: (path) => byName.get(keptNameOf(path)) ?? byName.get(baseNameOf(path)),
    paths: [...byName.keys()].flatMap((name) => [name, `scripts/${name}`]),
  };
}

export function hasCodeOnLine({ bytes }: NamedBytes, line: number): boolean {
  return !/^\s*(else|do|repeat)?\s*$/.test(codeOf(bytes).split('\n')[line - 1] ?? '');
}

/** What a script reads is kept in the level, which may be passed on. So it reaches only a game's own kinds of text. */
export function isReadableByLua(path: string): boolean {
  return ['lua', 'h', 'tdf', 'fbi', 'txt', 'json'].includes(extensionOf(path));
}

/** The files that are named in quotes, at any depth. A function may include one long after the script has loaded. */
export function namedIncludesOf(script: NamedBytes, files: LuaFiles): NamedBytes[] {
  const found = new Set([script]);
  for (const { bytes } of found) {
    for (const [, how, name] of codeOf(bytes).matchAll(INCLUDE))
      found.add(files.find(gamePath(how === 'include' ? `scripts/${name!}` : name!)) ?? script);
  }
  return [...found].slice(1);
}

/** Whether it calls a function that only Recoil has, and has none of that name itself. */
export function callsRecoil({ bytes }: NamedBytes): boolean {
  const code = codeOf(bytes);
  const called = [
    ...code.matchAll(/(?:(?<![\w.:])|UnitScript\.)(Scale|Multi(?:Turn|Move|Spin|StopSpin|Explode))\s*\(/g),
  ];
  return called.some(([, name]) => !new RegExp(`function\\s+${name!}\\b|\\b${name!}\\s*=\\s*function`).test(code));
}
