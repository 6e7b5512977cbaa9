// Strokes on a 4097 × 4097 level with 100,000 trees, with the real autosave and no drawing.
import { keepSaving } from '../src/app/saving/autosave';
import { openDatabase } from '../src/app/saving/database';
import { tryOutCommit } from '../src/app/saving/write';
import { MECHANICS } from '../src/mechanics';
import { createRegistry, createSandtableStore, edit, levelWithFile, openingLevel, putLevel } from '../src/store';
import { applyDabs, buildLayer, createTerrain } from '../src/terrain/core';
import { CELL_METERS, rollingHeight, spread } from './common.js';

const FRAMES = 180;

const treeAt = (index) => {
  const [x, z] = spread(index).map((share) => share * 4000);
  return { kind: 'fir', x, z, scale: 1, headingDegrees: index % 360 };
};
const terrain = createTerrain(buildLayer({ columns: 4097, rows: 4097 }, rollingHeight), CELL_METERS);
const trees = Array.from({ length: 100_000 - FRAMES }, (_, index) => treeAt(index));
const registry = createRegistry(MECHANICS);
const large = levelWithFile(registry, { kind: 'terrain', name: 'bench', terrain, trees });
const unsaved = createSandtableStore(registry, large);
const store = createSandtableStore(registry, openingLevel(registry));

function sculpt(frame, level) {
  const dab = {
    brush: 'raise',
    x: 12 * frame - 1000,
    z: 250,
    radiusMeters: 32 * CELL_METERS,
    strength: 0.1,
    falloff: 1,
  };
  return { ...level, terrain: applyDabs(level.terrain, [dab]) };
}
const plant = (frame, level) => ({
  ...level,
  placement: { ...level.placement, props: level.placement.props.concat(treeAt(-frame)) },
});

/** Gives how long after its end the stroke was stored. */
async function stroke(target, changeAt) {
  const gesture = Symbol();
  for (let frame = 0; frame < FRAMES; frame++) {
    await new Promise(requestAnimationFrame);
    edit(target, 'Stroke', (level) => changeAt(frame, level), gesture);
  }
  const endMs = performance.now();
  while (target.getState().ui.autosave === 'saving') await new Promise((resolve) => setTimeout(resolve, 10));
  if (target.getState().ui.autosave !== 'saved') throw new Error('Autosave failed, so the times mean nothing.');
  return performance.now() - endMs;
}

window.strokes = {
  async open() {
    const database = await openDatabase(() => undefined);
    keepSaving(store, { database, registry, isCommitSafe: tryOutCommit(database) });
    await stroke(unsaved, sculpt);
    putLevel(store, 'Open', large);
  },
  whileFirstWritten: () => stroke(store, sculpt),
  withAutosave: () => stroke(store, sculpt),
  without: () => stroke(unsaved, sculpt),
  planting: () => stroke(store, plant),
};
