// Finds a terrain's sidecars among the files that came with it.
import { baseNameOf, extensionOf } from '../../common/bytes';
import { mapFolderOf, sidecarPathsOf } from '../../terrain/core';

/** Loose files have no folder above them, so there `../` leads to other loose files. */
function pathFrom(filePath: string, relativePath: string): string {
  const parts = filePath.split('/').slice(0, -1);
  for (const part of relativePath.split('/')) {
    if (part === '..') parts.pop();
    else parts.push(part);
  }
  return parts.join('/');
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
    const wanted = sidecarPathsOf(baseNameOf(path)).map((relativePath) => pathFrom(path, relativePath));
    return [...new Set(wanted.flatMap(filesAt))];
  };
}
