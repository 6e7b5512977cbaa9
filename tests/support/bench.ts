import { createSandtableStore, keepBenchFitted, openUnitFiles, setParam, stepClock, stockLevel } from '../../src/store';
import { buildLayer, createTerrain } from '../../src/terrain/core';

export const lazy = ({ name, bytes }) => ({ path: name, size: bytes.length, read: async () => bytes });

/** A store in Script mode, on flat ground unless it is given another terrain. */
export function openBench(
  terrain = createTerrain(
    buildLayer({ columns: 257, rows: 257 }, () => 0),
    2,
  ),
) {
  const store = createSandtableStore(stockLevel(terrain));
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
