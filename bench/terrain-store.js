// A store with every mechanic, as the page has, on a given terrain.
import { MECHANICS } from '../src/mechanics';
import { createRegistry, createSandtableStore, editPart, levelOn } from '../src/store';
import { applyDabs } from '../src/terrain/core';

const REGISTRY = createRegistry(MECHANICS);

export const storeOn = (terrain) => createSandtableStore(REGISTRY, levelOn(REGISTRY, 'bench', terrain));

/** One dab, as an undo step of its own. */
export const sculpt = (store, dab) => editPart(store, 'Sculpt', 'terrain', (terrain) => applyDabs(terrain, [dab]));
