import { InputError } from '../../common/errors';
import { editPart, notify, type Context } from '../../store';
import { changedTiles, editLayer, type Erosion, type Layer } from '../core';
import { ERODE_TERRAIN } from './jobs';

/** Adds to the job's result whatever was sculpted while it ran. */
function withEditsSince(before: Layer, now: Layer, result: Layer): Layer {
  return editLayer(result, (draft) => {
    for (const index of changedTiles(before, now)) {
      const tile = draft.writableTile(index);
      const tileBefore = before.tiles[index]!;
      const tileNow = now.tiles[index]!;
      tile.set(tile.map((meters, slot) => meters + (tileNow[slot]! - tileBefore[slot]!)));
    }
  });
}

export async function erodeLevel({ store, runJob }: Context, kind: Erosion['kind']): Promise<void> {
  const { level, ui, history } = store.getState();
  const { strength, talus } = ui.toolbox[kind];
  const erosion = { kind, strength, talusDegrees: talus, seed: history.earlier.length + 1, symmetry: ui.symmetry };
  const eroded = await runJob('Eroding the whole map', ERODE_TERRAIN, [level.terrain, erosion]);
  if (store.getState().level.id !== level.id)
    throw new InputError('Another terrain was opened meanwhile, so nothing was eroded.');
  editPart(store, 'Erode the whole map', 'terrain', (terrain) => ({
    ...terrain,
    heightMeters: withEditsSince(level.terrain.heightMeters, terrain.heightMeters, eroded),
  }));
  notify(store, 'info', 'Eroded the whole map. Again goes further, and Undo takes it back.');
}
