// The files that a script or a model needs, as they lie on disk.
import { basename, dirname, join } from 'node:path';
import { includeFinder, readInput } from '../../cli/io';
import { findLinked, foldersAbove } from '../../cli/linked-files';
import { extensionOf, type NamedBytes } from '../../common/bytes';
import { buildBos, companionNamesOf, linkedNamesOf, PICTURE_EXTENSIONS, pictureNamesOf, readModel } from '../core';
import { luaIncludesOf } from './lua';

/** A stranger's script may name any path, and what it names ends up in a level that may be passed on. */
const INCLUDE_EXTENSIONS = ['h', 'bos'];

function includesOf(scriptPath: string): string[] {
  const scriptFolders = foldersAbove(scriptPath).filter((folder) => basename(folder).toLowerCase() === 'scripts');
  const find = includeFinder([dirname(scriptPath), ...scriptFolders]);
  const { includes } = buildBos(readInput(scriptPath), {
    findInclude: (name, from) => (INCLUDE_EXTENSIONS.includes(extensionOf(name)) ? find(name, from) : undefined),
  });
  return includes.map(({ name }) => name);
}

/** A 3DO model's textures, with the game's palette and its list of team-coloured ones. */
function tilesOf(modelPath: string): string[] {
  const file = readInput(modelPath);
  const findInGame = includeFinder(foldersAbove(modelPath).map((folder) => join(folder, 'unittextures')));
  const find = (name: string): NamedBytes | undefined =>
    findInGame(name, modelPath) ?? findInGame(basename(name), modelPath);
  const names = pictureNamesOf(readModel(file, find)).flatMap((name) => [name, basename(name)]);
  const settings = companionNamesOf(file).flatMap((name) => find(name)?.name ?? []);
  return [...new Set([...settings, ...findLinked(modelPath, names, PICTURE_EXTENSIONS, 'unittextures')])];
}

/** A script's includes, or a model's buffers and textures. `extension` is the file's true one. */
export function companionsOf(path: string, extension: string): string[] {
  // Like the engine, this looks in the game's textures too, and takes a picture under another extension.
  const find = (names: readonly string[]): string[] => findLinked(path, names, PICTURE_EXTENSIONS, 'unittextures');
  if (extension === 'bos') return includesOf(path);
  if (extension === 'lua') return luaIncludesOf(path);
  if (extension === '3do') return tilesOf(path);
  if (extension === 's3o' || extension === 'dae') {
    const file = readInput(path);
    const model = readModel(file, (name) => includeFinder([])(name, path));
    return find([...companionNamesOf(file), ...pictureNamesOf(model)]);
  }
  return extension === 'gltf' || extension === 'glb' ? find(linkedNamesOf(readInput(path))) : [];
}
