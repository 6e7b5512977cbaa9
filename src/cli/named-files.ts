// From the files and folders named on the command line to all that the page may fetch.
import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { extensionOf } from '../common/bytes';
import { InputError } from '../common/errors';
import { counted } from '../common/text';
import { filesToOpenIn, KIND_BYTES, MAX_FOLDER_FILES, sidecarFinder, trueNameOf, type Registry } from '../store';
import { readInput, reading } from './io';
import type { CliPart } from './part';
import { sidecarsOnDisk } from './sidecars';

/** What the mechanics know of files. */
export interface FileKnowledge {
  readonly registry: Registry;
  readonly parts: readonly CliPart[];
}

export interface NamedFile {
  readonly diskPath: string;
  /** As the page will know it. */
  readonly path: string;
  /** Whether it belongs with a terrain of the list. */
  readonly isSidecar?: boolean;
}

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

export const withSlashes = (path: string): string => path.replaceAll(sep, '/');

/** Passes over hidden files, links to folders, and links that lead out of it. */
export function pathsUnder(top: string): string[] {
  const realTop = realpathSync(top);
  const folders = [top];
  const found: string[] = [];
  const leadsToFileInside = (link: string): boolean =>
    statSync(link, { throwIfNoEntry: false })?.isFile() === true && isInside(realTop, realpathSync(link));
  for (const folder of folders) {
    for (const entry of reading(folder, () => readdirSync(folder, { withFileTypes: true }))) {
      const path = join(folder, entry.name);
      if (entry.name.startsWith('.')) continue;
      if (entry.isDirectory()) folders.push(path);
      else if (entry.isFile() || (entry.isSymbolicLink() && leadsToFileInside(path))) found.push(path);
    }
    if (found.length + folders.length > MAX_FOLDER_FILES)
      throw new InputError(`${top}: the folder has more than ${counted(MAX_FOLDER_FILES, 'file')}.`);
  }
  return found.sort();
}

const pathFrom = (top: string, path: string): string =>
  withSlashes(join(basename(resolve(top)) || 'disk', relative(top, path)));

function filesOfFolder(registry: Registry, folder: string): NamedFile[] {
  const files = pathsUnder(folder).map((diskPath) => ({
    diskPath,
    path: trueNameOf(registry, pathFrom(folder, diskPath)),
  }));
  const chosen = filesToOpenIn(registry, folder, files);
  const sidecarsOf = sidecarFinder(files);
  return [...chosen, ...chosen.flatMap(({ path }) => sidecarsOf(path)).map((file) => ({ ...file, isSidecar: true }))];
}

function sharedFolderOf(paths: readonly string[]): string {
  let folder = dirname(resolve(paths[0] ?? ''));
  while (folder !== dirname(folder) && !paths.every((path) => isInside(folder, path))) folder = dirname(folder);
  return folder;
}

/** A loose file has no folder above it, so in the page `../` leads to other loose files. */
function looseSidecarsOf(terrainPath: string): NamedFile[] {
  return sidecarsOnDisk(terrainPath).map((diskPath) => ({
    diskPath,
    path: withSlashes(relative(dirname(terrainPath), diskPath)).replace(/^\.\.\//, ''),
    isSidecar: true,
  }));
}

/** Scripts and models keep their places among their companions, since includes go by those. Others need only a name. */
function looseFiles({ registry, parts }: FileKnowledge, diskPaths: readonly string[]): NamedFile[] {
  const headOf = (path: string): Uint8Array | undefined =>
    extensionOf(path) === 'txt' ? readInput(path).bytes.subarray(0, KIND_BYTES) : undefined;
  const named = diskPaths.map((diskPath) => ({ diskPath, path: trueNameOf(registry, diskPath, headOf(diskPath)) }));
  const companions = named.flatMap(({ diskPath, path }) =>
    parts.flatMap((part) => part.companionsOf?.(diskPath, extensionOf(path)) ?? []),
  );
  const placed = [
    ...named.filter(({ path }) => parts.some((part) => part.keepsFolder?.(basename(path), diskPaths))),
    ...companions.map((diskPath) => ({ diskPath, path: diskPath })),
  ];
  const top = sharedFolderOf(placed.map(({ diskPath }) => diskPath));
  const isSpread = placed.some(({ diskPath }) => dirname(resolve(diskPath)) !== top);
  const files = [...new Set([...named, ...placed])].map((file) => ({
    diskPath: file.diskPath,
    path: isSpread && placed.includes(file) ? pathFrom(top, file.path) : basename(file.path),
  }));
  return [...files, ...diskPaths.flatMap(looseSidecarsOf)];
}

/** Each file comes once, however many ways lead to it. */
export function listNamedFiles(knowledge: FileKnowledge, names: readonly string[]): NamedFile[] {
  const folders = names.filter((name) => reading(name, () => statSync(name)).isDirectory());
  const withItsOthers = (folder: string): string[] => [
    folder,
    ...knowledge.parts.flatMap((part) => part.foldersWith?.(folder) ?? []),
  ];
  const files = [
    ...looseFiles(
      knowledge,
      names.filter((name) => !folders.includes(name)),
    ),
    ...folders.flatMap(withItsOthers).flatMap((folder) => filesOfFolder(knowledge.registry, folder)),
  ];
  return [...new Map(files.map((file) => [resolve(file.diskPath), file])).values()];
}
