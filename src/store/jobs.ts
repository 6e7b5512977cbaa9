// Work that takes longer than a blink. The page runs each job in a worker; the functions after them put the results in the level.
import { BLANK_ATMOSPHERE } from '../atmosphere/core';
import {
  findExtra,
  loadSkin,
  rigOf,
  TEAM_COLOURS,
  writeAnimatedGlb,
  type Pose,
  type Rgba,
  type ScriptedUnit,
  type Skin,
  type UnitType,
} from '../cob/core';
import { checkFileSize, type NamedBytes } from '../common/bytes';
import { InputError } from '../common/errors';
import {
  changedTiles,
  editLayer,
  erodeMap,
  generateTerrain,
  isSameGround,
  reshapeTerrain,
  type Erosion,
  type ImportOptions,
  type Layer,
  type OnProgress,
  type Recipe,
  type Reshape,
  type Terrain,
} from '../terrain/core';
import { frameLevel } from './camera';
import { edit } from './commands';
import { withReshapedTerrain, writeUserFile, type WriteOptions } from './exports';
import { readUserFile, type OpenedFile } from './files';
import { withTerrain, type Level } from './level';
import { leaveBench, loadLevel, replaceLevel, sizeInWords } from './open';
import { notify, type Store } from './store';
import { withPlacesMapped } from './things';

export async function bytesOfFile(file: File): Promise<Uint8Array> {
  checkFileSize(file.name, file.size);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new InputError(`${file.name}: it cannot be read. It may be a folder, or have been moved.`);
  });
  return new Uint8Array(buffer);
}

async function decodeJpeg({ bytes }: NamedBytes): Promise<Rgba> {
  const picture = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  const { width, height } = picture;
  const canvas = new OffscreenCanvas(width, height).getContext('2d')!;
  canvas.drawImage(picture, 0, 0);
  return { width, height, data: new Uint8Array(canvas.getImageData(0, 0, width, height).data.buffer) };
}

export function skinOf(type: UnitType): Promise<Skin> {
  return loadSkin(rigOf(type).model, (name) => findExtra(type, name), decodeJpeg);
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

export async function newTerrain(store: Store, runJob: RunJob, recipe: Recipe): Promise<void> {
  const terrain = await runJob('Making the terrain', 'generate', [recipe]);
  leaveBench(store);
  loadLevel(
    store,
    { ...withTerrain(store.getState().level, 'Untitled', terrain), atmosphere: BLANK_ATMOSPHERE },
    `New terrain: ${sizeInWords(terrain)}. Undo brings yours back.`,
  );
  frameLevel(store);
}

export async function reshapeLevel(store: Store, runJob: RunJob, reshape: Reshape): Promise<void> {
  const before = store.getState().level.terrain;
  const terrain = await runJob(reshape.kind === 'crop' ? 'Cropping' : 'Resizing', 'reshape', [before, reshape]);
  const { level } = store.getState();
  if (level.terrain !== before)
    throw new InputError('The terrain was edited meanwhile, so it was left as it is. Try again.');
  if (reshape.kind === 'resize')
    replaceLevel(store, withReshapedTerrain(level, terrain), `Resized to ${sizeInWords(terrain)}.`);
  else {
    const [{ west, east, south, north }, half] = [reshape.margins, terrain.cellMeters / 2];
    const cropped = withPlacesMapped({ ...level, terrain }, ({ x, z }) => ({
      x: x - (west - east) * half,
      z: z - (north - south) * half,
    }));
    replaceLevel(store, cropped, `Cropped to ${sizeInWords(terrain)}.`);
  }
  frameLevel(store);
}

/** Keeps whatever was sculpted while the job ran. */
function withEditsSince(before: Layer, now: Layer, result: Layer): Layer {
  return editLayer(result, (draft) => {
    for (const index of changedTiles(before, now)) {
      const [tile, was, is] = [draft.writableTile(index), before.tiles[index]!, now.tiles[index]!];
      tile.set(tile.map((meters, slot) => meters + (is[slot]! - was[slot]!)));
    }
  });
}

export async function erodeLevel(store: Store, runJob: RunJob, kind: Erosion['kind']): Promise<void> {
  const { level, ui, history } = store.getState();
  const { strength, talus } = ui.toolbox[kind];
  const erosion = { kind, strength, talusDegrees: talus, seed: history.earlier.length + 1, symmetry: ui.symmetry };
  const eroded = await runJob('Eroding the whole map', 'erode', [level.terrain, erosion]);
  const { terrain } = store.getState().level;
  if (!isSameGround(terrain, level.terrain))
    throw new InputError('Another terrain was opened meanwhile, so nothing was eroded.');
  edit(store, {
    kind: 'setTerrain',
    terrain: { ...terrain, heightMeters: withEditsSince(level.terrain.heightMeters, terrain.heightMeters, eroded) },
  });
  notify(store, 'info', 'Eroded the whole map. Again goes further, and Undo takes it back.');
}
