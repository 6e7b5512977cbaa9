// From an edit to a Lua script until it runs again, 30 seconds into a take in which the unit walks, aims and fires.
import { readFileSync } from 'node:fs';
import { changedType, loadLuaScripts, TICKS_PER_FRAME } from '../src/cob/core';
import { editSource, takeOf, WALKER } from '../src/cob/model';
import { MECHANICS } from '../src/mechanics';
import { createRegistry, createSandtableStore, openingLevel, setParam, stepClock } from '../src/store';
import { race } from './common.js';

const TAKE_FRAMES = 900;

async function luaWalker() {
  await loadLuaScripts();
  return changedType(WALKER, { script: { name: 'walker.lua', bytes: readFileSync('tests/fixtures/lua/walker.lua') } });
}

export async function editLuaScript() {
  const registry = createRegistry(MECHANICS);
  const level = openingLevel(registry);
  const type = await luaWalker();
  const store = createSandtableStore(registry, { ...level, cob: { units: [{ ...level.cob.units[0], type }] } });
  setParam(store, 'mode', 'script');
  stepClock(store, TAKE_FRAMES * TICKS_PER_FRAME);
  const source = type.script.bytes.toString();
  const dish = takeOf(store.getState()).sim.rig.model.pieces.findIndex(({ name }) => name === 'dish');
  function edit(round) {
    editSource(store, source.replace('Spin(dish, y_axis, 2)', `Move(dish, x_axis, ${round}) Spin(dish, y_axis, 2)`));
    const { frame, machine, rig } = takeOf(store.getState()).sim;
    const moved = machine.positions[3 * dish] - rig.model.pieces[dish].offset[0];
    if (frame !== TAKE_FRAMES || Math.abs(moved - round) > 1e-3) throw new Error('The edit is not running.');
  }
  // The first edits count too, since a user makes those.
  return race({ edit }, 11, 0).edit;
}
