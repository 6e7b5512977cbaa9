import { InputError } from '../common/errors';
import { changedTiles, editLayer, isSameGround, type Erosion, type Layer } from '../terrain/core';
import { edit } from './commands';
import type { RunJob } from './jobs';
import { notify, type Store } from './store';

/** Keeps whatever was sculpted while the job ran. */
function withEditsSince(before: Layer, now: Layer, result: Layer): Layer {
  return editLayer(result, (draft) => {
    for (const index of changedTiles(before, now)) {
      const tile = draft.writableTile(index);
      const was = before.tiles[index]!;
      const is = now.tiles[index]!;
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
