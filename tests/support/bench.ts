import { setParam, stepClock, stockLevel } from '../../src/store';
import { buildLayer, createTerrain } from '../../src/terrain/core';
import { noticesIn, openInto, openStore, REGISTRY } from './store';

/** A store in Script mode, on flat ground unless it is given another terrain. */
export function openBench(
  terrain = createTerrain(
    buildLayer({ columns: 257, rows: 257 }, () => 0),
    2,
  ),
) {
  const store = openStore(stockLevel(REGISTRY, terrain));
  setParam(store, 'mode', 'script');
  const take = () => store.getState().sim.cob.take;
  return {
    store,
    take,
    unit: () => take().sim,
    play: (frames) => stepClock(store, 2 * frames),
    open: (...files) => openInto(store, ...files),
    logged: (tone) =>
      take()
        .sim.log.filter((entry) => entry.tone === tone)
        .map(({ text }) => text),
    notices: () => noticesIn(store).join('\n'),
    pose: () => [...take().sim.machine.positions, ...take().sim.machine.rotations],
  };
}
