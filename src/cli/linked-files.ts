// Finds on disk the files that a model or a material names.
import { dirname, resolve } from 'node:path';
import { extensionOf } from '../common/bytes';
import { fileFinder } from './io';

/** A stranger's model may name any path, and what it names ends up in a level that may be passed on. */
const LINKED_EXTENSIONS = ['bin', 'lua', 'mtl', 'webp'];
/** How far above a file its game's own folder may be. */
const GAME_DEPTH = 4;

/** The file's own folder first. */
export function foldersAbove(path: string): string[] {
  const folders = [dirname(resolve(path))];
  while (folders.length <= GAME_DEPTH) folders.push(dirname(folders.at(-1)!));
  return folders;
}

/**
 * Looks for each name beside `fromPath`. A picture may have any of `pictureExtensions` in place of its own, and may
 * also lie in a folder called `pictureFolder`, there or further up. Names that are not found are left out.
 */
export function findLinked(
  fromPath: string,
  names: readonly string[],
  pictureExtensions: readonly string[],
  pictureFolder?: string,
): string[] {
  const findFile = fileFinder();
  const findBeside = (name: string): string | undefined => findFile(dirname(fromPath), name);
  const gameFolders = pictureFolder === undefined ? [] : foldersAbove(fromPath);

  function findPicture(name: string): string | undefined {
    const spellings = [name, ...pictureExtensions.map((extension) => name.replace(/[^.]*$/, extension))];
    return spellings
      .flatMap((spelling) => [
        findBeside(spelling),
        ...gameFolders.map((folder) => findFile(folder, `${pictureFolder}/${spelling}`)),
      ])
      .find((path) => path !== undefined);
  }
  function find(name: string): string | undefined {
    if (pictureExtensions.includes(extensionOf(name))) return findPicture(name);
    return LINKED_EXTENSIONS.includes(extensionOf(name)) ? findBeside(name) : undefined;
  }
  return [...new Set(names.map((name) => name.trim()))].flatMap((name) => find(name) ?? []);
}
