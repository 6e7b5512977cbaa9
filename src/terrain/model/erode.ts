import { InputError } from '../../common/errors';
import { editPart, notify, runSpread, whileBusy, type Context, type JobOptions, type WorkerPool } from '../../store';
import {
  bandsOf,
  beneathPaths,
  changedTiles,
  checkShown,
  chooseLayer,
  chosenLayerOf,
  editTerrain,
  erosionScalesOf,
  joinBands,
  stackOf,
  transformsOf,
  withoutStack,
  type erodeBand,
  type Erosion,
  type Field,
  type Layer,
  type Terrain,
} from '../core';
import { ERODE_BAND, KEEP_TERRAIN, RAISE_SECTOR } from './jobs';
import { withLayerForTool } from './layers';

/** The coarse scales are one band each, so a second worker would otherwise start late, while the first one waits. */
async function startWorkers(
  workers: WorkerPool,
  terrain: Terrain,
  bandCount: number,
  signal: AbortSignal,
): Promise<void> {
  const length = Math.min(workers.size, bandCount);
  await Promise.all(Array.from({ length }, () => workers.run(KEEP_TERRAIN, [terrain], { signal })));
}

/** The heights after erosion. This thread only hands out the bands and joins them. */
export async function erodeMap(
  workers: WorkerPool,
  terrain: Terrain,
  erosion: Erosion,
  { signal, onProgress }: Required<JobOptions>,
): Promise<Layer> {
  const transforms = transformsOf(erosion.symmetry);
  let heights = terrain.heightMeters;
  for (const [sector, transform] of transforms.entries()) {
    const scales = erosionScalesOf(terrain, transform);
    if (sector === 0) await startWorkers(workers, terrain, bandsOf(scales.at(-1)!).length, signal);
    let rises: Field | undefined;
    for (const [index, scale] of scales.entries()) {
      const risesOfBands = await runSpread(
        workers,
        ERODE_BAND,
        bandsOf(scale).map((band): Parameters<typeof erodeBand> => [terrain, erosion, scale, band, rises]),
        { signal, onProgress: (share) => onProgress((sector + (index + share) / scales.length) / transforms.length) },
      );
      rises = joinBands(scale, risesOfBands);
    }
    heights = await workers.run(RAISE_SECTOR, [heights, erosion.symmetry, sector, rises!], { signal });
  }
  return heights;
}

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

export async function erodeLevel({ store, workers }: Context, kind: Erosion['kind']): Promise<void> {
  const { level, ui, history } = store.getState();
  const { strength, talus } = ui.toolbox[kind];
  const erosion = { kind, strength, talusDegrees: talus, seed: history.earlier.length + 1, symmetry: ui.symmetry };
  // What would be refused after the wait is refused before it.
  checkShown(chosenLayerOf(withLayerForTool(level.terrain, ui.toolbox, kind)));
  const ground = withoutStack(beneathPaths(level.terrain));
  const eroded = await whileBusy(store, 'Eroding the whole map', (options) =>
    erodeMap(workers, ground, erosion, options),
  );
  if (store.getState().level.id !== level.id)
    throw new InputError('Another terrain was opened meanwhile, so nothing was eroded.');
  editPart(store, 'Erode the whole map', 'terrain', (terrain) => {
    const asChosenThen = chooseLayer(terrain, stackOf(level.terrain).chosenId);
    return withErosion(withLayerForTool(asChosenThen, ui.toolbox, kind), ground.heightMeters, eroded);
  });
  notify(store, 'info', 'Eroded the whole map. Again goes further, and Undo takes it back.');
}
