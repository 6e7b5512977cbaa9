import { InputError } from '../../common/errors';
import { editPart, notify, type Context } from '../../store';
import {
  beneathPaths,
  changedTiles,
  checkShown,
  chooseLayer,
  chosenLayerOf,
  editTerrain,
  stackOf,
  withoutStack,
  type Erosion,
  type Layer,
  type Terrain,
} from '../core';
import { ERODE_TERRAIN } from './jobs';
import { withLayerForTool } from './layers';

/** Keeps whatever was sculpted while the job ran. */
function withErosion(terrain: Terrain, before: Layer, eroded: Layer): Terrain {
  return editTerrain(terrain, ({ heights }) => {
    for (const index of changedTiles(before, eroded)) {
      const tile = heights.writableTile(index);
      const tileBefore = before.tiles[index]!;
      const tileEroded = eroded.tiles[index]!;
      tile.set(tile.map((meters, slot) => tileEroded[slot]! + (meters - tileBefore[slot]!)));
    }
  });
}

export async function erodeLevel({ store, runJob }: Context, kind: Erosion['kind']): Promise<void> {
  const { level, ui, history } = store.getState();
  const { strength, talus } = ui.toolbox[kind];
  const erosion = { kind, strength, talusDegrees: talus, seed: history.earlier.length + 1, symmetry: ui.symmetry };
  // What would be refused after the wait is refused before it.
  checkShown(chosenLayerOf(withLayerForTool(level.terrain, ui.toolbox, kind)));
  const ground = withoutStack(beneathPaths(level.terrain));
  const eroded = await runJob('Eroding the whole map', ERODE_TERRAIN, [ground, erosion]);
  if (store.getState().level.id !== level.id)
    throw new InputError('Another terrain was opened meanwhile, so nothing was eroded.');
  editPart(store, 'Erode the whole map', 'terrain', (terrain) => {
    const asChosenThen = chooseLayer(terrain, stackOf(level.terrain).chosenId);
    return withErosion(withLayerForTool(asChosenThen, ui.toolbox, kind), ground.heightMeters, eroded);
  });
  notify(store, 'info', 'Eroded the whole map. Again goes further, and Undo takes it back.');
}
