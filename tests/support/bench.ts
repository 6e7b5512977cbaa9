import {
  createSandtableStore,
  exampleLevel,
  keepBenchFitted,
  openUnitFiles,
  setParam,
  stepClock,
  stockLevel,
} from '../../src/store';
import { terrainOf } from './terrain';

export const lazy = ({ name, bytes }) => ({ path: name, size: bytes.length, read: async () => bytes });

/** A store in Script mode, on flat ground unless it is given another terrain. */
export function openBench(terrain = terrainOf(257, 257)) {
  const store = createSandtableStore(terrain ? stockLevel(terrain) : exampleLevel());
  keepBenchFitted(store);
  setParam(store, 'mode', 'script');
  const take = () => store.getState().sim.take;
  return {
    store,
    take,
    unit: () => take().sim,
    play: (frames) => stepClock(store, 2 * frames),
    open: (...files) => openUnitFiles(store, files.map(lazy), 'the files'),
    logged: (tone) =>
      take()
        .sim.log.filter((entry) => entry.tone === tone)
        .map(({ text }) => text),
    notices: () =>
      store
        .getState()
        .ui.notices.map(({ text }) => text)
        .join('\n'),
    pose: () => [...take().sim.machine.positions, ...take().sim.machine.rotations],
  };
}
