// Script and animation time for ranks of walkers, out of step with each other, as the clock runs them.
import { readFileSync } from 'node:fs';
import { USUAL_SETTINGS } from '../src/cob/core';
import { INPUT_AT_REST } from '../src/mounts/core';
import { createSandtableStore, STOCK_UNIT, stockLevel } from '../src/store';
import { tickSim } from '../src/store/sim';
import { buildLayer, createTerrain } from '../src/terrain/core';
import { race } from './common.js';

const fixture = (name) => ({ name, bytes: readFileSync(`tests/fixtures/cob/${name}`) });

/** The walk cycle that was recorded from the engine, and the example's, which works out every speed as it goes. */
const TYPES = {
  recorded: { ...USUAL_SETTINGS, name: '', model: fixture('rig.s3o'), script: fixture('walk-cycle.bos'), extras: [] },
  example: STOCK_UNIT.type,
};

function frameOf(type, count) {
  const stock = stockLevel(
    createTerrain(
      buildLayer({ columns: 257, rows: 257 }, () => 0),
      2,
    ),
  );
  // The first of them patrols, and so is one more.
  const units = [{ ...stock.cob.units[0], type, count: count + 1 }];
  const { sim, level, ui } = createSandtableStore({ ...stock, cob: { units } }).getState();
  const input = { ride: INPUT_AT_REST, bench: ui.bench };
  // A script frame is two ticks.
  return () => [0, 1].forEach(() => tickSim(sim, level, input));
}

export function walkingUnits() {
  return Object.entries(TYPES).map(([name, type]) => [
    name,
    race({ 100: frameOf(type, 100), 1000: frameOf(type, 1000) }, 901, 300),
  ]);
}
