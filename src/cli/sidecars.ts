import { dirname } from 'node:path';
import { baseNameOf, extensionOf } from '../common/bytes';
import { sidecarPathsOf } from '../terrain/core';
import { fileFinder } from './io';

/** The paths of the files on disk that belong with a terrain. */
export function sidecarsOnDisk(path: string): string[] {
  const findFile = fileFinder();
  return [...new Set(sidecarPathsOf(baseNameOf(path)).flatMap((wanted) => findFile(dirname(path), wanted) ?? []))];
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
