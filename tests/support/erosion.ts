import { inlineWorkers } from '../../src/store';
import { erodeMap } from '../../src/terrain/model/erode';

/** The terrain after one erosion of the whole map. */
export async function eroded(terrain, changes, workers = inlineWorkers(undefined)) {
  const erosion = { strength: 1, talusDegrees: 30, seed: 1, symmetry: 'none', ...changes };
  const options = { signal: new AbortController().signal, onProgress: () => undefined };
  return { ...terrain, heightMeters: await erodeMap(workers, terrain, erosion, options) };
}
