// The files and folders on disk that belong with an OBJ, or with an Oni level.
import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { readInput } from '../../cli/io';
import { findLinked } from '../../cli/linked-files';
import { extensionOf } from '../../common/bytes';
import { decodeText } from '../../common/text';
import { SCENERY_PICTURE_EXTENSIONS } from '../core';

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** Options may stand before a name, and a name may have spaces, so both readings are tried. */
function filesNamedIn(path: string, statement: RegExp): string[] {
  const values = Array.from(decodeText(readInput(path).bytes).matchAll(statement), ([, value]) => value!.trim());
  return findLinked(path, [...values, ...values.flatMap((value) => value.split(/\s+/))], SCENERY_PICTURE_EXTENSIONS);
}

/** An OBJ's material libraries, and their pictures. */
export function materialFilesOf(objPath: string): string[] {
  const libraries = filesNamedIn(objPath, /^[ \t]*mtllib[ \t](.*)/gim).filter((path) => extensionOf(path) === 'mtl');
  return [...libraries, ...libraries.flatMap((path) => filesNamedIn(path, /^[ \t]*map_\w+[ \t](.*)/gim))];
}

/** In Oni's IGMD folder, every level also gets the scripts in `global`. Elsewhere the list is empty. */
export function globalFolderFor(levelFolder: string): string[] {
  const globalFolder = join(levelFolder, '..', 'global');
  const isInGame = basename(dirname(resolve(levelFolder))).toUpperCase() === 'IGMD';
  return isInGame && isFolder(globalFolder) ? [globalFolder] : [];
}
