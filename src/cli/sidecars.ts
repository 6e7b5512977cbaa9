import { dirname } from 'node:path';
import { baseNameOf } from '../common/bytes';
import { sidecarPathsOf } from '../terrain/core';
import { fileFinder } from './io';

/** The paths of the files on disk that belong with a terrain. */
export function sidecarsOnDisk(path: string): string[] {
  const findFile = fileFinder();
  return [...new Set(sidecarPathsOf(baseNameOf(path)).flatMap((wanted) => findFile(dirname(path), wanted) ?? []))];
}
