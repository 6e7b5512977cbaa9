import { expect } from 'vitest';
import { PROP } from '../../src/placement/model';
import { enterMode, levelOn, runCommand, selectAll } from '../../src/store';
import { contextOf, openStore, REGISTRY } from './store';
import { terrainOf } from './terrain';

const FLAT_LEVEL = levelOn(REGISTRY, 'Flat', terrainOf(129, 129));

export const propAt = (kind, x, z, fields = {}) => ({ kind, x, z, headingDegrees: 0, scale: 1, ...fields });

/** In Place mode, on 256 m of flat ground unless given another. */
export function storeWith(props, terrain?) {
  const store = openStore(PROP.withList(terrain ? levelOn(REGISTRY, 'Ground', terrain) : FLAT_LEVEL, props));
  enterMode(store, 'place');
  return store;
}

export const propsIn = (store) => store.getState().level.placement.props;
export const selectedItems = (store) => store.getState().ui.selection.map(({ item }) => item);
export const selectProps = (store, ...indices) =>
  selectAll(
    store,
    indices.map((index) => ({ kind: PROP, index })),
  );
export const run = (store, id) =>
  runCommand(
    contextOf(store),
    REGISTRY.commands.find((command) => command.id === id),
  );

/** For `toMatchObject`. */
export const near = (fields) =>
  Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, expect.closeTo(value, 6)]));
