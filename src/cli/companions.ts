// The files that a script or a model needs, as they lie on disk.
import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { buildBos, linkedNamesOf, PICTURE_EXTENSIONS, pictureNamesOf, readS3o } from '../cob/core';
import { extensionOf } from '../common/bytes';
import { decodeText } from '../common/text';
import { fileFinder, includeFinder, readInput } from './io';

// A stranger's unit may name any path, and what it names ends up in a level that may be passed on.
const INCLUDE_EXTENSIONS = ['h', 'bos'];
const LINKED_EXTENSIONS = ['bin', 'lua', 'mtl', 'webp', ...PICTURE_EXTENSIONS];
/** How far above a unit's file its game's own folder may be. */
const GAME_DEPTH = 4;

function foldersAbove(path: string): string[] {
  const folders = [dirname(resolve(path))];
  while (folders.length <= GAME_DEPTH) folders.push(dirname(folders.at(-1)!));
  return folders;
}

function includesOf(scriptPath: string): string[] {
  const scriptFolders = foldersAbove(scriptPath).filter((folder) => basename(folder).toLowerCase() === 'scripts');
  const find = includeFinder([dirname(scriptPath), ...scriptFolders]);
  const { includes } = buildBos(readInput(scriptPath), {
    findInclude: (name, from) => (INCLUDE_EXTENSIONS.includes(extensionOf(name)) ? find(name, from) : undefined),
  });
  return includes.map(({ name }) => name);
}

/** Beside the file or in its game's textures. Like the engine, it takes a picture under another extension too. */
function findLinked(fromPath: string, names: readonly string[]): string[] {
  const findFile = fileFinder();
  function find(name: string): string | undefined {
    const isPicture = PICTURE_EXTENSIONS.includes(extensionOf(name));
    const others = isPicture ? PICTURE_EXTENSIONS.map((extension) => name.replace(/[^.]*$/, extension)) : [];
    return [name, ...others]
      .flatMap((spelling) => [
        findFile(dirname(fromPath), spelling),
        ...(isPicture ? foldersAbove(fromPath).map((folder) => findFile(folder, `unittextures/${spelling}`)) : []),
      ])
      .find((path) => path !== undefined);
  }
  const wanted = [...new Set(names.map((name) => name.trim()))];
  return wanted.filter((name) => LINKED_EXTENSIONS.includes(extensionOf(name))).flatMap((name) => find(name) ?? []);
}

/** Options may stand before a name, and a name may have spaces, so both readings are tried. */
function linkedInLines(path: string, line: RegExp): string[] {
  const rests = Array.from(decodeText(readInput(path).bytes).matchAll(line), ([, rest]) => rest!.trim());
  return findLinked(path, [...rests, ...rests.flatMap((rest) => rest.split(/\s+/))]);
}

function materialsOf(objPath: string): string[] {
  const libraries = linkedInLines(objPath, /^[ \t]*mtllib[ \t](.*)/gim).filter((path) => extensionOf(path) === 'mtl');
  return [...libraries, ...libraries.flatMap((path) => linkedInLines(path, /^[ \t]*map_\w+[ \t](.*)/gim))];
}

/** A script's includes, or a model's buffers, materials and textures. `extension` is the file's true one. */
export function companionsOf(path: string, extension: string): string[] {
  if (extension === 'bos') return includesOf(path);
  if (extension === 'obj') return materialsOf(path);
  if (extension === 's3o') return findLinked(path, pictureNamesOf(readS3o(readInput(path))));
  return extension === 'gltf' || extension === 'glb' ? findLinked(path, linkedNamesOf(readInput(path))) : [];
}

/** In Oni's IGMD folder, every level also gets the scripts in `global`. */
export function withGlobalScripts(folder: string): string[] {
  const global = join(folder, '..', 'global');
  const isInGame = basename(dirname(resolve(folder))).toUpperCase() === 'IGMD';
  return isInGame && statSync(global, { throwIfNoEntry: false })?.isDirectory() ? [folder, global] : [folder];
}
