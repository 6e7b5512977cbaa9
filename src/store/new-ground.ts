// Puts generated, cropped or resized ground in the level.
import { BLANK_ATMOSPHERE } from '../atmosphere/core';
import { InputError } from '../common/errors';
import type { Recipe, Reshape } from '../terrain/core';
import { frameLevel } from './camera';
import { withReshapedTerrain } from './exports';
import type { RunJob } from './jobs';
import { withTerrain } from './level';
import { leaveBench, loadLevel, replaceLevel, sizeInWords } from './open';
import type { Store } from './store';
import { withPlacesMapped } from './things';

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
    const { west, east, south, north } = reshape.margins;
    const half = terrain.cellMeters / 2;
    const cropped = withPlacesMapped({ ...level, terrain }, ({ x, z }) => ({
      x: x - (west - east) * half,
      z: z - (north - south) * half,
    }));
    replaceLevel(store, cropped, `Cropped to ${sizeInWords(terrain)}.`);
  }
  frameLevel(store);
}
