// Script and animation time for ranks of walkers, out of step with each other, as the clock runs them.
import { createSandtableStore, setParam, stockLevel } from '../src/store';
import { tickSim } from '../src/store/sim';
import { buildLayer, createTerrain } from '../src/terrain/core';
import { race } from './common.js';

function frameOf(count) {
  const store = createSandtableStore(
    stockLevel(
      createTerrain(
        buildLayer({ columns: 257, rows: 257 }, () => 0),
        2,
      ),
    ),
  );
  // The first of them patrols, and so is one more.
  setParam(store, 'unit.count', count + 1);
  const { sim, level, ui } = store.getState();
  // A script frame is two ticks.
  return () => [0, 1].forEach(() => tickSim(sim, level, ui));
}

export function walkingUnits() {
  return race({ 100: frameOf(100), 1000: frameOf(1000) }, 901, 300);
}
