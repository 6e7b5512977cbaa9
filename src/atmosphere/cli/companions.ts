// The folders on disk that belong with an Oni level.
import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

/** In Oni's IGMD folder, every level also gets the scripts in `global`. Elsewhere the list is empty. */
export function globalFolderFor(levelFolder: string): string[] {
  const globalFolder = join(levelFolder, '..', 'global');
  const isInGame = basename(dirname(resolve(levelFolder))).toUpperCase() === 'IGMD';
  return isInGame && isFolder(globalFolder) ? [globalFolder] : [];
}
