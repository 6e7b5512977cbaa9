import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { baseNameOf, extensionOf } from '../common/bytes';
import { sidecarPathsOf } from '../terrain/core';
import { fileFinder, reading } from './io';

/** The paths of the files on disk that belong with a terrain. */
export function sidecarsOnDisk(path: string): string[] {
  const findFile = fileFinder();
  function filesAt(wanted: string): string[] {
    const [wantedFolder = '', extension] = wanted.split('/*.');
    if (extension === undefined) return [findFile(dirname(path), wanted) ?? []].flat();
    const folder = fileFinder('folder')(dirname(path), wantedFolder);
    if (folder === undefined) return [];
    const names = reading(folder, () => readdirSync(folder)).filter((name) => extensionOf(name) === extension);
    return names.flatMap((name) => findFile(folder, name) ?? []);
  }
  return [...new Set(sidecarPathsOf(baseNameOf(path)).flatMap(filesAt))];
}

/** For a file that has just been written, in metres. A .prj counts only for an .asc, which cannot name its own system. */
export function staleSidecarWarnings(path: string): string[] {
  const overriding = extensionOf(path) === 'asc' ? /\.(aux\.xml|prj)$/i : /\.(aux\.xml|msk)$/i;
  return sidecarsOnDisk(path)
    .filter((sidecar) => overriding.test(sidecar))
    .map(
      (sidecar) =>
        `${sidecar}: it is older than ${path}, which is in metres, but will be read with it. Check that it still fits.`,
    );
}
