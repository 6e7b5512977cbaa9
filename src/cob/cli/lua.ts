// A Lua script on disk, and the files of its game that it may reach.
import { readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, relative, sep } from 'node:path';
import { fileFinder, readInput, warn } from '../../cli/io';
import { foldersAbove } from '../../cli/linked-files';
import { stemOf, type NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { gamePath } from '../../common/lua';
import { formatDiagnostic, isReadableByLua, keptNameOf, loadLuaScripts, namedIncludesOf } from '../core';
import type { Engine, LuaFiles, PieceModel, Rig } from '../core';

/** A folder that has one of these is a game's. */
const GAME_SIGNS = ['modinfo.lua', 'gamedata', 'luarules', 'objects3d', 'units'];

/** A link may lead out of the folder. */
function isInside(folder: string, path: string): boolean {
  return realpathSync(path).startsWith(realpathSync(folder) + sep);
}

/** Includes are in the game's scripts folder. Outside a game, that and the game are both the script's own folder. */
function filesAround(scriptPath: string, includeFolders: readonly string[]): LuaFiles {
  const scripts =
    foldersAbove(scriptPath).find((folder) => basename(folder).toLowerCase() === 'scripts') ?? dirname(scriptPath);
  const isInGame =
    basename(scripts).toLowerCase() === 'scripts' &&
    readdirSync(dirname(scripts)).some((name) => GAME_SIGNS.includes(name.toLowerCase()));
  const game = isInGame ? dirname(scripts) : scripts;
  const findFile = fileFinder();
  const answers = new Map<string, NamedBytes | undefined>();
  function search(path: string): NamedBytes | undefined {
    for (const folder of [path.startsWith('scripts/') ? scripts : game, ...includeFolders]) {
      const found = findFile(folder, keptNameOf(path));
      if (found !== undefined && isReadableByLua(found) && isInside(folder, found)) return readInput(found);
    }
    return undefined;
  }
  function pathsIn(folder: string, prefix: string): string[] {
    const entries = readdirSync(folder, { withFileTypes: true, recursive: isInGame }).filter((entry) => entry.isFile());
    return entries.map(({ parentPath, name }) => gamePath(`${prefix}/${relative(folder, parentPath)}/${name}`));
  }
  let paths: string[] | undefined;
  return {
    find(path) {
      if (!answers.has(path)) answers.set(path, search(path));
      return answers.get(path);
    },
    get paths() {
      paths ??= pathsIn(game, isInGame ? '' : 'scripts');
      return paths;
    },
  };
}

/** Those that it names in quotes. */
export function luaIncludesOf(scriptPath: string): string[] {
  return namedIncludesOf(readInput(scriptPath), filesAround(scriptPath, [])).map(({ name }) => name);
}

export async function luaRigOf(
  script: NamedBytes,
  model: PieceModel,
  engine: Engine | undefined,
  includeFolders: readonly string[],
): Promise<Rig> {
  const build = await loadLuaScripts();
  const files = filesAround(script.name, includeFolders);
  const source = { script, files, engine, hasModel: true, unitName: stemOf(script.name).toLowerCase(), weaponCount: 0 };
  const { rig, diagnostics, standIns } = build(source, model);
  if (!rig) throw new InputError(diagnostics.map(formatDiagnostic).join('\n'));
  if (standIns.length > 0) warn([`${script.name}: stand-ins take the place of ${standIns.join(', ')}.`]);
  return rig;
}
