// Finds a terrain's sidecars among the files that came with it.
import { baseNameOf, extensionOf, type NamedBytes } from '../../common/bytes';
import { mapFolderOf, sidecarPathsOf, springMapRootOf, type ImportOptions } from '../../terrain/core';

/** Loose files have no folder above them, so there `../` leads to other loose files. */
function pathFrom(filePath: string, relativePath: string): string {
  const parts = filePath.split('/').slice(0, -1);
  for (const part of relativePath.split('/')) {
    if (part === '..') parts.pop();
    else parts.push(part);
  }
  return parts.join('/');
}

/** The top of the Spring map that the file at a path is part of. The first step of a path is what the user gave. */
export function springMapRootAmong(files: readonly { readonly path: string }[], path: string): string | undefined {
  const exists = (wanted: string): boolean => files.some((file) => file.path.toLowerCase() === wanted.toLowerCase());
  return springMapRootOf(path, exists, path.slice(0, path.indexOf('/') + 1));
}

/** Whether a path is one of that map's other files. Hidden ones, such as Git's, are not. */
export function isInSpringMap(root: string, path: string): boolean {
  return path.startsWith(root) && extensionOf(path) !== 'smf' && !/(^|\/)(\.|__MACOSX\/)/.test(path.slice(root.length));
}

/** What the reader of that map needs. The files' names are their whole paths. */
export function wholeMapOptions(root: string, path: string, files: readonly NamedBytes[]): ImportOptions {
  const sidecars = files.map(({ name, bytes }) => ({ name: name.slice(root.length), bytes }));
  return { pathInMap: path.slice(root.length), sidecars };
}

/** Gives a function that lists the sidecars of the file at a path. Paths have forward slashes. */
export function sidecarFinder<File extends { readonly path: string }>(
  files: readonly File[],
): (path: string) => File[] {
  const byPath = new Map(files.map((file) => [file.path.toLowerCase(), file]));
  function filesAt(wanted: string): File[] {
    const [folder, extension] = wanted.toLowerCase().split('/*.');
    if (extension === undefined) {
      const file = byPath.get(wanted.toLowerCase());
      return file ? [file] : [];
    }
    const isWanted = (path: string): boolean =>
      path === `${folder}/${baseNameOf(path)}` && extensionOf(path) === extension;
    return files.filter(({ path }) => isWanted(path.toLowerCase()));
  }
  return (path) => {
    const folder = mapFolderOf(path);
    if (folder !== undefined) {
      const isHidden = (file: File): boolean => file.path.slice(folder.length).includes('/.');
      return files.filter((file) => file.path.startsWith(`${folder}/`) && file.path !== path && !isHidden(file));
    }
    const root = springMapRootAmong(files, path);
    if (root !== undefined) return files.filter((file) => isInSpringMap(root, file.path));
    const wanted = sidecarPathsOf(baseNameOf(path)).map((relativePath) => pathFrom(path, relativePath));
    return [...new Set(wanted.flatMap(filesAt))];
  };
}
