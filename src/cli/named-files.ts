// From the files and folders named on the command line to all that the page may fetch.
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { MODEL_EXTENSIONS } from '../cob/core';
import { extensionOf } from '../common/bytes';
import { InputError } from '../common/errors';
import { counted } from '../common/text';
import { isUnitFile } from '../store';
import { KIND_BYTES, MAX_FOLDER_FILES, sortFolder, trueNameOf } from '../store/file-kinds';
import { companionsOf } from './companions';
import { readInput, reading } from './io';

export interface NamedFile {
  readonly diskPath: string;
  /** As the page will know it. */
  readonly path: string;
  readonly isOfUnit: boolean;
}

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

const withSlashes = (path: string): string => path.replaceAll(sep, '/');

/** Passes over hidden files, links to folders, and links that lead out of it. */
function pathsUnder(top: string): string[] {
  const [realTop, folders, found] = [realpathSync(top), [top], [] as string[]];
  const leadsToOwnFile = (link: string): boolean =>
    statSync(link, { throwIfNoEntry: false })?.isFile() === true && isInside(realTop, realpathSync(link));
  for (const folder of folders) {
    for (const entry of reading(folder, () => readdirSync(folder, { withFileTypes: true }))) {
      const path = join(folder, entry.name);
      if (entry.name.startsWith('.')) continue;
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isFile() || (entry.isSymbolicLink() && leadsToOwnFile(path))) found.push(path);
    }
    if (found.length + folders.length > MAX_FOLDER_FILES)
      throw new InputError(`${top}: the folder has more than ${counted(MAX_FOLDER_FILES, 'file')}.`);
  }
  return found.sort();
}

function filesOfFolder(folder: string): NamedFile[] {
  const { ofGame, others } = sortFolder(
    pathsUnder(folder).map((diskPath) => ({
      diskPath,
      path: trueNameOf(withSlashes(join(basename(resolve(folder)), relative(folder, diskPath)))),
    })),
  );
  if (ofGame.length + others.length === 0)
    throw new InputError(`${folder}: there is nothing in it that Sandtable opens.`);
  return [
    ...ofGame.map((file) => ({ ...file, isOfUnit: true })),
    ...others.map((file) => ({ ...file, isOfUnit: false })),
  ];
}

function sharedFolderOf(paths: readonly string[]): string {
  let folder = dirname(resolve(paths[0] ?? ''));
  while (folder !== dirname(folder) && !paths.every((path) => isInside(folder, path))) folder = dirname(folder);
  return folder;
}

/** A unit's files keep their places among each other, since includes go by those. Other files need only a name. */
function looseFiles(diskPaths: readonly string[]): NamedFile[] {
  const headOf = (path: string): Uint8Array | undefined =>
    extensionOf(path) === 'txt' ? readInput(path).bytes.subarray(0, KIND_BYTES) : undefined;
  const named = diskPaths.map((diskPath) => ({ diskPath, path: trueNameOf(diskPath, headOf(diskPath)) }));
  // Without a model, a PNG is a heightmap.
  const models = diskPaths.filter((path) => MODEL_EXTENSIONS.includes(extensionOf(path)));
  const ofUnits = named.filter(({ path }) => isUnitFile(path, models));
  const companions = ofUnits.flatMap(({ diskPath, path }) => companionsOf(diskPath, extensionOf(path)));
  const all = [...ofUnits, ...companions.map((diskPath) => ({ diskPath, path: diskPath }))];
  const top = sharedFolderOf(all.map(({ diskPath }) => diskPath));
  return [
    ...all.map(({ diskPath, path }) => ({ diskPath, path: withSlashes(relative(top, path)), isOfUnit: true })),
    ...named
      .filter((file) => !ofUnits.includes(file))
      .map(({ diskPath, path }) => ({ diskPath, path: basename(path), isOfUnit: false })),
  ];
}

/** Each file comes once, however many ways lead to it. */
export function listNamedFiles(names: readonly string[]): NamedFile[] {
  const folders = names.filter((name) => reading(name, () => statSync(name)).isDirectory());
  const files = [...looseFiles(names.filter((name) => !folders.includes(name))), ...folders.flatMap(filesOfFolder)];
  return [...new Map(files.map((file) => [resolve(file.diskPath), file])).values()];
}
