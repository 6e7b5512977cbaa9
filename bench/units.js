// Script and animation time for ranks of walkers, out of step with each other, as the clock runs them.
import { readFileSync } from 'node:fs';
import { DEFAULT_TYPE_SETTINGS, TICKS_PER_FRAME } from '../src/cob/core';
import { mechanic, STOCK_UNIT } from '../src/cob/model';
import { MECHANICS } from '../src/mechanics';
import { createRegistry, createSandtableStore, stockLevel } from '../src/store';
import { buildLayer, createTerrain } from '../src/terrain/core';
import { race } from './common.js';

const fixture = (name) => ({ name, bytes: readFileSync(`tests/fixtures/cob/${name}`) });

/** The walk cycle that was recorded from the engine, and the example's, which works out every speed as it goes. */
const TYPES = {
  recorded: {
    ...DEFAULT_TYPE_SETTINGS,
    name: '',
    model: fixture('rig.s3o'),
    script: fixture('walk-cycle.bos'),
    extras: [],
  },
  example: STOCK_UNIT.type,
};

function frameOf(type, count) {
  const registry = createRegistry(MECHANICS);
  const ground = createTerrain(
    buildLayer({ columns: 257, rows: 257 }, () => 0),
    2,
  );
  const stock = stockLevel(registry, ground);
  // The first of them patrols, and so is one more.
  const units = [{ ...stock.cob.units[0], type, count: count + 1 }];
  const state = createSandtableStore(registry, { ...stock, cob: { units } }).getState();
  return () => {
    for (let tick = 0; tick < TICKS_PER_FRAME; tick++) {
      state.sim.tick++;
      mechanic.sim.tick(state.sim.cob, state);
    }
  };
}

export function walkingUnits() {
  return Object.entries(TYPES).map(([name, type]) => [
    name,
    race({ 100: frameOf(type, 100), 1000: frameOf(type, 1000) }, 901, 300),
  ]);
}
