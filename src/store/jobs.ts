// Work that takes longer than a blink. The page runs each job in a worker.
import { rigOf, TEAM_COLOURS, writeAnimatedGlb, type Pose, type ScriptedUnit, type UnitType } from '../cob/core';
import { checkFileSize } from '../common/bytes';
import { InputError } from '../common/errors';
import {
  erodeMap,
  generateTerrain,
  reshapeTerrain,
  type Erosion,
  type ImportOptions,
  type OnProgress,
  type Recipe,
  type Reshape,
  type Terrain,
} from '../terrain/core';
import { writeUserFile, type WriteOptions } from './exports';
import { readUserFile, type OpenedFile } from './files';
import type { Level } from './level';
import { skinOf } from './skin';

async function bytesOfFile(file: File): Promise<Uint8Array> {
  checkFileSize(file.name, file.size);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new InputError(`${file.name}: it cannot be read. It may be a folder, or have been moved.`);
  });
  return new Uint8Array(buffer);
}

export const JOBS = {
  skin: (_: OnProgress, type: UnitType) => skinOf(type),
  animation: async (_: OnProgress, { type, team }: ScriptedUnit, poses: readonly Pose[]) =>
    writeAnimatedGlb({
      name: type.name,
      model: rigOf(type).model,
      skin: await skinOf(type),
      teamColour: TEAM_COLOURS[team],
      poses,
    }),
  read: async (onProgress: OnProgress, file: File, options: ImportOptions): Promise<OpenedFile> =>
    readUserFile({ name: file.name, bytes: await bytesOfFile(file) }, { ...options, onProgress }),
  write: (onProgress: OnProgress, level: Level, name: string, options: WriteOptions) =>
    writeUserFile(level, name, { ...options, onProgress }),
  generate: (onProgress: OnProgress, recipe: Recipe) => generateTerrain(recipe, onProgress),
  reshape: (onProgress: OnProgress, terrain: Terrain, reshape: Reshape) => reshapeTerrain(terrain, reshape, onProgress),
  erode: (onProgress: OnProgress, terrain: Terrain, erosion: Erosion) => erodeMap(terrain, erosion, onProgress),
};

type Jobs = typeof JOBS;

/** Shows the activity with progress and Cancel. Rejects with an AbortError if that is pressed, or `signal` aborts. */
export type RunJob = <Name extends keyof Jobs>(
  activity: string,
  name: Name,
  args: Parameters<Jobs[Name]> extends [OnProgress, ...infer Rest] ? Rest : never,
  signal?: AbortSignal,
) => Promise<Awaited<ReturnType<Jobs[Name]>>>;
