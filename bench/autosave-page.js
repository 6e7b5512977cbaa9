// Strokes on a 4097 × 4097 level with 100,000 trees, with the real autosave and no drawing.
import { keepSaving } from '../src/app/saving/autosave';
import { openDatabase } from '../src/app/saving/database';
import { createSandtableStore, edit, exampleLevel, levelWithFile } from '../src/store';
import { buildLayer, createTerrain } from '../src/terrain/core';
import { CELL_METERS, rollingHeight, spread } from './common.js';

const FRAMES = 180;

const treeAt = (index) => {
  const [x, z] = spread(index).map((share) => share * 4000);
  return { kind: 'fir', x, z, scale: 1, headingDegrees: index % 360 };
};
const terrain = createTerrain(buildLayer({ columns: 4097, rows: 4097 }, rollingHeight), CELL_METERS);
const trees = Array.from({ length: 100_000 - FRAMES }, (_, index) => treeAt(index));
const large = levelWithFile(undefined, { kind: 'terrain', name: 'bench', terrain, trees });
const unsaved = createSandtableStore(large);
const store = createSandtableStore(exampleLevel());

const sculpt = (frame) => ({
  kind: 'sculpt',
  dabs: [{ brush: 'raise', x: 12 * frame - 1000, z: 250, radiusMeters: 32 * CELL_METERS, strength: 0.1, falloff: 1 }],
});
const plant = (frame, level) => ({
  kind: 'replaceLevel',
  level: { ...level, placement: { ...level.placement, props: level.placement.props.concat(treeAt(-frame)) } },
});

/** Gives how long after its end the stroke was stored. */
async function stroke(own, commandAt) {
  const gesture = Symbol();
  for (let frame = 0; frame < FRAMES; frame++) {
    await new Promise(requestAnimationFrame);
    edit(own, commandAt(frame, own.getState().level), gesture);
  }
  const endMs = performance.now();
  while (own.getState().ui.autosave === 'saving') await new Promise((resolve) => setTimeout(resolve, 10));
  if (own.getState().ui.autosave !== 'saved') throw new Error('Autosave failed, so the times mean nothing.');
  return performance.now() - endMs;
}

window.strokes = {
  async open() {
    keepSaving(store, await openDatabase(() => undefined));
    await stroke(unsaved, sculpt);
    edit(store, { kind: 'replaceLevel', level: large });
  },
  whileFirstWritten: () => stroke(store, sculpt),
  withAutosave: () => stroke(store, sculpt),
  without: () => stroke(unsaved, sculpt),
  planting: () => stroke(store, plant),
};
